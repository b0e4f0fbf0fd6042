"""What a client gets."""

from collections.abc import Mapping

from ..api.error_bodies import translate_error
from ..codec.values import encode
from ..mapping.format import Format
from ..mapping.registry import NEUTRAL
from ..model.neutral import Error
from .backend import JSON, Backend
from .stream import Stream

MAX_PRELUDE = 100  # chunks of keep-alives that may wait for a stream to start


class Answer:
    """Its status waits for the first content, so that an error can still be a status, which clients retry on."""

    def __init__(self, backend: Backend, client: Format) -> None:
        self.status: int | None = None
        self.headers: dict[str, str] = {}
        self.done = False
        self._backend, self._client = backend, client
        self._backend_headers: dict[str, str] = {}
        self._stream: Stream | None = None
        self._output: list[bytes] = []
        self._outcome = ""  # for the log
        self._is_idle = False

    def take(self) -> bytes:
        """The bytes that are ready for the client."""
        if self.status is None:
            return b""
        data = b"".join(self._output)
        self._output.clear()
        return data

    def _pass(self, stream: Stream, data: bytes) -> None:
        if stream.error and self.status is None and not stream.started:
            self._fail(stream.error)
        elif data and (stream.started or self.status or len(self._output) > MAX_PRELUDE):
            self._send(stream, data)
        elif data:
            self._output.append(data)
        self.done = self.done or stream.error is not None

    def _send(self, stream: Stream, data: bytes) -> None:
        if self.status is None:
            self.status, self.headers = 200, {"content-type": stream.media_type, "cache-control": "no-cache"}
        self._output.append(data)
        self._is_idle = False

    def _fail(self, error: Error) -> None:
        if self._stream and (self.status or self._stream.started):
            self._send(self._stream, self._stream.fail_sse(error))
            self.done = True
        else:
            self._answer_error(encode(error), NEUTRAL, error.status)

    def _answer_error(self, body: bytes, source: str, status: int) -> None:
        secret = self._backend.secret
        body = secret.out_of_text(body)  # before an excerpt cuts the key, and again once its escapes are undone
        error = translate_error(body, source, self._client.name, status=status, headers=self._backend_headers)
        self._outcome = error.kind
        if self._stream and self.status:  # a keep-alive has gone out
            self._fail(error.error)
        else:
            self._answer(error.status, secret.out_of_text(encode(secret.out_of_json(error.data))), error.headers)

    def _answer(self, status: int, body: bytes, headers: Mapping[str, str] = {}) -> None:
        self.status, self.headers, self.done = status, {"content-type": JSON, **headers}, True
        self._output = [body]
