"""The ways in which a stream's events are set apart in its bytes."""

from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any, Literal, Protocol

from msgspec import Struct

from ..errors import ProtocolError
from . import eventstream, sse
from .sse import MAX_BUFFERED, Frame
from .values import encode

FramingName = Literal["sse", "json-lines", "aws-eventstream"]
_BLANK = BOM_UTF8 + b" \t\r\n"


class Splitter(Protocol):
    def feed(self, chunk: bytes) -> list[Frame]:
        """The events that this chunk completes. It may be cut anywhere."""

    def close(self) -> list[Frame]:
        """What is left at the end, which may be cut."""


class Framing(Struct, frozen=True):
    media_type: str
    splitter: Callable[[], Splitter]
    frames: Callable[[list[Any], bool | str], bytes]
    """Events as bytes, given whether they name their own type."""
    first_bytes: bytes = b""
    """Those with which its streams can start, and SSE cannot."""
    comment: bytes = b""
    """Bytes that clients skip."""


class LineSplitter:
    def __init__(self) -> None:
        self._line = bytearray()

    def feed(self, chunk: bytes) -> list[Frame]:
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0], self._line = bytes(self._line + lines[0]), bytearray()
        if len(self._line) + len(rest) > MAX_BUFFERED:
            self._line = bytearray()
            raise ProtocolError(f"an event is longer than {MAX_BUFFERED} bytes")
        self._line += rest
        return [(b"", data) for line in lines if (data := line.removeprefix(BOM_UTF8).strip())]

    def close(self) -> list[Frame]:
        return self.feed(b"\n")


def _lines(events: list[Any], named: bool | str) -> bytes:
    return b"".join([encode(event) + b"\n" for event in events])


FRAMINGS: dict[FramingName, Framing] = {
    "sse": Framing("text/event-stream", sse.Splitter, sse.frames, comment=b": keep-alive\n\n"),
    "json-lines": Framing("application/x-ndjson", LineSplitter, _lines, b"{"),
    # A frame starts with the high byte of its length.
    "aws-eventstream": Framing("application/vnd.amazon.eventstream", eventstream.Splitter, eventstream.frames, b"\0\1"),
}


def splitter_for(name: FramingName, start: bytes) -> Splitter | None:
    """Any format's events may also come as SSE, as in a saved log. None while a blank `start` does not tell which."""
    if name == "sse":
        return sse.Splitter()
    if not (first := start.lstrip(_BLANK)[:1]):
        return None
    return FRAMINGS[name if first in FRAMINGS[name].first_bytes else "sse"].splitter()
