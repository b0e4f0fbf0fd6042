"""What vendors refuse in any schema, enforced or not: older drafts, other dialects, and gaps."""

import re
from collections.abc import Iterator
from typing import Any

from ....codec.json_schema import rewrite, subschemas
from ....codec.values import Json
from .fitting import Fitting, Needs, Schema, described, member, types_of, without

SCALARS = ("string", "integer", "number", "boolean", "null")
TYPES = {name: name for name in (*SCALARS, "array", "object")}
TYPES |= {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list": "array", "dict": "object"}
MEMBERS = {"object": "properties", "array": "items"}
BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
SUSPECT = frozenset(("pattern", *BOUNDS))
NEVER_NULL = frozenset(("type", "properties", "required", "items", "enum", "description", "format", "pattern", "$defs"))
# A property of Unicode, a code point in braces or a named group, where the backslash is not itself escaped.
NOT_PLAIN = re.compile(r"(?<!\\)(?:\\\\)*(?:\\[pPu]\{|\\k<|\(\?<\w)")


def mend(fitting: Fitting, needs: Needs) -> None:
    def mended(schema: Schema) -> Json:
        copy = dict(schema)
        while fault := next(_faults(copy, needs), None):
            note, copy = fault
            if note:
                fitting.notes[note] = "info"
        return copy

    for schema in subschemas(fitting.schema):
        kind = schema.get("type")
        usual = kind in SCALARS or (type(kind) is str and type(schema.get(MEMBERS.get(kind, ""))) is dict)
        plain = usual and SUSPECT.isdisjoint(schema) and type(schema.get("required")) is not bool
        if (not plain or None in schema.values()) and next(_faults(schema, needs), None):
            fitting.schema = rewrite(fitting.schema, mended)
            return


def _faults(schema: Schema, needs: Needs) -> Iterator[tuple[str, Json]]:
    """For each fault, a note if its repair is worth one, and the schema without it."""
    if None in schema.values() and (nulls := [key for key in NEVER_NULL if schema.get(key, 0) is None]):
        yield "null keywords were left out", without(schema, *nulls)
    kinds = types_of(schema)
    if len(kinds) == 1 and type(kinds[0]) is str and "," in kinds[0]:  # as Ollama's client writes a union
        yield "joined types became a list", {**schema, "type": [name.strip() for name in kinds[0].split(",")]}
    if (usual := list(map(_type_name, kinds))) != kinds:
        yield "types got their usual names", {**schema, "type": usual if type(schema["type"]) is list else usual[0]}
    if newer := _in_newest_draft(schema):
        yield "keywords of an older draft were respelled", newer
    if needs.complete and "array" in kinds and "items" not in schema:
        yield "", {**schema, "items": {}}
    if needs.plain_patterns and "pattern" in schema and NOT_PLAIN.search(str(schema["pattern"])):
        yield "a pattern moved into its description", described(schema, ["pattern"])


def _type_name(kind: Any) -> Any:
    """Clients that were written for Gemini spell types in capitals, and some data sets as Python does."""
    return TYPES.get(kind.lower(), kind) if type(kind) is str else kind


def _in_newest_draft(schema: Schema) -> Json | None:
    if type(schema.get("items")) is list:
        rest = {"items": schema["additionalItems"]} if "additionalItems" in schema else {}
        return without(schema, "items", "additionalItems") | {"prefixItems": schema["items"]} | rest
    if schema.get("properties") == []:  # how PHP writes an empty object
        return {**schema, "properties": {}}
    if type(schema.get("required")) is bool:  # its parent has taken note
        return without(schema, "required")
    if flagged := [
        name
        for name, inner in member(schema, "properties", dict).items()
        if type(inner) is dict and inner.get("required") is True
    ]:
        required = dict.fromkeys(map(str, member(schema, "required", list)))
        if not required.keys() >= set(flagged):
            return {**schema, "required": [*(required | dict.fromkeys(flagged))]}
    for exclusive, bound in BOUNDS.items():
        if type(schema.get(exclusive)) is bool:
            if schema[exclusive] and type(schema.get(bound)) in (int, float):
                return without(schema, bound) | {exclusive: schema[bound]}
            return without(schema, exclusive)
    return None
