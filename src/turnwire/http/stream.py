"""A stream on its way to a client."""

from collections.abc import Mapping
from typing import Any

from ..api.streams import StreamTranslator
from ..api.streams.replay import replay
from ..codec.values import decode, encode
from ..mapping.format import Format
from ..mapping.stream import Emit
from ..model.neutral import Error
from .backend import Backend
from .memory import Tickets


class Stream(StreamTranslator):
    def __init__(
        self, backend: Backend, client: Format, context: Mapping[str, Any], tickets: Tickets | None, hides_key: bool
    ) -> None:
        self._secret, self._tickets, self._hides_key = backend.secret, tickets, hides_key
        model = backend.model if tickets and backend.format is client else None  # or its events would pass unread
        super().__init__(backend.format.name, client.name, model=model, context=context, framing=client.framing)
        self.media_type = self._framing.media_type

    @property
    def started(self) -> bool:
        return self._reader.started

    def replay_sse(self, reply: Any) -> bytes:
        replay(reply, self._writing, self._emit)
        self._reader.ended = True
        return self._take_frames()

    def fail_sse(self, error: Error) -> bytes:
        """A reply whose finish has come is whole, whatever befalls its connection."""
        if not self._reader.finish:
            self._reader.fail(error)
        return self.close_sse()

    def _watched(self, emit: Emit) -> Emit:
        return self._tickets.in_stream(emit) if self._tickets else emit

    def _take_frames(self) -> bytes:
        secret, events = self._secret, self._events
        if self.error or (self._hides_key and secret.is_in(encode(events))):
            events[:] = secret.out_of_json(decode(secret.out_of_text(encode(events))))
        return super()._take_frames()
