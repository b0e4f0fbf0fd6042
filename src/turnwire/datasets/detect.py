"""Which formats a document fits best. One that no format is seen to fit is refused."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from ..api import pipeline
from ..codec.members import Members, text_of
from ..codec.plain import parse
from ..codec.values import encode
from ..errors import TOO_DEEP, ProtocolError
from ..mapping.registry import FORMATS
from .documents import Document
from .lookalikes import lookalike
from .recognition import unknown_words, unread
from .schemas import may_know
from .shapes import Kind, codec_of, columns_beside, fields_of, first_item, has_field, signs, with_turn


class Unrecognised(ProtocolError):
    """It decodes, but with some of the conversation set aside."""


def detect(document: Document, thorough: bool = False) -> Sequence[str]:
    """One format, or several that fit equally well and may read the document differently.

    If each finds a fault, the nearest, whose translation will name it. A `thorough` trial reads as well as decodes.
    """
    if document.is_named or (document.kind == "error" and len(document.formats) == 1):
        return document.formats
    first = first_item(document.turns)
    formats = with_turn(tuple(document.formats), tuple(first)) if first else tuple(document.formats)
    if not (formats := _claimants_first(document, formats)):
        keys = ", ".join(f"`{key:.40}`" for key in list(first)[:8])
        raise _refusal(
            document, ProtocolError(f"no format has messages with the keys {keys}", document.turns_at + "/0")
        )
    best: list[str] = []
    unknown: list[str] = []
    least, refusals = 0, []
    model = text_of(document.members.get("model"))
    ranked = _by_keys(tuple(document.members), formats, document.kind, document.turns_at, model)
    for strangers, format in ranked:
        is_rival = bool(best) and (strangers > 0 or _is_rival(format, document, first))
        if best and (strangers > least or not (is_rival or any(may_know(format, word) for word in unknown))):
            continue
        try:
            words = _try(document, format, thorough)
        except ProtocolError as refusal:
            refusals.append(((strangers, refusal.argument == "source"), format, refusal))
            continue
        if not best or strangers + len(words) < least:
            best, least, unknown = [format], strangers + len(words), words
            if signs()[format].claimed_only:
                break
        elif strangers + len(words) == least and is_rival:
            best.append(format)
        if least == 0 and _rival_keys().isdisjoint(document.members):
            break
    if best:
        return best
    _, nearest, fault = min(refusals, key=lambda refusal: refusal[0])
    if isinstance(error := _refusal(document, fault), Unrecognised) or error is not fault:
        raise error
    return [nearest]


def likeliest(document: Document) -> str:
    try:
        formats = detect(document, thorough=True)
    except ProtocolError as error:
        raise document.locate(error) from None
    return by_model(document, formats) or formats[0]


def by_model(document: Document, formats: Sequence[str]) -> str | None:
    """The format of the vendor whose model the document names."""
    model = text_of(document.members.get("model")) or ""
    if len(formats) == 1:
        return formats[0]
    return next((format for format in formats if model.startswith(signs()[format].models)), None)


def _refusal(document: Document, otherwise: ProtocolError) -> ProtocolError:
    turns = parse(bytes(document.turns), []) if document.turns else None
    return (type(turns) is list and lookalike(turns)) or otherwise


@cache
def _claims(formats: tuple[str, ...]) -> list[tuple[str, re.Pattern[bytes]]]:
    return [(format, re.compile(claims.encode())) for format in formats if (claims := signs()[format].claims)]


def _claimants_first(document: Document, formats: tuple[str, ...]) -> tuple[str, ...]:
    claimants = [format for format, claims in _claims(formats) if claims.search(document.text)]
    return tuple(dict.fromkeys([*claimants, *_unclaimed(formats)])) if claimants else _unclaimed(formats)


@cache
def _unclaimed(formats: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(format for format in formats if not signs()[format].claimed_only)


@lru_cache(maxsize=256)
def _by_keys(
    keys: tuple[str, ...], formats: tuple[str, ...], kind: Kind, at: str, model: str | None
) -> list[tuple[int, str]]:
    """Each format, after the number of keys that it lacks and another has."""
    if kind == "messages":
        return [(0, format) for format in formats]
    muted = _muted(formats, kind, model)
    asked = set(keys) - columns_beside(at) - ({"model"} if kind == "transcript" else set())
    known = {format: {key for key in asked if has_field(format, kind, key)} for format in formats}
    telling = set().union(*(fields for format, fields in known.items() if format not in muted))
    return sorted([(len(telling - known[format]), format) for format in formats], key=lambda pair: pair[0])


def _muted(formats: tuple[str, ...], kind: Kind, model: str | None) -> tuple[str, ...]:
    """The formats whose fields are here more likely to be columns."""

    def is_told(format: str) -> bool:
        return kind == "request" and model is not None and model.startswith(signs()[format].models or "")

    told_by_model = (format for format in formats if signs()[format].told_by_model)
    return tuple(format for format in told_by_model if kind in ("request", "transcript") and not is_told(format))


@cache
def _rival_keys() -> frozenset[str | None]:
    return frozenset(found.rival_with for found in signs().values())


def _is_rival(format: str, document: Document, first: Members) -> bool:
    """Formats agree on the messages that they spell alike. But a whole request can be OpenAI's or Anthropic's."""
    return signs()[format].rival_with in document.members and text_of(first.get("role")) != "system"


@cache
def _own_keys(format: str, kind: Kind, at: str) -> frozenset[str]:
    return frozenset(fields_of(format, kind)) - columns_beside(at)


def _try(document: Document, format: str, thorough: bool) -> list[str]:
    """The keys, blocks and words below the top level that the format does not know."""
    kind, body, declared = document.kind, bytes(document.text), FORMATS[format]
    if kind != "messages" and not (own := _own_keys(format, kind, document.turns_at)).issuperset(document.members):
        body = encode({key: value for key, value in document.members.items() if key in own})
    try:
        findings = codec_of(format, kind).decode(body)[1]
        if findings and document.turns and not signs()[format].is_log:
            turns: Any = findings.document if kind == "messages" else findings.document.get(document.turns_at[1:])
            evolves = bool(declared.http) or signs()[format].open_blocks
            if type(turns) is list and (sign := unread(turns, document.turns_at, findings, evolves)):
                advice = f"pass --from {format} to convert the rest"
                raise Unrecognised(
                    f"the format is not recognised: {format}, the nearest, {sign.message}; {advice}", sign.path
                )
        if thorough and document.turns:
            mapping = declared.messages if kind == "messages" else declared.request
            pipeline.read(declared, mapping, body, False, None, transcript=True)
    except RecursionError:
        raise ProtocolError(TOO_DEEP) from None
    return unknown_words(findings) if findings else []
