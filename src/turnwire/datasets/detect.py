"""Which formats a document fits best."""

from collections.abc import Sequence
from functools import lru_cache

from ..codec.members import members_of, opening, split, text_of
from ..codec.values import encode
from ..errors import TOO_DEEP, ProtocolError
from .documents import Document
from .shapes import COMMON_COLUMNS, Kind, codec_of, fields_of, signs


def detect(document: Document) -> Sequence[str]:
    """One format, or several that fit equally well and may read the document differently. If none fits, the nearest."""
    if len(document.formats) == 1:
        return document.formats
    best: list[str] = []
    least, refusals = 0, []
    for strangers, format in _by_keys(tuple(document.members), tuple(document.formats), document.kind):
        if best and (strangers > least or (strangers == least == 0 and not _is_rival(format, document))):
            continue
        try:
            misfit = strangers + _unknown_inside(document, format)
        except ProtocolError as refusal:
            refusals.append(((strangers, refusal.argument == "source"), format))
            continue
        if not best or misfit < least:
            best, least = [format], misfit
        elif misfit == least and (strangers or _is_rival(format, document)):
            best.append(format)
    return best or [min(refusals, key=lambda refusal: refusal[0])[1]]


def likeliest(document: Document) -> str:
    formats = detect(document)
    return by_model(document, formats) or formats[0]


def by_model(document: Document, formats: Sequence[str]) -> str | None:
    """The format of the vendor whose model the document names."""
    model = text_of(document.members.get("model")) or ""
    if len(formats) == 1:
        return formats[0]
    return next((format for format in formats if model.startswith(signs()[format].models)), None)


@lru_cache(maxsize=256)
def _by_keys(keys: tuple[str, ...], formats: tuple[str, ...], kind: Kind) -> list[tuple[int, str]]:
    """Each format, after the number of keys that it lacks and another has."""
    if kind == "messages":
        return [(0, format) for format in formats]
    telling = {key for format in formats for key in fields_of(format, kind) if key in keys} - COMMON_COLUMNS
    return sorted([(len(telling - fields_of(format, kind)), format) for format in formats], key=lambda pair: pair[0])


def _is_rival(format: str, document: Document) -> bool:
    """Formats agree on the messages that they spell alike. But a whole request can be OpenAI's or Anthropic's."""
    if signs()[format].rival_with not in document.members or "messages" not in document.members:
        return False
    messages = split(document.members["messages"]) if opening(document.members["messages"]) == "[" else None
    return not (type(messages) is list and messages and text_of(members_of(messages[0]).get("role")) == "system")


def _unknown_inside(document: Document, format: str) -> int:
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
    return sum(len(original.unknown) for original in findings.originals.values()) if findings else 0
