"""The items of a JSON array that is too large to hold, each as it was spelled."""

import codecs
import json
import re
from collections.abc import Iterator

from ..errors import TOO_DEEP, TurnwireError

_scan = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode
_OPENING = re.compile(r"\s*\[\s*")
_GAP = re.compile(r"\s*(,\s*(?=\S)|\])")


def first_item(start: list[bytes], chunks: Iterator[bytes], limit: int) -> bytes:
    """Nothing, unless the input is an array. Whatever is read is added to `start`."""
    while opening := _OPENING.match(text := b"".join(start).decode("utf-8-sig", errors="replace")):
        try:
            return text[opening.end() : _scan(text, opening.end())[1]].encode()
        except (ValueError, RecursionError):
            if len(text) > limit or not (chunk := next(chunks, None)):
                break
            start.append(chunk)
    return b""


def items(name: str, chunks: Iterator[bytes]) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of items, each after the index of its first."""
    unread, text, count = codecs.iterdecode(chunks, "utf-8-sig"), "", 0
    try:
        while not (opening := _OPENING.match(text)) or opening.end() == len(text):
            text += next(unread)
        text = text[opening.end() :]
        while True:
            found, text, is_closed = _take(text)
            yield count, found
            count += len(found)
            if is_closed:
                break
            text += _more(unread, len(text)) or _fail(name, count, text)
        if text.strip() or any(map(str.strip, unread)):
            raise TurnwireError(f"{name}: malformed JSON: more follows the array")
    except UnicodeError:
        raise TurnwireError(f"{name}: /{count}: the text is not UTF-8, here or soon after") from None
    except RecursionError:
        raise TurnwireError(f"{name}: /{count}: {TOO_DEEP}") from None


def _take(text: str) -> tuple[list[bytes], str, bool]:
    """The whole items at the start, the rest, and whether the array has ended."""
    found, start = list[bytes](), 0
    while True:
        try:
            end = _scan(text, start)[1]
        except ValueError:
            return found, text[start:], False
        if not (gap := _GAP.match(text, end)):
            return found, text[start:], False
        found.append(text[start:end].encode())
        start = gap.end()
        if gap[1] == "]":
            return found, text[start:], True


def _more(unread: Iterator[str], held: int) -> str:
    """At least as much again as is held, so that one long item is not scanned over and over."""
    pieces, size = [], 0
    for piece in unread:
        pieces.append(piece)
        if (size := size + len(piece)) > max(held, 1 << 19):
            break
    return "".join(pieces)


def _fail(name: str, index: int, text: str) -> str:
    try:
        _scan(text, 0)
    except json.JSONDecodeError as error:
        raise TurnwireError(f"{name}: /{index}: malformed JSON: {error.msg.removesuffix(' at')}") from None
    raise TurnwireError(f"{name}: /{index}: malformed JSON: expected `,` or `]` after the item")
