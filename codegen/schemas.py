"""Load the source schemas."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

DRAFT = "https://json-schema.org/draft/2020-12/schema"
CORE = "core"
RARE = "x-rare"
"""Marks a property, an alternative or a definition that only validators know. Structs refuse it, so it is carried."""


class SchemaError(Exception):
    """A source schema cannot be turned into working types."""


@dataclass(frozen=True)
class Module:
    """Definitions that share a namespace: all of the core, or one provider's."""

    name: str
    description: str
    definitions: dict[str, Schema]
    documents: list[str]
    field_names: dict[str, str]
    """From `x-field-names`: Python's names for keys whose natural one is taken by another key of the same object."""
    snake_case_too: bool
    """From `x-snake-case-too`: the server takes every key in snake_case as well."""
    source: str
    """From `x-source`: what a provider's schema was written from, and when."""

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")


def load(folder: Path) -> list[Module]:
    core = [read(path) for path in sorted((folder / CORE).glob("*.json"))]
    modules = [_module(CORE, "The neutral form.", core)]
    for path in sorted((folder / "providers").glob("*.json")):
        schema = read(path)
        modules.append(_module(path.stem, schema["description"], [schema]))
    return modules


def read(path: Path) -> Schema:
    try:
        schema: Schema = json.loads(path.read_bytes())
    except ValueError as error:
        raise SchemaError(f"{path}: {error}") from None
    for node in subschemas(schema):
        if "$ref" in node:  # the core's files become one namespace
            node["$ref"] = f"#/$defs/{target(node)}"
    return schema


def _module(name: str, description: str, files: list[Schema]) -> Module:
    definitions = {key: value for file in files for key, value in file["$defs"].items()}
    check_references(name, definitions)
    documents = [target(entry) for file in files for entry in file["anyOf"]]
    field_names, snake_case_too = files[0].get("x-field-names", {}), files[0].get("x-snake-case-too", False)
    return Module(name, description, definitions, documents, field_names, snake_case_too, files[0].get("x-source", ""))


def check_references(name: str, definitions: dict[str, Schema]) -> None:
    for key, definition in definitions.items():
        if missing := set(references(definition)) - definitions.keys():
            raise SchemaError(f"{name}: {key} refers to {min(missing)}, which is not defined")


def subschemas(schema: Any) -> Iterator[Schema]:
    """A schema and all those inside it. It goes by position, since a property may be named like a keyword."""
    if not isinstance(schema, dict):
        return
    yield schema
    children = [schema.get(key) for key in ("items", "additionalProperties", "if", "then", "else", "not")]
    children += [child for key in ("anyOf", "oneOf", "allOf") for child in schema.get(key, ())]
    children += [child for key in ("properties", "$defs") for child in schema.get(key, {}).values()]
    for child in children:
        yield from subschemas(child)


def target(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def references(schema: Schema) -> Iterator[str]:
    return (target(node) for node in subschemas(schema) if "$ref" in node)
