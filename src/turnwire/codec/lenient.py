"""Decode a body that its schema does not quite describe, and set aside what cannot be read."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import filterfalse
from typing import Any

from msgspec import UNSET, Struct, ValidationError, convert
from msgspec.structs import force_setattr

from turnwire_types.base import Neutral

from ..errors import ProtocolError, wrong_source
from .leeway import LINKS, implied, is_content, plain_meaning
from .shapes import Field, Shape, Slot
from .values import BAD_KEY, Json, pointer, quote

Path = tuple[str | int, ...]
Mends = Mapping[Any, Callable[[Json], Json]]
"""For a struct, what gives the members to read in the place of those that an object has in an odd shape, or lacks."""

_CONTAINERS = {dict, list, tuple}


class Unknown(Struct):
    """Stands in a list for a block of an unknown type."""


class Original(Struct, gc=False):
    """What a struct was decoded from. The struct is held so that its `id` stays its own."""

    struct: Any
    value: Json
    unknown: Json


class Findings(Struct, gc=False):
    """What the fast path would have refused."""

    document: Any
    originals: dict[int, Original]
    repaired: list[str]
    written: Any = None
    """The input, if `document` is that in the usual spelling."""

    def unknown(self, struct: Any) -> Json:
        """What the schema does not know of the object that this struct was decoded from."""
        return original.unknown if (original := self.originals.get(id(struct))) else {}


class _NotInSchema(Exception):
    """Rises to the nearest optional field or list item, which is then set aside."""


class Lenient:
    """One decode. Content of a wrong type is an error. Any other field is read if its meaning is plain, or set aside.

    `foreign` holds the keys and block types that give away a body in another format.
    """

    def __init__(self, findings: Findings, foreign: Collection[str], mends: Mends) -> None:
        self.mends = mends
        self.findings = findings
        self.foreign = foreign

    def decode(self, annotation: Any, slot: Slot) -> Any:
        document = self.findings.document
        if type(document) is not (list if slot.item else dict):
            return _convert(document, annotation, ())
        if slot.item:
            return self._list(document, slot.item, ())
        value = self._item(document, slot, ())
        if len(slot.structs) == 1 and self.findings.originals[id(value)].unknown is document:
            return _convert(document, annotation, ())  # only an event may be of an unknown type
        return value

    def _value(self, value: Any, slot: Slot, path: Path) -> Any:
        if type(value) is dict and slot.structs:
            return self._struct(value, slot.structs.get(None) or self._tagged(value, slot, path), path)
        if slot.item and type(value) in (list, tuple):
            return self._list(value, slot.item, path)
        if type(value) is str and slot.words and type(next(iter(slot.words))) is str:
            word = value
            if word not in slot.words and "tool_choice" in path:  # to set it aside would lift a restriction
                word = next((known for known in slot.words if known.lower() == value.lower()), word)
            if word in slot.words:
                return word
            if path[-1] == "role":
                raise ProtocolError(f"{quote(value)} is not a role of this format", pointer(path))
            self._refuse_foreign(":" + value, path)
            raise _NotInSchema
        return value

    def _list(self, items: Any, slot: Slot, path: Path) -> list[Any]:
        decoded: list[Any] = []
        for item in items:
            decoded.append(_as_it_is(item, slot) or self._item(item, slot, (*path, len(decoded))))
        return decoded

    def _item(self, value: Any, slot: Slot, path: Path) -> Any:
        if type(value) is not dict:
            if slot.text and type(value) is str:
                return value
            raise ProtocolError("expected an object", pointer(path))
        try:
            return self._value(value, slot, path)
        except _NotInSchema:
            shape = slot.structs.get(None)
            blank = shape.cls(**dict.fromkeys(shape.cls.__struct_fields__, UNSET)) if shape else Unknown()
            self.findings.originals[id(blank)] = Original(blank, value, value)
            return blank

    def _tagged(self, value: Json, slot: Slot, path: Path) -> Shape:
        tag = value.get("type")
        if tag is None and len(slot.structs) == 1:
            return next(iter(slot.structs.values()))
        if type(tag) is not str:
            raise ProtocolError("expected an object with a `type`", pointer(path))
        if tag not in slot.structs:
            self._refuse_foreign(":" + tag, (*path, "type"))
            raise _NotInSchema
        return slot.structs[tag]

    def _struct(self, value: Json, shape: Shape, path: Path) -> Any:
        if "type" in value and (entry := shape.fields.get("type")) and entry.slot.words:
            self._value(value["type"], entry.slot, (*path, "type"))  # if it is unknown, nothing else counts
        mend = self.mends.get(shape.cls)
        members = value | mend(value) if mend else value
        known, lists, unknown = dict(members), {}, {}
        for key in filterfalse(shape.scalars.__contains__, members):
            item = known.pop(key)
            if (entry := shape.fields.get(key)) is None:
                if type(key) is not str:
                    raise ProtocolError(BAD_KEY, pointer(path))
                if key != "type" or item != shape.cls.__struct_config__.tag:
                    self._refuse_foreign(key if path else "/" + key, (*path, key))
                    unknown[key] = item
                continue
            slot = entry.slot
            if (kind := type(item)) in _CONTAINERS or (kind is str and slot.words and item not in slot.words):
                try:
                    item = (kind is dict and _as_it_is(item, slot)) or self._value(item, slot, (*path, key))
                except (_NotInSchema, ProtocolError) as error:
                    if entry.required or (isinstance(error, ProtocolError) and _stands(error, entry, shape)):
                        raise
                    unknown[key] = item
                    continue
                if slot.item and type(item) is list:  # it may hold stand-ins, which `convert` would refuse
                    lists[entry.name], item = item, []
            known[key] = item
        try:
            struct = convert(known, shape.cls)
        except ValidationError:
            struct = _convert(_forgiven(known, unknown, shape, path), shape.cls, path)
        for name, items in lists.items():
            force_setattr(struct, name, items)
        self.findings.originals[id(struct)] = Original(struct, value, unknown)
        return struct

    def _refuse_foreign(self, word: str, path: Path) -> None:
        if word in self.foreign:
            raise wrong_source(word.lstrip("/:"), pointer(path))


def _stands(error: ProtocolError, field: Field, shape: Shape) -> bool:
    """Whether a fault within an optional field refuses the body. In the neutral form, which is ours, each one does."""
    is_of_the_body = error.argument is not None or error.message is BAD_KEY
    return is_of_the_body or is_content(field, shape) or issubclass(shape.cls, Neutral)


def _forgiven(known: Json, unknown: Json, shape: Shape, path: Path) -> Json:
    """The members of an object that msgspec refused. Those that have no plain meaning move to `unknown`."""
    forgiven, is_ours = {}, issubclass(shape.cls, Neutral)
    for key, item in known.items():
        field = shape.fields[key]
        if item is None and not (field.slot.nullable or (field.required and is_ours)):
            continue  # it stands for an absent field
        if is_ours or is_content(field, shape) or isinstance(item, Struct):
            forgiven[key] = int(item) if field.slot.integer and type(item) is float and item.is_integer() else item
        elif (meant := plain_meaning(item, field)) is not UNSET:
            forgiven[key] = meant
        else:
            (forgiven if field.required or key in LINKS else unknown)[key] = item
    for field in shape.fields.values():
        if field.required and field.key not in forgiven:
            meant = UNSET if is_ours else implied(field, path[-1] if path else "")
            if meant is not UNSET or field.key in known:
                forgiven[field.key] = None if meant is UNSET else meant
    return forgiven


def _as_it_is(value: Any, slot: Slot) -> Any:
    """The struct, if the schema knows all of this object."""
    if type(value) is not dict:
        return None
    shape = slot.structs.get(None) or slot.structs.get(str(value.get("type")))
    try:
        return convert(value, shape.cls) if shape and shape.keys.issuperset(value) else None
    except ValidationError:
        return None


def _convert(value: Any, annotation: Any, path: Path) -> Any:
    try:
        return convert(value, annotation)
    except ValidationError as error:
        message, _, place = str(error).partition(" - at `$")
        inner = re.findall(r"\w+", place.partition("[...]")[0])
        if missing := re.search("missing required field `(.+)`", message):
            inner.append(missing[1])
        raise ProtocolError(f"{message[0].lower()}{message[1:160]}", pointer([*path, *inner])) from None


def without_unknown(value: Any, findings: Findings) -> Any:
    """Take the stand-ins for unknown list items out of a decoded value."""

    def known(items: list[Any]) -> list[Any]:
        return [
            item for item in items if not ((found := findings.originals.get(id(item))) and found.unknown is found.value)
        ]

    for original in findings.originals.values():
        for name in original.struct.__struct_fields__:
            if type(items := getattr(original.struct, name)) is list:
                items[:] = known(items)
    return known(value) if type(value) is list else value
