"""Gemini wants a signature on the first call of each step. Every step gets one, so that none changes later."""

from collections.abc import Sequence
from typing import Any

from ..mapping.writing import Writing
from ..neutral import Message, Reasoning, Signature, ToolCall
from ..signatures import GOOGLE, HAD_PLACEHOLDER, PLACEHOLDER

UNSIGNED = Signature(GOOGLE, PLACEHOLDER, 0)


def sign_calls(messages: Sequence[Message], writing: Writing) -> list[Message]:
    return [_sign_step(message, writing) if message.role == "assistant" else message for message in messages]


def _sign_step(message: Message, writing: Writing) -> Message:
    parts: list[Any] = list(message.parts)
    # OpenRouter keeps a call's signature in a block of its own, which may name the call.
    blocks = {p.signature.id: p for p in parts if type(p) is Reasoning and p.signature and not p.text}
    ids = {part.id for part in parts if type(part) is ToolCall}
    unclaimed = next((id for id in reversed(blocks) if id not in ids), "")
    is_first = True
    for index, call in enumerate(parts):
        if type(call) is not ToolCall:
            continue
        if not call.signature:
            block = blocks.pop(call.id if call.id in blocks or not is_first else unclaimed, None)
            if block and block.signature:
                parts[parts.index(block)] = None
                parts[index] = writing.changed(call, signature=Signature(GOOGLE, block.signature.value, 0))
            elif is_first:
                if HAD_PLACEHOLDER not in writing.own(call):
                    writing.report(call, "signature_placeholder", "behaviour", "Gemini did not sign this call")
                parts[index] = writing.changed(call, signature=UNSIGNED)
        is_first = False
    return message if parts == message.parts else writing.changed(message, parts=list(filter(None, parts)))
