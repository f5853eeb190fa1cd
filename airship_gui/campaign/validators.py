"""Pydantic's validators, made wary enough for a file from anywhere."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, core_schema

from airship_gui.values import FILE_CONFIG

# Keys and values, in a file or in one packed part of it.
MOST_VALUES = 8_000_000
_NOT_FOR_READING = "default", "metadata", "serialization", "json_schema_input_schema"


def _no_switch(given: object) -> object:
    return json.dumps(given) if isinstance(given, bool) else given


def wary(schema: Any) -> Any:
    """A list stops at its first fault, so that millions are never collected, and `true` is not taken for 1."""
    if isinstance(schema, list):
        return [wary(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if (kind := schema.get("type")) in ("int", "float"):
        lenient = core_schema.no_info_before_validator_function(_no_switch, schema)
        return {"type": "union", "mode": "left_to_right", "choices": [schema | {"strict": True}, lenient]}
    nested = (key for key, each in schema.items() if type(each) in (dict, list) and key not in _NOT_FOR_READING)
    inner = schema | {key: wary(schema[key]) for key in nested}
    return inner | {"fail_fast": True} if kind in ("list", "tuple") else inner


@cache
def part_schema(hint: Any) -> tuple[TypeAdapter[Any], SchemaValidator]:
    """For a 1-tuple of one part of a campaign, since only a wrapped dataclass can be given the file's settings."""
    adapter = TypeAdapter(tuple[hint], config=FILE_CONFIG)
    return adapter, SchemaValidator(wary(adapter.core_schema), {"allow_inf_nan": False})
