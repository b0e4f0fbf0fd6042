# Written by `make generate` from schemas/. Edit those, not this file.
"""Pydantic AI's `ModelMessage`, as `ModelMessagesTypeAdapter` writes it."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class Details(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a provider said of a part."""

    thought_signature: str | UnsetType | None = UNSET
    namespace: str | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    raw_content: list[str] | UnsetType = UNSET
    """Reasoning in full, where `content` is its summary."""


class Item(Wire, kw_only=True, forbid_unknown_fields=True):
    """A file, a text or a cache mark, within a prompt or a result."""

    kind: Literal[
        "binary",
        "image-url",
        "audio-url",
        "video-url",
        "document-url",
        "uploaded-file",
        "text-content",
        "structured-content",
        "cache-point",
    ]
    data: str | UnsetType = UNSET
    """Base64, in either alphabet."""
    url: str | UnsetType = UNSET
    content: str | UnsetType = UNSET
    file_id: str | UnsetType = UNSET
    provider_name: str | UnsetType = UNSET
    ttl: str | UnsetType = UNSET
    media_type: str | UnsetType | None = UNSET
    identifier: str | UnsetType | None = UNSET
    force_download: bool | str | UnsetType = UNSET
    vendor_metadata: dict[str, Any] | UnsetType | None = UNSET
    metadata: Any | UnsetType = UNSET
    """The application's own data."""


class Part(Wire, kw_only=True, forbid_unknown_fields=True):
    """One piece of a message. `part_kind` says which members it has."""

    part_kind: Literal[
        "system-prompt",
        "user-prompt",
        "tool-return",
        "retry-prompt",
        "retry-feedback",
        "text",
        "thinking",
        "tool-call",
        "file",
        "builtin-tool-call",
        "builtin-tool-return",
        "compaction",
        "speech",
        "capability",
        "instruction-baseline",
        "instruction-delta",
        "tool-availability-delta",
        "capability-load-delta",
        "model-settings-delta",
    ]
    content: Any | UnsetType = UNSET
    """Text, an `Item`, a list of those, or a tool's JSON value."""
    tool_name: str | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    args: str | dict[str, Any] | UnsetType | None = UNSET
    outcome: Literal["success", "failed", "denied", "interrupted", "retried", "skipped"] | UnsetType = UNSET
    id: str | UnsetType | None = UNSET
    """The provider's id for the item, or the kind of reasoning."""
    signature: str | UnsetType | None = UNSET
    provider_name: str | UnsetType | None = UNSET
    transcript: str | UnsetType | None = UNSET
    timestamp: str | UnsetType | None = UNSET
    dynamic_ref: str | UnsetType | None = UNSET
    context_id: str | UnsetType | None = UNSET
    scope: str | UnsetType | None = UNSET
    tool_kind: str | UnsetType | None = UNSET
    ui_visibility: str | UnsetType | None = UNSET
    answered_by: str | UnsetType | None = UNSET
    provider_details: Details | UnsetType | None = UNSET
    citations: list[Any] | UnsetType | None = UNSET
    retry: dict[str, Any] | UnsetType | None = UNSET
    metadata: Any | UnsetType = UNSET
    """The application's own data."""
    content_file_digests: Any | UnsetType = UNSET
    """Which objects of a result are files."""


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A request to the model, or its response."""

    kind: Literal["request", "response"]
    parts: list[Part]
    instructions: str | UnsetType | None = UNSET
    """The agent's instructions for this request. Only the latest are sent."""
    timestamp: str | UnsetType | None = UNSET
    request_timestamp: str | UnsetType | None = UNSET
    run_id: str | UnsetType | None = UNSET
    conversation_id: str | UnsetType | None = UNSET
    state: str | UnsetType | None = UNSET
    model_name: str | UnsetType | None = UNSET
    model_id: str | UnsetType | None = UNSET
    provider_name: str | UnsetType | None = UNSET
    provider_url: str | UnsetType | None = UNSET
    pricing_provider: str | UnsetType | None = UNSET
    canonical_system: str | UnsetType | None = UNSET
    provider_response_id: str | UnsetType | None = UNSET
    vendor_id: str | UnsetType | None = UNSET
    finish_reason: str | UnsetType | None = UNSET
    history_digest: str | UnsetType | None = UNSET
    metadata: dict[str, Any] | UnsetType | None = UNSET
    usage: dict[str, Any] | UnsetType | None = UNSET
    provider_details: dict[str, Any] | UnsetType | None = UNSET
    vendor_details: dict[str, Any] | UnsetType | None = UNSET
    workspace_ref: dict[str, Any] | UnsetType | None = UNSET
    duration: Any | UnsetType = UNSET
    """How long the response took."""
    failed_attempts: list[Any] | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """A history."""

    messages: list[Message]
