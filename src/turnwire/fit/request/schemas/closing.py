"""Close a schema's objects, where each then still takes what it was meant to."""

from typing import Any

from ....codec.json_schema import resolve
from ....codec.values import Json
from .fitting import Schema, member, types_of

ANNOTATIONS = frozenset(("description", "title", "default", "examples", "deprecated", "$schema", "$comment", "$id"))
SHAPING = frozenset(("properties", "required"))
UNIONS = frozenset(("anyOf", "oneOf"))
TYPING = UNIONS | {"type", "enum", "const", "$ref", "properties"}
OPEN_ENDED = frozenset(("patternProperties", "if", "dependentSchemas", "dependencies"))
MAX_MERGED = 64  # so that a schema cannot expand, and a cycle ends


class Unenforceable(Exception):
    """No schema that the target can enforce means the same."""


class Merger:
    """The branches of `allOf`, closed one by one, would refuse each other's properties. So they become one schema."""

    def __init__(self, root: Schema) -> None:
        self._root = root
        self._inlined = 0

    def merged(self, schema: Schema, *, inline: bool = False) -> Json:
        """With `inline`, a `$ref` gives way to what it points to, as it does beside properties."""
        whole = {key: value for key, value in schema.items() if key != "allOf"}
        branches = list(member(schema, "allOf", list))
        inline = inline or len(branches) > 1 or not SHAPING.isdisjoint(whole)
        if inline and "$ref" in whole:
            self._inlined += 1
            branches.append(resolve(self._root, whole.pop("$ref")))
        for branch in branches:
            if type(branch) is not dict or max(self._inlined, len(branches)) > MAX_MERGED:
                raise Unenforceable
            whole = _both(whole, self.merged(branch, inline=inline))
        return whole


def _both(first: Json, second: Json) -> Json:
    both = second | first
    for key in first.keys() & second.keys() - ANNOTATIONS:
        if key == "properties":
            mine, theirs = member(first, key, dict), member(second, key, dict)
            shared = {name: _all_of(mine[name], theirs[name]) for name in mine if name in theirs}
            both[key] = mine | theirs | shared
        elif key == "required":
            both[key] = list(dict.fromkeys(map(str, member(first, key, list) + member(second, key, list))))
        elif first[key] != second[key]:
            raise Unenforceable
    return both


def _all_of(first: Any, second: Any) -> Any:
    return first if first == second else {"allOf": [first, second]}


def is_object(schema: Schema) -> bool:
    return "properties" in schema or "object" in types_of(schema)


def closed(schema: Json, *, may_be_empty: bool) -> Json:
    """Refuses what takes properties that it does not list: any value, a free object or a map."""
    if TYPING.isdisjoint(schema) or not OPEN_ENDED.isdisjoint(schema) or schema.keys() >= UNIONS:
        raise Unenforceable
    if not is_object(schema):
        return schema
    if not UNIONS.isdisjoint(schema):
        if not SHAPING.isdisjoint(schema):
            raise Unenforceable
        return {key: value for key, value in schema.items() if key != "type"}  # its branches say it
    if schema.get("additionalProperties") is not False:
        properties = member(schema, "properties", dict)
        is_map = "additionalProperties" in schema or schema.get("unevaluatedProperties", False) is not False
        free = is_map or not (properties or (may_be_empty and "properties" in schema))
        lists = [member(schema, "required", list), *member(schema, "dependentRequired", dict).values()]
        unlisted = {str(name) for names in lists if type(names) is list for name in names} - properties.keys()
        if free or unlisted or member(schema, "minProperties", int) > len(properties):
            raise Unenforceable
    return schema | {"type": schema.get("type", "object"), "additionalProperties": False}
