"""The Bamboo agent's stored message, which is flat: a `Message`'s fields and its views."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import UNSET, ValidationError, convert, to_builtins
from msgspec.structs import replace

from turnwire_types import bamboo as wire

from ...mapping.coverage import FieldCoverage
from ...mapping.reading import Reading
from ...mapping.stored import messages_format
from ...mapping.tables import Settings, optional
from ...mapping.writing import Writing
from ...model import media
from ...model.message import flat_text
from ...model.neutral import ContentPart, ImageOcr, Media, Message, Part, Reasoning, Rules, Text, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, sign

KEPT = (
    "id",
    "phase",
    "compressed",
    "compressed_by_event_id",
    "never_compress",
    "compression_level",
    "created_at",
    "metadata",
)
FIELDS = Settings(wire.Message, {name: name for name in KEPT})

RULES = Rules(
    vendor=ANTHROPIC,
    tool_name=".+",
    arguments="text",
    error_flag=True,
    stores=True,
    phases=True,
    system="anywhere",
    inline_media=("image/*",),
    url_media=("image/*",),
    result_media=("image/*",),
    assistant_media=("image/*",),
    url_schemes=("http", "https", "file", "bamboo-attachment"),
    image_details=("auto", "low", "high", "original"),
    signatures="single",
    plain_reasoning="any",
)

COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages",
        wire.Message: f"{FIELDS.fields} role content content_parts reasoning reasoning_signature +image_ocr tool_calls"
        " tool_call_id tool_success",
        wire.ImageOcr: "image_url +lines error",
        wire.OcrLine: "text left top width height",
        wire.TextPart: "text",
        wire.ImagePart: "+image_url",
        wire.Link: "url detail",
        wire.ToolCall: "id type +function",
        wire.FunctionCall: "name arguments",
    },
)


def _read(item: wire.Message, reading: Reading) -> Message:
    content = _read_content(item, reading)
    parts: list[Part] = []
    if item.role == "tool":
        if not isinstance(item.tool_call_id, str):
            raise reading.error("a tool message needs `tool_call_id`", item)
        parts.append(
            ToolResult(item.tool_call_id, content if item.content_parts else item.content, item.tool_success is False)
        )
    else:
        if isinstance(item.reasoning, str) or item.reasoning_signature:
            text = item.reasoning or ""
            parts.append(Reasoning(text, sign(ANTHROPIC, item.reasoning_signature or None, text)))
        parts += content
        parts += reading.each(item.tool_calls or [], _read_call, item, "/tool_calls")
    ocr = convert(to_builtins(item.image_ocr), list[ImageOcr]) if item.image_ocr else None
    fields = FIELDS.read(item)
    if "created_at" in fields:
        fields["created_at"] = _read_time(item, reading)
    return Message(item.role or "user", parts, image_ocr=ocr, **fields)


def _read_time(item: wire.Message, reading: Reading) -> datetime:
    try:
        time = convert(item.created_at, datetime)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValidationError, OverflowError):
        raise reading.error("expected a time in RFC 3339", item, "/created_at") from None


def _read_content(item: wire.Message, reading: Reading) -> list[ContentPart]:
    """`content` either repeats the texts among the parts, or comes before them."""
    parts = reading.each(item.content_parts or [], _read_part, item, "/content_parts")
    said = "".join(flat_text("assistant", parts).split())
    return (
        parts if "".join(item.content.split()) in said and (parts or not item.content) else [Text(item.content), *parts]
    )


def _read_part(part: wire.ContentPart, reading: Reading) -> ContentPart:
    match part:
        case wire.TextPart(text=text):
            return Text(text)
        case wire.ImagePart(image_url=link):
            return media.from_url(link.url, media.IMAGE, detail=link.detail or None)
    return reading.opaque(part)


def _read_call(call: wire.ToolCall, reading: Reading) -> Part:
    return ToolCall(call.id, call.function.name, call.function.arguments) if call.function else reading.opaque(call)


def _write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    return writing.each(
        [piece for message in Message.flatten(messages) for piece in _by_phase(message)], _write_message
    )


def _by_phase(message: Message) -> list[Message]:
    """A message has one phase here, so commentary and the answer are two."""
    pieces: list[tuple[Any, list[Part]]] = [(message.phase, [])]
    for part in message.parts:
        if type(part) is Text and part.phase not in (None, pieces[-1][0]):
            pieces.append((part.phase, [] if Text in map(type, pieces[-1][1]) else pieces.pop()[1]))
        pieces[-1][1].append(part)
    ids = [message.id, *(message.id and f"{message.id}-{n}" for n in range(1, len(pieces)))]
    return [replace(message, id=id, phase=phase, parts=parts) for id, (phase, parts) in zip(ids, pieces, strict=True)]


def _write_message(message: Message, writing: Writing) -> wire.Message:
    results = message.results
    content: Sequence[Part] = (
        (results[0].output_content or [Text(results[0].output_json)]) if results else message.parts
    )
    content = [part for part in content if type(part) not in (Reasoning, ToolCall)]
    fields = {name: value for name, value in FIELDS.write(message).items() if value or name == "metadata"}
    return wire.Message(
        content=flat_text(message.role, content),
        role=message.role,
        reasoning=optional(message.reasoning),
        reasoning_signature=optional(message.reasoning_signature),
        content_parts=UNSET if all(type(part) is Text for part in content) else writing.each(content, _write_part),
        image_ocr=to_builtins(message.image_ocr) or UNSET,
        tool_calls=writing.each(message.tool_calls, _write_call) or UNSET,
        tool_call_id=optional(message.tool_call_id),
        tool_success=optional(message.tool_success),
        **fields,
    )


def _write_part(part: ContentPart, writing: Writing) -> Any:
    if isinstance(part, Media):
        return wire.ImagePart(image_url=wire.Link(url=media.to_url(part), detail=optional(part.detail)))
    return wire.TextPart(text=part.text) if isinstance(part, Text) else part.value


def _write_call(call: ToolCall, writing: Writing) -> wire.ToolCall:
    return wire.ToolCall(
        id=call.id, function=wire.FunctionCall(name=call.name, arguments=writing.argument_text(call)), type="function"
    )


FORMAT = messages_format("bamboo", wire, RULES, COVERAGE, _read, _write)
