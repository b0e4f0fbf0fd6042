"""Open a schema of what servers send: they add fields, kinds and words without notice. What is known keeps its type."""

from collections.abc import Iterator

from .schemas import Schema, target

UNKNOWN = {"$comment": "unknown"}
"""Marks each alternative that is added, so that a generator of types can leave it out."""


def opened(definitions: dict[str, Schema], root: str) -> dict[str, Schema]:
    in_unions = {target(option) for definition in definitions.values() for option in definition.get("oneOf", ())}
    result = {name: _with_other_fields(definition) for name, definition in definitions.items()}
    for name, definition in definitions.items():
        if "oneOf" in definition:
            result[name] = definition | {"oneOf": [*definition["oneOf"], _other_kind(definition, definitions)]}
        elif name not in in_unions and _has_several_kinds(definition, definitions):
            about = {"description": result[name].pop("description")}
            result[name] = about | {"anyOf": [result[name], _other_kind(definition, definitions)]}
    while "$ref" in definitions[root]:
        root = target(definitions[root])
    if "properties" in definitions[root] and not definitions[root].get("required"):  # or any object would pass
        strangers = {"not": {"enum": list(definitions[root]["properties"])}}
        result[root] |= {"type": "object", "not": {"minProperties": 1, "propertyNames": strangers}}
    return result


def _with_other_fields(definition: Schema) -> Schema:
    if "properties" not in definition:
        return definition
    result = {key: value for key, value in definition.items() if (key, value) != ("additionalProperties", False)}
    result["properties"] = {
        key: value if key in ("type", "role") else _with_other_words(value)
        for key, value in definition["properties"].items()
    }
    return result


def _has_several_kinds(definition: Schema, definitions: dict[str, Schema]) -> bool:
    """Its `type` is an enum, and no constant."""
    tag = definition.get("properties", {}).get("type", {})
    return "const" not in tag and any(_kinds(tag, definitions))


def _with_other_words(member: Schema | bool) -> Schema | bool:
    if not isinstance(member, dict) or not any("enum" in option for option in member.get("anyOf", [member])):
        return member
    about = {key: value for key, value in member.items() if key == "description"}
    options = member.get("anyOf") or [{"enum": member["enum"]}]
    return about | {"anyOf": [*options, UNKNOWN | {"type": "string"}]}


def _other_kind(definition: Schema, definitions: dict[str, Schema]) -> Schema:
    tag = {"type": "string", "not": {"enum": list(dict.fromkeys(_kinds(definition, definitions)))}}
    return UNKNOWN | {"type": "object", "required": ["type"], "properties": {"type": tag}}


def _kinds(schema: Schema, definitions: dict[str, Schema]) -> Iterator[str]:
    """The values of `type` that an object or a union lists."""
    if "$ref" in schema:
        yield from _kinds(definitions[target(schema)], definitions)
    elif "properties" in schema:
        yield from _kinds(schema["properties"].get("type", {}), definitions)
    else:
        yield from filter(None, schema.get("enum", [schema.get("const")]))
        for option in schema.get("oneOf") or schema.get("anyOf", ()):
            yield from _kinds(option, definitions)
