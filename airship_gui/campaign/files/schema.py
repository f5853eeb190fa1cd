"""The shape of a campaign file: its validator, and its JSON Schema, which this module prints when it is run."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import SchemaValidator, core_schema

from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.values import FILE_CONFIG


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _no_switch(given: object) -> object:
    return json.dumps(given) if isinstance(given, bool) else given


def _wary(schema: Any) -> Any:
    """A list stops at its first fault, so that millions are never collected, and `true` is not taken for 1."""
    if isinstance(schema, list):
        return [_wary(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if (kind := schema.get("type")) in ("int", "float"):
        lenient = core_schema.no_info_before_validator_function(_no_switch, schema)
        return {"type": "union", "mode": "left_to_right", "choices": [schema | {"strict": True}, lenient]}
    inner = {key: each if key in ("default", "metadata") else _wary(each) for key, each in schema.items()}
    return inner | {"fail_fast": True} if kind in ("list", "tuple") else inner


@cache
def validator(shape: type) -> SchemaValidator:
    return SchemaValidator(_wary(_adapter(shape).core_schema))


def whole_tree(campaign: Campaign) -> Any:
    return _adapter(Campaign).dump_python(campaign, mode="json", by_alias=True, exclude_none=True, warnings=False)


@cache
def part_schema(hint: Any) -> tuple[TypeAdapter[Any], SchemaValidator]:
    """For a 1-tuple of one part of a campaign, since only a wrapped dataclass can be given the file's settings."""
    adapter = TypeAdapter(tuple[hint], config=FILE_CONFIG)
    return adapter, SchemaValidator(_wary(adapter.core_schema), {"allow_inf_nan": False})


class _Published(GenerateJsonSchema):
    """Without a title for every key, or defaults that are whole objects."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        is_plain = isinstance(schema.get("default"), bool | int | float | str)
        return super().default_schema(schema) if is_plain else self.generate_inner(schema["schema"])


@cache
def json_schema() -> dict[str, Any]:
    schema = _adapter(Campaign).json_schema(schema_generator=_Published)
    for shape in (schema, *schema["$defs"].values()):
        # Docstrings describe the code, not the file.
        shape.pop("description", None)
        shape["additionalProperties"] = False
    title = f"Airship Navigator campaign, format {FORMAT}"
    return {"$schema": _Published.schema_dialect} | schema | {"title": title, "required": ["format", "map"]}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
