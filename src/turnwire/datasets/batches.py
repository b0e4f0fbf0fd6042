"""The lines of batch files, each unwrapped and wrapped as its format declares."""

import re
from functools import cache
from typing import Any

from msgspec import Raw

from ..codec.members import Members, opening, text_of
from ..codec.values import Json, digest, encode, quote
from ..errors import ProtocolError
from ..mapping.batch import Batch, Content
from ..mapping.registry import FORMATS, all_signs
from .documents import collision


@cache
def _styles() -> dict[str, Batch]:
    return {name: FORMATS[name].batch for name, signs in all_signs().items() if signs.batch_id}


def id_key_of(line: Members) -> str | None:
    styles = _styles().values()
    named = next((batch.id for batch in styles if batch.id in line), None)
    return named or next((batch.id for batch in styles if batch.is_bare_line(line)), None)


def fit_id(given: Raw | None, fallback: str, batch: Batch) -> str:
    """An id that the target takes. Those that differ go on differing."""
    id = text_of(given) or (bytes(given).decode() if given and opening(given) not in 'n"' else fallback)
    if batch.id_length is None or ((plain := re.sub("[^a-zA-Z0-9_-]", "_", id)) == id and len(id) <= batch.id_length):
        return id
    return f"{plain[: batch.id_length - 13]}-{digest(id, 12)}"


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


def wrap(id: object, wrapped: Json, rest: Members, batch: Batch) -> bytes:
    columns: dict[str, Any] = dict(rest)
    line = {batch.id: id, **wrapped}
    if "request_id" in columns and type(response := line.get("response")) is dict:
        response["request_id"] = columns.pop("request_id")
    if taken := line.keys() & columns.keys():
        raise collision(min(taken))
    return encode(line | columns)
