"""The lines of batch files, each unwrapped and wrapped as its format declares."""

from functools import cache
from typing import Any

from ..codec.members import Members, opening, text_of
from ..codec.values import Json, encode, quote
from ..errors import ProtocolError
from ..mapping.batch import Batch, Content
from ..mapping.registry import FORMATS, all_signs
from .documents import collision


@cache
def _styles() -> dict[str, Batch]:
    return {name: FORMATS[name].batch for name, signs in all_signs().items() if signs.batch_id}


def id_key_of(line: Members) -> str | None:
    return next((batch.id for batch in _styles().values() if batch.id in line), None)


def content_keys() -> list[str]:
    """Where the wrappers hold requests and replies. Logs use the same keys without an id."""
    return list(dict.fromkeys(getattr(batch, side) for side in ("request", "reply") for batch in _styles().values()))


def unwrap(line: Members) -> tuple[list[Content], Members]:
    """The contents, and the keys that are the user's own."""
    rest = dict(line)
    request = _take_request(rest)
    styles = sorted(_styles().values(), key=lambda batch: batch.id not in line)
    outcome = next(filter(None, (batch.take_outcome(rest) for batch in styles)), None)
    for key in ("response", "error") if outcome else ():
        if opening(rest.get(key)) == "n":
            rest.pop(key, None)
    return [content for content in (request, outcome) if content], rest


def _take_request(line: Members) -> Content | None:
    for name, batch in _styles().items():
        if batch.request in line:
            formats = _addressed(line) if batch.url else (name,) if batch.own_requests else ()
            return Content(line.pop(batch.request), "/" + batch.request, formats)
    return None


def _addressed(line: Members) -> tuple[str, ...]:
    """Remove a line's endpoint, and give the format that it stands for."""
    line.pop("method", None)
    url = text_of(line.pop("url", None)) or ""
    formats = tuple(
        name for name, batch in _styles().items() if batch.url and url.endswith(batch.url.removeprefix("/v1"))
    )
    if url and not formats:
        raise ProtocolError(f"{quote(url)} is not an endpoint for conversations", "/url")
    return formats


def wrap(id_key: str, wrapped: Json, rest: Members, batch: Batch) -> bytes:
    columns: dict[str, Any] = dict(rest)
    line = {batch.id: columns.pop(id_key), **wrapped}
    if "request_id" in columns and type(response := line.get("response")) is dict:
        response["request_id"] = columns.pop("request_id")
    if taken := line.keys() & columns.keys():
        raise collision(min(taken))
    return encode(line | columns)
