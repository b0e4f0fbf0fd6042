"""One request and its reply."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar

from ..api.translate import decode_response, encode_response, translate_response
from ..codec.sse import MAX_BUFFERED
from ..codec.values import Json, encode
from ..errors import TOO_DEEP, ProtocolError, ProviderError, TurnwireError
from ..mapping.failures import failure
from ..mapping.format import Format
from ..model.neutral import Loss, Profile
from . import bodies, counting, local
from .answer import Answer
from .backend import Backend, Outgoing
from .journal import Journal
from .memory import Tickets
from .routes import Route
from .stream import Stream

# How long a stream's status waits for the backend's, which may be an error. Gemini CLI gives up after 60.
STATUS_SECONDS = 30.0

Headers = Mapping[str, str] | Iterable[tuple[str, str]]
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Step = Callable[Concatenate["Exchange", Arguments], Value]


def _step(status: int, preamble: str = "") -> Callable[[Step[Arguments, Value]], Step[Arguments, Value | None]]:
    """A step does nothing once the exchange is done, and what goes wrong in it becomes the client's error."""

    def decorate(step: Step[Arguments, Value]) -> Step[Arguments, Value | None]:
        @wraps(step)
        def guarded(self: "Exchange", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value | None:
            try:
                return None if self.done else step(self, *args, **kwargs)
            except ProviderError as error:
                self._fail(error.error)
            except TurnwireError as error:
                self.fail(status, f"{preamble}{error}")
            except RecursionError:
                self.fail(status, preamble + TOO_DEEP)
            except Exception as error:
                self.fail(500, f"turnwire failed with {type(error).__name__}")
            return None

        return guarded

    return decorate


_reply_step = _step(502, "the backend's reply is unusable: ")


class Exchange(Answer):
    """One request of a client's, from `Gateway.open`. Use it in a `with` block, at whose end it is logged.

    Pass the body to `forward`, send what that returns, and pass the backend's reply to `start`, `feed` and `close`.
    Once `status` is set, send it and `headers` to the client, and then whatever `take` gives, until `done`. It may be
    done at any step, and later steps then do nothing.
    """

    _route: Route
    _routes: list[Route]

    def __init__(self, backend: Backend, journal: Journal, what: str, client: Format, asked: dict[str, str]) -> None:
        super().__init__(backend, client)
        self._journal, self._what, self._asked, self._began = journal, what, asked, time.monotonic()
        self._context: Json = {}
        self._tickets: Tickets | None = None
        self._estimate = self._backend_status = 0
        self._held = bytearray()  # of the backend's body, unless that is passing as a stream
        self._as_array = self._passing = self._hides_key = False
        self._first_try: tuple[bytes, Outgoing] | None = None  # while a local backend may yet refuse its media

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        outcome = self._outcome
        if stream := self._stream:
            self._log_reply_losses(stream.losses)
            outcome = stream.error.kind if stream.error else outcome
        is_whole = self.done or (stream and stream.ended)
        self._journal.request(
            self._what, self.status, outcome if is_whole else "hung up", time.monotonic() - self._began
        )

    def _log_reply_losses(self, losses: Iterable[Loss]) -> None:
        remembered = "signature_dropped" if self._tickets else None
        self._journal.losses((loss for loss in losses if loss.code != remembered), "a reply")

    def _follow(self, routes: list[Route], query: str) -> None:
        self._routes = routes
        self._route = route = routes[0]
        # Without the query that asks for framing, a streaming method answers with a JSON array.
        self._as_array = route.purpose == "stream" and route.path.partition("?")[2] not in query
        if route.purpose == "describe":
            self._answer(200, encode(route.http.descriptions[route.path](self._backend.model)))

    @_step(400)
    def forward(self, body: bytes) -> Outgoing | None:
        """The backend's request for the client's body, or None if the client has its answer already."""
        if self._route.purpose == "count":
            return self._forward_count(body)
        outgoing = self._forward(body)
        self._first_try = (body, outgoing) if self._backend.is_local else None
        return outgoing

    def _forward(self, body: bytes, learnt: Sequence[Profile] | None = None) -> Outgoing:
        route = self._route
        stream = route.purpose == "stream" and not self._as_array if route.http.stream_path else None
        request = self._backend.translate(body, self._client, stream, learnt)
        for loss in request.losses:
            if loss.code == "search_dropped":  # no client sees the loss, and it would show the answer as search results
                raise ProtocolError(f"the request is for a web search, and {loss.message}", loss.path)
        self._journal.losses(request.losses, "a request")
        self._context, self._tickets = request.context, self._backend.tickets(body, self._client)
        # A client that sent the key has it, as an agent does that read it in a file. A mask would spoil that file.
        self._hides_key = not self._backend.secret.is_in(body)
        if request.stream and not self.status:  # a second try goes on with a stream that has been kept alive
            self._stream = Stream(self._backend, self._client, self._context, self._tickets, self._hides_key)
        return self._backend.for_reply(request, route, self._asked)

    def _forward_count(self, body: bytes) -> Outgoing | None:
        self._route, request = counting.request_in(body, self._routes)
        self._estimate = counting.estimated(request, self._route.format.name)
        outgoing = self._backend.for_count(request, self._route, self._asked)
        if outgoing is None:
            self._answer_count(None)
        return outgoing

    @_reply_step
    def start(self, status: int, headers: Headers) -> None:
        """The head of the backend's reply."""
        self._backend_status, self._backend_headers = status, joined(headers)
        if 200 <= status < 300:
            self._first_try = None
        elif not 400 <= status < 600:
            self.fail(502, f"the backend answered {status}, and no redirect is followed: is its URL right?")

    @_reply_step
    def feed(self, chunk: bytes) -> None:
        """Some of the backend's body, decompressed. It may be cut anywhere."""
        if not self._passing:
            self._held += chunk
            if len(self._held) > MAX_BUFFERED:
                raise TurnwireError(f"it is longer than {MAX_BUFFERED} bytes")
            if not (self._stream and self._backend_status < 300 and self._holds_a_stream()):
                return
            chunk, self._passing, self._held = bytes(self._held), True, bytearray()
        if self._stream:
            self._pass(self._stream, self._stream.feed_sse(chunk))

    @_reply_step
    def close(self) -> Outgoing | None:
        """The backend's body has ended. Rarely, it returns another request, to send in the place of the first."""
        if outgoing := self._second_try():
            return outgoing
        body, stream = bytes(self._held), self._stream
        if self._route.purpose == "count":
            self._answer_count(counting.counted(body, self._backend) if self._backend_status < 300 else None)
        elif self._backend_status >= 400:
            self._answer_error(body, self._backend.format.name, self._backend_status)
        elif stream and self._passing:
            self._pass(stream, stream.close_sse())
        else:
            self._answer_whole(body)
        self.done = True
        return None

    def _second_try(self) -> Outgoing | None:
        first, self._first_try = self._first_try, None
        if first is None or (learnt := local.profiles_after(self._backend_status, bytes(self._held))) is None:
            return None
        if (outgoing := self._forward(first[0], learnt)) == first[1]:
            return None
        self._backend_status, self._held = 0, bytearray()
        return outgoing

    def tick(self) -> None:
        """Call it every few seconds. A stream that gave nothing between two calls gives a keep-alive."""
        stream = self._stream
        may_begin = 200 <= self._backend_status < 300 or time.monotonic() - self._began > STATUS_SECONDS
        if self._is_idle and stream and may_begin and not (self.done or stream.ended):
            self._send(stream, stream.keep_alive_sse())
        self._is_idle = True

    def lose(self, error: Exception, *, timed_out: bool) -> None:
        """The backend could not be reached, or its reply broke off."""
        if self._backend_status >= 400 or self._route.purpose == "count":
            self._first_try = None
            self.close()
        elif timed_out:
            self.fail(504, "the backend was silent for too long")
        else:
            self.fail(502, f"the connection to the backend failed ({type(error).__name__})")

    def fail(self, status: int, message: str) -> None:
        """End with an error in the client's format, unless the exchange is done."""
        if not self.done:
            self._fail(failure(message, status))

    def _holds_a_stream(self) -> bool:
        return bodies.is_stream(self._held, self._backend_headers.get("content-type", ""), self._backend.format)

    def _answer_whole(self, body: bytes) -> None:
        source, client = self._backend.format, self._client.name
        folded = bodies.folded(body, self._holds_a_stream(), self._backend)
        if self._stream:
            self._send(self._stream, self._stream.replay_sse(folded or body))
            return
        if self._tickets:
            folded = self._tickets.in_whole(folded or decode_response(body, source.name, model=self._backend.model))
        if folded:
            reply = encode_response(folded, client, context=self._context)
        else:
            reply = translate_response(body, source.name, client, context=self._context)
        self._log_reply_losses(reply.losses)
        body = self._backend.secret.out_of_text(reply.json) if self._hides_key else reply.json
        self._answer(200, b"[%b]" % body if self._as_array else body)

    def _answer_count(self, count: int | None) -> None:
        self._outcome = "estimated" if count is None else ""
        self._answer(200, counting.answer(self._estimate if count is None else count, self._route))


def joined(headers: Headers) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in headers.items() if isinstance(headers, Mapping) else headers:
        name = name.lower()
        found[name] = f"{found[name]},{value}" if name in found else value
    return found
