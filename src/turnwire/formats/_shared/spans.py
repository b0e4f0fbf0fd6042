"""Google counts the span of a citation in bytes, and the neutral form in characters."""

from bisect import bisect_right
from codecs import getincrementaldecoder
from collections.abc import Callable, Sized
from operator import itemgetter
from typing import AnyStr

Span = tuple[int, int]
PIECE = 256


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


class Ruler:
    """The same for a text that is streamed. It keeps only the pieces that are not ASCII."""

    def __init__(self) -> None:
        self.characters = 0
        self._surplus = 0  # of bytes over characters
        self._pieces: list[tuple[int, int, str]] = []  # each after its place in characters and in bytes

    @property
    def bytes(self) -> int:
        return self.characters + self._surplus

    def add(self, text: str) -> None:
        if text.isascii():
            self.characters += len(text)
            return
        for at in range(0, len(text), PIECE):
            self._pieces.append((self.characters, self.bytes, piece := text[at : at + PIECE]))
            self.characters += len(piece)
            self._surplus += len(piece.encode()) - len(piece)

    def in_bytes(self, place: int) -> int:
        characters, before, piece = self._piece_at(place, 0)
        return before + len(piece[: place - characters].encode()) + max(place - characters - len(piece), 0)

    def in_characters(self, place: int) -> int:
        before, bytes, piece = self._piece_at(place, 1)
        encoded = piece.encode()
        return before + len(encoded[: place - bytes].decode(errors="ignore")) + max(place - bytes - len(encoded), 0)

    def _piece_at(self, place: int, unit: int) -> tuple[int, int, str]:
        count = bisect_right(self._pieces, place, key=itemgetter(unit))
        return self._pieces[count - 1] if count else (0, 0, "")
