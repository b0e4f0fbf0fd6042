"""Find the error in a body. A gateway or a cloud answers in its own shape, whatever format it serves."""

from collections.abc import Iterable
from typing import Any

from ..codec.values import Json, dumps
from ..model.neutral import Error
from .failures import failure

EXCERPT = 1000
MAX_DELAY = 10**9
_MESSAGES = ("message", "Message", "detail", "msg", "error_message", "errorMessage", "status_msg", "error_description")
_CODES = ("code", "Code", "type", "error_type", "__type", "status", "status_code", "originalStatusCode")
_WRAPPERS = ("error", "Error", "errors")
_GRPC_STATUSES = {3: 400, 4: 504, 5: 404, 7: 403, 8: 429, 9: 400, 11: 400, 13: 500, 14: 503, 16: 401}


def error_in(body: Any, status: int | None = None, *words: Any) -> Error | None:
    """The error that plain values hold, if they have the shape of one."""
    body = _first(body)
    if type(body) is not dict:
        return read_failure(body, status, *words) if body and (status or 0) >= 400 else None
    if type(outcome := body.get("base_resp")) is dict and outcome.get("status_code"):  # MiniMax's, in a 200
        return read_failure(outcome, status, *words)
    failed = body.get("object") == "error" or body.get("type") == "error" or (status or 0) >= 400
    if failed or any(map(body.get, _WRAPPERS)) or body.get("detail") or str in map(type, map(body.get, _MESSAGES)):
        return read_failure(body, status, *words)
    return None


def error_in_event(event: Json, unknown: Json) -> Error | None:
    """For an event that decodes, because all that it says is `unknown` to its format."""
    if unknown.keys().isdisjoint((*_MESSAGES, *_WRAPPERS, "base_resp")):
        return None
    says_more = any(value and type(value) in (list, dict) and key not in unknown for key, value in event.items())
    return error_in(event) if not says_more and event.get("code") != 0 else None


def read_failure(body: Any, status: int | None = None, *words: Any) -> Error:
    """Plain values that are known to be an error. `words` are its codes that came apart from it."""
    layers = _layers(body)
    details = [item for layer in layers for item in _objects(layer.get("details"))]
    notes = [note for layer in layers for note in _objects(layer.get("metadata"), layer.get("ResponseMetadata"))]
    message = next((layer[key] for layer in layers for key in _MESSAGES if layer.get(key)), None)
    said = [message, *(note.get("raw") for note in notes)]  # OpenRouter's `raw` is the cause
    codes = [
        *words,
        *(item.get("reason") for item in details),
        *(layer[key] for layer in layers for key in _CODES if layer.get(key) not in (None, "error", "failed")),
        *(note.get("HTTPStatusCode") for note in notes),
    ]
    delays = (holder.get(key) for holder in (*layers, *details, *notes) for key in ("retryDelay", "retry_after"))
    return failure(
        ": ".join(text if type(text) is str else dumps(text) for text in said if text) or dumps(body)[:EXCERPT],
        status,
        *(_GRPC_STATUSES.get(code, str(code)) if type(code) is int else code for code in codes),
        param=next((param for layer in layers if type(param := layer.get("param")) is str and param), None),
        retry_after=seconds(delays),
    )


def seconds(values: Iterable[Any]) -> float | None:
    """The first that is a number of seconds, as in `7`, `"7"` or `"7.5s"`."""
    for value in values:
        try:
            if 0 <= (number := float(str(value).removesuffix("s"))) < MAX_DELAY:
                return number
        except ValueError:
            continue
    return None


def _layers(body: Any) -> list[Json]:
    """The objects that wrap each other, innermost first."""
    layers: list[Json] = []
    while body := _first(body):
        layers.append(body if type(body) is dict else {"message": body if body is not True else None})
        body = next(filter(None, map(layers[-1].get, _WRAPPERS)), None)
        if type(body) is str and str in map(type, map(layers[-1].get, _MESSAGES)):  # it then names the error
            layers[-1], body = {"type": body} | layers[-1], None
    return layers[::-1]


def _first(value: Any) -> Any:
    return value[0] if type(value) is list and value else value


def _objects(*values: Any) -> list[Json]:
    return [item for value in values for item in (value if type(value) is list else [value]) if type(item) is dict]
