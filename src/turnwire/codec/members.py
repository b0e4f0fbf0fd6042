"""JSON objects and arrays taken apart one level deep, so that what is not translated keeps its exact spelling."""

import re
from collections.abc import Callable, Iterator

import msgspec
from msgspec import Raw

from ..errors import TOO_DEEP, ProtocolError
from .plain import parse

Members = dict[str, Raw]

_split = msgspec.json.Decoder(Members | list[Raw]).decode
_SEPARATOR = re.compile(r"\s*[,:]?\s*")


class Malformed(ProtocolError):
    """Text that is not JSON. `line` counts from 0."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(f"malformed JSON: {cause}")
        self.line = line


def split(text: bytes | Raw) -> Members | list[Raw]:
    try:
        if type(text) is bytes and not text.isascii():
            text.decode()  # msgspec does not check the text that it skips
        parts: Members | list[Raw] = _split(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _split_slowly(bytes(text))
    return parts


def _split_slowly(data: bytes) -> Members | list[Raw]:
    """The standard parser passes lone surrogates and NaN, and names the line and column of a fault."""
    import json  # slow to import, and rarely needed

    try:
        text = data.decode().strip(" \t\r\n")
        whole = json.loads(data.decode(), parse_int=str)
        if type(whole) not in (dict, list):
            raise ProtocolError("expected a JSON object or array")
        pieces = list(_pieces(text, json.JSONDecoder(parse_int=str).raw_decode))
    except UnicodeDecodeError as error:
        raise Malformed("the text is not UTF-8", data.count(b"\n", 0, error.start)) from None
    except json.JSONDecodeError as error:
        if error.doc[: error.pos].rstrip(" \t").endswith("\r") and error.msg == "Extra data":
            raise Malformed("lines end in a bare carriage return (CR): save them with LF or CRLF", 0) from None
        raise Malformed(f"{error.msg.removesuffix(' at')} at column {error.colno}", error.lineno - 1) from None
    except RecursionError:
        raise ProtocolError(TOO_DEEP) from None
    if type(whole) is list:
        return pieces
    keys = [text_of(key) or "" for key in pieces[::2]]
    return dict(zip(keys, pieces[1::2], strict=True))


def _pieces(text: str, scan: Callable[[str, int], tuple[object, int]]) -> Iterator[Raw]:
    """The items, or the keys and values in turn, of well-formed JSON."""
    end = 1
    while (gap := _SEPARATOR.match(text, end)) and gap.end() < len(text) - 1:
        end = scan(text, gap.end())[1]
        yield Raw(text[gap.end() : end].encode())


def members_of(text: bytes | Raw | None) -> Members:
    """None at all, unless the text is a well-formed object."""
    try:
        parts = split(text) if text else None
    except ProtocolError:
        return {}
    return parts if type(parts) is dict else {}


def opening(value: Raw | None) -> str:
    """The first character, which tells the type. An absent value counts as null."""
    return chr(memoryview(value)[0]) if value else "n"


def text_of(value: Raw | None) -> str | None:
    return str(parse(bytes(value), [])) if value and opening(value) == '"' else None
