"""Messages and their blocks. A tool plan is text that stands ahead of the calls."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from turnwire_types import cohere as wire

from ...mapping.hints import AS_PLAN
from ...mapping.reading import Reading
from ...mapping.results import read_output
from ...mapping.tables import given, optional
from ...mapping.writing import Writing
from ...model import media
from ...model.neutral import Media, Message, Opaque, Part, Reasoning, Text, ToolCall, ToolResult
from .._shared.flat import signed_id, write_results
from . import sources


def read(items: list[wire.Message], reading: Reading, at: str = "") -> list[Message]:
    return reading.each(items, read_message, None, at)


def read_message(item: wire.Message, reading: Reading) -> Message:
    content = item.content
    if item.role == "tool":
        if not item.tool_call_id or item.tool_calls or item.tool_plan or item.citations:
            raise reading.error("a result has a `tool_call_id` and `content` alone", item, "/tool_call_id")
        output: Any = read_output(content, read_block, reading, item, "/content") if type(content) is list else content
        return Message("tool", [ToolResult(item.tool_call_id, output or "")])
    parts: list[Part]
    if type(content) is list:
        parts = reading.content(content, read_block, item, "/content")
    else:
        parts = [Text(content)] if type(content) is str else []
    plan = reading.hint(Text(item.tool_plan), AS_PLAN) if item.tool_plan else None
    blank = sources.attach(item, parts, plan, reading) if item.citations else None
    if last := plan or blank:
        parts = [*parts, last]
    if item.tool_calls:
        if item.role != "assistant":
            raise reading.error("only the assistant makes calls", item, "/tool_calls")
        parts = [*parts, *reading.each(item.tool_calls, read_call, item, "/tool_calls")]
    return Message(item.role, parts)


def read_block(block: wire.Block, reading: Reading) -> Part:
    if type(block) is wire.TextBlock:
        return Text(block.text)
    if type(block) is wire.ThinkingBlock:
        return Reasoning(block.thinking)
    if type(block) is wire.ImageBlock:
        return media.from_url(block.image_url.url, media.IMAGE, detail=given(block.image_url.detail))
    is_document = type(block) is wire.DocumentBlock
    return reading.opaque(block, sources.as_text(reading.plain(block)["document"]) if is_document else None)


def read_call(call: wire.ToolCall, reading: Reading) -> ToolCall:
    if not (call.function and call.function.name):
        raise reading.error("a call needs a function's name", call)
    arguments = call.function.arguments or ""
    return ToolCall(call.id or "", call.function.name, "" if arguments == "null" else arguments)


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    items: list[Any] = []
    for message in messages:
        parts = message.parts
        if message.role == "tool":
            items += write_results(message, _write_result, writing)
            continue
        if message.role != "assistant":
            item = wire.Message(role=message.role, content=writing.content(parts, write_block))
        elif writing.verbatim or not _has_text_and_calls(parts):
            item = write_answer(parts, writing)
        elif writing.rules.reasoning_default == "off":
            item = write_answer(parts, writing, all_plan=True)
        else:  # text is refused beside calls, and a model that reasons refuses a plan too
            said = [part for part in parts if type(part) is not ToolCall]
            items.append(write_answer([_without_hints(part, writing) for part in said], writing))
            item = write_answer([part for part in parts if type(part) is ToolCall], writing)
        items.append(item if message.provider_options is None else writing.restore(item, message))
    return items


def _has_text_and_calls(parts: Sequence[Part]) -> bool:
    return len(parts) > 1 and {Text, ToolCall} <= set(map(type, parts))


def _without_hints(part: Part, writing: Writing) -> Part:
    return writing.changed(part, provider_options=None) if AS_PLAN in writing.own(part) else part


def write_answer(parts: Sequence[Part], writing: Writing, *, all_plan: bool = False) -> wire.Message:
    blocks: list[Part] = []
    citations: list[Any] = []
    calls, plan = [], ""
    for part in parts:
        if type(part) is ToolCall:
            calls.append(part)
            continue
        is_plan = type(part) is Text and (all_plan or AS_PLAN in writing.own(part))
        if type(part) is Text:
            plan += part.text if is_plan else ""
            citations += sources.write_citations(part, 0 if is_plan else len(blocks), writing) if part.citations else ()
        if not (is_plan or (type(part) is Opaque and part.value.get("type") == sources.SOURCES)):
            blocks.append(part)
    return wire.Message(
        role="assistant",
        content=(writing.each if writing.is_reply else writing.content)(blocks, write_block) if blocks else UNSET,
        tool_plan=plan or UNSET,
        tool_calls=writing.each(calls, write_call) or UNSET,
        citations=citations or UNSET,
    )


def write_block(part: Part, writing: Writing) -> Any:
    if type(part) is Text:
        return wire.TextBlock(text=part.text)
    if type(part) is Reasoning:
        return wire.ThinkingBlock(thinking=part.text)
    if type(part) is Media:
        return wire.ImageBlock(image_url=wire.Image(url=media.to_url(part), detail=optional(part.detail)))
    assert type(part) is Opaque
    return wire.TextBlock(text=part.text or "") if part.value.get("type") == sources.SOURCES else part.value


def write_call(call: ToolCall, writing: Writing, arguments: str | None = None) -> wire.ToolCall:
    text = writing.argument_text(call) if arguments is None else arguments
    return wire.ToolCall(
        id=signed_id(call), type="function", function=wire.FunctionCall(name=call.name, arguments=text)
    )


def _write_result(result: ToolResult, writing: Writing) -> wire.Message:
    output = result.output
    content = output if isinstance(output, str) else writing.each(output, write_block)
    return wire.Message(role="tool", tool_call_id=result.tool_call_id, content=content)
