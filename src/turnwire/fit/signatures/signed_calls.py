"""Gemini wants a signature on the first call of each step. Every step gets one, so that none changes later."""

from collections.abc import Sequence
from typing import Any

from ...mapping.hints import HAD_PLACEHOLDER
from ...mapping.writing import Writing
from ...model.neutral import Message, Reasoning, Signature, ToolCall
from ...model.signatures import GOOGLE, PLACEHOLDER

UNSIGNED = Signature(GOOGLE, PLACEHOLDER, 0)


def sign_calls(messages: Sequence[Message], writing: Writing) -> list[Message]:
    return [_sign_step(message, writing) if message.role == "assistant" else message for message in messages]


def _sign_step(message: Message, writing: Writing) -> Message:
    for part in message.parts:
        if type(part) is Reasoning and part.signature:
            message = _move_to_calls(message, writing)
            break
    for index, call in enumerate(message.parts):
        if type(call) is ToolCall:
            if call.signature:
                break
            if HAD_PLACEHOLDER not in writing.own(call):
                writing.report(call, "signature_placeholder", "behaviour", "Gemini did not sign this call")
            parts = list(message.parts)
            parts[index] = writing.changed(call, signature=UNSIGNED)
            return writing.changed(message, parts=parts)
    return message


def _move_to_calls(message: Message, writing: Writing) -> Message:
    """OpenRouter keeps a call's signature in a block that may name the call, and Interactions in the thought."""
    parts: list[Any] = list(message.parts)
    calls = [(index, part) for index, part in enumerate(parts) if type(part) is ToolCall]
    blocks = {p.signature.id: at for at, p in enumerate(parts) if type(p) is Reasoning and p.signature}
    ids = {call.id for _, call in calls}
    unclaimed = next((id for id in reversed(blocks) if id not in ids), "")
    for index, call in calls:
        key = unclaimed if index == calls[0][0] and call.id not in blocks else call.id
        if key in blocks and not call.signature:
            at = blocks.pop(key)
            parts[index] = writing.changed(call, signature=Signature(GOOGLE, parts[at].signature.value, 0))
            parts[at] = writing.changed(parts[at], signature=None) if parts[at].text else None
    return writing.changed(message, parts=list(filter(None, parts)))
