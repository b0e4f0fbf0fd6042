"""A saved stream: an SSE log, or its events as JSON Lines or an array."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from ..codec import sse
from ..codec.members import members_of, text_of
from ..errors import ProtocolError, TurnwireError
from ..mapping.signs import Signs
from . import shapes
from .inputs import Block, Input


def is_stream(input: Input, kind: str | None) -> bool:
    if input.place.layout == "sse" or kind == "events":
        return True
    return not kind and input.place.layout != "document" and shapes.stream_format(members_of(input.head)) is not None


def sse_lines(input: Input) -> Iterator[tuple[int, bytes]]:
    """The stream as SSE in small pieces, each with the number of the record that a fault in it belongs to."""
    if input.place.layout != "sse":
        for number, text in input.records():
            yield number, b"data: %b\n\n" % b" ".join(text.splitlines())
        return
    last = 1
    for block in input.blocks:
        for number, text in enumerate(block.texts, block.first):
            last = number if text.strip() else last
            yield last, text


def one_stream(input: Input, source: str) -> Iterator[tuple[int, bytes]]:
    """`sse_lines`, but a second stream is refused before any of it is read as the first."""
    watch, splitter = _Watch(shapes.signs().get(shapes.family(source), Signs())), sse.Splitter()
    for number, line in chain(sse_lines(input), [(0, b"\n\n")]):
        watch.number = number or watch.number
        if any(watch.starts_another(data) for _, data in splitter.feed(line)):
            raise TurnwireError(
                f"{input.place.of(watch.number)}: a second stream starts here: save each in its own file"
            )
        if number:
            yield number, line


class _Watch(Struct):
    signs: Signs
    number: int = 1
    seen: int = 0
    opened_at: int | None = None
    has_finished: bool = False
    id: str | None = None
    id_count: int = 0

    def starts_another(self, data: bytes) -> bool:
        event, signs = members_of(data), self.signs
        self.seen += 1
        if shapes.is_among(event, signs.sole_events):
            if self.opened_at not in (None, self.seen - 1):  # some proxies send it twice in a row
                return True
            self.opened_at = self.seen
        id = text_of(event.get(signs.stream_id or ""))
        if id and self.id not in (None, id) and self.id_count > 1 and opened_by(data):  # some give each event a new id
            return True
        if id:
            self.id, self.id_count = id, self.id_count + 1 if id == self.id else 1
        if self.has_finished and shapes.is_among(event, signs.content_events):
            return True
        self.has_finished = self.has_finished or shapes.is_among(event, signs.last_events)
        return False


def events(input: Input) -> Iterator[tuple[int, bytes]]:
    splitter, number = sse.Splitter(), 1
    for number, line in sse_lines(input):
        yield from ((number, data) for _, data in splitter.feed(line) if data and data != sse.DONE)
    yield from ((number, data) for _, data in splitter.close() if data and data != sse.DONE)


def with_format(input: Input, source: str | None) -> tuple[Input, str]:
    """The format by the first event, and the input from its start again."""
    if source:
        return input, source
    blocks = iter(input.blocks)
    seen: list[Block] = []
    number, first = next(events(input._replace(blocks=_noting(blocks, seen))), (1, b"{}"))
    if found := opened_by(first):
        return input._replace(blocks=chain(seen, blocks)), found
    raise TurnwireError(f"{input.place.of(number)}: the first event does not tell the format: pass --from")


def opened_by(data: bytes) -> str | None:
    """The format of a stream that can start with this event. Gemini's first chunk may be a whole reply."""
    event = members_of(data)
    shape = shapes.shape_of(event)
    return shapes.stream_format(event) or (shape.formats[0] if shape and shape.kind == "response" else None)


def _noting(blocks: Iterator[Block], seen: list[Block]) -> Iterator[Block]:
    for block in blocks:
        seen.append(block)
        yield block


def as_json_lines(frames: bytes) -> bytes:
    return b"".join([data + b"\n" for _, data in sse.Splitter().feed(frames) if data and data != sse.DONE])


def fault(input: Input, number: int, error: ProtocolError) -> TurnwireError:
    """A stream's pointers start with the event's number, which the record's number replaces."""
    _, slash, inside = error.path[1:].partition("/")
    return TurnwireError(input.place.fault(number, ProtocolError(error.message, slash + inside)))
