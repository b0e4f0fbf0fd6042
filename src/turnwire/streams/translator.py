"""Translate a stream as it arrives."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import to_builtins

from ..errors import ProtocolError
from ..fit.relay import Relay
from ..formats import NEUTRAL, FormatName
from ..mapping.failures import failure
from ..mapping.stream import CUT, StreamWriter
from ..neutral import Error, Loss, StreamError
from ..translate import NO_CONTEXT, decode_response
from ..values import INVALID, Json, encode, loads
from ..wire import sse
from .replay import neutral_events
from .source import Source, stream_module

Out = TypeVar("Out")


class StreamTranslator:
    """One streamed reply, for a client of `target`.

    Feed it events or SSE bytes, and always close it: some targets' last events wait for the source to end, and a
    stream that ends early becomes the target's error event. `model` is the name that the client sees, and `context`
    comes from the translation of the request. Back to its own format with neither, events pass as they are.
    """

    def __init__(
        self,
        source: FormatName,
        target: FormatName,
        *,
        model: str | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        context = context or NO_CONTEXT
        self._source = Source(source, target, context.get("model") or model)
        self._reader, writing = self._source.reader, self._source.writing
        self._writer: StreamWriter = stream_module(target).Writer(writing)
        self._echoes = source == target != NEUTRAL and model is None and not context.get("tools")
        self._take = (
            self._writer.events.append if target == NEUTRAL else Relay(self._writer, writing, model, context).take
        )
        self._splitter = sse.Splitter()
        self._said_done = False
        self._source_name = source
        self.losses: list[Loss] = writing.losses
        self.error: Error | None = None
        """Why the stream failed, once it has."""

    def feed(self, event: Any) -> list[Json]:
        """The target's events for one of the source's: a dict, its JSON, or an SDK object."""
        self._feed(event)
        return self._as_dicts()

    def close(self) -> list[Json]:
        self._close()
        return self._as_dicts()

    def feed_sse(self, chunk: bytes) -> bytes:
        """The target's SSE for some of the source's, which may be cut anywhere."""
        self._feed_sse(chunk)
        return self._as_sse()

    def close_sse(self) -> bytes:
        self._close_sse()
        return self._as_sse()

    def translate(self, events: Iterable[Any]) -> Iterator[Json]:
        """Feed a whole stream, and close it. If the source raises, the client gets its error event first."""
        for batch in _drive(events, self.feed, self.close):
            yield from batch

    def translate_sse(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        return filter(None, _drive(chunks, self.feed_sse, self.close_sse))

    async def atranslate(self, events: AsyncIterable[Any]) -> AsyncIterator[Json]:
        async for batch in _adrive(events, self.feed, self.close):
            for event in batch:
                yield event

    async def atranslate_sse(self, chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
        async for chunk in _adrive(chunks, self.feed_sse, self.close_sse):
            if chunk:
                yield chunk

    def replay(self, response: Any) -> list[Json]:
        """The target's stream for a whole reply of the source's."""
        self._echoes, self._reader.ended = False, True
        decoded = decode_response(response, self._source_name, model=self._source.reading.model)
        self._reader.events += neutral_events(decoded, self._source.writing)
        self._relay()
        return self._as_dicts()

    def _gather(self, stream: Iterable[Any] | bytes) -> list[Any]:
        """The target's structs for a whole stream."""
        if isinstance(stream, bytes | str):
            self._feed_sse(stream)
            self._close_sse()
        else:
            for event in stream:
                self._feed(event)
            self._close()
        return self._writer.events

    def _feed(self, event: Any) -> None:
        if self._reader.ended:
            return
        root = self._source.read(event)
        if self._echoes:
            self._writer.events += [] if root is None else [self._source.reading.plain(root)]
            if root is not None:
                self._note_echoed()
        self._relay()

    def _feed_sse(self, chunk: Any) -> None:
        try:
            frames = self._splitter.feed(chunk if type(chunk) is bytes else _as_bytes(chunk))
        except ProtocolError as error:
            self._reader.fail(failure(error.message, 502))
            raise
        for name, data in frames:
            self._feed_frame(name, data)

    def _close_sse(self) -> None:
        for name, data in self._splitter.close():
            if data == sse.DONE or loads(data.decode(errors="replace")) is not INVALID:
                self._feed_frame(name, data)
            else:
                self._reader.fail(CUT)
        self._close()

    def _feed_frame(self, name: bytes, data: bytes) -> None:
        if data == sse.DONE:
            self._close()
        elif name != b"error":
            self._feed(data)
        else:  # its data may be anything
            if type(body := loads(text := data.decode(errors="replace"))) is dict and {"error", "type"} & body.keys():
                self._feed(data)
            self._reader.fail(failure(text[:1000], None))
            self._relay()

    def _close(self) -> None:
        self._reader.end()
        self._relay()

    def _note_echoed(self) -> None:
        events = self._reader.events
        if events and type(events[-1]) is StreamError:
            self.error = events[-1].error
        events.clear()
        self.losses[:] = [loss for loss in self.losses if loss.code == "text_repaired"]

    def _relay(self) -> None:
        events = self._reader.events
        if self._reader.ended and events and type(events[-1]) is StreamError:
            self.error = events[-1].error
        for event in events:
            if not self._echoes or type(event) is StreamError:
                self._take(event)
        events.clear()

    def _as_dicts(self) -> list[Json]:
        events = self._writer.events
        plain: list[Json] = to_builtins(events)
        events.clear()
        return plain

    def _as_sse(self) -> bytes:
        writer = self._writer
        frames = [sse.frame(_type_of(event) if writer.named_events else None, encode(event)) for event in writer.events]
        writer.events.clear()
        if self._reader.ended and writer.ends_with_done and not (self._said_done or self.error):
            self._said_done = True
            frames.append(sse.frame(None, sse.DONE))
        return b"".join(frames)


def _type_of(event: Any) -> str:
    return str(event.get("type", "") if type(event) is dict else event.__struct_config__.tag or event.type)


def _as_bytes(chunk: Any) -> bytes:
    if isinstance(chunk, str):
        return chunk.encode(errors="surrogatepass")
    if not isinstance(chunk, bytes | bytearray | memoryview):
        raise ProtocolError("SSE must be bytes")
    return bytes(chunk)


def _drive(items: Iterable[Any], feed: Callable[[Any], Out], close: Callable[[], Out]) -> Iterator[Out]:
    try:
        for item in items:
            yield feed(item)
    except Exception:
        yield close()
        raise
    yield close()


async def _adrive(
    items: AsyncIterable[Any], feed: Callable[[Any], Out], close: Callable[[], Out]
) -> AsyncIterator[Out]:
    try:
        async for item in items:
            yield feed(item)
    except Exception:
        yield close()
        raise
    yield close()
