"""Rules on documents: few to a message, each with a plain name that no other has, and text beside them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeGuard

from ...mapping.writing import Writing
from ...model.media import kind_of
from ...model.neutral import Media, Message, Text, ToolResult
from ..walk import map_parts
from .placement import holds_media


def fit_documents(messages: Sequence[Message], writing: Writing) -> list[Message]:
    names: Counter[str] = Counter()
    return [_fit(message, names, writing) if holds_media(message) else message for message in messages]


def _fit(message: Message, names: Counter[str], writing: Writing) -> Message:
    message = _named(message, names, writing)
    return _with_text(message, writing) if writing.rules.plain_document_names else message


def _is_document(part: Any) -> TypeGuard[Media]:
    return type(part) is Media and kind_of(part.media_type) not in ("image", "audio", "video")


def _named(message: Message, names: Counter[str], writing: Writing) -> Message:
    room = limit = writing.rules.max_documents or math.inf

    def name(part: Any, result: ToolResult | None) -> Any:
        nonlocal room
        if not _is_document(part):
            return part
        if not room:
            writing.report(part, "media_dropped", "content", f"a message holds at most {limit} documents")
            note = f"[{part.filename or 'document'} omitted: too many documents]"
            return writing.derived(Text(note, part.cache), part)
        room -= 1
        if not writing.rules.plain_document_names:
            return part
        new = _unique(part.filename or "", names)
        if part.filename not in (None, new):
            writing.report(part, "media_changed", "info", "a document's name must be plain and unique")
        return part if new == part.filename else writing.changed(part, filename=new)

    return map_parts(message, name, writing)


def _unique(filename: str, names: Counter[str]) -> str:
    plain = " ".join(re.sub(r"[^a-zA-Z0-9()\[\]-]", " ", filename).split())[:190].strip()
    name = base = plain or "document"
    while name in names:
        names[base] += 1
        name = f"{base} ({names[base]})"
    names[name] = 1
    return name


def _with_text(message: Message, writing: Writing) -> Message:
    *others, last = message.parts
    # A cache point may not come directly after a text document either.
    exposed = _is_document(last) and last.cache and last.media_type != "application/pdf"
    if not exposed and (Text in map(type, message.parts) or not any(map(_is_document, message.parts))):
        return message
    writing.report(message, "text_added", "info", "a document needs text beside it")
    if mark := getattr(last, "cache", None):
        last = writing.changed(last, cache=None)
    return writing.changed(message, parts=[*others, last, writing.derived(Text("(see the document)", mark), last)])
