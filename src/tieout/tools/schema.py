"""Tools' arguments, described in few bytes: every client pays for them on every turn."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

UNANNOUNCED = (
    "maxLength",
    "maxItems",
    "minItems",
    "pattern",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
)


class _CompactSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def update_with_validations(self, json_schema: JsonSchemaValue, core_schema: Any, mapping: dict[str, str]) -> None:
        """Limits that a sensible call never reaches are enforced, but not listed."""
        listed = {key: name for key, name in mapping.items() if name not in UNANNOUNCED}
        super().update_with_validations(json_schema, core_schema, listed)

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """A default is listed only if it is a number or true. Of an enum's values, the first is the default."""
        default = schema.get("default")
        is_listed = default and not isinstance(default, str)
        return super().default_schema(schema) if is_listed else self.generate_inner(schema["schema"])

    def get_union_of_schemas(self, schemas: list[JsonSchemaValue]) -> JsonSchemaValue:
        covered = [{"type": "integer"}] if {"type": "number"} in schemas else []
        return super().get_union_of_schemas([schema for schema in schemas if schema not in covered])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        return {
            key: value
            for key, value in described.items()
            if key not in ("title", "description", "additionalProperties")
        }


def json_schema(arguments: type[BaseModel]) -> dict[str, Any]:
    return arguments.model_json_schema(schema_generator=_CompactSchema)


def signature(name: str, arguments: type[BaseModel]) -> str:
    keys = (key + ("" if field.is_required() else "?") for key, field in arguments.model_fields.items())
    return f"{name}({', '.join(keys)})"
