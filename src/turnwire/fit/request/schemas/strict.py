"""The subsets of JSON Schema that vendors can enforce. A bound that one lacks moves into the description."""

import re
from typing import Any

from ....codec.json_schema import resolve, rewrite
from ....codec.values import Json
from .closing import Merger, Unenforceable, closed, is_object
from .fitting import Fitting, Schema, described, member, types_of
from .references import is_recursive
from .root import any_of, is_plain_object

__all__ = ["Unenforceable", "make_strict"]

NULL = {"type": "null"}
FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")
NOBODY_TAKES = {"uniqueItems", "contains", "minContains", "maxContains", "not", "propertyNames", "propertyOrdering"}
NOBODY_TAKES |= {"minProperties", "maxProperties", "dependentRequired"}
CLAUDE_LACKS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
CLAUDE_LACKS |= {"minLength", "maxLength", "maxItems"}
LOOKS_AROUND = re.compile(r"\(\?[=!<]")
LOOKS_AT_WORDS = re.compile(r"\\[1-9bBpP]")  # back references, word boundaries and properties of Unicode
DEFINITION = re.compile(r"#(/(\$defs|definitions)/[^/]+)?")


def make_strict(fitting: Fitting, subset: str, *, of_tool: bool) -> None:
    """Raises `Unenforceable`, and then leaves `fitting` as it was."""
    rewriter = (_ForOpenAI if subset == "openai" else _ForClaude)(fitting.schema, of_tool)
    schema = rewrite(fitting.schema, rewriter.rewritten)
    rewriter.finish(schema, fitting)
    if schema != fitting.schema:
        fitting.change(schema, "info", "it was put in the form that the target enforces")
    if rewriter.weakened:
        fitting.notes["bounds moved into descriptions"] = "behaviour"


class _Subset:
    def __init__(self, root: Schema, of_tool: bool) -> None:
        self.root, self.of_tool = root, of_tool
        self.weakened = False
        self._merger = Merger(root)

    def rewritten(self, original: Schema) -> Json:
        at_root = original is self.root
        schema = closed(self._merger.merged(original, inline=at_root), may_be_empty=at_root and self.of_tool)
        if lacking := [key for key in schema if key in NOBODY_TAKES or self.lacks(key, schema[key])]:
            schema, self.weakened = described(schema, lacking), True
        schema = {"anyOf" if key == "oneOf" else key: value for key, value in schema.items() if key != "discriminator"}
        if "prefixItems" in schema:
            schema, self.weakened = _as_list(schema), True
        if schema.pop("nullable", False):
            schema = _or_null(schema)
        return self.respelled(schema)

    def lacks(self, key: str, value: Any) -> bool:
        return (key == "format" and value not in FORMATS) or (
            key == "pattern" and bool(LOOKS_AROUND.search(str(value)))
        )

    def respelled(self, schema: Json) -> Json:
        raise NotImplementedError

    def finish(self, schema: Json, fitting: Fitting) -> None:
        raise NotImplementedError


class _ForClaude(_Subset):
    optional = unions = 0
    refers = False

    def lacks(self, key: str, value: Any) -> bool:
        if key in CLAUDE_LACKS or (key == "minItems" and value not in (0, 1)):
            return True
        return (key == "pattern" and bool(LOOKS_AT_WORDS.search(str(value)))) or (
            value != "uri" and super().lacks(key, value)
        )

    def respelled(self, schema: Json) -> Json:
        if type(schema.get("type")) is list and "enum" in schema:
            kinds, values = schema.pop("type"), [value for value in member(schema, "enum", list) if value is not None]
            del schema["enum"]
            typed = [kind for kind in kinds if kind != "null"]
            choice = ({"type": typed[0]} if len(typed) == 1 else {}) | {"enum": values}
            schema |= {"anyOf": [choice, NULL]} if "null" in kinds else choice
        self.optional += len(_optional(schema))
        self.unions += "anyOf" in schema or type(schema.get("type")) is list
        self.refers = self.refers or "$ref" in schema
        return schema

    def finish(self, schema: Json, fitting: Fitting) -> None:
        if self.refers and is_recursive(schema):
            raise Unenforceable
        fitting.load = 1, self.optional, self.unions


class _ForOpenAI(_Subset):
    """Every property must be required. An optional argument may then be null, which the reply's restoring removes."""

    def __init__(self, root: Schema, of_tool: bool) -> None:
        super().__init__(root, of_tool)
        self._made_nullable: set[str] = set()
        self._null_by_default: set[str] = set()
        self._null_matters: set[str] = set()

    def respelled(self, schema: Json) -> Json:
        if "$ref" in schema:
            if not DEFINITION.fullmatch(str(schema["$ref"])):
                raise Unenforceable
            if len(schema) > 1:
                schema["anyOf"] = [{"$ref": schema.pop("$ref")}]
        elif "array" in types_of(schema) and type(schema.get("items")) is not dict:
            raise Unenforceable
        elif is_object(schema) and (properties := member(schema, "properties", dict)):
            optional = _optional(schema)
            schema["properties"] = {
                name: self._required(name, inner, name in optional) for name, inner in properties.items()
            }
            if optional:
                schema["required"] = list(properties)
        return schema

    def _required(self, name: str, schema: Any, optional: bool) -> Any:
        if type(schema) is not dict:
            raise Unenforceable
        nullable, has_default = self._takes_null(schema), "default" in schema
        if nullable:
            by_default = optional and has_default and schema["default"] is None
            (self._null_by_default if by_default else self._null_matters).add(name)
        if not optional:
            return schema
        told = described(schema, ["default"] if schema.get("default") is not None else [])
        told.pop("default", None)
        if not self.of_tool:  # nothing restores an answer, so it must be valid as the model writes it
            if not (nullable or has_default or "array" in types_of(schema)):
                raise Unenforceable
        elif not nullable:
            self._made_nullable.add(name)
            return _or_null(told)
        elif not has_default:  # null and absence may mean different things
            raise Unenforceable
        return told

    def _takes_null(self, schema: Schema) -> bool:
        branches = [schema, *member(schema, "anyOf", list), *member(schema, "oneOf", list)]
        branches = [resolve(self.root, one.get("$ref")) or one for one in branches if type(one) is dict]
        return any(
            "null" in types_of(one) or one.get("nullable") or None in member(one, "enum", list) for one in branches
        )

    def finish(self, schema: Json, fitting: Fitting) -> None:
        if not is_plain_object(schema) or not self._made_nullable.isdisjoint(self._null_matters):
            raise Unenforceable
        if self.of_tool:
            fitting.optional = sorted(self._made_nullable | (self._null_by_default - self._null_matters))


def _optional(schema: Schema) -> set[str]:
    return set(member(schema, "properties", dict)) - set(map(str, member(schema, "required", list)))


def _or_null(schema: Json) -> Json:
    outer = {key: schema[key] for key in ("description", "title") if key in schema}
    return {**outer, **any_of([{key: value for key, value in schema.items() if key not in outer}, NULL])}


def _as_list(schema: Json) -> Json:
    """A tuple, as a list of any of its members."""
    members = [*member(schema, "prefixItems", list), *filter(None, [member(schema, "items", dict)])]
    return described(schema, ["prefixItems"]) | {"items": any_of(members) if members else {}}
