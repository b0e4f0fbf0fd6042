# Written by `make generate` from schemas/. Edit those, not this file.
"""The Messages API."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Citation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A place in a document, a search result or a web page that supports the text."""

    type: Literal[
        "char_location",
        "page_location",
        "content_block_location",
        "search_result_location",
        "web_search_result_location",
    ]
    cited_text: str | UnsetType = UNSET
    url: str | UnsetType = UNSET
    """Only for a web search result."""
    title: str | UnsetType | None = UNSET
    encrypted_index: str | UnsetType = UNSET
    """Only for a web search result."""
    source: str | UnsetType = UNSET
    search_result_index: int | UnsetType = UNSET
    """From 0, among all the request's search results."""
    document_index: int | UnsetType = UNSET
    """From 0, among all the request's documents."""
    document_title: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET
    start_char_index: int | UnsetType = UNSET
    """From 0, within the cited source."""
    end_char_index: int | UnsetType = UNSET
    """Exclusive."""
    start_page_number: int | UnsetType = UNSET
    """From 1."""
    end_page_number: int | UnsetType = UNSET
    """Exclusive."""
    start_block_index: int | UnsetType = UNSET
    """From 0, within the cited source."""
    end_block_index: int | UnsetType = UNSET
    """Exclusive."""


class CitationsConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Whether the reply may cite a document."""

    enabled: bool | UnsetType = UNSET


class Base64Source(Wire, tag="base64", kw_only=True, forbid_unknown_fields=True):
    """Bytes in base64."""

    media_type: str
    data: str
    """In base64, with no `data:` prefix."""


class UrlSource(Wire, tag="url", kw_only=True, forbid_unknown_fields=True):
    """A web URL, which the API fetches."""

    url: str


class FileSource(Wire, tag="file", kw_only=True, forbid_unknown_fields=True):
    """An upload to the Files API."""

    file_id: str


class TextSource(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Plain text."""

    media_type: str
    data: str
    """Plain text, not base64."""


class ThinkingBlock(Wire, tag="thinking", kw_only=True, forbid_unknown_fields=True):
    """Reasoning, which must return with its signature. In a stream the signature comes later."""

    thinking: str
    signature: str | UnsetType | None = UNSET
    """Needed to send the block back, with its text unchanged."""


class RedactedThinkingBlock(Wire, tag="redacted_thinking", kw_only=True, forbid_unknown_fields=True):
    """Encrypted reasoning."""

    data: str
    """Encrypted, and to be sent back unchanged."""


class CacheControl(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark."""

    type: Literal["ephemeral"]
    ttl: str | UnsetType | None = UNSET
    """`5m`, the default, or `1h`."""


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, which may omit `type`, or a tool that Anthropic defines, whose `type` is dated."""

    name: str | UnsetType = UNSET
    description: str | UnsetType | None = UNSET
    input_schema: dict[str, Any] | UnsetType = UNSET
    """A JSON Schema of an object. Needed unless Anthropic defines the tool."""
    strict: bool | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET
    type: str | UnsetType | None = UNSET
    """Absent or `custom` for the caller's own tool, else a versioned name such as `web_search_20250305`."""
    defer_loading: bool | UnsetType | None = UNSET
    """The model sees the tool only once a tool search has found it."""
    eager_input_streaming: bool | UnsetType | None = UNSET
    """Arguments stream unchecked, so they may end as invalid JSON."""
    allowed_callers: list[str] | UnsetType | None = UNSET
    input_examples: list[Any] | UnsetType | None = UNSET
    max_uses: int | UnsetType | None = UNSET
    """Within one request."""
    allowed_domains: list[str] | UnsetType | None = UNSET
    """Not with `blocked_domains`."""
    blocked_domains: list[str] | UnsetType | None = UNSET
    user_location: dict[str, Any] | UnsetType | None = UNSET
    citations: dict[str, Any] | UnsetType | None = UNSET
    max_content_tokens: int | UnsetType | None = UNSET
    max_characters: int | UnsetType | None = UNSET
    model: str | UnsetType = UNSET
    """Only for the advisor tool."""
    max_tokens: int | UnsetType | None = UNSET
    """Only for the advisor tool."""
    display_width_px: int | UnsetType | None = UNSET
    display_height_px: int | UnsetType | None = UNSET


class ToolChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """Whether the model may, must or must not call tools."""

    type: Literal["auto", "any", "tool", "none"]
    name: str | UnsetType = UNSET
    """Needed for the type `tool`."""
    disable_parallel_tool_use: bool | UnsetType | None = UNSET


class Thinking(Wire, kw_only=True, forbid_unknown_fields=True):
    """Reasoning within a budget, as the model sees fit, or none."""

    type: Literal["enabled", "adaptive", "disabled", "between_tools"]
    budget_tokens: int | UnsetType = UNSET
    """Needed for the type `enabled`: at least 1024, and as a rule less than `max_tokens`."""
    display: Literal["summarized", "omitted", "updates", "titles"] | UnsetType | None = UNSET
    block_binding: Any | UnsetType = UNSET


class OutputFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """A schema for the reply."""

    type: Literal["json_schema"]
    schema: dict[str, Any]


class Metadata(Wire, kw_only=True, forbid_unknown_fields=True):
    """Who the request is for."""

    user_id: str | UnsetType | None = UNSET
    """An opaque id of the end user."""


StopReason: TypeAlias = str
"""Why the model stopped. The list grows."""


class CacheWrites(Wire, kw_only=True, forbid_unknown_fields=True):
    """The cache writes by their lifetime."""

    ephemeral_5m_input_tokens: int | UnsetType = UNSET
    ephemeral_1h_input_tokens: int | UnsetType = UNSET


class OutputDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Parts of the output count."""

    thinking_tokens: int | UnsetType | None = UNSET


class TextDelta(Wire, tag="text_delta", kw_only=True, forbid_unknown_fields=True):
    """More text."""

    text: str


class JsonDelta(Wire, tag="input_json_delta", kw_only=True, forbid_unknown_fields=True):
    """More of a call's input, as JSON text."""

    partial_json: str
    """A piece of text. Only all the pieces together are JSON."""


class ThinkingDelta(Wire, tag="thinking_delta", kw_only=True, forbid_unknown_fields=True):
    """More reasoning."""

    thinking: str
    estimated_tokens: int | UnsetType | None = UNSET


class SignatureDelta(Wire, tag="signature_delta", kw_only=True, forbid_unknown_fields=True):
    """The signature of a thinking block."""

    signature: str


class CitationDelta(Wire, tag="citations_delta", kw_only=True, forbid_unknown_fields=True):
    """A citation for a text block."""

    citation: Citation


class CompactionDelta(Wire, tag="compaction_delta", kw_only=True, forbid_unknown_fields=True):
    """The content of a compaction block."""

    content: str | UnsetType | None = UNSET
    encrypted_content: str | UnsetType | None = UNSET


class BlockStop(Wire, tag="content_block_stop", kw_only=True, forbid_unknown_fields=True):
    """A block is complete."""

    index: int
    """The block's place in the reply's `content`."""


class Ending(Wire, kw_only=True, forbid_unknown_fields=True):
    """Why the model stopped."""

    stop_reason: StopReason | UnsetType | None = UNSET
    stop_sequence: str | UnsetType | None = UNSET
    """The one that was met, where that is the stop reason."""
    stop_details: dict[str, Any] | UnsetType | None = UNSET
    container: dict[str, Any] | UnsetType | None = UNSET


class MessageStop(Wire, tag="message_stop", kw_only=True, forbid_unknown_fields=True):
    """The reply is complete."""

    amazon_bedrock_invocation_metrics: dict[str, Any] | UnsetType = field(
        name="amazon-bedrock-invocationMetrics", default=UNSET
    )
    """Bedrock's counts and timings."""


class Ping(Wire, tag="ping", kw_only=True, forbid_unknown_fields=True):
    """Keeps the connection open."""


class Error(Wire, kw_only=True, forbid_unknown_fields=True):
    """What went wrong."""

    type: str
    message: str


class TextBlock(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str
    cache_control: CacheControl | UnsetType | None = UNSET
    citations: list[Citation] | UnsetType | None = UNSET


class ToolUseBlock(Wire, tag="tool_use", kw_only=True, forbid_unknown_fields=True):
    """A call for the client to run."""

    id: str
    """Letters, digits, underscores and dashes."""
    name: str
    input: dict[str, Any]
    cache_control: CacheControl | UnsetType | None = UNSET
    caller: dict[str, Any] | UnsetType | None = UNSET
    """Whether the model made the call, or code that it ran."""


class SearchResultBlock(Wire, tag="search_result", kw_only=True, forbid_unknown_fields=True):
    """A passage that the client found and the model may cite."""

    source: str
    title: str
    content: list[TextBlock]
    citations: dict[str, Any] | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class CompactionBlock(Wire, tag="compaction", kw_only=True, forbid_unknown_fields=True):
    """The API's summary of earlier turns."""

    content: str | UnsetType | None = UNSET
    encrypted_content: str | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class ToolReferenceBlock(Wire, tag="tool_reference", kw_only=True, forbid_unknown_fields=True):
    """Loads a deferred tool."""

    tool_name: str
    cache_control: CacheControl | UnsetType | None = UNSET


class ContainerUploadBlock(Wire, tag="container_upload", kw_only=True, forbid_unknown_fields=True):
    """Puts an upload into the code container."""

    file_id: str
    cache_control: CacheControl | UnsetType | None = UNSET


class ServerToolUseBlock(Wire, tag="server_tool_use", kw_only=True, forbid_unknown_fields=True):
    """A call that Anthropic runs."""

    id: str
    name: str
    input: Any
    caller: dict[str, Any] | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class McpToolUseBlock(Wire, tag="mcp_tool_use", kw_only=True, forbid_unknown_fields=True):
    """A call that Anthropic sends to an MCP server."""

    id: str
    name: str
    server_name: str
    input: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class McpToolResultBlock(Wire, tag="mcp_tool_result", kw_only=True, forbid_unknown_fields=True):
    """An MCP server's answer."""

    tool_use_id: str
    content: Any | UnsetType = UNSET
    is_error: bool | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class WebSearchResultBlock(Wire, tag="web_search_tool_result", kw_only=True, forbid_unknown_fields=True):
    """What a web search found."""

    tool_use_id: str
    content: Any
    caller: dict[str, Any] | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class WebFetchResultBlock(Wire, tag="web_fetch_tool_result", kw_only=True, forbid_unknown_fields=True):
    """A fetched page."""

    tool_use_id: str
    content: Any
    caller: dict[str, Any] | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class CodeResultBlock(Wire, tag="code_execution_tool_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of running code."""

    tool_use_id: str
    content: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class BashResultBlock(Wire, tag="bash_code_execution_tool_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a shell command in the container."""

    tool_use_id: str
    content: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class EditorResultBlock(Wire, tag="text_editor_code_execution_tool_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of viewing or editing a file in the container."""

    tool_use_id: str
    content: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class ToolSearchResultBlock(Wire, tag="tool_search_tool_result", kw_only=True, forbid_unknown_fields=True):
    """The tools that a tool search found."""

    tool_use_id: str
    content: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class AdvisorResultBlock(Wire, tag="advisor_tool_result", kw_only=True, forbid_unknown_fields=True):
    """What an advising model answered."""

    tool_use_id: str
    content: Any
    cache_control: CacheControl | UnsetType | None = UNSET


class ToolAdditionBlock(Wire, tag="tool_addition", kw_only=True, forbid_unknown_fields=True):
    """Offers a tool from this point on."""

    tool: dict[str, Any]
    cache_control: CacheControl | UnsetType | None = UNSET


class ToolRemovalBlock(Wire, tag="tool_removal", kw_only=True, forbid_unknown_fields=True):
    """Withdraws a tool from this point on."""

    tool: dict[str, Any]
    cache_control: CacheControl | UnsetType | None = UNSET


class OutputConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The effort and the shape of the reply."""

    effort: Literal["low", "medium", "high", "xhigh", "max"] | UnsetType | None = UNSET
    format: OutputFormat | UnsetType | None = UNSET
    task_budget: dict[str, Any] | UnsetType | None = UNSET


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. The input count leaves out cache reads and writes."""

    input_tokens: int | UnsetType | None = UNSET
    """Leaves out the tokens that were read from the cache or written to it."""
    output_tokens: int | UnsetType | None = UNSET
    """Includes thinking tokens."""
    cache_read_input_tokens: int | UnsetType | None = UNSET
    cache_creation_input_tokens: int | UnsetType | None = UNSET
    output_tokens_details: OutputDetails | UnsetType | None = UNSET
    cache_creation: CacheWrites | UnsetType | None = UNSET
    """Splits `cache_creation_input_tokens` by lifetime."""
    server_tool_use: dict[str, Any] | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    inference_geo: str | UnsetType | None = UNSET
    speed: str | UnsetType | None = UNSET
    iterations: list[Any] | UnsetType | None = UNSET


Delta: TypeAlias = TextDelta | JsonDelta | ThinkingDelta | SignatureDelta | CitationDelta | CompactionDelta
"""What a block gains."""


class MessageDelta(Wire, tag="message_delta", kw_only=True, forbid_unknown_fields=True):
    """The ending, with counts that replace the earlier ones."""

    delta: Ending
    usage: Usage | UnsetType = UNSET
    """Totals so far, not increments."""
    context_management: dict[str, Any] | UnsetType | None = UNSET


class ErrorBody(Wire, tag="error", kw_only=True, forbid_unknown_fields=True):
    """A failure, as a body or as an event."""

    error: Error
    request_id: str | UnsetType | None = UNSET


class BlockDelta(Wire, tag="content_block_delta", kw_only=True, forbid_unknown_fields=True):
    """A block grows."""

    index: int
    """The block's place in the reply's `content`."""
    delta: Delta


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /v1/messages`. On Vertex and Bedrock the model is in the URL."""

    messages: list[Message]
    max_tokens: int | UnsetType = UNSET
    """Needed in a request that is sent. It counts thinking tokens too."""
    model: str | UnsetType = UNSET
    system: str | list[TextBlock] | UnsetType | None = UNSET
    tools: list[Tool] | UnsetType | None = UNSET
    tool_choice: ToolChoice | UnsetType | None = UNSET
    thinking: Thinking | UnsetType | None = UNSET
    output_config: OutputConfig | UnsetType | None = UNSET
    output_format: OutputFormat | UnsetType | None = UNSET
    """The older place of `output_config.format`."""
    temperature: float | UnsetType | None = UNSET
    """From 0 to 1. With thinking, only 1."""
    top_p: float | UnsetType | None = UNSET
    """From 0 to 1. Newer models refuse it beside `temperature`."""
    top_k: int | UnsetType | None = UNSET
    """Not with thinking."""
    stop_sequences: list[str] | UnsetType | None = UNSET
    stream: bool | UnsetType | None = UNSET
    metadata: Metadata | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET
    """Marks the last block that can be cached."""
    service_tier: str | UnsetType | None = UNSET
    """`auto` or `standard_only`."""
    speed: str | UnsetType | None = UNSET
    inference_geo: str | UnsetType | None = UNSET
    """The region in which the model must run."""
    container: str | dict[str, Any] | UnsetType | None = UNSET
    """The container in which code runs, or its id."""
    compaction: dict[str, Any] | UnsetType | None = UNSET
    """Asks for a summary block in the place of a reply."""
    context_management: dict[str, Any] | UnsetType | None = UNSET
    mcp_servers: list[dict[str, Any]] | UnsetType | None = UNSET
    anthropic_version: str | UnsetType = UNSET
    """Only on Vertex AI and Bedrock, which need it."""
    anthropic_beta: list[str] | UnsetType = UNSET
    """Beta flags, where Bedrock takes them in place of a header."""
    diagnostics: dict[str, Any] | UnsetType | None = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """One turn. Tool results travel in a user turn."""

    role: Literal["user", "assistant", "system"]
    content: str | list[Block]
    output_config: dict[str, Any] | UnsetType | None = UNSET
    """On a system message: settings that hold from there on."""


class ImageBlock(Wire, tag="image", kw_only=True, forbid_unknown_fields=True):
    """An image."""

    source: Source
    cache_control: CacheControl | UnsetType | None = UNSET


class DocumentBlock(Wire, tag="document", kw_only=True, forbid_unknown_fields=True):
    """A PDF or a text document."""

    source: Source
    cache_control: CacheControl | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET
    context: str | UnsetType | None = UNSET
    """Shown to the model, but never cited."""
    citations: CitationsConfig | UnsetType | None = UNSET


class ContentSource(Wire, tag="content", kw_only=True, forbid_unknown_fields=True):
    """A document made of blocks, each of which can be cited."""

    content: str | list[Block]


Source: TypeAlias = Base64Source | UrlSource | FileSource | TextSource | ContentSource
"""Where media comes from."""


class ToolResultBlock(Wire, tag="tool_result", kw_only=True, forbid_unknown_fields=True):
    """The client's answer to a call."""

    tool_use_id: str
    """The id of a call in the turn just before."""
    content: str | list[Block] | UnsetType | None = UNSET
    is_error: bool | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET
    status: Literal["running", "completed", "failed"] | UnsetType | None = UNSET


Block: TypeAlias = (
    TextBlock
    | ImageBlock
    | DocumentBlock
    | ThinkingBlock
    | RedactedThinkingBlock
    | ToolUseBlock
    | ToolResultBlock
    | SearchResultBlock
    | CompactionBlock
    | ToolReferenceBlock
    | ContainerUploadBlock
    | ServerToolUseBlock
    | McpToolUseBlock
    | McpToolResultBlock
    | WebSearchResultBlock
    | WebFetchResultBlock
    | CodeResultBlock
    | BashResultBlock
    | EditorResultBlock
    | ToolSearchResultBlock
    | AdvisorResultBlock
    | ToolAdditionBlock
    | ToolRemovalBlock
)
"""One piece of a turn or of a tool result."""


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A whole reply."""

    type: Literal["message"]
    content: list[Block]
    id: str | UnsetType = UNSET
    role: Literal["assistant"] | UnsetType = UNSET
    model: str | UnsetType = UNSET
    stop_reason: StopReason | UnsetType | None = UNSET
    """Null in a stream's first event."""
    stop_sequence: str | UnsetType | None = UNSET
    """The one that was met, where that is the stop reason."""
    usage: Usage | UnsetType = UNSET
    stop_details: dict[str, Any] | UnsetType | None = UNSET
    container: dict[str, Any] | UnsetType | None = UNSET
    context_management: dict[str, Any] | UnsetType | None = UNSET
    diagnostics: dict[str, Any] | UnsetType | None = UNSET


class MessageStart(Wire, tag="message_start", kw_only=True, forbid_unknown_fields=True):
    """The reply begins, with its input counts."""

    message: Response


class BlockStart(Wire, tag="content_block_start", kw_only=True, forbid_unknown_fields=True):
    """A block begins."""

    index: int
    """The block's place in the reply's `content`."""
    content_block: Block


Event: TypeAlias = MessageStart | BlockStart | BlockDelta | BlockStop | MessageDelta | MessageStop | Ping | ErrorBody
"""One event of a streamed reply."""
