# Written by `make generate` from schemas/. Edit those, not this file.
"""The AI SDK's `UIMessage`, which `useChat` keeps."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Approval(Wire, kw_only=True, forbid_unknown_fields=True):
    """The request to run a tool, and the user's answer."""

    id: str
    approved: bool | UnsetType = UNSET
    reason: str | UnsetType = UNSET


class Invocation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call and its result, in version 4."""

    tool_call_id: str = field(name="toolCallId")
    tool_name: str = field(name="toolName")
    state: str | UnsetType = UNSET
    step: int | UnsetType = UNSET
    args: Any | UnsetType = UNSET
    """The arguments."""
    result: Any | UnsetType = UNSET
    """Any JSON value."""


class Detail(Wire, kw_only=True, forbid_unknown_fields=True):
    """Signed or redacted reasoning, in version 4."""

    type: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET
    data: str | UnsetType = UNSET


class Attachment(Wire, kw_only=True, forbid_unknown_fields=True):
    """A user's file, in version 4."""

    url: str
    name: str | UnsetType = UNSET
    content_type: str | UnsetType = field(name="contentType", default=UNSET)


class CacheBreakpoint(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark, as OpenAI's provider spells it."""

    mode: str | UnsetType = UNSET
    ttl: str | UnsetType = UNSET


class CacheMark(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark."""

    type: Literal["ephemeral", "default"]
    ttl: str | UnsetType = UNSET


class Options(Wire, kw_only=True, forbid_unknown_fields=True):
    """One provider's options. Any other key may appear."""

    signature: str | UnsetType | None = UNSET
    redacted_data: str | UnsetType | None = field(name="redactedData", default=UNSET)
    redacted_content: str | UnsetType | None = field(name="redactedContent", default=UNSET)
    thought_signature: str | UnsetType | None = field(name="thoughtSignature", default=UNSET)
    item_id: str | UnsetType | None = field(name="itemId", default=UNSET)
    reasoning_encrypted_content: str | UnsetType | None = field(name="reasoningEncryptedContent", default=UNSET)
    cache_control: CacheMark | UnsetType = field(name="cacheControl", default=UNSET)
    snake_cache_control: CacheMark | UnsetType = field(name="cache_control", default=UNSET)
    cache_point: CacheMark | UnsetType = field(name="cachePoint", default=UNSET)
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType = field(name="promptCacheBreakpoint", default=UNSET)
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    namespace: str | UnsetType = UNSET
    image_detail: Literal["auto", "low", "high", "original"] | UnsetType = field(name="imageDetail", default=UNSET)
    caller: dict[str, Any] | UnsetType = UNSET
    """Whether the model or its code made a call."""


class ProviderOptions(Wire, kw_only=True, forbid_unknown_fields=True):
    """Options by provider. Those listed hold signatures and cache marks; any other provider may appear."""

    anthropic: Options | UnsetType = UNSET
    bedrock: Options | UnsetType = UNSET
    amazon_bedrock: Options | UnsetType = field(name="amazonBedrock", default=UNSET)
    google: Options | UnsetType = UNSET
    google_vertex: Options | UnsetType = field(name="googleVertex", default=UNSET)
    vertex: Options | UnsetType = UNSET
    openai: Options | UnsetType = UNSET
    azure: Options | UnsetType = UNSET


class Part(Wire, kw_only=True, forbid_unknown_fields=True):
    """One piece of a message. Its type can hold a name, so all kinds share this object."""

    type: str
    """Such as `text`, `reasoning`, `file`, `step-start`, `tool-NAME`, `dynamic-tool` or `data-NAME`."""
    id: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    state: str | UnsetType = UNSET
    media_type: str | UnsetType = field(name="mediaType", default=UNSET)
    filename: str | UnsetType = UNSET
    url: str | UnsetType = UNSET
    title: str | UnsetType = UNSET
    source_id: str | UnsetType = field(name="sourceId", default=UNSET)
    kind: str | UnsetType = UNSET
    tool_call_id: str | UnsetType = field(name="toolCallId", default=UNSET)
    tool_name: str | UnsetType = field(name="toolName", default=UNSET)
    error_text: str | UnsetType = field(name="errorText", default=UNSET)
    provider_reference: dict[str, str] | UnsetType = field(name="providerReference", default=UNSET)
    """A file's ids, by provider."""
    citations: list[Any] | UnsetType = UNSET
    data: Any | UnsetType = UNSET
    """The value of a data part, or in version 4 a file's base64."""
    input: Any | UnsetType = UNSET
    """A call's arguments."""
    raw_input: Any | UnsetType = field(name="rawInput", default=UNSET)
    """Arguments that could not be parsed."""
    output: Any | UnsetType = UNSET
    """Any JSON value."""
    provider_executed: bool | UnsetType = field(name="providerExecuted", default=UNSET)
    preliminary: bool | UnsetType = UNSET
    """The tool is still running."""
    approval: Approval | UnsetType = UNSET
    tool_metadata: dict[str, Any] | UnsetType = field(name="toolMetadata", default=UNSET)
    provider_metadata: ProviderOptions | UnsetType = field(name="providerMetadata", default=UNSET)
    call_provider_metadata: ProviderOptions | UnsetType = field(name="callProviderMetadata", default=UNSET)
    result_provider_metadata: dict[str, Any] | UnsetType = field(name="resultProviderMetadata", default=UNSET)
    mime_type: str | UnsetType = field(name="mimeType", default=UNSET)
    """Version 4's `mediaType`."""
    reasoning: str | UnsetType = UNSET
    """Version 4's text of reasoning."""
    details: list[Detail] | UnsetType = UNSET
    source: dict[str, Any] | UnsetType = UNSET
    """Version 4's source."""
    tool_invocation: Invocation | UnsetType = field(name="toolInvocation", default=UNSET)


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message. The assistant's holds all the steps of its turn, with their results."""

    role: Literal["system", "user", "assistant"]
    parts: list[Part]
    id: str | UnsetType = UNSET
    metadata: Any | UnsetType = UNSET
    """The application's own data."""
    created_at: Any | UnsetType = field(name="createdAt", default=UNSET)
    """When it was made."""
    content: str | UnsetType = UNSET
    """Version 4 repeats the text here."""
    reasoning: str | UnsetType = UNSET
    """Version 4 repeats the reasoning here."""
    tool_invocations: list[Any] | UnsetType = field(name="toolInvocations", default=UNSET)
    """Version 4 repeats the calls here."""
    experimental_attachments: list[Attachment] | UnsetType = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """Messages, as `useChat` posts them."""

    messages: list[Message]
