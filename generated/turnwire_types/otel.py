# Written by `make generate` from schemas/. Edit those, not this file.
"""The input and output messages of OpenTelemetry's conventions for generative AI."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class TextPart(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    content: str
    signature: str | UnsetType | None = UNSET
    """The conventions define no place for this, nor for its issuer."""
    signature_issuer: str | UnsetType | None = UNSET
    """`anthropic`, `google` or `openai`."""


class ReasoningPart(Wire, tag="reasoning", kw_only=True, forbid_unknown_fields=True):
    """Reasoning."""

    content: str
    signature: str | UnsetType | None = UNSET
    """The conventions define no place for this, nor for its issuer."""
    signature_issuer: str | UnsetType | None = UNSET
    """`anthropic`, `google` or `openai`."""
    signature_id: str | UnsetType | None = UNSET
    """The issuer's id for the reasoning."""
    redacted: bool | UnsetType = UNSET
    """The signature is the reasoning itself, encrypted."""


class ThinkingPart(Wire, tag="thinking", kw_only=True, forbid_unknown_fields=True):
    """Reasoning, as pydantic-ai records it."""

    content: str | UnsetType | None = UNSET


class ToolCallPart(Wire, tag="tool_call", kw_only=True, forbid_unknown_fields=True):
    """A call."""

    name: str
    id: str | UnsetType | None = UNSET
    arguments: Any | UnsetType = UNSET
    """An object, or its JSON text."""
    builtin: bool | UnsetType = UNSET
    """The provider ran it. From pydantic-ai."""
    signature: str | UnsetType | None = UNSET
    """The conventions define no place for this, nor for its issuer."""
    signature_issuer: str | UnsetType | None = UNSET
    """`anthropic`, `google` or `openai`."""


class ToolResponsePart(Wire, tag="tool_call_response", kw_only=True, forbid_unknown_fields=True):
    """A call's result."""

    id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    response: Any | UnsetType = UNSET
    """Any JSON value."""
    result: Any | UnsetType = UNSET
    """The same, in earlier drafts."""


class BlobPart(Wire, tag="blob", kw_only=True, forbid_unknown_fields=True):
    """Inline media."""

    content: str
    """Base64."""
    modality: str | UnsetType | None = UNSET
    """`image`, `video`, `audio` or `document`."""
    mime_type: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET
    """The conventions define no place for this, nor for its issuer."""
    signature_issuer: str | UnsetType | None = UNSET
    """`anthropic`, `google` or `openai`."""


class UriPart(Wire, tag="uri", kw_only=True, forbid_unknown_fields=True):
    """Media by address."""

    uri: str
    modality: str | UnsetType | None = UNSET
    """`image`, `video`, `audio` or `document`."""
    mime_type: str | UnsetType | None = UNSET


class FilePart(Wire, tag="file", kw_only=True, forbid_unknown_fields=True):
    """An upload."""

    file_id: str
    modality: str | UnsetType | None = UNSET
    """`image`, `video`, `audio` or `document`."""
    mime_type: str | UnsetType | None = UNSET


class ServerCallPart(Wire, tag="server_tool_call", kw_only=True, forbid_unknown_fields=True):
    """A call that the provider ran."""

    id: str | UnsetType | None = UNSET
    name: str | UnsetType = UNSET
    server_tool_call: dict[str, Any] | UnsetType = UNSET


class ServerResponsePart(Wire, tag="server_tool_call_response", kw_only=True, forbid_unknown_fields=True):
    """Its result."""

    id: str | UnsetType | None = UNSET
    server_tool_call_response: dict[str, Any] | UnsetType = UNSET


Part: TypeAlias = (
    TextPart
    | ReasoningPart
    | ThinkingPart
    | ToolCallPart
    | ToolResponsePart
    | BlobPart
    | UriPart
    | FilePart
    | ServerCallPart
    | ServerResponsePart
)
"""One piece of a message."""


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message of the input, or one choice of the output."""

    role: Literal["system", "developer", "user", "human", "assistant", "model", "ai", "tool", "function"]
    parts: list[Part]
    name: str | UnsetType | None = UNSET
    finish_reason: str | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """Messages, or the attributes of a span that hold them. An attribute is read from its JSON text too."""

    messages: list[Message] | UnsetType = UNSET
    system_instructions: list[Part] | UnsetType = UNSET
    span_instructions: list[Part] | UnsetType = field(name="gen_ai.system_instructions", default=UNSET)
    span_input: list[Message] | UnsetType = field(name="gen_ai.input.messages", default=UNSET)
    span_output: list[Message] | UnsetType = field(name="gen_ai.output.messages", default=UNSET)
