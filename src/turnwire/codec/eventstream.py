"""AWS's binary event stream. A message is two lengths, a checksum, headers, a payload and another checksum."""

from base64 import b64encode
from struct import Struct as Layout
from struct import error as ShortData
from typing import Any
from zlib import crc32

import msgspec

from ..errors import ProtocolError
from .sse import MAX_BUFFERED, Frame
from .values import encode

_PRELUDE, _LENGTHS, _WORD, _SHORT = Layout(">III"), Layout(">II"), Layout(">I"), Layout(">H")
_OVERHEAD = _PRELUDE.size + _WORD.size
_STRING = 7
_VALUE_SIZES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}  # by a header's type; the others state their size
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])


class Splitter:
    """Gives an event as boto3 does, under its type's name, and a model's own event without the `chunk` around it."""

    def __init__(self) -> None:
        self._held = bytearray()

    def feed(self, chunk: bytes) -> list[Frame]:
        held, frames = self._held, []
        held += chunk
        try:
            while len(held) >= _PRELUDE.size:
                size, header_size, checksum = _PRELUDE.unpack_from(held)
                if checksum != crc32(held[:8]) or not header_size + _OVERHEAD <= size <= MAX_BUFFERED:
                    raise ValueError("its lengths are wrong")
                if len(held) < size:
                    break
                frames.append(_read(bytes(held[:size]), _PRELUDE.size + header_size))
                del held[:size]
        except (ValueError, LookupError, ShortData, RecursionError) as error:
            held.clear()
            raise ProtocolError(f"a binary frame is damaged: {error}") from None
        return frames

    def close(self) -> list[Frame]:
        """A frame that was cut, as data that is no JSON."""
        is_cut, self._held = bool(self._held), bytearray()
        return [(b"", b"{")] if is_cut else []


def _read(message: bytes, start: int) -> Frame:
    if _WORD.pack(crc32(message[:-4])) != message[-4:]:
        raise ValueError("its checksum is wrong")
    headers, members = _headers(message[_PRELUDE.size : start]), _MEMBERS.decode(message[start:-4] or b"{}")
    members.pop("p", None)  # padding, which hides the payload's length
    if headers[":message-type"] != "event":
        code = headers.get(":exception-type") or headers.get(":error-code")
        text = members.get("message") or members.get("Message") or headers.get(":error-message", code)
        return b"error", encode({"code": code, "message": text})
    if headers[":event-type"] == "chunk":
        return b"", msgspec.json.decode(members["bytes"], type=bytes)
    return b"", encode({headers[":event-type"]: members})


def _headers(data: bytes) -> dict[str, str]:
    headers, at = {}, 0
    while at < len(data):
        end = at + 1 + data[at]
        name, kind, at = data[at + 1 : end], data[end], end + 1
        if (size := _VALUE_SIZES.get(kind)) is None:
            size, at = _SHORT.unpack_from(data, at)[0], at + _SHORT.size
        if kind == _STRING:
            headers[name.decode()] = data[at : at + size].decode()
        at += size
    return headers


def frames(events: list[Any], named: bool | str) -> bytes:
    """Events that name their own type are a model's, and travel in a `chunk`. The others have one member."""
    if named:
        return b"".join([_write("chunk", encode({"bytes": b64encode(encode(event)).decode()})) for event in events])
    members = (member for event in events for member in _MEMBERS.decode(encode(event)).items())
    return b"".join([_write(name, bytes(payload)) for name, payload in members])


def _write(name: str, payload: bytes) -> bytes:
    kind = "exception" if name.endswith("Exception") else "event"
    fields = {f":{kind}-type": name, ":content-type": "application/json", ":message-type": kind}
    headers = b"".join([_header(key.encode(), value.encode()[:255]) for key, value in fields.items()])
    lengths = _LENGTHS.pack(_OVERHEAD + len(headers) + len(payload), len(headers))
    message = lengths + _WORD.pack(crc32(lengths)) + headers + payload
    return message + _WORD.pack(crc32(message))


def _header(name: bytes, value: bytes) -> bytes:
    return b"%c%b%c%b%b" % (len(name), name, _STRING, _SHORT.pack(len(value)), value)
