"""Split a request into its members and messages, without scanning the bytes that the last one held too."""

from os import urandom

import msgspec
from msgspec import Raw, Struct

from ...codec.shelf import Shelf

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_items = msgspec.json.Decoder(list[Raw]).decode
_UNSETTLED = 4  # the last items, from which clients take their cache marks away
_HEAD = 64  # bytes by which a known stretch is looked for
_ITEM = 100  # bytes for an item, apart from its text


class _Last(Struct, gc=False):
    tools: bytes = b""
    opening: bytes = b""
    """The first items of the list of messages, with what stood between them."""
    items: list[Raw] = []
    tools_first: bool = False


class Outliner:
    """A known stretch gives way to a mark that no client can guess. If that parses as a whole value, so would it."""

    def __init__(self, messages_key: str, tools_key: str, shelf: Shelf[_Last]) -> None:
        self._messages_key, self._tools_key, self._shelf = messages_key, tools_key, shelf
        self._tools_mark, self._items_mark = (b'"%b"' % urandom(12).hex().encode() for _ in range(2))

    def split(self, text: bytes) -> tuple[dict[str, Raw], bytes, list[Raw]]:
        """The body's members, the text of the one that holds its tools, and its messages."""
        last = self._shelf.get(_Last) or _Last()
        try:
            outline = self._split(text, last)
        except msgspec.DecodeError:
            outline = None
        return outline or self._split(text, _Last()) or ({}, b"", [])

    def _split(self, text: bytes, last: _Last) -> tuple[dict[str, Raw], bytes, list[Raw]] | None:
        """None if a known stretch stood in another place."""
        stretches = [(last.opening, self._items_mark), (last.tools, self._tools_mark)]
        pieces: list[bytes] = []
        cursor = 0
        for stretch, mark in reversed(stretches) if last.tools_first else stretches:
            if stretch and (at := text.find(stretch[:_HEAD], cursor)) >= 0 and text.startswith(stretch, at):
                pieces += text[cursor:at], mark
                cursor = at + len(stretch)
        members = _members(b"".join([*pieces, text[cursor:]]))
        listed, tools = bytes(members.get(self._messages_key, b"")), bytes(members.get(self._tools_key, b""))
        items = _items(listed)
        has_tools, has_items = tools == self._tools_mark, bool(items) and bytes(items[0]) == self._items_mark
        if 2 * (has_tools + has_items) < len(pieces):
            return None
        tools = last.tools if has_tools else tools
        end, count = len(listed), max(len(items) - _UNSETTLED, has_items)
        for item in reversed(items[count:]):
            end = _end_before(listed, end) - len(item)
        opening = listed[1 : _end_before(listed, end)].lstrip() if count else b""
        items = [item.copy() for item in items]
        if has_items:
            opening, count = last.opening + opening[len(self._items_mark) :], count + len(last.items) - 1
            items[:1] = last.items
        first = next(key for key in members if key in (self._messages_key, self._tools_key))
        size = len(tools) + 2 * len(opening) + _ITEM * count
        self._shelf.put(_Last, _Last(tools, opening, items[:count], first == self._tools_key), size)
        return members, tools, items


def _end_before(listed: bytes, start: int) -> int:
    """Where the item ends that precedes this place."""
    start -= start == len(listed)
    while listed[start - 1] in b" \t\r\n,":
        start -= 1
    return start
