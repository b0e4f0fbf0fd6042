"""A file or a pipe as numbered records, whatever its layout."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice, pairwise
from typing import Literal, NamedTuple, cast

from msgspec import Raw

from ..codec.members import Malformed, members_of, split
from ..codec.values import encode
from ..errors import ProtocolError, TurnwireError
from ..mapping import agent_logs
from . import arrays, shapes

BLOCK_SIZE = 1024 * 1024
SMALL_INPUT = 4 * 1024 * 1024
_SSE_STARTS = (b"data:", b"event:", b"id:", b"retry:", b":")

Layout = Literal["document", "array", "lines", "sse", "log"]
Warn = Callable[[str], None]


class Block(NamedTuple):
    """Neighbouring lines with their line breaks, blank ones included, or items of an array."""

    first: int
    texts: list[bytes]

    def records(self) -> Iterator[tuple[int, bytes]]:
        for number, text in enumerate(self.texts, self.first):
            text = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")  # each of joined files may have a mark
            if text and not text.isspace():
                yield number, text


class Place(NamedTuple):
    """An input, as messages name it."""

    name: str
    layout: Layout
    indented: bool = False
    log_format: str | None = None

    def of(self, number: int, path: str = "") -> str:
        if self.layout == "array":
            return f"{self.name}: /{number}{path}"
        place = self.name if self.indented or self.layout == "log" else f"{self.name}:{number}"
        return f"{place}: {path}" if path else place

    def fault(self, number: int, error: TurnwireError) -> str:
        if isinstance(error, Malformed) and self.layout != "array":
            return f"{self.name}:{number + error.line}: {error}"
        path, cause = (error.path, error.message) if isinstance(error, ProtocolError) else ("", error)
        return f"{self.of(number, path)}: {cause}"


class Input(NamedTuple):
    place: Place
    head: bytes
    """The first record."""
    blocks: Iterable[Block]
    file: io.BufferedReader

    def records(self) -> Iterator[tuple[int, bytes]]:
        return _records(self.blocks)


@contextmanager
def open_input(path: str, warn: Warn, source: str | None, *, as_is: bool = False) -> Iterator[Input]:
    """With `as_is`, an array is one record whatever it holds, and lines are never gathered into a conversation."""
    name = "<stdin>" if path == "-" else path
    with ExitStack() as stack:
        file = cast(io.BufferedReader, sys.stdin.buffer) if path == "-" else stack.enter_context(open(path, "rb"))
        if file.peek(4)[:4] == b"PAR1":
            from . import parquet

            blocks = (Block(*batch) for batch in parquet.read(name, file, stack))
            start, rows = _peek(blocks, 1)
            if not start:
                raise TurnwireError(f"{name}: the input is empty")
            yield Input(Place(name, "lines"), start[0][1], rows, file)
            return
        stream = stack.enter_context(gzip.GzipFile(fileobj=file)) if file.peek(1)[:1] == b"\x1f" else file
        try:
            yield Input(*_read_text(name, iter(partial(stream.read1, BLOCK_SIZE), b""), as_is, warn, source), file)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise TurnwireError(f"{name}: damaged gzip data: {error}") from None


def is_lines_name(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))


def _read_text(
    name: str, chunks: Iterator[bytes], as_is: bool, warn: Warn, source: str | None
) -> tuple[Place, bytes, Iterable[Block]]:
    """A large array of records is streamed. A small one is checked whole before any of it is converted."""
    start = [next(chunks, b"")]
    if not as_is and _is_record(first := arrays.first_item(start, chunks, SMALL_INPUT)):
        while sum(map(len, start)) <= SMALL_INPUT and (chunk := next(chunks, None)):
            start.append(chunk)
        if sum(map(len, start)) > SMALL_INPUT and not is_lines_name(name):
            blocks = (Block(*batch) for batch in arrays.items(name, chain(start, chunks)))
            return Place(name, "array"), first, blocks
    return _lay_out(name, _blocks(chain(start, chunks)), as_is, warn, source)


def _is_record(item: bytes) -> bool:
    return item.startswith(b"{") and shapes.is_record(Raw(item))


def _blocks(chunks: Iterable[bytes]) -> Iterator[Block]:
    """At first, whatever has arrived, so that a slow pipe is answered at once. Later, full blocks."""
    number, seen, size, pieces = 1, 0, 0, list[bytes]()
    for data in chunks:
        pieces.append(data)
        seen, size = seen + len(data), size + len(data)
        if (seen < SMALL_INPUT or size >= BLOCK_SIZE) and b"\n" in data:
            lines = io.BytesIO(b"".join(pieces)).readlines()  # several times as fast as `split`
            rest = b"" if data.endswith(b"\n") else lines.pop()
            yield Block(number, lines)
            number, size, pieces = number + len(lines), len(rest), [rest]
    yield Block(number, io.BytesIO(b"".join(pieces)).readlines())


def _records(blocks: Iterable[Block]) -> Iterator[tuple[int, bytes]]:
    return chain.from_iterable(map(Block.records, blocks))


def _lay_out(
    name: str, unread: Iterator[Block], as_is: bool, warn: Warn, source: str | None
) -> tuple[Place, bytes, Iterable[Block]]:
    start, blocks = _peek(unread, 2)
    if not start:
        raise TurnwireError(f"{name}: the input is empty")
    (number, first), second = start[0], start[-1][1]
    if b"\0" in first:
        raise TurnwireError(f"{name}: the input is not UTF-8 text")
    if first.startswith(_SSE_STARTS):
        return Place(name, "sse"), first, blocks
    if shapes.may_be_bookkeeping(members_of(first)):
        start, blocks = _peek(blocks, shapes.LOG_OPENING)
    if not as_is and (format := shapes.log_format([text for _, text in start], source)):
        return _log(name, format, Raw(_as_list(name, _records(blocks), warn)))
    if len(start) == 1 and not is_lines_name(name):
        return _whole(Place(name, "document"), number, first, as_is)
    document = Place(name, "document", indented=True)
    if len(start) > 1 and not _is_whole(first):
        start, blocks = _peek(blocks, 8)
        if not _are_lines([text for _, text in start]):
            return _whole(document, 1, _joined(blocks), as_is)
    elif not as_is and shapes.is_message(members_of(first)):
        return _whole(document, 1, _as_list(name, _records(blocks)), True)
    elif not as_is and {"version", "messages"} <= members_of(first).keys() and shapes.is_turn(second):
        return _whole(document, 1, _read_log(name, _joined(blocks), warn), True)
    return Place(name, "lines"), first, blocks


def _peek(blocks: Iterable[Block], count: int) -> tuple[list[tuple[int, bytes]], Iterator[Block]]:
    """The first records, and the blocks from their start. `itertools.tee` would hold on to dozens of blocks."""
    rest, seen, records = iter(blocks), list[Block](), list[tuple[int, bytes]]()
    while len(records) < count and (block := next(rest, None)):
        seen.append(block)
        records += islice(block.records(), count - len(records))
    return records, chain(seen, rest)


def _joined(blocks: Iterable[Block]) -> bytes:
    return b"".join(chain.from_iterable(block.texts for block in blocks)).removeprefix(codecs.BOM_UTF8)


def _is_whole(text: bytes) -> bool:
    try:
        split(text)
    except ProtocolError:
        return False
    return True


def _are_lines(start: list[bytes]) -> bool:
    """Past a bad first line. Within one document, two whole values never follow each other without a comma."""
    return _is_whole(start[1]) if len(start) == 2 else any(map(all, pairwise(map(_is_whole, start))))


def _as_list(name: str, messages: Iterator[tuple[int, bytes]], warn_if_torn: Warn | None = None) -> bytes:
    """One conversation from a message on each line. An agent may still be writing the last line of its log."""
    texts = []
    for number, text in messages:
        try:
            split(text)
        except ProtocolError as error:
            fault = Place(name, "lines").fault(number, error)
            if warn_if_torn is None or next(messages, None):
                raise TurnwireError(fault) from None
            warn_if_torn(f"warning: {fault}: the last line is skipped")
        else:
            texts.append(text)
    return b"[%b]" % b",".join(texts)


def _read_log(name: str, data: bytes, warn: Warn) -> bytes:
    """A `Conversation` log as one document."""
    from ..history import log

    losses: list[str] = []
    try:
        stored = log.read(data, losses)
    except ProtocolError as error:
        raise TurnwireError(f"{name}: {error}") from None
    for loss in losses:
        warn(f"warning: {name}: {loss}")
    beside = {"metadata": stored.metadata, "provider_options": stored.provider_options}
    return encode({"messages": stored.messages} | {key: value for key, value in beside.items() if value})


def _log(name: str, format: str, lines: object) -> tuple[Place, bytes, Iterable[Block]]:
    return _whole(Place(name, "log", log_format=format), 1, encode({agent_logs.KEY: lines}), True)


def _whole(place: Place, number: int, text: bytes, as_is: bool) -> tuple[Place, bytes, Iterable[Block]]:
    """One JSON value: a document, or an array of them."""
    try:
        items = split(text) if not as_is and text.lstrip().startswith(b"[") else None
    except ProtocolError as error:
        raise TurnwireError(place.fault(number, error)) from None
    if type(items) is list and (format := shapes.log_format(items)):
        return _log(place.name, format, items)
    if type(items) is not list or not items or not shapes.is_record(items[0]):
        return place, text, [Block(number, [text])]
    texts = [bytes(item) for item in items]
    blocks = [Block(start, texts[start : start + 256]) for start in range(0, len(texts), 256)]
    return place._replace(layout="array"), texts[0], blocks
