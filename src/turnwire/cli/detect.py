"""Which formats a document fits best."""

from collections.abc import Sequence
from functools import lru_cache

from ..errors import ProtocolError
from ..formats import FormatName
from ..result import TOO_DEEP
from ..values import encode
from .documents import Document
from .members import members_of, opening, split, text_of
from .shapes import COMMON_COLUMNS, Kind, codec_of, fields_of

_OWN_MODELS: dict[FormatName, tuple[str, ...]] = {
    "anthropic": ("claude",),
    "openai-chat": ("gpt-", "chatgpt-", "o1", "o3", "o4"),
}


def detect(document: Document) -> Sequence[FormatName]:
    """One format, or several that fit equally well and may read the document differently. If none fits, the nearest."""
    if len(document.formats) == 1:
        return document.formats
    best: list[FormatName] = []
    least, refusals = 0, []
    for strangers, format in _by_keys(tuple(document.members), tuple(document.formats), document.kind):
        if best and (strangers > least or (strangers == least == 0 and not _is_rival(format, document))):
            continue
        try:
            misfit = strangers + _unknown_inside(document, format)
        except ProtocolError as refusal:
            refusals.append(((strangers, _is_foreign(refusal)), format))
            continue
        if not best or misfit < least:
            best, least = [format], misfit
        elif misfit == least and (strangers or _is_rival(format, document)):
            best.append(format)
    return best or [min(refusals, key=lambda refusal: refusal[0])[1]]


def likeliest(document: Document) -> FormatName:
    formats = detect(document)
    return by_model(document, formats) or formats[0]


def by_model(document: Document, formats: Sequence[FormatName]) -> FormatName | None:
    """The format of the vendor whose model the document names."""
    model = text_of(document.members.get("model")) or ""
    return next((format for format in formats if model.startswith(_OWN_MODELS.get(format, ()))), None)


@lru_cache(maxsize=256)
def _by_keys(keys: tuple[str, ...], formats: tuple[FormatName, ...], kind: Kind) -> list[tuple[int, FormatName]]:
    """Each format, after the number of keys that it lacks and another has."""
    if kind == "messages":
        return [(0, format) for format in formats]
    telling = {key for format in formats for key in fields_of(format, kind) if key in keys} - COMMON_COLUMNS
    return sorted([(len(telling - fields_of(format, kind)), format) for format in formats], key=lambda pair: pair[0])


def _is_rival(format: FormatName, document: Document) -> bool:
    """Formats agree on the messages that they spell alike. But a whole request can be OpenAI's or Anthropic's."""
    if format != "anthropic" or "max_tokens" not in document.members:
        return False
    messages = split(document.members["messages"]) if opening(document.members["messages"]) == "[" else None
    return not (type(messages) is list and messages and text_of(members_of(messages[0]).get("role")) == "system")


def _is_foreign(refusal: ProtocolError) -> bool:
    return "another format" in refusal.message


def _unknown_inside(document: Document, format: FormatName) -> int:
    """How many keys, blocks and words below the top level the format does not know."""
    kind, body = document.kind, document.text
    if kind != "messages":
        known = fields_of(format, kind)
        members = {key: value for key, value in document.members.items() if key in known and key not in COMMON_COLUMNS}
        body = encode(members)
    try:
        findings = codec_of(format, kind).decode(bytes(body))[1]
    except RecursionError:
        raise ProtocolError(TOO_DEEP) from None
    return sum(len(original.aside) for original in findings.originals.values()) if findings else 0
