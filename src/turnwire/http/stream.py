"""A stream on its way to a client."""

from collections.abc import Mapping
from typing import Any

from ..api.streams import StreamTranslator
from ..api.streams.replay import replay
from ..codec.framing import FRAMINGS
from ..codec.values import encode, loads
from ..mapping.format import Format
from ..model.neutral import Error
from .backend import Backend


class Stream(StreamTranslator):
    def __init__(self, backend: Backend, client: Format, context: Mapping[str, Any]) -> None:
        super().__init__(backend.format.name, client.name, context=context, framing=client.framing)
        self._backend, self._framing = backend, FRAMINGS[client.framing]
        self._frames = self._without_key
        self.media_type = self._framing.media_type

    @property
    def started(self) -> bool:
        return self._source.reader.started

    def _without_key(self, events: list[Any], named: bool) -> bytes:
        if self.error:
            events = [loads(self._backend.without_key(encode(event)).decode()) for event in events]
        return self._framing.frames(events, named)

    def replay_sse(self, reply: Any) -> bytes:
        replay(reply, self._writing, self._emit)
        self._source.reader.ended = True
        return self.feed_sse(b"")

    def fail_sse(self, error: Error) -> bytes:
        """A reply whose finish has come is whole, whatever befalls its connection."""
        if not self._source.reader.finish:
            self._source.reader.fail(error)
        return self.close_sse()

    def keep_alive_sse(self) -> bytes:
        return b": keep-alive\n\n" if self._framing is FRAMINGS["sse"] else b""
