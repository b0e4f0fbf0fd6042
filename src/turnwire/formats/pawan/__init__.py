"""The Pawan agent's `ConversationMessage`: text and calls, and nothing else."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from turnwire_types import pawan as wire

from ...mapping.coverage import FieldCoverage
from ...mapping.reading import Reading
from ...mapping.stored import messages_format, read_value_arguments, value_arguments
from ...mapping.tables import optional
from ...mapping.writing import Writing
from ...model.message import flat_text
from ...model.neutral import Message, Part, Rules, Text, ToolCall, ToolResult

RULES = Rules(tool_name=".+", system="anywhere")
COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages",
        wire.Message: "role content tool_calls tool_call_id",
        wire.ToolCall: "id name arguments",
    },
)


def _read(item: wire.Message, reading: Reading) -> Message:
    if item.role == "tool":
        if not isinstance(item.tool_call_id, str):
            raise reading.error("a tool message needs `tool_call_id`", item)
        return Message("tool", [ToolResult(item.tool_call_id, item.content or "")])
    parts: list[Part] = [Text(item.content)] if item.content else []
    return Message(item.role, [*parts, *reading.each(item.tool_calls or [], _read_call, item, "/tool_calls")])


def _read_call(call: wire.ToolCall, reading: Reading) -> ToolCall:
    return ToolCall(call.id, call.name, read_value_arguments(call.arguments))


def _write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    return writing.each(Message.flatten(messages), _write_message)


def _write_message(message: Message, writing: Writing) -> wire.Message:
    text = message.content if message.role == "tool" else flat_text(message.role, message.parts)
    calls = writing.each(message.tool_calls, _write_call)
    return wire.Message(
        role=message.role, content=text, tool_calls=calls or UNSET, tool_call_id=optional(message.tool_call_id)
    )


def _write_call(call: ToolCall, writing: Writing) -> wire.ToolCall:
    return wire.ToolCall(id=call.id, name=call.name, arguments=value_arguments(call, writing))


FORMAT = messages_format("pawan", wire, RULES, COVERAGE, _read, _write, {"parts", "content_parts", "function"})
