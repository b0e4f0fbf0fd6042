"""Media that stands in a column of its own, while the turns only mark its place. No file is ever opened."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...errors import ProtocolError
from ...mapping.reading import Reading
from ...model import media
from ...model.neutral import Media, Message, Opaque, Part, Text

COLUMNS = {"images": "image", "image": "image", "videos": "video", "audios": "audio"}
_LOCAL = "file:"
_URL = re.compile("data:|[a-z][a-z0-9+.-]+://")


def read(source: Any, kind: str) -> Media | None:
    """From a path, a URL, or an object as `datasets` stores it."""
    detail = None
    if type(source) is dict:
        detail = source.get("detail") if source.get("detail") in get_args(media.Detail) else None
        if type(data := source.get("bytes")) is str:
            return Media(f"{kind}/*", data)
        source = source.get("url") or source.get("path")
    if type(source) is not str or not source:
        return None
    return media.from_url(source if _URL.match(source) else _LOCAL + source, f"{kind}/*", detail=detail)


def path_of(part: Media) -> str | None:
    url = part.url or ""
    return url.removeprefix(_LOCAL) if url.startswith(_LOCAL) and not _URL.match(url) else None


def add(part: Media, columns: dict[str, list[str]]) -> str:
    """Put media in its column, and give its kind."""
    kind = media.kind_of(part.media_type)
    columns.setdefault(kind + "s", []).append(path_of(part) or media.to_url(part))
    return kind


def attach(row: Any, messages: list[Message], reading: Reading) -> Json:
    """Put each column's media where it is marked. Returns the columns that belong nowhere."""
    unused = {}
    for column, kind in COLUMNS.items():
        if not (given := getattr(row, column)):
            continue
        sources = given if type(given) is list else [given]
        found = [read(source, kind) for source in sources]
        parts = [
            reading.place(part, f"/{column}" + f"/{n}" * (sources is given)) for n, part in enumerate(found) if part
        ]
        if len(parts) < len(found) or not _attach(parts, kind, messages, column):
            unused[column] = given
    return unused


def _attach(parts: list[Media], kind: str, messages: list[Message], column: str) -> bool:
    marked = [[piece for part in message.parts for piece in _pieces(part, kind)] for message in messages]
    marks = sum(pieces.count(None) for pieces in marked)
    if not marks:  # trainers then put it before the first prompt
        first = next((message for message in messages if message.role == "user"), None)
        if first is None or any(
            type(part) is Media and part.media_type.startswith(kind) for m in messages for part in m.parts
        ):
            return False
        force_setattr(first, "parts", [*parts, *first.parts])
        return True
    if marks != len(parts):
        raise ProtocolError(f"the column holds {len(parts)}, but the turns mark {marks}", "/" + column)
    unplaced = iter(parts)
    for message, pieces in zip(messages, marked, strict=True):
        force_setattr(message, "parts", [piece or next(unplaced) for piece in pieces])
    return True


def _pieces(part: Part, kind: str) -> Iterator[Part | None]:
    """The part, with None for each mark: a block with no source, or a tag in the text."""
    if type(part) is Opaque and part.value.get("type") == kind:
        yield None
    elif type(part) is Text and f"<{kind}>" in part.text:
        for index, text in enumerate(part.text.split(f"<{kind}>")):
            yield from [None] * bool(index)
            yield from [Text(text)] * bool(text.strip())
    else:
        yield part
