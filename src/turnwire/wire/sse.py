"""Server-sent events, from bytes that may be cut anywhere."""

from codecs import BOM_UTF8
from functools import lru_cache
from typing import Any

from ..errors import ProtocolError
from ..values import encode

MAX_BUFFERED = 128 * 2**20
DONE = b"[DONE]"
DONE_FRAME = b"data: [DONE]\n\n"
_DATA, _EVENT = ((field, BOM_UTF8 + field) for field in (b"data", b"event"))

Frame = tuple[bytes, bytes]
"""An event's name, and its data."""


class Splitter:
    def __init__(self) -> None:
        self._line = bytearray()  # so far, of one that no line break has ended
        self._data = b""
        self._more_data = bytearray()  # an event's further `data` lines, which are rare
        self._name = b""
        self._after_cr = False

    def feed(self, chunk: bytes) -> list[Frame]:
        if self._after_cr and chunk:
            self._after_cr, chunk = False, chunk.removeprefix(b"\n")  # the second half of a CRLF
        lines, rest = chunk.splitlines(), b""
        if chunk and chunk[-1] != 10:
            self._after_cr = chunk[-1] == 13
            rest = b"" if self._after_cr else lines.pop()
        if self._line and lines:
            lines[0], self._line = bytes(self._line + lines[0]), bytearray()
        frames = []
        for line in lines:
            if line:
                self._read(line)
                continue
            if self._more_data:
                self._data, self._more_data = self._data + self._more_data, bytearray()
            if data := self._data.strip():
                frames.append((self._name, data))
            self._data = self._name = b""
        if rest or self._more_data:
            self._line += rest
            if len(self._line) + len(self._more_data) > MAX_BUFFERED:
                self._line, self._more_data = bytearray(), bytearray()
                raise ProtocolError(f"an event is longer than {MAX_BUFFERED} bytes")
        return frames

    def close(self) -> list[Frame]:
        """The last event, if no blank line ended it. It may be cut."""
        return self.feed(b"\n\n\n")

    def _read(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        if field in _DATA:
            if self._data:
                self._more_data += b"\n" + value
            else:
                self._data = value
        elif field in _EVENT:
            self._name = value.strip()


def frames(events: list[Any], named: bool) -> bytes:
    """Structs or dicts as SSE. If `named`, each is named after its type."""
    pieces = []
    for event in events:
        if named:
            name = str(event.get("type")) if type(event) is dict else event.__struct_config__.tag or event.type
            pieces.append(_heading(name))
        pieces += b"data: ", encode(event), b"\n\n"  # JSON holds no line break
    return b"".join(pieces)


@lru_cache(maxsize=256)
def _heading(name: str) -> bytes:
    return b"event: %b\n" % name.encode() if name.isprintable() else b""
