"""Tool and output schemas, in the subsets of JSON Schema that targets take."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import Any

from msgspec import Struct

from ...codec.json_schema import resolve, rewrite, subschemas
from ...codec.values import Json, dumps

Schema = Mapping[str, Any]

COMBINATORS = ("anyOf", "oneOf", "allOf")
NOT_AT_ROOT = frozenset((*COMBINATORS, "$ref", "enum", "not"))
OPENAI_REFUSES = frozenset(
    (
        "oneOf",
        "allOf",
        "not",
        "if",
        "uniqueItems",
        "patternProperties",
        "propertyNames",
        "minProperties",
        "maxProperties",
        "contains",
    )
)
CLAUDE_REFUSES = frozenset(
    (
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
        *("maxItems", "uniqueItems", "minProperties", "maxProperties", "propertyNames", "contains", "not"),
    )
)


CLAUDE_NOTES = CLAUDE_REFUSES | {"minItems", "anyOf", "oneOf", "$ref"}
TYPING = frozenset(("anyOf", "enum", "const"))
CLOSED = "objects were closed, and bounds moved into descriptions"


def is_plain_object(schema: Schema) -> bool:
    return schema.get("type") == "object" and NOT_AT_ROOT.isdisjoint(schema) and schema.get("properties") != []


def as_plain_object(root: Schema) -> Json:
    """Fold the branches of a union at the root into one object. A property is required if every branch needs it."""
    root = rewrite(root, _in_lower_case)
    variants: defaultdict[str, list[Any]] = defaultdict(list)
    folded: dict[int, list[str]] = {}

    def fold(schema: Any) -> list[str]:
        """Gather a branch's properties, and return the names that it requires."""
        if type(schema) is not dict or id(schema) in folded:
            return folded.get(id(schema), [])
        folded[id(schema)] = []  # so that a reference to itself ends here
        for name, inner in _member(schema, "properties", dict).items():
            variants[name].append(inner)
        required = [name for name in _member(schema, "required", list) if type(name) is str]
        for branch in (resolve(root, schema.get("$ref")), *_member(schema, "allOf", list)):
            required += fold(branch)
        for union in ("anyOf", "oneOf"):
            needs = [fold(branch) for branch in _member(schema, union, list)]
            votes = Counter(chain.from_iterable(needs))
            required += [name for name, count in votes.items() if count == len(needs)]
        folded[id(schema)] = list(dict.fromkeys(required))
        return folded[id(schema)]

    required = fold(root)
    properties = {name: _any_of(schemas) for name, schemas in variants.items()}
    rest = {key: value for key, value in root.items() if key not in NOT_AT_ROOT and key not in ("required", "items")}
    return rest | {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _in_lower_case(schema: Schema) -> Json:
    """Clients that were written for Gemini spell types in capitals."""
    return {**schema, "type": kind.lower()} if type(kind := schema.get("type")) is str else dict(schema)


def _member(schema: Schema, key: str, kind: type) -> Any:
    return schema[key] if type(schema.get(key)) is kind else kind()


def _any_of(schemas: list[Any]) -> Any:
    """Flat and without repeats."""
    if len(schemas) == 1:
        return schemas[0]
    options = list({dumps(option): option for schema in schemas for option in _options(schema)}.values())
    return options[0] if len(options) == 1 else {"anyOf": options}


def _options(schema: Any) -> list[Any]:
    is_union = type(schema) is dict and list(schema) == ["anyOf"]
    return (is_union and _member(schema, "anyOf", list)) or [schema]


def _is_object(schema: Schema) -> bool:
    kind = schema.get("type")
    return kind == "object" or "properties" in schema or (type(kind) is list and "object" in kind)


def suits_openai(root: Schema) -> bool:
    """Whether OpenAI's strict mode takes it."""
    return is_plain_object(root) and all(map(_suits_openai, subschemas(root)))


def _suits_openai(schema: Schema) -> bool:
    if "$ref" in schema:
        return len(schema) == 1
    kind = schema.get("type")
    if not OPENAI_REFUSES.isdisjoint(schema) or (kind is None and TYPING.isdisjoint(schema)):
        return False
    if kind == "string":
        return "pattern" not in schema or not any(look in str(schema["pattern"]) for look in ("(?=", "(?!", "(?<"))
    if _is_object(schema):
        return schema.get("additionalProperties") is False and not _count_optional(schema)
    return kind != "array" or bool(schema.get("items"))


def _count_optional(schema: Schema) -> int:
    properties, required = _member(schema, "properties", dict), _member(schema, "required", list)
    return 0 if list(properties) == required else len(properties.keys() - set(map(str, required)))


class ForClaude(Struct):
    """A schema that Claude can enforce. It limits a request's optional parameters and unions."""

    schema: Schema
    optional: int = 0
    unions: int = 0


def for_claude(root: Schema) -> ForClaude | None:
    """Closed objects, and bounds moved into descriptions. None where that would change what the schema means."""
    fitted, suits, refers = ForClaude(root), True, False
    for schema in subschemas(root):
        if _is_object(schema):
            fitted.optional += _count_optional(schema)
            if (extra := schema.get("additionalProperties")) is not False:
                if extra or "patternProperties" in schema or not (schema is root or "properties" in schema):
                    return None  # a map, which closing would empty
                suits = False
        if type(schema.get("type")) is list or not CLAUDE_NOTES.isdisjoint(schema):
            fitted.unions += "anyOf" in schema or "oneOf" in schema or type(schema.get("type")) is list
            suits = suits and "oneOf" not in schema and not _bounds(schema)
            refers = refers or "$ref" in schema
    if refers and _is_recursive(root):
        return None
    if not suits:
        fitted.schema = rewrite(root, _closed)
    return fitted


def with_bare_references(root: Schema) -> Schema:
    """Gemini takes no keyword beside `$ref`, so the reference becomes a union's only member."""

    def crowded(schema: Schema) -> bool:
        return "$ref" in schema and "anyOf" not in schema and any(key[:1] != "$" for key in schema)

    def apart(schema: Schema) -> Json:
        copy = dict(schema)
        if crowded(schema):
            copy["anyOf"] = [{"$ref": copy.pop("$ref")}]
        return copy

    return rewrite(root, apart) if any(map(crowded, subschemas(root))) else root


def requires_itself(root: Schema) -> bool:
    """Whether a cycle of references runs through required properties alone."""

    def required_only(schema: Schema) -> Json:
        properties, required = _member(schema, "properties", dict), set(map(str, _member(schema, "required", list)))
        return {**schema, "properties": {name: properties[name] for name in required & properties.keys()}}

    return any("$ref" in schema for schema in subschemas(root)) and _is_recursive(rewrite(root, required_only))


def _bounds(schema: Schema) -> list[str]:
    return [key for key in schema if key in CLAUDE_REFUSES or (key == "minItems" and schema[key] not in (0, 1))]


def _closed(original: Schema) -> Json:
    bounds = _bounds(original)
    schema = {"anyOf" if key == "oneOf" else key: value for key, value in original.items() if key not in bounds}
    if bounds:
        told = ", ".join(f"{key}: {dumps(original[key])}" for key in bounds)
        schema["description"] = f"{schema.get('description', '')} ({told})".strip()
    return schema | {"additionalProperties": False} if _is_object(schema) else schema


def _is_recursive(root: Schema) -> bool:
    from graphlib import CycleError, TopologicalSorter

    graph: dict[str, list[str]] = {}
    pending = ["#"]
    for reference in pending:
        if reference not in graph:
            schema = {
                key: value
                for key, value in (resolve(dict(root), reference) or {}).items()
                if key not in ("$defs", "definitions")
            }
            graph[reference] = [str(inner["$ref"]) for inner in subschemas(schema) if "$ref" in inner]
            pending += graph[reference]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        return True
    return False
