"""Server-sent events, from bytes that may be cut anywhere."""

from codecs import BOM_UTF8

from ..errors import ProtocolError

MAX_BUFFERED = 128 * 2**20
DONE = b"[DONE]"

Frame = tuple[bytes, bytes]
"""An event's name, and its data."""


class Splitter:
    def __init__(self) -> None:
        self._line = bytearray()
        self._data = bytearray()
        self._name = b""
        self._after_cr = False

    def feed(self, chunk: bytes) -> list[Frame]:
        if not chunk:
            return []
        if self._after_cr and chunk[0] == 10:  # the second half of a CRLF
            self._after_cr = False
            return self.feed(chunk[1:])
        self._after_cr = chunk[-1] == 13
        lines = chunk.splitlines()
        rest = b"" if chunk[-1] in b"\r\n" else lines.pop()
        if lines and self._line:
            lines[0] = bytes(self._line + lines[0])
            self._line.clear()
        frames = self._read(lines)
        self._line += rest
        if len(self._line) + len(self._data) > MAX_BUFFERED:
            self._line, self._data = bytearray(), bytearray()
            raise ProtocolError(f"an event is longer than {MAX_BUFFERED} bytes")
        return frames

    def close(self) -> list[Frame]:
        """The last event, if no blank line ended it. It may be cut."""
        return self.feed(b"\n\n\n")

    def _read(self, lines: list[bytes]) -> list[Frame]:
        frames = []
        data = self._data
        for line in lines:
            if not line:
                if data and not data.isspace():
                    frames.append((self._name, bytes(data).strip()))
                data.clear()
                self._name = b""
                continue
            field, _, value = line.partition(b":")
            if field == b"data" or field == BOM_UTF8 + b"data":
                data += value
                data += b"\n"
            elif field == b"event" or field == BOM_UTF8 + b"event":
                self._name = value.strip()
        return frames


def frame(name: str | None, data: bytes) -> bytes:
    """`data` is JSON, which holds no line break."""
    if name and name.isprintable():
        return b"event: %b\ndata: %b\n\n" % (name.encode(), data)
    return b"data: %b\n\n" % data
