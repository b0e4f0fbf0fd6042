"""A request's tools, from their text to the text of their translation."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import is_
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import fields

from ...codec.shelf import Shelf
from ...codec.values import encode
from ...mapping.format import Target
from ...mapping.kept import KeptTools
from ...model.neutral import Tool

_SIZE = 12  # how many times the size of their text all that is kept of them takes, about
_GROWTH = 3  # how many times as long their translation may be, and still be kept


class Tools(Struct):
    text: bytes
    decoded: Any
    """None if the schema does not know all of them."""
    kept: KeptTools
    written: tuple[Target, Sequence[Tool], Raw] | None = None

    def as_text(self, nodes: Any, fitted: Sequence[Tool], target: Target) -> Raw:
        """What a writer made of the fitted tools, encoded only if they are not those of the last request."""
        if (last := self.written) and last[0] is target and _are_same(last[1], fitted):
            return last[2]
        if len(text := Raw(encode(nodes))) < _GROWTH * len(self.text):  # a history can add any number
            self.written = target, fitted, text
        return text


def tools_in(text: bytes, decode: Callable[[bytes], Any], shelf: Shelf[Any]) -> Tools:
    key = len(text), text[:256], text[-256:]  # hashing all would take as long as translating a step
    if (tools := shelf.get(key)) is None or tools.text != text:
        try:
            tools = Tools(text, decode(text), KeptTools())
        except msgspec.ValidationError:
            tools = Tools(text, None, KeptTools())
        shelf.put(key, tools, _SIZE * len(text))
    return tools


@cache
def member_decoder(cls: type[Struct], key: str) -> tuple[str, Callable[[bytes], Any]]:
    """The attribute that holds a member of a struct, and what decodes it. It gives nothing if there is none."""
    found = [field for field in fields(cls) if field.encode_name == key]
    return (found[0].name, msgspec.json.Decoder(found[0].type).decode) if found else ("", lambda text: None)


def _are_same(known: Sequence[Tool], tools: Sequence[Tool]) -> bool:
    """A repair that comes after `fit_tools` makes a new object each time."""
    pairs = zip(known, tools, strict=False)
    return len(known) == len(tools) and (
        all(map(is_, known, tools)) or all(a is b or encode(a) == encode(b) for a, b in pairs)
    )
