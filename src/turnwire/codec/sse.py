"""Server-sent events, from bytes that may be cut anywhere."""

import re
from codecs import BOM_UTF8
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from msgspec import Struct

from ..errors import ProtocolError
from .values import encode

MAX_BUFFERED = 128 * 2**20
DONE = b"[DONE]"
DONE_FRAME = b"data: [DONE]\n\n"
PING, ERROR, BARE = b"ping", b"error", b"\n"
_CR, _LF = b"\r\n"
_DATA, _EVENT = ((field, BOM_UTF8 + field) for field in (b"data", b"event"))
_HEADING = re.compile(rb"event: (\S+)\n")
_LONGEST_HEADING = 100

Frame = tuple[bytes, bytes]
"""An event's name, and its data. A comment is a `PING`, and JSON that stands outside any event is `BARE`."""


class Splitter(Struct, gc=False):
    _line: bytearray = bytearray()  # so far, of one that no line break has ended
    _data: bytes = b""
    _more_data: bytearray = bytearray()  # an event's further `data` lines, which are rare
    _name: bytes = b""
    _after_cr: bool = False

    def feed(self, chunk: bytes) -> list[Frame]:
        if _CR in chunk or self._after_cr:
            chunk = self._with_lf_breaks(chunk)
        if not (self._line or self._data or self._name):  # servers flush each event, so most chunks are just one
            heading, _, rest = chunk.partition(b"data: ")
            data, _, rest = rest.partition(b"\n")
            if rest == b"\n" and len(heading) < _LONGEST_HEADING and (data := data.strip()):
                name = _name_in(heading) if heading else b""
                if name is not None:
                    return [(name, data)]
        return self._read_lines(chunk)

    def _read_lines(self, chunk: bytes) -> list[Frame]:
        frames = []
        for line in BytesIO(chunk):  # it finds line breaks several times as fast as `splitlines`
            if line[-1] != _LF:
                self._hold(self._line, line)
                break
            if self._line:
                line, self._line = bytes(self._line + line), bytearray()
            if len(line) > 1:
                field, _, value = line.partition(b":")
                if field in _DATA and not self._data:
                    self._data = value
                elif field in _EVENT:
                    self._name = value.strip()
                elif field in _DATA and self._name == BARE:
                    frames.append((BARE, self._data + self._more_data))
                    self._name, self._data, self._more_data = b"", value, bytearray()
                elif field in _DATA:
                    self._hold(self._more_data, value)
                else:
                    self._read_odd_line(line, frames)
                continue
            if self._more_data:
                self._data, self._more_data = self._data + self._more_data, bytearray()
            if (data := self._data.strip()) or self._name == PING:
                frames.append((self._name, data))
            self._data = self._name = b""
        return frames

    def close(self) -> list[Frame]:
        """The last event, if no blank line ended it. It may be cut."""
        return self.feed(b"\n\n\n") if self._line or self._data else []

    def _read_odd_line(self, line: bytes, frames: list[Frame]) -> None:
        """Gemini sends an error in mid-stream as lines of JSON, and llama.cpp in a field of its own."""
        if line.removeprefix(BOM_UTF8).startswith(b":"):
            frames.append((PING, b""))
        elif self._name == BARE:
            self._hold(self._more_data, line)
        elif not self._data and line.startswith((b"{", b"[", b"error:")):
            self._name, self._data = ERROR if line.startswith(ERROR) else BARE, line.removeprefix(b"error:")

    def _with_lf_breaks(self, chunk: bytes) -> bytes:
        rest = chunk.removeprefix(b"\n") if self._after_cr else chunk  # the second half of a CRLF
        if chunk:
            self._after_cr = chunk[-1] == _CR
        return rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def _hold(self, buffer: bytearray, piece: bytes) -> None:
        if len(self._line) + len(self._more_data) + len(piece) > MAX_BUFFERED:
            self._line, self._more_data = bytearray(), bytearray()
            raise ProtocolError(f"an event is longer than {MAX_BUFFERED} bytes")
        buffer += piece


@lru_cache(maxsize=256)
def _name_in(heading: bytes) -> bytes | None:
    """None unless it is one `event` line."""
    return (match := _HEADING.fullmatch(heading)) and match[1]


def frames(events: list[Any], named: bool | str) -> bytes:
    """Structs or dicts as SSE. If `named`, each is named after its type, or after the member that `named` is."""
    pieces: list[bytes] = []
    for event in events:
        kind: type = type(event)
        if not (opening := _tagged_opening(kind) if named else b"data: "):
            key = named if type(named) is str else "type"
            opening = _opening(str(event.get(key)) if kind is dict else getattr(event, key))
        pieces += opening, encode(event), b"\n\n"  # JSON holds no line break
    return b"".join(pieces)


@cache
def _tagged_opening(kind: Any) -> bytes:
    """Empty unless the class tells the name."""
    return _opening(tag) if kind is not dict and (tag := kind.__struct_config__.tag) else b""


@lru_cache(maxsize=256)
def _opening(name: str) -> bytes:
    return b"event: %b\ndata: " % name.encode() if name.isprintable() else b"data: "
