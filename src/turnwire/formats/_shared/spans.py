"""Google counts the span of a citation in bytes, and the neutral form in characters."""

from codecs import getincrementaldecoder
from collections.abc import Callable, Sized
from typing import AnyStr

Span = tuple[int, int]


def in_characters(spans: list[Span], encoded: bytes) -> list[Span]:
    return _recounted(spans, encoded, getincrementaldecoder("utf-8")().decode)


def in_bytes(spans: list[Span], text: str) -> list[Span]:
    return _recounted(spans, text, str.encode)


def _recounted(spans: list[Span], text: AnyStr, recode: Callable[[AnyStr], Sized]) -> list[Span]:
    """The spans in the units that `recode` gives. The text is recoded once, however many there are."""
    counts: dict[int, int] = {}
    count = done = 0
    for edge in sorted({edge for span in spans for edge in span}):
        if edge > done:
            count, done = count + len(recode(text[done:edge])), edge
        counts[edge] = count
    return [(counts[start], counts[end]) for start, end in spans]
