"""The other spellings that a server takes where it parses JSON as protobuf."""

import re

from .schemas import Schema, subschemas


def respelled(definitions: dict[str, Schema], *, is_request: bool) -> dict[str, Schema]:
    """Keys may be in snake_case. A request may also have an enum in lower case, and one object for a list of them."""
    for node in list(subschemas({"$defs": definitions})) if is_request else ():
        if "enum" in node:
            node["enum"] += [word.lower() for word in node["enum"] if word and word.isupper()]
        elif "$ref" in node.get("items", ()):
            listed = {key: node.pop(key) for key in ("type", "items")}
            node["anyOf"] = [listed, dict(listed["items"])]
    return {key: _in_both_cases(value) for key, value in definitions.items()}


def _in_both_cases(definition: Schema) -> Schema:
    if "properties" not in definition:
        return definition
    properties = definition["properties"]
    snake = {key: re.sub("[A-Z]", lambda match: "_" + match[0].lower(), key) for key in properties}
    both = definition | {"properties": {snake[key]: value for key, value in properties.items()} | properties}
    required = both.pop("required", ())
    if plain := [key for key in required if snake[key] == key]:
        both["required"] = plain
    for key in required:
        if snake[key] != key:
            either = [{"required": [name], "properties": {name: True}} for name in (key, snake[key])]
            both["allOf"] = [*both.get("allOf", ()), {"anyOf": either}]
    return both
