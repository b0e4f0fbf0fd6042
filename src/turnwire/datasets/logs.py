"""A saved stream: an SSE log, or its events as JSON Lines or an array."""

from collections.abc import Iterator
from itertools import chain

from ..codec import sse
from ..codec.members import members_of
from ..errors import ProtocolError, TurnwireError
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


def events(input: Input) -> Iterator[tuple[int, bytes]]:
    splitter, number = sse.Splitter(), 1
    for number, line in sse_lines(input):
        yield from ((number, data) for _, data in splitter.feed(line) if data != sse.DONE)
    yield from ((number, data) for _, data in splitter.close() if data != sse.DONE)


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
    return b"".join([data + b"\n" for _, data in sse.Splitter().feed(frames) if data != sse.DONE])


def fault(input: Input, number: int, error: ProtocolError) -> TurnwireError:
    """A stream's pointers start with the event's number, which the record's number replaces."""
    _, slash, inside = error.path[1:].partition("/")
    return TurnwireError(input.place.fault(number, ProtocolError(error.message, slash + inside)))
