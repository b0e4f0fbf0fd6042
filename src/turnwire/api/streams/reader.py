"""Read a streamed reply: its deltas as they come, and then the whole of it."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct

from ...codec.plain import TEXT_TYPES
from ...codec.values import INVALID, loads
from ...errors import ProtocolError, ProviderError, TurnwireError
from ...fit.reply.originals import restore_events
from ...mapping.registry import NEUTRAL
from ...model.names import AnyFormat
from ...model.neutral import Event, Loss, Part, PartDelta, PartStart, Response, StreamError, Text, ToolCall
from ..pipeline import read_context
from ..translate import NO_CONTEXT
from .fold import fold
from .source import Source, start_stream


class Delta(Struct, frozen=True, gc=False):
    """A new piece of a reply."""

    kind: Literal["text", "reasoning", "arguments"]
    text: str
    index: int
    """Of its part in the whole message. The pieces of parallel calls may alternate."""
    tool_call_id: str | None = None
    """Set for arguments."""
    tool_name: str | None = None
    """Set for arguments."""


class ReplyStream:
    """What `read_stream` returns. Iterate over it with `for` or `async for`, and then take its `response`."""

    def __init__(
        self,
        stream: Iterable[object] | AsyncIterable[object],
        source: AnyFormat,
        model: str | None,
        context: Mapping[str, Any] | None,
    ) -> None:
        if isinstance(stream, Mapping) or not isinstance(stream, Iterable | AsyncIterable):
            raise TurnwireError(f"a stream is an iterable of events or bytes, and this is a {type(stream).__name__}")
        known = read_context(context) if context else NO_CONTEXT
        self._model = known.model or model
        self._events: list[Event] = []
        writing = start_stream(source, NEUTRAL, self._model)
        self._source = Source(writing, restore_events(self._events.append, known))
        self._has_lines = writing.reading.format.framing == "json-lines"
        self._read_text: Callable[[Any], None] | None = None
        self._items: Any = iter([stream]) if isinstance(stream, TEXT_TYPES) else stream
        self._is_in_field = False
        self._shown = 0
        self._parts: dict[int, Part] = {}
        self._response: Response | None = None
        self.losses: list[Loss] = writing.losses
        """What the neutral form has no place for, such as choices after the first."""

    def __iter__(self) -> Iterator[Delta]:
        yield from self._deltas()
        for item in self._rest():
            self._read(item)
            yield from self._deltas()
        self._source.end()
        yield from self._deltas()

    async def __aiter__(self) -> AsyncIterator[Delta]:
        if isinstance(self._items, AsyncIterable):
            for delta in self._deltas():
                yield delta
            self._items = aiter(self._items)
            async for item in self._items:
                self._read(item)
                for delta in self._deltas():
                    yield delta
            self._items = ()
        for delta in self:
            yield delta

    @property
    def response(self) -> Response:
        """The whole reply. What is left of a source that is not async is read first.

        Raises:
            ProviderError: The stream failed or was cut.
            TurnwireError: An async source has not been read to its end.
        """
        if self._response is None:
            for item in () if self._source.reader.ended else self._rest():
                self._read(item)
            self._source.end()
            self._response = fold(self._events, self._model)
        return self._response

    def _rest(self) -> Iterator[object]:
        """One iterator, so that a loop that was left goes on where it stopped."""
        if isinstance(self._items, AsyncIterable) and not isinstance(self._items, Iterable):
            raise TurnwireError("the source is async: read the stream to its end with `async for`")
        rest: Iterator[object] = iter(self._items)
        self._items = rest
        return rest

    def _read(self, item: object) -> None:
        if type(item) is not dict and isinstance(item, TEXT_TYPES):
            (self._read_text or self._read_first_text)(item)
        else:
            self._source.read(item)

    def _read_first_text(self, text: Any) -> None:
        """Text is one event's JSON at a time, or else the stream's bytes, which may be cut anywhere."""
        start = text[:64].encode(errors="replace") if isinstance(text, str) else bytes(text[:64])
        if not start:
            return
        is_event = _is_whole(text) if self._has_lines else start.lstrip().startswith(b"{")
        read: Callable[[Any], None] = self._source.read if is_event else self._read_first_line
        if not (is_event and self._has_lines):  # a whole line may be either, so the next one is asked about too
            self._read_text = read
        read(text)

    def _read_first_line(self, chunk: Any) -> None:
        """Without their line breaks, lines would run together and look like a stream that was cut."""
        text = chunk if isinstance(chunk, str) else bytes(chunk).decode("latin-1")
        if "\n" in text or "\r" in text or "\0" in text:
            self._read_text = self._source.read_sse
        elif text.startswith(("data:", "event:")):
            if self._is_in_field:
                raise ProtocolError("these lines have lost their line breaks: pass the bytes, as `iter_bytes()` gives")
            self._is_in_field = True
        self._source.read_sse(chunk)

    def _deltas(self) -> Iterator[Delta]:
        events = self._events
        while self._shown < len(events):
            event = events[self._shown]
            if type(event) is StreamError:
                raise ProviderError(event.error, "")
            self._shown += 1
            if type(event) is PartDelta and event.text:
                if type(part := self._parts[event.index]) is ToolCall:
                    yield Delta("arguments", event.text, event.index, part.id, part.name)
                else:
                    yield Delta("text" if type(part) is Text else "reasoning", event.text, event.index)
            elif type(event) is PartStart:
                self._parts[event.index] = event.part


def _is_whole(text: Any) -> bool:
    try:
        return loads(text) is not INVALID
    except RecursionError:
        return False


def read_stream(
    stream: Iterable[object] | AsyncIterable[object],
    source: AnyFormat,
    *,
    model: str | None = None,
    context: Mapping[str, Any] | None = None,
) -> ReplyStream:
    """A streamed reply, as `Delta`s while it comes and as a `Response` afterwards. Only the first choice is kept.

    Args:
        stream: Events, as dicts, JSON or an SDK's objects, or the bytes of the body, whole or cut anywhere. It may be
            async. Nothing is read until it is asked for, and closing it is the caller's task.
        source: The stream's format.
        model: Who signed a reply that does not say.
        context: From the request's `Result`. It gives renamed tools their names back, and tells the model.

    Raises:
        ProviderError: While iterating, after the deltas that did come, if the stream fails or is cut.
        ProtocolError: While iterating, at a malformed event.

    Example:
        >>> events = [{"choices": [{"index": 0, "delta": {"content": "At noon."}, "finish_reason": "stop"}]}]
        >>> stream = read_stream(events, "openai-chat")
        >>> [(delta.kind, delta.text) for delta in stream], stream.response.message.content
        ([('text', 'At noon.')], 'At noon.')
    """
    return ReplyStream(stream, source, model, context)


def fold_stream(
    stream: Iterable[object], source: AnyFormat, *, model: str | None = None, context: Mapping[str, Any] | None = None
) -> Response:
    """The whole reply that a stream amounts to. The arguments and errors are those of `read_stream`."""
    return ReplyStream(stream, source, model, context).response
