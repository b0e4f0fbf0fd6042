# Written by `make generate` from schemas/. Edit those, not this file.
"""The Responses API."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire

ItemType: TypeAlias = Literal[
    "message",
    "reasoning",
    "function_call",
    "function_call_output",
    "custom_tool_call",
    "custom_tool_call_output",
    "image_generation_call",
    "item_reference",
    "compaction",
    "additional_tools",
    "web_search_call",
    "file_search_call",
    "code_interpreter_call",
    "tool_search_call",
    "tool_search_output",
    "mcp_call",
    "mcp_list_tools",
    "apply_patch_call",
    "local_shell_call",
    "shell_call",
    "program",
    "program_output",
]
"""The kind of an item."""


class TokenLogprob(Wire, kw_only=True, forbid_unknown_fields=True):
    """A token, its log probability, and the likeliest tokens at its position."""

    token: str
    logprob: float
    bytes: list[int] | UnsetType | None = UNSET
    top_logprobs: list[TokenLogprob] | UnsetType | None = UNSET


class Audio(Wire, kw_only=True, forbid_unknown_fields=True):
    """Sound in base64."""

    data: str
    format: str


class Refusal(Wire, tag="refusal", kw_only=True, forbid_unknown_fields=True):
    """The model's explanation for declining."""

    refusal: str


class SummaryText(Wire, tag="summary_text", kw_only=True, forbid_unknown_fields=True):
    """One paragraph of a summary of reasoning."""

    text: str


class ReasoningText(Wire, tag="reasoning_text", kw_only=True, forbid_unknown_fields=True):
    """Reasoning in full, from open models."""

    text: str


class CacheBreakpoint(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark."""

    mode: Literal["explicit"]
    ttl: str | UnsetType | None = UNSET


class Annotation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web page or a file that supports some of the text."""

    type: Literal["url_citation", "file_citation", "container_file_citation", "file_path"]
    url: str | UnsetType = UNSET
    title: str | UnsetType | None = UNSET
    start_index: int | UnsetType = UNSET
    end_index: int | UnsetType = UNSET
    file_id: str | UnsetType = UNSET
    filename: str | UnsetType | None = UNSET
    index: int | UnsetType = UNSET
    container_id: str | UnsetType = UNSET


class InputFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a freeform tool takes: any text, or text that matches a grammar."""

    type: str | UnsetType = UNSET
    syntax: str | UnsetType = UNSET
    definition: str | UnsetType = UNSET


class ToolChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """One tool to call, or the subset that may be called."""

    type: str
    """`function`, `custom`, `allowed_tools`, or the type of one of OpenAI's own tools."""
    name: str | UnsetType | None = UNSET
    namespace: str | UnsetType | None = UNSET
    server_label: str | UnsetType = UNSET
    """With the type `mcp`, the server that has the tool."""
    mode: Literal["auto", "required"] | UnsetType = UNSET
    tools: list[ToolChoice] | UnsetType = UNSET


class TextFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """Plain text, any JSON, or JSON that follows a named schema."""

    type: Literal["text", "json_object", "json_schema"]
    name: str | UnsetType = UNSET
    schema: dict[str, Any] | UnsetType = UNSET
    description: str | UnsetType | None = UNSET
    strict: bool | UnsetType | None = UNSET


class ReasoningConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """How hard the model thinks, and how much of it is shown."""

    effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | UnsetType | None = UNSET
    summary: Literal["auto", "concise", "detailed"] | UnsetType | None = UNSET
    generate_summary: str | UnsetType | None = UNSET
    context: str | UnsetType | None = UNSET
    mode: str | UnsetType | None = UNSET


class IncompleteDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Why the reply is incomplete."""

    reason: str | UnsetType | None = UNSET


class InputDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Parts of the input count."""

    cached_tokens: int | UnsetType | None = UNSET
    cache_write_tokens: int | UnsetType | None = UNSET


class OutputDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Parts of the output count."""

    reasoning_tokens: int | UnsetType | None = UNSET


class Error(Wire, kw_only=True, forbid_unknown_fields=True):
    """What went wrong."""

    message: str | UnsetType | None = UNSET
    type: str | UnsetType | None = UNSET
    param: str | UnsetType | None = UNSET
    code: str | int | UnsetType | None = UNSET


class InputText(Wire, tag="input_text", kw_only=True, forbid_unknown_fields=True):
    """Text from the user, the system or a tool."""

    text: str
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class OutputText(Wire, tag="output_text", kw_only=True, forbid_unknown_fields=True):
    """Text from the model."""

    text: str
    annotations: list[Annotation] | UnsetType | None = UNSET
    logprobs: list[TokenLogprob] | UnsetType | None = UNSET


class InputImage(Wire, tag="input_image", kw_only=True, forbid_unknown_fields=True):
    """An image at a URL, in a data URL, or uploaded."""

    image_url: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET
    detail: Literal["auto", "low", "high", "original"] | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class InputFile(Wire, tag="input_file", kw_only=True, forbid_unknown_fields=True):
    """A document at a URL, in a data URL, or uploaded."""

    file_data: str | UnsetType | None = UNSET
    file_url: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET
    filename: str | UnsetType | None = UNSET
    detail: str | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class InputAudio(Wire, tag="input_audio", kw_only=True, forbid_unknown_fields=True):
    """Sound."""

    input_audio: Audio


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, a freeform tool, a namespace of those, or a tool that OpenAI defines."""

    type: str
    name: str | UnsetType = UNSET
    description: str | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType | None = UNSET
    strict: bool | UnsetType | None = UNSET
    format: InputFormat | UnsetType | None = UNSET
    tools: list[Tool] | UnsetType = UNSET
    defer_loading: bool | UnsetType | None = UNSET
    allowed_callers: list[str] | UnsetType | None = UNSET
    output_schema: dict[str, Any] | UnsetType | None = UNSET
    execution: str | UnsetType = UNSET
    container: Any | UnsetType = UNSET
    vector_store_ids: list[str] | UnsetType = UNSET
    search_context_size: str | UnsetType = UNSET
    user_location: dict[str, Any] | UnsetType | None = UNSET
    filters: dict[str, Any] | UnsetType | None = UNSET
    server_label: str | UnsetType = UNSET
    server_url: str | UnsetType | None = UNSET
    server_description: str | UnsetType | None = UNSET
    require_approval: Any | UnsetType = UNSET
    allowed_tools: Any | UnsetType = UNSET
    headers: dict[str, Any] | UnsetType | None = UNSET
    background: str | UnsetType | None = UNSET
    input_fidelity: str | UnsetType | None = UNSET
    moderation: str | UnsetType | None = UNSET
    output_compression: int | UnsetType | None = UNSET
    output_format: str | UnsetType | None = UNSET
    partial_images: int | UnsetType | None = UNSET
    quality: str | UnsetType | None = UNSET
    size: str | UnsetType | None = UNSET
    connector_id: str | UnsetType | None = UNSET
    authorization: str | UnsetType | None = UNSET
    search_content_types: list[str] | UnsetType | None = UNSET
    external_web_access: bool | UnsetType | None = UNSET


class TextConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape and length of the reply."""

    format: TextFormat | UnsetType | None = UNSET
    verbosity: Literal["low", "medium", "high"] | UnsetType | None = UNSET


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. The input count includes cached tokens, and the output count reasoning."""

    input_tokens: int | UnsetType | None = UNSET
    output_tokens: int | UnsetType | None = UNSET
    total_tokens: int | UnsetType | None = UNSET
    input_tokens_details: InputDetails | UnsetType | None = UNSET
    output_tokens_details: OutputDetails | UnsetType | None = UNSET
    cost: Any | UnsetType = UNSET
    cost_details: dict[str, Any] | UnsetType | None = UNSET
    is_byok: bool | UnsetType | None = UNSET


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure."""

    error: Error


Content: TypeAlias = (
    InputText | OutputText | InputImage | InputFile | InputAudio | Refusal | SummaryText | ReasoningText
)
"""One piece of an item."""


class Item(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message, a call, an output, reasoning, or a step of a tool that OpenAI defines. A message may omit `type`, so all kinds share one object."""

    type: ItemType | UnsetType = UNSET
    role: Literal["system", "developer", "user", "assistant"] | UnsetType = UNSET
    content: str | list[Content] | UnsetType | None = UNSET
    call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    arguments: str | dict[str, Any] | UnsetType | None = UNSET
    output: str | list[Content] | dict[str, Any] | UnsetType | None = UNSET
    id: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    summary: list[Content] | UnsetType | None = UNSET
    encrypted_content: str | UnsetType | None = UNSET
    input: str | UnsetType = UNSET
    namespace: str | UnsetType | None = UNSET
    result: str | UnsetType | None = UNSET
    output_format: str | UnsetType | None = UNSET
    caller: dict[str, Any] | UnsetType | None = UNSET
    action: Any | UnsetType = UNSET
    tools: list[Any] | UnsetType = UNSET
    execution: str | UnsetType = UNSET
    code: str | UnsetType | None = UNSET
    container_id: str | UnsetType = UNSET
    outputs: list[Any] | UnsetType | None = UNSET
    queries: list[str] | UnsetType = UNSET
    results: list[Any] | UnsetType | None = UNSET
    server_label: str | UnsetType = UNSET
    error: Any | UnsetType = UNSET
    approval_request_id: str | UnsetType | None = UNSET
    background: str | UnsetType | None = UNSET
    quality: str | UnsetType | None = UNSET
    size: str | UnsetType | None = UNSET
    revised_prompt: str | UnsetType | None = UNSET
    operation: dict[str, Any] | UnsetType = UNSET
    environment: dict[str, Any] | UnsetType | None = UNSET
    fingerprint: str | UnsetType = UNSET


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A whole reply. It repeats most of the request's settings."""

    output: list[Item]
    id: str | UnsetType = UNSET
    object: str | UnsetType = UNSET
    created_at: int | float | UnsetType = UNSET
    model: str | UnsetType = UNSET
    status: str | UnsetType | None = UNSET
    incomplete_details: IncompleteDetails | UnsetType | None = UNSET
    error: Error | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    parallel_tool_calls: bool | UnsetType | None = UNSET
    tool_choice: Any | UnsetType = UNSET
    tools: list[Any] | UnsetType | None = UNSET
    completed_at: int | float | UnsetType | None = UNSET
    output_text: str | UnsetType | None = UNSET
    instructions: Any | UnsetType = UNSET
    text: dict[str, Any] | UnsetType | None = UNSET
    reasoning: dict[str, Any] | UnsetType | None = UNSET
    max_output_tokens: int | UnsetType | None = UNSET
    max_tool_calls: int | UnsetType | None = UNSET
    temperature: float | UnsetType | None = UNSET
    top_p: float | UnsetType | None = UNSET
    top_logprobs: int | UnsetType | None = UNSET
    frequency_penalty: float | UnsetType | None = UNSET
    presence_penalty: float | UnsetType | None = UNSET
    truncation: str | UnsetType | None = UNSET
    background: bool | UnsetType | None = UNSET
    store: bool | UnsetType | None = UNSET
    previous_response_id: str | UnsetType | None = UNSET
    conversation: dict[str, Any] | UnsetType | None = UNSET
    prompt: dict[str, Any] | UnsetType | None = UNSET
    metadata: dict[str, Any] | UnsetType | None = UNSET
    user: str | UnsetType | None = UNSET
    safety_identifier: str | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    prompt_cache_key: str | UnsetType | None = UNSET
    prompt_cache_retention: str | UnsetType | None = UNSET
    prompt_cache_options: dict[str, Any] | UnsetType | None = UNSET
    moderation: dict[str, Any] | UnsetType | None = UNSET
    billing: dict[str, Any] | UnsetType | None = UNSET
    tool_usage: dict[str, Any] | UnsetType | None = UNSET
    content_filters: list[Any] | UnsetType | None = UNSET


class Event(Wire, kw_only=True, forbid_unknown_fields=True):
    """One event of a streamed reply. There are dozens of types over a few members, so they share one object."""

    type: str
    sequence_number: int | UnsetType = UNSET
    output_index: int | UnsetType = UNSET
    item_id: str | UnsetType | None = UNSET
    content_index: int | UnsetType = UNSET
    delta: str | dict[str, Any] | UnsetType = UNSET
    logprobs: list[TokenLogprob] | UnsetType | None = UNSET
    obfuscation: str | UnsetType | None = UNSET
    summary_index: int | UnsetType = UNSET
    item: Item | UnsetType = UNSET
    part: Content | UnsetType = UNSET
    response: Response | UnsetType = UNSET
    text: str | UnsetType = UNSET
    refusal: str | UnsetType = UNSET
    arguments: str | UnsetType = UNSET
    input: str | UnsetType = UNSET
    name: str | UnsetType | None = UNSET
    annotation: Annotation | UnsetType | None = UNSET
    annotation_index: int | UnsetType = UNSET
    code: str | UnsetType | None = UNSET
    message: str | UnsetType = UNSET
    param: str | UnsetType | None = UNSET
    error: Error | UnsetType | None = UNSET
    command_index: int | UnsetType = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /responses`."""

    input: str | list[Item] | UnsetType = UNSET
    model: str | UnsetType = UNSET
    instructions: str | UnsetType | None = UNSET
    tools: list[Tool] | UnsetType | None = UNSET
    tool_choice: Literal["none", "auto", "required"] | ToolChoice | UnsetType | None = UNSET
    parallel_tool_calls: bool | UnsetType | None = UNSET
    text: TextConfig | UnsetType | None = UNSET
    reasoning: ReasoningConfig | UnsetType | None = UNSET
    max_output_tokens: int | UnsetType | None = UNSET
    temperature: float | UnsetType | None = UNSET
    top_p: float | UnsetType | None = UNSET
    stream: bool | UnsetType | None = UNSET
    user: str | UnsetType | None = UNSET
    safety_identifier: str | UnsetType | None = UNSET
    include: list[str] | UnsetType | None = UNSET
    store: bool | UnsetType | None = UNSET
    previous_response_id: str | UnsetType | None = UNSET
    conversation: str | dict[str, Any] | UnsetType | None = UNSET
    prompt: dict[str, Any] | UnsetType | None = UNSET
    background: bool | UnsetType | None = UNSET
    truncation: str | UnsetType | None = UNSET
    max_tool_calls: int | UnsetType | None = UNSET
    top_logprobs: int | UnsetType | None = UNSET
    metadata: dict[str, Any] | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    stream_options: dict[str, Any] | UnsetType | None = UNSET
    client_metadata: dict[str, Any] | UnsetType | None = UNSET
    """Codex's ids of its session and turn."""
    context_management: list[dict[str, Any]] | UnsetType | None = UNSET
    moderation: dict[str, Any] | UnsetType | None = UNSET
    prompt_cache_key: str | UnsetType | None = UNSET
    prompt_cache_retention: str | UnsetType | None = UNSET
    prompt_cache_options: dict[str, Any] | UnsetType | None = UNSET
