"""Walk a JSON Schema by position: a property may be named like a keyword, and `enum` or `default` hold data."""

from collections.abc import Callable, Mapping
from typing import Any

from .values import Json, steps

_BY_NAME = frozenset(("properties", "$defs", "definitions", "patternProperties"))
_IN_PLACE = frozenset(("items", "prefixItems", "anyOf", "oneOf", "allOf", "not", "additionalProperties"))
_NESTING = _BY_NAME | _IN_PLACE


def subschemas(root: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """A schema and all those inside it. References are not followed."""
    found = [root]
    for schema in found:
        for key in _NESTING.intersection(schema):
            value = schema[key]
            if type(value) is dict and key not in _BY_NAME:
                found.append(value)
            elif type(value) in (dict, list):
                for inner in value.values() if type(value) is dict else value:
                    if type(inner) is dict:
                        found.append(inner)
    return found


def rewrite(root: Mapping[str, Any], change: Callable[[Mapping[str, Any]], Json]) -> Json:
    """A copy with `change` applied from the outside in. `change` returns a new dict."""

    def inner(value: Any) -> Any:
        if type(value) is list:
            return [inner(item) for item in value]
        return rewrite(value, change) if type(value) is dict else value

    schema = change(root)
    for key in _NESTING.intersection(schema):
        value = schema[key]
        by_name = key in _BY_NAME and type(value) is dict
        schema[key] = {name: inner(item) for name, item in value.items()} if by_name else inner(value)
    return schema


def resolve(root: Mapping[str, Any], reference: Any) -> Mapping[str, Any] | None:
    """What a local `$ref` points to."""
    if type(reference) is not str or reference[:1] != "#":
        return None
    node: Any = root
    for step in steps(reference[1:]):
        node = node.get(step) if type(node) is dict else None
    return node if type(node) is dict else None
