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
from ...model.neutral import Function, Tool

_SIZE = 12  # how many times the size of their text all that is kept of them takes, about
_GROWTH = 3  # how many times as long their translation may be, and still be kept


class Offer(Struct):
    """The tools of a fitted request."""

    tools: Sequence[Tool]
    target: Target
    names: frozenset[tuple[str | None, str]]
    text: Raw | None


def offer_of(tools: Sequence[Tool], target: Target, text: Raw | None = None) -> Offer:
    return Offer(
        tools, target, frozenset([(tool.namespace, tool.name) for tool in tools if type(tool) is Function]), text
    )


class Tools(Struct):
    text: bytes
    decoded: Any
    """None if the schema does not know all of them."""
    kept: KeptTools
    last: Offer | None = None

    def offer(self, fitted: Sequence[Tool], target: Target, written: Any) -> Offer:
        """What was `written` of the fitted tools is encoded only if they are not those of the last request."""
        if (last := self.last) and last.target is target and _are_same(last.tools, fitted):
            return last
        offer = offer_of(fitted, target, text := Raw(encode(written)))
        if len(text) < _GROWTH * len(self.text):  # a history can add any number
            self.last = offer
        return offer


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
