"""Turns. They are written in the one spelling that nearly every chat template renders."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import UNSET

from turnwire_types import huggingface as wire

from ...codec.values import digest, dumps
from ...mapping import Reading, Writing, optional
from ...mapping.results import note_call, tool_name
from ...model import media
from ...model.ids import is_minted
from ...model.message import flat_text
from ...model.neutral import Media, Message, Opaque, Part, Reasoning, Text, ToolCall, ToolResult
from .._shared import row_media, rows

FOREIGN = frozenset(
    {"parts", "source", "toolCallId", "toolUse", ":tool_use", ":tool_result", ":tool-call", "/contents"}
)
Columns = dict[str, list[str]] | None


def read(turn: wire.Message, reading: Reading) -> Message:
    role, content = rows.ROLES[turn.role], turn.content
    if role == "tool":
        return Message(
            role, [ToolResult(turn.tool_call_id or "", _read_output(turn, reading), tool_name=turn.name or None)]
        )
    parts: list[Part] = []
    if isinstance(content, list):
        parts = reading.each(content, _read_part, turn, "/content")
        if role == "assistant" and parts and type(first := parts[0]) is Text and "<think>" in first.text:
            parts = rows.read_said(turn.role, first.text, turn, reading) + parts[1:]
    elif isinstance(content, str):
        parts = rows.read_said(turn.role, content, turn, reading) if content or not turn.tool_calls else []
    elif content is not None and content is not UNSET:
        raise reading.error("expected text or a list of parts", turn, "/content")
    thoughts = dict.fromkeys(text for text in (turn.reasoning_content, turn.thinking, turn.reasoning) if text)
    calls = reading.each(turn.tool_calls, _read_call, turn, "/tool_calls") if turn.tool_calls else ()
    return Message(role, [*map(Reasoning, thoughts), *parts, *calls], name=turn.name or None)


def _read_output(turn: wire.Message, reading: Reading) -> Any:
    content = turn.content
    if isinstance(content, list):
        return reading.each(content, _read_part, turn, "/content")
    return content if isinstance(content, str) else "" if content is None or content is UNSET else dumps(content)


def _read_part(part: wire.Part, reading: Reading) -> Part:
    if part.type == "text":
        return Text(part.text or "")
    kind = "image" if part.type == "image_url" else part.type
    if kind and part.base64:
        return media.from_file_data(part.base64, None, media_type=f"{kind}/*")
    source = kind and (part.url or part.path or part.image_url or getattr(part, kind))
    return (source and row_media.read(source, kind)) or reading.opaque(part)


def _read_call(call: wire.ToolCall, reading: Reading) -> ToolCall:
    function = call.function or call
    if not function.name:
        raise reading.error("a call needs a `name`", call)
    return ToolCall(call.id or "", function.name, rows.arguments(function.arguments))


def write(messages: Sequence[Message], writing: Writing, columns: Columns = None) -> list[Any]:
    """Local files go to `columns`, where TRL looks for them."""
    turns = Message.flatten(rows.joined(messages, writing, ("system",)))  # many templates refuse a second one
    return writing.each(turns, partial(_write_turn, columns=columns))


def _write_turn(message: Message, writing: Writing, columns: Columns) -> wire.Message:
    if message.role == "tool":
        result = message.results[0]
        output = (
            result.output if isinstance(result.output, str) else _write_content(result.output, "tool", writing, columns)
        )
        name = result.tool_name or UNSET if writing.verbatim else tool_name(result, writing)
        return wire.Message(role="tool", content=output, tool_call_id=_id(result.tool_call_id) or UNSET, name=name)
    content = _write_content(message.parts, message.role, writing, columns)
    if not content and message.tool_calls and writing.rules.arguments == "text":
        content = None  # those templates show calls only then
    return wire.Message(
        role=message.role,
        content=content,
        reasoning_content=message.reasoning or UNSET,
        tool_calls=writing.each(message.tool_calls or (), _write_call) or UNSET,
        name=optional(message.name),
    )


def _write_content(parts: Sequence[Part], role: str, writing: Writing, columns: Columns) -> Any:
    """Text is one string, never null and never a list, since the templates of text models take nothing else."""
    content = [part for part in parts if type(part) in (Text, Media, Opaque)]
    if all(type(part) is Text and not writing.own(part) for part in content):
        return flat_text(role, content)
    return writing.each(content, partial(_write_part, columns=columns))


def _write_part(part: Text | Media | Opaque, writing: Writing, columns: Columns) -> Any:
    if not isinstance(part, Media):
        return wire.Part(type="text", text=part.text) if isinstance(part, Text) else part.value
    kind: Any = media.kind_of(part.media_type)
    if (path := row_media.path_of(part)) is None:
        return wire.Part(type=kind, url=media.to_url(part))
    if columns is None:
        return wire.Part(type=kind, path=path)
    row_media.add(part, columns)
    return wire.Part(type=kind)


def _write_call(call: ToolCall, writing: Writing) -> wire.ToolCall:
    """Nearly all templates encode the arguments themselves, so text would be encoded twice."""
    note_call(call, writing)
    arguments = writing.argument_text(call) if writing.rules.arguments == "text" else writing.arguments(call)
    function = wire.FunctionCall(name=call.name, arguments=arguments)
    return wire.ToolCall(id=_id(call.id), type="function", function=function)


def _id(id: str) -> str:
    """One that the source did not give may as well have the nine characters that Mistral's templates demand."""
    return digest(id, 9) if is_minted(id) else id
