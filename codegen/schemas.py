"""Load the source schemas, and bundle them into standalone files."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

DRAFT = "https://json-schema.org/draft/2020-12/schema"
ID_PREFIX = "urn:turnwire:schema:v1:"
CORE = "core"
DOCUMENT_NAMES = {"ErrorBody": "error"}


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

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")


def load(folder: Path) -> list[Module]:
    core = [_read(path) for path in sorted((folder / CORE).glob("*.json"))]
    modules = [_module(CORE, "The neutral form.", core)]
    for path in sorted((folder / "providers").glob("*.json")):
        schema = _read(path)
        modules.append(_module(path.stem, schema["description"], [schema]))
    return modules


def _read(path: Path) -> Schema:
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
    for key, definition in definitions.items():
        if missing := set(_references(definition)) - definitions.keys():
            raise SchemaError(f"{name}: {key} refers to {min(missing)}, which is not defined")
    documents = [target(entry) for file in files for entry in file["anyOf"]]
    field_names, snake_case_too = files[0].get("x-field-names", {}), files[0].get("x-snake-case-too", False)
    return Module(name, description, definitions, documents, field_names, snake_case_too)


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


def _references(schema: Schema) -> Iterator[str]:
    return (target(node) for node in subschemas(schema) if "$ref" in node)


def standalone(module: Module) -> Iterator[tuple[str, Schema]]:
    """One self-contained schema for each document type, with its name."""
    for root in module.documents:
        document = DOCUMENT_NAMES.get(root, root.lower())
        name = document if module.name == CORE else f"{module.name}.{document}"
        needed = [root]
        for key in needed:
            needed += [other for other in dict.fromkeys(_references(module.definitions[key])) if other not in needed]
        definitions = {key: module.definitions[key] for key in needed}
        if module.snake_case_too:
            definitions = {key: _in_both_cases(value) for key, value in definitions.items()}
        about = {key: definitions[root][key] for key in ("description", "examples") if key in definitions[root]}
        header = {"$schema": DRAFT, "$id": ID_PREFIX + name, "title": name}
        yield name, header | about | {"$ref": f"#/$defs/{root}", "$defs": definitions}


def _in_both_cases(definition: Schema) -> Schema:
    if "properties" not in definition:
        return definition
    properties = definition["properties"]
    snake = {key: re.sub("[A-Z]", lambda match: "_" + match[0].lower(), key) for key in properties}
    both = definition | {"properties": {snake[key]: value for key, value in properties.items()} | properties}
    if required := both.pop("required", None):
        both["allOf"] = [
            {"anyOf": [{"required": [name], "properties": {name: True}} for name in dict.fromkeys((key, snake[key]))]}
            for key in required
        ]
    return both
