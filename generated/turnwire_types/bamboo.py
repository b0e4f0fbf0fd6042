# Written by `make generate` from schemas/. Edit those, not this file.
"""The Bamboo agent's stored message."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class TextPart(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str


class Link(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web URL or a data URL."""

    url: str
    """A web address or a data URL."""
    detail: Literal["auto", "low", "high", "original"] | UnsetType | None = UNSET


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function's name and its arguments as JSON text."""

    name: str
    arguments: str
    """JSON text."""


class OcrLine(Wire, kw_only=True, forbid_unknown_fields=True):
    """A recognised line and its box, in pixels."""

    text: str
    left: int
    """In pixels."""
    top: int
    """In pixels."""
    width: int
    """In pixels."""
    height: int
    """In pixels."""


class ImagePart(Wire, tag="image_url", kw_only=True, forbid_unknown_fields=True):
    """An image."""

    image_url: Link


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call for the client to run."""

    id: str
    function: FunctionCall
    type: Literal["function"] | UnsetType = UNSET


class ImageOcr(Wire, kw_only=True, forbid_unknown_fields=True):
    """The text that was recognised in one image."""

    image_url: str
    lines: list[OcrLine] | UnsetType = UNSET
    error: str | UnsetType | None = UNSET


ContentPart: TypeAlias = TextPart | ImagePart
"""One piece of a message that holds images."""


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A flat message, with the fields that manage a context. With no role it is the user's."""

    content: str
    role: Literal["system", "user", "assistant", "tool"] | UnsetType = UNSET
    id: str | UnsetType | None = UNSET
    reasoning: str | UnsetType | None = UNSET
    reasoning_signature: str | UnsetType | None = UNSET
    content_parts: list[ContentPart] | UnsetType | None = UNSET
    image_ocr: list[ImageOcr] | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    """Needed in a `tool` message."""
    tool_success: bool | UnsetType | None = UNSET
    """Only in a `tool` message."""
    compressed: bool | UnsetType = UNSET
    compressed_by_event_id: str | UnsetType | None = UNSET
    never_compress: bool | UnsetType = UNSET
    compression_level: Literal[0, 1, 2] | UnsetType = UNSET
    created_at: str | UnsetType | None = UNSET
    """RFC 3339. It stays text, since it may be finer than a microsecond."""
    metadata: dict[str, Any] | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """A list of stored messages."""

    messages: list[Message]
