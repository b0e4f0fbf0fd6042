"""Rules on documents: few to a message, each with a plain name that no other has, and text beside them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeGuard

from ....mapping.writing import Writing
from ....model.media import kind_of
from ....model.neutral import Media, Message, Text, ToolResult
from ...walk import map_parts
from .placement import holds_media

RECEIVED = "(Documents received.)"


def fit_documents(messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    if limit := writing.rules.max_documents:
        messages = _spread(messages, limit, writing)
    if not writing.rules.plain_document_names:
        return messages
    names: Counter[str] = Counter()
    return [_with_text(_named(m, names, writing), writing) if holds_media(m) else m for m in messages]


def holds_document(message: Message) -> bool:
    inner = [part for result in message.results for part in result.output_content or ()]
    return any(map(_is_document, [*message.parts, *inner]))


def _is_document(part: Any) -> TypeGuard[Media]:
    return type(part) is Media and kind_of(part.media_type) not in ("image", "audio", "video")


def _spread(messages: Sequence[Message], limit: int, writing: Writing) -> list[Message]:
    """All messages between two of the assistant's share a turn. Those documents that overfill it start another."""
    spread: list[Message] = []
    count = 0

    def within_limit(part: Any, result: ToolResult | None) -> Any:
        nonlocal count
        if not _is_document(part) or (count := count + 1) <= limit:
            return part
        writing.report(part, "media_dropped", "content", f"the results of one step hold at most {limit} documents")
        return writing.derived(Text(f"[{part.filename or 'document'} omitted: too many documents]", part.cache), part)

    for message in messages:
        if message.role != "user":
            count = count if message.role == "tool" else 0
            spread.append(map_parts(message, within_limit, writing) if holds_media(message) else message)
            continue
        start = 0
        for index, part in enumerate(message.parts):
            if _is_document(part) and (count := count + 1) > limit:
                writing.report(part, "text_added", "info", f"a turn holds at most {limit} documents, so another begins")
                spread += [writing.changed(message, parts=message.parts[start:index])] if index else []
                spread.append(writing.derived(Message("assistant", [Text(RECEIVED)]), part))
                start, count = index, 1
        spread.append(writing.changed(message, parts=message.parts[start:]) if start else message)
    return spread


def _named(message: Message, names: Counter[str], writing: Writing) -> Message:
    def name(part: Any, result: ToolResult | None) -> Any:
        if not _is_document(part):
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
