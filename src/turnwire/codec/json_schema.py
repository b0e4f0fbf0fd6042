"""Walk a JSON Schema by position: a property may be named like a keyword, and `enum` or `default` hold data."""

from collections.abc import Callable, Mapping
from typing import Any

from .values import Json, steps

_BY_NAME = frozenset(("properties", "$defs", "definitions", "patternProperties", "dependentSchemas"))
_IN_PLACE = frozenset(("items", "prefixItems", "anyOf", "oneOf", "allOf", "not", "additionalProperties"))
_IN_PLACE |= {"if", "then", "else", "contains", "propertyNames", "additionalItems"}
_NESTING = _BY_NAME | _IN_PLACE


def subschemas(root: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """A schema and all those inside it. References are not followed."""
    found = [root]
    for schema in found:
        if _NESTING.isdisjoint(schema):
            continue
        for key, value in schema.items():
            if key in _BY_NAME and type(value) is dict:
                value = value.values()
            elif key not in _IN_PLACE:
                continue
            elif type(value) is not list:
                value = (value,)
            for inner in value:
                if type(inner) is dict:
                    found.append(inner)
    return found


def rewrite(root: Mapping[str, Any], change: Callable[[Mapping[str, Any]], Json]) -> Json:
    """A copy with `change` applied from the outside in. `change` returns a new dict."""
    schema = change(root)
    if _NESTING.isdisjoint(schema):
        return schema
    for key, value in schema.items():
        if key in _BY_NAME and type(value) is dict:
            schema[key] = {name: rewrite(item, change) if type(item) is dict else item for name, item in value.items()}
        elif key in _IN_PLACE and type(value) is dict:
            schema[key] = rewrite(value, change)
        elif key in _IN_PLACE and type(value) is list:
            schema[key] = [rewrite(item, change) if type(item) is dict else item for item in value]
    return schema


def resolve(root: Mapping[str, Any], reference: Any) -> Mapping[str, Any] | None:
    """What a local `$ref` points to."""
    if type(reference) is not str or reference[:1] != "#":
        return None
    node: Any = root
    for step in steps(reference[1:]):
        node = node.get(step) if type(node) is dict else None
    return node if type(node) is dict else None
