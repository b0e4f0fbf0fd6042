"""What Google's parser forgives: snake_case keys, enums in any case, and one item for a list."""

from functools import lru_cache
from typing import Any

from .shapes import Slot
from .values import snake_case, steps

_snake_case = lru_cache(maxsize=512)(snake_case)  # only the schema's keys come here


def respelled(value: Any, slot: Slot) -> Any:
    """In the usual spelling. What has that already is the same object."""
    kind = type(value)
    if slot.item and kind in (list, tuple, dict):
        items, same = [], kind is not dict
        for item in value if same else (value,):
            items.append(new := respelled(item, slot.item))
            same = same and new is item
        return value if same else items
    if kind is str and slot.words and value not in slot.words and value.upper() in slot.words:
        return value.upper()
    if kind is not dict or (shape := slot.structs.get(None)) is None or shape.scalars.issuperset(value):
        return value
    members, same = {}, True
    for key, item in value.items():
        if (field := shape.fields.get(key)) is None:
            members[key] = item
            continue
        members[field.key] = new = item if field.key in shape.scalars else respelled(item, field.slot)
        same = same and new is item and key == field.key
    return value if same else members


def as_written(path: str, document: Any) -> str:
    """A pointer into the respelled document, as one into the document itself."""
    node, written = document, ""
    for escaped in path.split("/")[1:]:
        step = steps("/" + escaped)[0] if "~" in escaped else escaped
        if type(node) is not dict:
            node = node[int(step)] if type(node) is list and step.isdecimal() and int(step) < len(node) else None
        elif step in node:
            node = node[step]
        elif step == "0":
            continue
        else:
            node = node.get(escaped := _snake_case(escaped))
        written += "/" + escaped
    return written
