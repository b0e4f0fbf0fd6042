"""Signatures go to their issuer and to nobody else, and reasoning never becomes visible text."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...mapping.writing import Writing
from ...model.neutral import Media, Message, Part, Reasoning, Severity, Text, ToolCall
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI, checksum
from .linked_reasoning import keep_links

Signed = TypeVar("Signed", Text, Media, ToolCall, Reasoning)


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
        fits = signature.issuer == GOOGLE and (type(part) is ToolCall or not writing.format.flat_messages)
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
        severity: Severity = "content" if part.text else "behaviour"
        if part.signature is None and _is_signed_elsewhere(message, writing):
            severity, reason = "info", "this summary was left out, and the signature that holds the reasoning was sent"
        writing.report(part, "reasoning_dropped", severity, reason)
    return None


def _is_signed_elsewhere(message: Message, writing: Writing) -> bool:
    if writing.signed_turn is None or writing.signed_turn[0] is not message:
        signed = (part for part in message.parts if getattr(part, "signature", None))
        writing.signed_turn = message, any(_refusal(part, writing) is None for part in signed)
    return writing.signed_turn[1]


def settle_reasoning(message: Message, parts: Sequence[Part], writing: Writing) -> Sequence[Part]:
    """The rules on a turn's reasoning as a whole. `parts` are what is left of the message's."""
    rules = writing.rules
    if rules.signatures == "single":
        return _one_block(parts, writing)
    if rules.signatures == "any":
        return parts
    if rules.linked_reasoning:
        return keep_links(message, parts, writing)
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
