"""Token counts: the backend's, or else an estimate."""

from ..api.translate import decode_request
from ..codec.plain import plain_body
from ..codec.values import encode, loads
from ..errors import ProtocolError
from ..history.estimate import estimate_tokens
from ..history.text_tokens import text_tokens
from .backend import Backend
from .routes import Route


def request_in(body: bytes, routes: list[Route]) -> tuple[Route, bytes]:
    """The request whose tokens the client asks about. Where formats share a counter, the body tells which it is in."""
    if type(plain := plain_body(body)) is not dict:
        raise ProtocolError("expected a JSON object")
    for route in routes:
        if route.http.counter and (request := route.http.counter.read(plain)) is not None:
            return route, encode(request)
    raise ProtocolError("the body holds no request to count")


def estimated(request: bytes, format_name: str) -> int:
    neutral = decode_request(request, format_name)
    tools = text_tokens(encode(neutral.tools)) if neutral.tools else 0
    return sum(map(estimate_tokens, neutral.messages)) + tools


def counted(reply: bytes, backend: Backend) -> int | None:
    body, counter = loads(reply.decode(errors="replace")), backend.http.counter
    count = body.get(counter.field) if counter and type(body) is dict else None
    return count if type(count) is int else None


def answer(count: int, route: Route) -> bytes:
    assert route.http.counter
    return encode({**route.http.counter.constants, route.http.counter.field: count})
