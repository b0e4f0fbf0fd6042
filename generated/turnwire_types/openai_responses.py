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
    """A natural logarithm, so at most 0."""
    bytes: list[int] | UnsetType | None = UNSET
    """The token in UTF-8. It may be part of a character."""
    top_logprobs: list[TokenLogprob] | UnsetType | None = UNSET


class Audio(Wire, kw_only=True, forbid_unknown_fields=True):
    """Sound in base64."""

    data: str
    """In base64, with no `data:` prefix."""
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
    """A duration, such as `30m`."""


class Annotation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web page or a file that supports some of the text."""

    type: Literal["url_citation", "file_citation", "container_file_citation", "file_path"]
    url: str | UnsetType = UNSET
    title: str | UnsetType | None = UNSET
    start_index: int | UnsetType = UNSET
    """An offset into the part's text, in characters."""
    end_index: int | UnsetType = UNSET
    """An offset into the part's text, in characters."""
    file_id: str | UnsetType = UNSET
    filename: str | UnsetType | None = UNSET
    index: int | UnsetType = UNSET
    container_id: str | UnsetType = UNSET


class InputFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a freeform tool takes: any text, or text that matches a grammar."""

    type: str | UnsetType = UNSET
    syntax: str | UnsetType = UNSET
    """`lark` or `regex`."""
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
    """Only for `allowed_tools`."""
    tools: list[ToolChoice] | UnsetType = UNSET
    """Only for `allowed_tools`."""


class TextFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """Plain text, any JSON, or JSON that follows a named schema."""

    type: Literal["text", "json_object", "json_schema"]
    name: str | UnsetType = UNSET
    """Needed for the type `json_schema`."""
    schema: dict[str, Any] | UnsetType = UNSET
    """Needed for the type `json_schema`."""
    description: str | UnsetType | None = UNSET
    strict: bool | UnsetType | None = UNSET
    """The schema is enforced, which needs each object closed and each property required."""


class ReasoningConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """How hard the model thinks, and how much of it is shown."""

    effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | UnsetType | None = UNSET
    summary: Literal["auto", "concise", "detailed"] | UnsetType | None = UNSET
    generate_summary: str | UnsetType | None = UNSET
    """The older name of `summary`."""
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
    """The request field at fault."""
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
    """A web address or a data URL. An image has either this or `file_id`."""
    file_id: str | UnsetType | None = UNSET
    detail: Literal["auto", "low", "high", "original"] | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class InputFile(Wire, tag="input_file", kw_only=True, forbid_unknown_fields=True):
    """A document at a URL, in a data URL, or uploaded."""

    file_data: str | UnsetType | None = UNSET
    """A data URL. A file has one of this, `file_url` and `file_id`."""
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
    """A JSON Schema of an object."""
    strict: bool | UnsetType | None = UNSET
    """The schema is enforced, which needs each object closed and each property required."""
    format: InputFormat | UnsetType | None = UNSET
    tools: list[Tool] | UnsetType = UNSET
    """The members of a `namespace`."""
    defer_loading: bool | UnsetType | None = UNSET
    """The model sees the tool only once a tool search has found it."""
    allowed_callers: list[str] | UnsetType | None = UNSET
    output_schema: dict[str, Any] | UnsetType | None = UNSET
    execution: str | UnsetType = UNSET
    container: Any | UnsetType = UNSET
    vector_store_ids: list[str] | UnsetType = UNSET
    search_context_size: str | UnsetType = UNSET
    """`low`, `medium` or `high`."""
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
    """From 0 to 100, for JPEG and WebP."""
    output_format: str | UnsetType | None = UNSET
    partial_images: int | UnsetType | None = UNSET
    """How many previews to stream, from 0 to 3."""
    quality: str | UnsetType | None = UNSET
    size: str | UnsetType | None = UNSET
    """Width and height in pixels, such as `1024x1024`."""
    connector_id: str | UnsetType | None = UNSET
    authorization: str | UnsetType | None = UNSET
    """An OAuth token for the MCP server."""
    search_content_types: list[str] | UnsetType | None = UNSET
    external_web_access: bool | UnsetType | None = UNSET


class TextConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape and length of the reply."""

    format: TextFormat | UnsetType | None = UNSET
    verbosity: Literal["low", "medium", "high"] | UnsetType | None = UNSET


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. The input count includes cached tokens, and the output count reasoning."""

    input_tokens: int | UnsetType | None = UNSET
    """Includes cached tokens."""
    output_tokens: int | UnsetType | None = UNSET
    """Includes reasoning tokens."""
    total_tokens: int | UnsetType | None = UNSET
    input_tokens_details: InputDetails | UnsetType | None = UNSET
    output_tokens_details: OutputDetails | UnsetType | None = UNSET
    cost: Any | UnsetType = UNSET
    """Credits at OpenRouter."""
    cost_details: dict[str, Any] | UnsetType | None = UNSET
    is_byok: bool | UnsetType | None = UNSET
    """OpenRouter used the caller's own key for the host."""
    num_sources_used: int | UnsetType | None = UNSET
    num_server_side_tools_used: int | UnsetType | None = UNSET
    cost_in_usd_ticks: int | UnsetType | None = UNSET
    """Ten billion to the US dollar."""
    context_details: dict[str, Any] | UnsetType | None = UNSET
    server_side_tool_usage_details: dict[str, Any] | UnsetType | None = UNSET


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
    """Only in a message."""
    content: str | list[Content] | UnsetType | None = UNSET
    call_id: str | UnsetType | None = UNSET
    """Pairs a call with its output, and is needed in both."""
    name: str | UnsetType | None = UNSET
    arguments: str | dict[str, Any] | UnsetType | None = UNSET
    """JSON text in a function call."""
    output: str | list[Content] | dict[str, Any] | UnsetType | None = UNSET
    id: str | UnsetType | None = UNSET
    """The item's own id, which is not its `call_id`."""
    status: str | UnsetType | None = UNSET
    phase: Literal["commentary", "final_answer"] | UnsetType | None = UNSET
    """Whether an assistant message is a remark along the way or the answer."""
    summary: list[Content] | UnsetType | None = UNSET
    """Only in reasoning."""
    encrypted_content: str | UnsetType | None = UNSET
    """Reasoning or compacted history, to be sent back unchanged."""
    input: str | UnsetType = UNSET
    """The raw text of a custom tool's call."""
    namespace: str | UnsetType | None = UNSET
    result: str | UnsetType | None = UNSET
    """A generated image, in base64."""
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
    """Width and height in pixels, such as `1024x1024`."""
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
    """Seconds since the Unix epoch."""
    model: str | UnsetType = UNSET
    status: str | UnsetType | None = UNSET
    incomplete_details: IncompleteDetails | UnsetType | None = UNSET
    """Only where the status is `incomplete`."""
    error: Error | UnsetType | None = UNSET
    """Only where the status is `failed`."""
    usage: Usage | UnsetType | None = UNSET
    parallel_tool_calls: bool | UnsetType | None = UNSET
    tool_choice: Any | UnsetType = UNSET
    tools: list[Any] | UnsetType | None = UNSET
    completed_at: int | float | UnsetType | None = UNSET
    """Seconds since the Unix epoch."""
    output_text: str | UnsetType | None = UNSET
    """All the text, as SDKs join it."""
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
    """The item's place in the reply's `output`."""
    item_id: str | UnsetType | None = UNSET
    content_index: int | UnsetType = UNSET
    """The part's place in the item's `content`."""
    delta: str | dict[str, Any] | UnsetType = UNSET
    logprobs: list[TokenLogprob] | UnsetType | None = UNSET
    obfuscation: str | UnsetType | None = UNSET
    """Padding that hides the event's length."""
    summary_index: int | UnsetType = UNSET
    """The part's place in the item's `summary`."""
    item: Item | UnsetType = UNSET
    part: Content | UnsetType = UNSET
    response: Response | UnsetType = UNSET
    text: str | UnsetType = UNSET
    """The whole value, in a `.done` event."""
    refusal: str | UnsetType = UNSET
    """The whole value, in a `.done` event."""
    arguments: str | UnsetType = UNSET
    """The whole value, in a `.done` event."""
    input: str | UnsetType = UNSET
    """The whole value, in a `.done` event."""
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
    """A string stands for one user message."""
    model: str | UnsetType = UNSET
    instructions: str | UnsetType | None = UNSET
    """Not inherited through `previous_response_id`."""
    tools: list[Tool] | UnsetType | None = UNSET
    tool_choice: Literal["none", "auto", "required"] | ToolChoice | UnsetType | None = UNSET
    parallel_tool_calls: bool | UnsetType | None = UNSET
    text: TextConfig | UnsetType | None = UNSET
    reasoning: ReasoningConfig | UnsetType | None = UNSET
    max_output_tokens: int | UnsetType | None = UNSET
    """At least 16. It counts reasoning tokens too."""
    temperature: float | UnsetType | None = UNSET
    """From 0 to 2."""
    top_p: float | UnsetType | None = UNSET
    """From 0 to 1."""
    stream: bool | UnsetType | None = UNSET
    user: str | UnsetType | None = UNSET
    """An id of the end user. `safety_identifier` succeeds it."""
    safety_identifier: str | UnsetType | None = UNSET
    """An id of the end user, of at most 64 characters."""
    include: list[str] | UnsetType | None = UNSET
    """Extra output to return, such as `reasoning.encrypted_content`."""
    store: bool | UnsetType | None = UNSET
    """Whether the vendor keeps the reply. True unless given."""
    previous_response_id: str | UnsetType | None = UNSET
    """Continues a stored reply. Not with `conversation`."""
    conversation: str | dict[str, Any] | UnsetType | None = UNSET
    """A stored conversation, or its id."""
    prompt: dict[str, Any] | UnsetType | None = UNSET
    """A stored template and its variables."""
    background: bool | UnsetType | None = UNSET
    """The call returns at once, and the reply is fetched later."""
    truncation: str | UnsetType | None = UNSET
    """`auto` drops early items that do not fit. `disabled`, the default, fails instead."""
    max_tool_calls: int | UnsetType | None = UNSET
    """Counts only calls of the tools that the vendor runs."""
    top_logprobs: int | UnsetType | None = UNSET
    """Alternatives for each token, from 0 to 20."""
    metadata: dict[str, Any] | UnsetType | None = UNSET
    """At most 16 strings."""
    service_tier: str | UnsetType | None = UNSET
    stream_options: dict[str, Any] | UnsetType | None = UNSET
    """Only with `stream`."""
    client_metadata: dict[str, Any] | UnsetType | None = UNSET
    """Codex's ids of its session and turn."""
    context_management: list[dict[str, Any]] | UnsetType | None = UNSET
    moderation: dict[str, Any] | UnsetType | None = UNSET
    prompt_cache_key: str | UnsetType | None = UNSET
    prompt_cache_retention: str | UnsetType | None = UNSET
    """`in_memory`, or a duration such as `24h`."""
    prompt_cache_options: dict[str, Any] | UnsetType | None = UNSET
