"""Messages. A result is paired with its call by an id if it has one, and otherwise by its tool's name, in order."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from turnwire_types import ollama as wire

from ...codec.values import Json
from ...mapping.calls import Calls
from ...mapping.reading import Reading
from ...mapping.results import note_call, tool_name
from ...mapping.writing import Writing
from ...model import media
from ...model.neutral import Media, Message, Part, Reasoning, Text, ToolCall, ToolResult
from .._shared.flat import signed_id, write_results


def usual_role(message: Json) -> Json:
    """The server takes a role in any case."""
    return {"role": role.lower()} if type(role := message.get("role")) is str else {}


def read(items: list[wire.Message], reading: Reading, at: str = "") -> list[Message]:
    reading.scratch = Calls()
    return reading.each(items, read_message, None, at)


def read_message(item: wire.Message, reading: Reading) -> Message:
    if item.role == "tool":
        return Message("tool", [_read_result(item, reading)])
    parts: list[Part] = [Reasoning(item.thinking)] if item.thinking else []
    if item.content or not (parts or item.images or item.tool_calls):
        parts.append(Text(item.content or ""))
    if item.images:
        parts += read_images(item, reading)
    if item.tool_calls:
        parts += reading.each(item.tool_calls, read_call, item, "/tool_calls")
    return Message(item.role, parts, name=item.name or None)


def read_images(item: wire.Message, reading: Reading) -> list[Media]:
    for index, image in enumerate(item.images or ()):
        if "." in image[-6:]:  # the Python client takes paths, and reads the files itself
            raise reading.error("expected an image in base64, and not a file's name", item, f"/images/{index}")
    return [media.from_file_data(image, None, None, media.IMAGE) for image in item.images or ()]


def read_call(call: wire.ToolCall, reading: Reading) -> ToolCall:
    function = call.function
    return ToolCall(reading.scratch.call_id(function.name, call.id), function.name, function.arguments or {})


def _read_result(item: wire.Message, reading: Reading) -> ToolResult:
    if item.thinking or item.tool_calls:
        raise reading.error("a tool's output holds only text and images", item)
    name = item.tool_name or item.name or reading.scratch.name_for(item.tool_call_id)
    output: Any = item.content or ""
    if item.images:
        output = [*([Text(output)] if output else []), *read_images(item, reading)]
    return ToolResult(reading.scratch.result_id(name, item.tool_call_id), output, tool_name=name or None)


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    items: list[Any] = []
    for message in messages:
        if message.role == "tool":
            items += write_results(message, _write_result, writing)
        else:
            item = write_parts(message.role, message.parts, writing)
            items.append(item if message.provider_options is None else writing.restore(item, message))
    return items


def write_parts(role: Any, parts: Sequence[Part], writing: Writing) -> wire.Message:
    """A request has neither empty fields nor ids. Ollama needs none, and its own client removes them."""
    if len(parts) == 1 and type(part := parts[0]) is Text:
        return wire.Message(role=role, content=part.text or UNSET)
    texts = [part.text for part in parts if type(part) is Text]
    return wire.Message(
        role=role,
        content=("" if role == "assistant" else "\n\n").join(texts) or UNSET,
        thinking="".join([part.text for part in parts if type(part) is Reasoning]) or UNSET,
        images=[part.data or part.url or "" for part in parts if type(part) is Media] or UNSET,
        tool_calls=writing.each([part for part in parts if type(part) is ToolCall], _write_call) or UNSET,
    )


def _write_call(call: ToolCall, writing: Writing) -> wire.ToolCall:
    note_call(call, writing)
    item = wire.ToolCall(function=wire.FunctionCall(name=call.name, arguments=writing.arguments(call)))
    if writing.is_reply:  # streaming clients tell calls apart by their index
        item.id, item.function.index = signed_id(call), len(writing.call_names or ()) - 1
    return item


def _write_result(result: ToolResult, writing: Writing) -> wire.Message:
    output = result.output
    if isinstance(output, str):
        return wire.Message(role="tool", content=output or UNSET, tool_name=tool_name(result, writing))
    item = write_parts("tool", output, writing)
    item.tool_name = tool_name(result, writing)
    return item
