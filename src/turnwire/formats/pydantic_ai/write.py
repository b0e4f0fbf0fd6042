"""All that stands between two responses is one request."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import UNSET

from turnwire_types import pydantic_ai as wire

from ...mapping import Writing, optional
from ...mapping.hints import AS_INSTRUCTIONS, INSTRUCTED
from ...mapping.results import note_call, tool_name
from ...model.neutral import Media, Message, Opaque, Reasoning, Text, ToolCall, ToolResult
from ...model.signatures import GOOGLE, OPENAI
from .._shared import frameworks
from .._shared.item_ids import item_id
from . import items
from .read import JOINS, NO_DETAILS, REDACTED


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    system = next((message for message in messages if AS_INSTRUCTIONS in writing.own(message)), None)
    found = frameworks.groups([message for message in messages if message is not system], writing, JOINS)
    if system and not any(INSTRUCTED in writing.own(group[0]) for group in found):
        system, found = None, frameworks.groups(messages, writing, JOINS)
    written = []
    for group in found:
        first = group[0]
        if first.role == "assistant":
            node = _write_response(first, writing)
        else:
            node = wire.Message(kind="request", parts=[part for one in group for part in _write_asked(one, writing)])
        if system and INSTRUCTED in writing.own(first):
            node.instructions = system.content
        written.append(writing.restore(node, first))
    return written


def _write_asked(message: Message, writing: Writing) -> list[Any]:
    if message.role != "user":
        return writing.each(message.parts, _write_whole)
    written = []
    for are_whole, run in groupby(message.parts, lambda part: type(part) is Opaque and "part_kind" in part.value):
        parts = list(run)
        if are_whole:
            written += writing.each(parts, _write_whole)
            continue
        content = items.write(parts, writing)
        is_text = len(content) == 1 and type(content[0]) is str
        prompt = wire.Part(part_kind="user-prompt", content=content[0] if is_text else content)
        written.append(writing.restore_outer(prompt, parts[0]))
    return written


def _write_whole(part: Any, writing: Writing) -> Any:
    if type(part) is Text:
        return wire.Part(part_kind="system-prompt", content=part.text)
    if type(part) is Media:  # a system prompt holds only text
        return wire.Part(part_kind="user-prompt", content=[items.write_item(part)])
    if type(part) is not ToolResult:
        return part.value
    has_files = any(type(piece) is not Text for piece in part.output_content or ())
    return wire.Part(
        part_kind="tool-return",
        tool_name=tool_name(part, writing),
        tool_call_id=part.tool_call_id,
        content=items.write(part.output, writing) if has_files else frameworks.write_output(part),
        outcome="denied" if part.output_type == "execution-denied" else "failed" if part.is_error else "success",
    )


def _write_response(message: Message, writing: Writing) -> wire.Message:
    parts = writing.each(message.parts, lambda part, writing: _write_said(part, message, writing))
    return wire.Message(kind="response", parts=parts, provider_name=optional(frameworks.signer_of(message.parts)))


def _write_said(part: Any, message: Message, writing: Writing) -> Any:
    details = wire.Details()
    match part:
        case Text():
            node = wire.Part(part_kind="text", content=part.text, id=optional(item_id(part)))
            details.phase = optional(part.phase or message.phase)
        case Reasoning():
            node = wire.Part(part_kind="thinking", content=part.text)
        case ToolCall():
            note_call(part, writing)
            node = wire.Part(part_kind="tool-call", tool_name=part.name, tool_call_id=part.id, args=part.arguments)  # type: ignore[arg-type]
            node.id, details.namespace = optional(item_id(part)), optional(part.namespace)
        case Media() if part.data is None:  # the model's file can only be inline
            writing.report(part, "media_dropped", "content", "the model's file was replaced by its address")
            return wire.Part(part_kind="text", content=part.url or part.file_id)
        case Media():
            node = wire.Part(part_kind="file", content=items.write_item(part))
        case _:
            return part.value
    if (signature := part.signature) and signature.issuer == GOOGLE:
        details.thought_signature = signature.value
    elif signature:
        node.signature, node.id = (
            signature.value or UNSET,
            REDACTED[0] if signature.redacted else optional(signature.id),
        )
    if details != NO_DETAILS:
        node.provider_details = details
    if signature or node.id or node.provider_details:  # it sends these only to the provider that is named
        node.provider_name = signature.issuer if signature else OPENAI
    return node
