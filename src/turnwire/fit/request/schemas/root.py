"""The root of a tool's schema, which must be a plain object."""

from collections import Counter, defaultdict
from itertools import chain
from typing import Any

from ....codec.json_schema import resolve
from ....codec.values import Json, dumps
from .fitting import Schema, member

NOT_AT_ROOT = frozenset(("anyOf", "oneOf", "allOf", "$ref", "enum", "not"))


def is_plain_object(schema: Schema) -> bool:
    return schema.get("type") == "object" and NOT_AT_ROOT.isdisjoint(schema)


def as_plain_object(root: Schema) -> Json:
    """Fold the branches of a union at the root into one object. A property is required if every branch needs it."""
    variants: defaultdict[str, list[Any]] = defaultdict(list)
    folded: dict[int, list[str]] = {}

    def fold(schema: Any) -> list[str]:
        """Gather a branch's properties, and return the names that it requires."""
        if type(schema) is not dict or id(schema) in folded:
            return folded.get(id(schema), [])
        folded[id(schema)] = []  # so that a reference to itself ends here
        for name, inner in member(schema, "properties", dict).items():
            variants[name].append(inner)
        required = [name for name in member(schema, "required", list) if type(name) is str]
        for branch in (resolve(root, schema.get("$ref")), *member(schema, "allOf", list)):
            required += fold(branch)
        for union in ("anyOf", "oneOf"):
            needs = [fold(branch) for branch in member(schema, union, list)]
            votes = Counter(chain.from_iterable(needs))
            required += [name for name, count in votes.items() if count == len(needs)]
        folded[id(schema)] = list(dict.fromkeys(required))
        return folded[id(schema)]

    required = fold(root)
    properties = {name: any_of(schemas) for name, schemas in variants.items()}
    rest = {key: value for key, value in root.items() if key not in NOT_AT_ROOT and key not in ("required", "items")}
    listed = {"properties": properties} if properties or "properties" in root else {}
    return rest | {"type": "object"} | listed | ({"required": required} if required else {})


def any_of(schemas: list[Any]) -> Any:
    """Flat and without repeats."""
    if len(schemas) == 1:
        return schemas[0]
    options = list({dumps(option): option for schema in schemas for option in _options(schema)}.values())
    return options[0] if len(options) == 1 else {"anyOf": options}


def _options(schema: Any) -> list[Any]:
    is_union = type(schema) is dict and list(schema) == ["anyOf"]
    return (is_union and member(schema, "anyOf", list)) or [schema]
