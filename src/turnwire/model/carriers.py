"""Carry a signature through a client of another format, in the field where that client echoes its own.

A carrier is text: a mark, a header, the signature as it was issued, a checksum of those, and the mark again. It
rides on a block of reasoning, and its header says what the signature really belongs to. The exception is a step's,
which rides on a call and holds all that was signed since the call before.
"""

from typing import Literal

import msgspec

from . import media
from .neutral import Signature
from .signatures import CARRIER, CARRIER_MARK, CARRIER_MARK_BASE64, checksum

Owner = Literal["reasoning", "text", "media", "call", "step", "place"]
"""A `place` holds no signature. It tells where some text stood among the calls."""


class Header(msgspec.Struct, array_like=True, omit_defaults=True):
    issuer: str
    owner: Owner
    checksum: int
    length: int = 0
    """Of the owner's text, which a client may have joined to its neighbours or left in the pieces of a stream."""
    id: str | None = None
    """Of the reasoning at its issuer, or of the call."""
    redacted: bool = False
    text_before: int = 0
    calls_before: int = 0
    """Where it stood, for a client that keeps reasoning, text and calls apart."""
    alias: int = 0
    """The checksum of the name that the model was asked by, where that name does not tell who is behind it."""


Entry = tuple[Header, str, str]
"""One signature of a step, with its value and the reasoning that it signs."""


_decode_header = msgspec.json.Decoder(Header).decode
_decode_step = msgspec.json.Decoder(list[Entry]).decode


def pack(header: Header, value: str, *, as_base64: bool) -> Signature:
    body = f"{media.to_base64(msgspec.json.encode(header))}.{value}"
    packed = f"{CARRIER_MARK}{body}.{checksum(body):08x}"
    if as_base64:  # padded so that the closing mark has the same spelling as the opening one
        packed += " " * (-len(packed.encode()) % 3)
        return Signature(CARRIER, media.to_base64((packed + CARRIER_MARK).encode()), 0)
    return Signature(CARRIER, packed + CARRIER_MARK, 0)


def unpack(carrier: str) -> tuple[Header, Signature] | None:
    """None if it is damaged."""
    if carrier.startswith(CARRIER_MARK_BASE64):
        carrier = (media.from_base64(carrier) or b"").decode(errors="replace")
    if not (carrier.startswith(CARRIER_MARK) and carrier.endswith(CARRIER_MARK)):
        return None
    body, _, check = carrier[len(CARRIER_MARK) : -len(CARRIER_MARK)].rstrip().rpartition(".")
    if check != f"{checksum(body):08x}":
        return None
    encoded, _, value = body.partition(".")
    try:
        header = _decode_header(media.from_base64(encoded) or b"")
    except (msgspec.DecodeError, UnicodeError):
        return None
    return header, signature_of(header, value)


def signature_of(header: Header, value: str) -> Signature:
    id = header.id if header.owner == "reasoning" else None
    return Signature(header.issuer, value, header.checksum, header.redacted, id)


def pack_step(entries: list[Entry]) -> Signature:
    return pack(Header(CARRIER, "step", 0), msgspec.json.encode(entries).decode(), as_base64=True)


def unpack_step(value: str) -> list[Entry] | None:
    try:
        return _decode_step(value)
    except msgspec.DecodeError:
        return None
