"""The shape of a campaign file: its validator, and its JSON Schema, which this module prints when it is run."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import SchemaValidator, core_schema

from airship_gui.campaign.campaign import FORMAT, Campaign
from airship_gui.campaign.validators import wary


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


@cache
def validator(shape: type) -> SchemaValidator:
    return SchemaValidator(wary(_adapter(shape).core_schema))


def whole_tree(campaign: Campaign) -> Any:
    return _adapter(Campaign).dump_python(campaign, mode="json", by_alias=True, exclude_none=True, warnings=False)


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
