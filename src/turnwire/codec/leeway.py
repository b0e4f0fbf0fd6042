"""Which fields must have their schema's type, and how the others are read when they do not."""

from typing import Any

from msgspec import UNSET, ValidationError, convert

from .plain import pack
from .shapes import Field, Shape

# The keys of what is said, called or answered, of who says it, and of a failure.
_CONTENT = frozenset(
    [
        "messages",
        "contents",
        "choices",
        "candidates",
        "message",
        "delta",
        "item",
        "part",
        "start",
        "content_block",
        "contentBlockStart",
        "contentBlockDelta",
        "response",
        "error",
        "role",
        "type",
        "content",
        "parts",
        "content_parts",
        "text",
        "thought",
        "refusal",
        "input",
        "output",
        "result",
        "value",
        "json",
        "system",
        "systemInstruction",
        "image",
        "images",
        "image_url",
        "input_audio",
        "document",
        "video",
        "file",
        "file_data",
        "file_url",
        "file_id",
        "inlineData",
        "fileData",
        "source",
        "data",
        "bytes",
        "url",
        "reasoningContent",
        "reasoningText",
        "tool_calls",
        "function",
        "custom",
        "function_call",
        "functionCall",
        "functionResponse",
        "toolUse",
        "toolResult",
        "name",
        "namespace",
        "arguments",
        "args",
        "partialArgs",
    ]
)
# To set one of these aside would leave the model without its tools, or free to call more than it may.
_ASKED = frozenset(
    [
        "instructions",
        "tools",
        "functions",
        "functionDeclarations",
        "toolSpec",
        "parameters",
        "input_schema",
        "tool_choice",
        "toolChoice",
        "toolConfig",
        "functionCallingConfig",
        "allowed_tools",
        "allowedFunctionNames",
        "mode",
    ]
)


LINKS = ("call_id", "tool_call_id")
"""These may be numbers, but cannot be set aside."""


def is_content(field: Field, shape: Shape) -> bool:
    is_reply: bool = shape.cls.__name__ == "Response"
    if field.key in _ASKED:
        return not is_reply  # which only repeats them
    is_speaker = field.key == "name" and "role" in shape.keys and "arguments" not in shape.keys
    is_settings = field.key == "text" and (is_reply or bool(field.slot.structs))
    return field.key in _CONTENT and not (is_speaker or is_settings)


def plain_meaning(value: Any, field: Field) -> Any:
    """The value in the field's type, or UNSET: a quoted number or truth, a number for a word, one item for a list."""
    readings = [value] if value is None or type(value) in (dict, list) else [value, [value]]
    if type(value) is int:
        readings.insert(1, str(value))
    for reading in readings:
        try:
            meant = convert(reading, field.annotation, strict=False)
        except ValidationError:
            continue
        return meant if pack(meant) else UNSET  # "nan" is no number
    return UNSET


def implied(field: Field, holder: str | int) -> Any:
    """What the absence of a required field means, or UNSET. `holder` is the key under which its object stands."""
    if field.key == "role":
        return "assistant" if holder == "message" else UNSET  # only a reply has a lone `message`
    if field.slot.words and len(field.slot.words) == 1:
        return next(iter(field.slot.words))
    return 0 if field.key.lower().endswith("index") else UNSET
