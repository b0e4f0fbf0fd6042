"""A backend may answer whole when it was asked for a stream, or the reverse, and may label either wrongly."""

import re

from ..api.streams import fold_stream
from ..codec.framing import FRAMINGS
from ..codec.members import split
from ..errors import TurnwireError
from ..mapping.format import Format
from ..model.neutral import Response
from .backend import JSON, Backend

_FIRST_BYTE = re.compile(rb"[\s\xef\xbb\xbf]{0,100}+(.)", re.DOTALL)  # after a byte order mark, or blank lines


def _first_byte(body: bytes | bytearray) -> bytes:
    return bytes(match[1]) if (match := _FIRST_BYTE.match(body)) else b""


def is_stream(start: bytes | bytearray, content_type: str, format: Format) -> bool:
    """False as long as nothing but blanks has come."""
    first = _first_byte(start)
    if first == b"{" and first in FRAMINGS[format.framing].first_bytes:
        return not content_type.startswith(JSON)
    return first not in b"{[<"


def folded(body: bytes, is_stream: bool, backend: Backend) -> Response | None:
    """The reply that a stream, or an array of its events, amounts to. None for what should be a whole reply."""
    first, name = _first_byte(body), backend.format.name
    if first in b"<":
        raise TurnwireError(f"it is {'a web page' if first else 'empty'}: is the backend's URL right?")
    if first == b"[":
        return fold_stream(map(bytes, split(body)), name, model=backend.model)  # type: ignore[arg-type]
    return fold_stream(body, name, model=backend.model) if is_stream else None
