"""Signatures go to their issuer and to nobody else, and reasoning never becomes visible text."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..mapping.reading import OUTER
from ..mapping.writing import Writing
from ..neutral import Media, Message, Part, Reasoning, Signature, Text, ToolCall
from ..signatures import ANTHROPIC, GOOGLE, HAD_PLACEHOLDER, OPENAI, PLACEHOLDER, checksum

Signed = TypeVar("Signed", Text, Media, ToolCall, Reasoning)


UNSIGNED = Signature(GOOGLE, PLACEHOLDER, 0)


def is_intact(part: Text | Media | ToolCall | Reasoning) -> bool:
    text = part.text if type(part) is Reasoning or type(part) is Text else ""
    return part.signature is not None and part.signature.checksum == checksum(text)


def _refusal(part: Any, writing: Writing) -> str | None:
    """Why the target may not have this part's signature."""
    rules, signature = writing.rules, part.signature
    if rules.signatures == "any":
        readable = signature.issuer in (ANTHROPIC, GOOGLE, OPENAI)
    else:
        readable = rules.signatures != "never" and signature.issuer == rules.vendor
    if not readable:
        return f"the target cannot read what {signature.issuer:.40} signed"
    if not is_intact(part):
        return "the text is no longer what was signed"
    if type(part) is Reasoning:
        fits = signature.value or rules.linked_reasoning or rules.signatures == "any" or writing.own(part)
    else:  # only Gemini signs other parts, and Chat Completions has a place for that on calls alone
        fits = signature.issuer == GOOGLE and (type(part) is ToolCall or not writing.format.parent)
    return None if fits else f"{writing.format.name} has no place for this signature"


def fit_signature(part: Signed, writing: Writing) -> Signed:
    if reason := _refusal(part, writing):
        writing.report(part, "signature_dropped", "behaviour", reason)
        return writing.changed(part, signature=None)
    return part


def fit_reasoning(part: Reasoning, message: Message, writing: Writing) -> Reasoning | None:
    plain = writing.rules.plain_reasoning
    if part.signature is None:
        if plain == "own" and writing.own(part):
            return part
        reason = "the target takes no reasoning that it did not sign"
    elif (refusal := _refusal(part, writing)) is None:
        return part
    else:
        reason = refusal
    if part.text and plain in ("any", "required"):
        return fit_signature(part, writing) if part.signature else part
    if part.text or part.signature:
        writing.report(part, "reasoning_dropped", "content" if part.text else "behaviour", reason)
    return None


def settle_reasoning(message: Message, parts: Sequence[Part], writing: Writing) -> Sequence[Part]:
    """The rules on a turn's reasoning as a whole. `parts` are what is left of the message's."""
    rules = writing.rules
    if rules.signatures == "single":
        return _one_block(parts, writing)
    if rules.signatures == "any":
        return parts
    if rules.linked_reasoning:
        return _linked(message, parts, writing)
    for part in parts:
        if type(part) is not Reasoning:
            return parts
    if writing.transcript:
        return parts
    for part in parts:
        writing.report(part, "reasoning_dropped", "content", "the turn holds nothing but reasoning")
    return []


def _one_block(parts: Sequence[Part], writing: Writing) -> Sequence[Part]:
    blocks = [part for part in parts if type(part) is Reasoning]
    for block in blocks:
        if block.signature and (len(blocks) > 1 or block.signature.redacted):
            writing.report(
                block, "signature_dropped", "behaviour", f"{writing.format.name} holds one signed block of text a turn"
            )
    return parts


def _linked(message: Message, parts: Sequence[Part], writing: Writing) -> Sequence[Part]:
    """A reasoning item needs the item that followed it, and that item's id needs its reasoning."""
    stored = writing.own(writing.document).get("store") is not False
    sealed = {p.signature.id for p in parts if type(p) is Reasoning and p.signature and p.signature.value}
    kept: list[Part] = []
    following: Part | None = None
    for part in reversed(parts):
        if type(part) is not Reasoning:
            following = part
        elif part.signature and not (following or writing.transcript):
            writing.report(part, "reasoning_dropped", "content", "nothing follows this reasoning")
            continue
        elif (
            part.signature
            and part.signature.id not in sealed
            and not part.signature.value
            and not (stored and _is_identified(following, writing))
        ):
            writing.report(part, "reasoning_dropped", "content", "its issuer could not look this reasoning up")
            continue
        kept.append(part)
    if _count_linked(kept) == _count_linked(message.parts):
        return parts
    return [_without_id(part, writing) for part in reversed(kept)]


def _count_linked(parts: Sequence[Part]) -> int:
    return sum(bool(part.signature and part.signature.id) for part in parts if type(part) is Reasoning)


def _is_identified(part: Part | None, writing: Writing) -> bool:
    return type(part) is not Text or "id" in writing.outer(part)


def _without_id(part: Part, writing: Writing) -> Part:
    if not isinstance(part, Text | ToolCall) or not (own := writing.own(part)):
        return part
    options = {key: value for key, value in own.items() if key not in ("id", OUTER)}
    return writing.changed(part, provider_options={writing.format.name: options})


def sign_calls(messages: Sequence[Message], writing: Writing) -> list[Message]:
    """Gemini wants a signature on the first call of each step. Every step gets one, so that none changes later."""
    return [_sign_step(message, writing) if message.role == "assistant" else message for message in messages]


def _sign_step(message: Message, writing: Writing) -> Message:
    parts: list[Any] = list(message.parts)
    # OpenRouter keeps a call's signature in a block of its own, which may name the call.
    blocks = {p.signature.id: p for p in parts if type(p) is Reasoning and p.signature and not p.text}
    is_first = True
    for index, call in enumerate(parts):
        if type(call) is not ToolCall:
            continue
        if not call.signature:
            block = blocks.pop(call.id, None) or (blocks.popitem()[1] if is_first and blocks else None)
            if block and block.signature:
                parts[parts.index(block)] = None
                parts[index] = writing.changed(call, signature=Signature(GOOGLE, block.signature.value, 0))
            elif is_first:
                if HAD_PLACEHOLDER not in writing.own(call):
                    writing.report(call, "signature_placeholder", "behaviour", "Gemini did not sign this call")
                parts[index] = writing.changed(call, signature=UNSIGNED)
        is_first = False
    return message if parts == message.parts else writing.changed(message, parts=list(filter(None, parts)))
