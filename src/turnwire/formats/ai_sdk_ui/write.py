"""All the steps of a turn are one message, and a result stands in the part of its call."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from turnwire_types import ai_sdk_ui as wire

from ...mapping import Writing, optional
from ...mapping.hints import UNMARKED
from ...mapping.results import tool_name
from ...model import media
from ...model.ids import mint
from ...model.neutral import Media, Message, Opaque, Part, Reasoning, Text, ToolCall, ToolResult
from ...model.signatures import OPENAI
from .._shared import frameworks, sdk_options
from .read import JOINS, STEP


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    written = []
    for number, group in enumerate(frameworks.groups(messages, writing, JOINS)):
        first = group[0]
        node = wire.Message(
            id=first.id or mint("msg", first.content or "", number),
            role="assistant" if first.role == "tool" else first.role,
            parts=_write_steps(group, writing),
        )
        written.append(writing.restore(node, first))
    return written


def _write_steps(group: list[Message], writing: Writing) -> list[Any]:
    nodes: list[tuple[Any, Part | None]] = []
    waiting: defaultdict[str, deque[wire.Part]] = defaultdict(deque)
    for message in group:
        if message.role == "assistant":
            waiting.clear()
            if UNMARKED not in writing.own(message) or (nodes and not writing.verbatim):
                nodes.append((STEP, None))
        for part in message.parts:
            if type(part) is not ToolResult:
                nodes.append((node := _write_part(part, message, writing), part))
                if type(part) is ToolCall:
                    waiting[part.id].append(node)
            elif calls := waiting[part.tool_call_id]:
                _answer(calls.popleft(), part)
            else:
                writing.report(part, "text_added", "behaviour", "a result needs its call, and got one with no input")
                call = ToolCall(part.tool_call_id, tool_name(part, writing), {})
                nodes.append((_answer(_write_part(call, message, writing), part), None))
    return [writing.restore(node, part) if part else node for node, part in nodes]


def _write_part(part: Any, message: Message, writing: Writing) -> Any:
    if type(part) is Opaque:
        return part.value
    options = sdk_options.write(part, (part.phase or message.phase) if type(part) is Text else None)
    match part:
        case Text() | Reasoning():
            kind = "text" if type(part) is Text else "reasoning"
            state = "done" if message.role == "assistant" else UNSET
            return wire.Part(type=kind, text=part.text, state=state, provider_metadata=options)
        case Media():
            node = wire.Part(type="file", media_type=part.media_type, filename=optional(part.filename))
            node.url, node.provider_metadata = "" if part.file_id else media.to_url(part), options
            if part.file_id:
                node.provider_reference = {part.file_owner or OPENAI: part.file_id, **(part.other_uploads or {})}
            return node
    return wire.Part(
        type="tool-" + part.name,
        tool_call_id=part.id,
        state="input-available",
        input=writing.arguments(part),
        call_provider_metadata=options,
    )


def _answer(node: wire.Part, result: ToolResult) -> wire.Part:
    if result.output_type == "execution-denied":
        id, reason = mint("approval", result.tool_call_id, 0), result.output_json or UNSET
        node.state, node.approval = "output-denied", wire.Approval(id=id, approved=False, reason=reason)
    elif result.is_error:
        node.state, node.error_text = "output-error", result.output_json
    else:
        node.state, node.output = "output-available", frameworks.write_output(result)
    return node
