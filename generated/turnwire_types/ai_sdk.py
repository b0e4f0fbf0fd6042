# Written by `make generate` from schemas/. Edit those, not this file.
"""The AI SDK's `ModelMessage`, in JSON."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class ApprovalRequestPart(Wire, tag="tool-approval-request", kw_only=True, forbid_unknown_fields=True):
    """Asks the user whether a call may run."""

    approval_id: str = field(name="approvalId")
    tool_call_id: str = field(name="toolCallId")
    reason: str | UnsetType = UNSET
    is_automatic: bool | UnsetType = field(name="isAutomatic", default=UNSET)
    signature: str | UnsetType = UNSET
    input_schema_input: Any | UnsetType = field(name="inputSchemaInput", default=UNSET)


class ApprovalResponsePart(Wire, tag="tool-approval-response", kw_only=True, forbid_unknown_fields=True):
    """The user's decision."""

    approval_id: str = field(name="approvalId")
    approved: bool
    reason: str | UnsetType = UNSET
    provider_executed: bool | UnsetType = field(name="providerExecuted", default=UNSET)


class CacheBreakpoint(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark, as OpenAI's provider spells it."""

    mode: str | UnsetType = UNSET
    ttl: str | UnsetType = UNSET


class CacheMark(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark."""

    type: Literal["ephemeral", "default"]
    ttl: str | UnsetType = UNSET
    """`5m` or `1h`."""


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


class TextPart(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ImagePart(Wire, tag="image", kw_only=True, forbid_unknown_fields=True):
    """An image, in the older spelling: base64, a URL, or ids by provider."""

    image: str | dict[str, Any]
    """Base64, a URL, or an object that says which it holds."""
    media_type: str | UnsetType = field(name="mediaType", default=UNSET)
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class FilePart(Wire, tag="file", kw_only=True, forbid_unknown_fields=True):
    """Media. `data` is base64, a URL, ids by provider, or one of those or text in a tagged object."""

    data: str | dict[str, Any]
    """Base64, a URL, or an object that says which it holds."""
    media_type: str = field(name="mediaType")
    filename: str | UnsetType = UNSET
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ReasoningPart(Wire, tag="reasoning", kw_only=True, forbid_unknown_fields=True):
    """Reasoning. Its signature is in the options."""

    text: str
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ReasoningFilePart(Wire, tag="reasoning-file", kw_only=True, forbid_unknown_fields=True):
    """Media that the model made while it thought."""

    data: str | dict[str, Any]
    media_type: str = field(name="mediaType")
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class CustomPart(Wire, tag="custom", kw_only=True, forbid_unknown_fields=True):
    """A block that one provider defines."""

    kind: str
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ToolCallPart(Wire, tag="tool-call", kw_only=True, forbid_unknown_fields=True):
    """A call, with its input as a JSON value."""

    tool_call_id: str = field(name="toolCallId")
    tool_name: str = field(name="toolName")
    input: Any | UnsetType = UNSET
    """The parsed arguments, not JSON text."""
    provider_executed: bool | UnsetType = field(name="providerExecuted", default=UNSET)
    """The vendor ran the tool, so its result stands in an assistant message."""
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class TextOutput(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    value: str
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class JsonOutput(Wire, tag="json", kw_only=True, forbid_unknown_fields=True):
    """A JSON value."""

    value: Any
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ErrorTextOutput(Wire, tag="error-text", kw_only=True, forbid_unknown_fields=True):
    """A failure, as text."""

    value: str
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ErrorJsonOutput(Wire, tag="error-json", kw_only=True, forbid_unknown_fields=True):
    """A failure, as a JSON value."""

    value: Any
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class DeniedOutput(Wire, tag="execution-denied", kw_only=True, forbid_unknown_fields=True):
    """The call was not allowed to run."""

    reason: str | UnsetType = UNSET
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class OutputItem(Wire, kw_only=True, forbid_unknown_fields=True):
    """One piece of a tool's content. The hyphenated types are older spellings of `file`."""

    type: Literal[
        "text",
        "file",
        "custom",
        "file-data",
        "file-url",
        "file-id",
        "file-reference",
        "image-data",
        "image-url",
        "image-file-id",
        "image-file-reference",
    ]
    text: str | UnsetType = UNSET
    data: str | dict[str, Any] | UnsetType = UNSET
    """Base64, or an object that says what it holds."""
    url: str | UnsetType = UNSET
    file_id: str | dict[str, Any] | UnsetType = field(name="fileId", default=UNSET)
    provider_reference: dict[str, Any] | UnsetType = field(name="providerReference", default=UNSET)
    media_type: str | UnsetType = field(name="mediaType", default=UNSET)
    filename: str | UnsetType = UNSET
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


class ContentOutput(Wire, tag="content", kw_only=True, forbid_unknown_fields=True):
    """Text and files."""

    value: list[OutputItem]


Output: TypeAlias = TextOutput | JsonOutput | ErrorTextOutput | ErrorJsonOutput | DeniedOutput | ContentOutput
"""What a tool returned."""


class ToolResultPart(Wire, tag="tool-result", kw_only=True, forbid_unknown_fields=True):
    """The answer to a call."""

    tool_call_id: str = field(name="toolCallId")
    tool_name: str = field(name="toolName")
    output: Output
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)


Part: TypeAlias = (
    TextPart
    | ImagePart
    | FilePart
    | ReasoningPart
    | ReasoningFilePart
    | CustomPart
    | ToolCallPart
    | ToolResultPart
    | ApprovalRequestPart
    | ApprovalResponsePart
)
"""One piece of a message."""


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message of any role. A system message's content is a string."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str | list[Part]
    provider_options: ProviderOptions | UnsetType = field(name="providerOptions", default=UNSET)
    """By the name of the SDK's provider."""
    summary: bool | UnsetType = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """Messages, as `generateText` takes them."""

    messages: list[Message]
