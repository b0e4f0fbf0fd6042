# Written by `make generate` from schemas/. Edit those, not this file.
"""The Converse API. Blobs are in base64, and events are keyed by their type."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class CitationsConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Whether the reply may cite a document."""

    enabled: bool | UnsetType = UNSET


class S3Location(Wire, kw_only=True, forbid_unknown_fields=True):
    """An object in S3."""

    uri: str
    """Starts with `s3://`."""
    bucket_owner: str | UnsetType = field(name="bucketOwner", default=UNSET)
    """An account id, where the bucket is another account's."""


class ToolUse(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call. The client runs it, unless its type is `server_tool_use`."""

    tool_use_id: str = field(name="toolUseId")
    """At most 64 characters."""
    name: str
    input: Any | UnsetType = UNSET
    """Absent at the start of a streamed call."""
    type: str | UnsetType = UNSET


class ReasoningText(Wire, kw_only=True, forbid_unknown_fields=True):
    """Reasoning and its signature."""

    text: str
    signature: str | UnsetType | None = UNSET
    """Needed to send Claude's reasoning back, with its text unchanged."""


class CachePoint(Wire, kw_only=True, forbid_unknown_fields=True):
    """Caches all that stands before it."""

    type: Literal["default"]
    ttl: str | UnsetType = UNSET
    """`5m` or `1h`."""


class GuardText(Wire, kw_only=True, forbid_unknown_fields=True):
    """Text that a guardrail checks."""

    text: str
    qualifiers: list[str] | UnsetType = UNSET


class PlainText(Wire, kw_only=True, forbid_unknown_fields=True):
    """A piece of text."""

    text: str | UnsetType = UNSET


class WebPage(Wire, kw_only=True, forbid_unknown_fields=True):
    """A page that a search found."""

    url: str | UnsetType = UNSET
    domain: str | UnsetType = UNSET


class Stretch(Wire, kw_only=True, forbid_unknown_fields=True):
    """Part of a document or a search result. It ends before `end`."""

    document_index: int | UnsetType = field(name="documentIndex", default=UNSET)
    search_result_index: int | UnsetType = field(name="searchResultIndex", default=UNSET)
    start: int | UnsetType = UNSET
    """In characters, pages, chunks or blocks, as the key that holds it says."""
    end: int | UnsetType = UNSET
    """In characters, pages, chunks or blocks, as the key that holds it says."""


class CacheDetail(Wire, kw_only=True, forbid_unknown_fields=True):
    """The cache writes of one lifetime."""

    ttl: Literal["5m", "1h"]
    input_tokens: int = field(name="inputTokens")


class InferenceConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The sampling settings that all models share."""

    max_tokens: int | UnsetType = field(name="maxTokens", default=UNSET)
    temperature: float | UnsetType = UNSET
    """From 0 to 1."""
    top_p: float | UnsetType = field(name="topP", default=UNSET)
    """From 0 to 1."""
    stop_sequences: list[str] | UnsetType = field(name="stopSequences", default=UNSET)


class InputSchema(Wire, kw_only=True, forbid_unknown_fields=True):
    """The schema of a function's arguments."""

    json: dict[str, Any]
    """A JSON Schema of an object."""


class Name(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool, by name."""

    name: str


Effort: TypeAlias = Literal["low", "medium", "high", "xhigh", "max"]
"""How hard the model works."""


class JsonSchema(Wire, kw_only=True, forbid_unknown_fields=True):
    """A schema, as JSON text."""

    schema: str
    """A JSON Schema as JSON text, not as an object."""
    name: str | UnsetType = UNSET
    description: str | UnsetType = UNSET


ModelEffort: TypeAlias = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
"""How hard a model other than Claude reasons."""


class ReasoningConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The reasoning of GPT and Grok."""

    effort: ModelEffort | UnsetType = UNSET
    summary: Literal["auto", "concise", "detailed"] | UnsetType = UNSET


class NovaReasoning(Wire, kw_only=True, forbid_unknown_fields=True):
    """The reasoning of Nova. At the effort `high` it takes no output limit and no sampling settings."""

    type: Literal["enabled", "disabled"]
    max_reasoning_effort: Literal["low", "medium", "high"] | UnsetType = field(name="maxReasoningEffort", default=UNSET)


class ModelInferenceConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The sampling settings of Nova that Converse lacks."""

    top_k: int | UnsetType = field(name="topK", default=UNSET)


class Thinking(Wire, kw_only=True, forbid_unknown_fields=True):
    """Claude's reasoning: within a budget, as the model sees fit, or none."""

    type: Literal["enabled", "adaptive", "disabled", "between_tools"]
    budget_tokens: int | UnsetType = UNSET
    """Needed for the type `enabled`: at least 1024, and as a rule less than `maxTokens`."""
    display: Literal["summarized", "omitted", "updates", "titles"] | UnsetType | None = UNSET


class ModelOutputFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """A schema for Claude's reply."""

    type: Literal["json_schema"]
    schema: dict[str, Any]


StopReason: TypeAlias = str
"""Why the model stopped. The list grows."""


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. The input count leaves out cache reads and writes, and the total includes them."""

    input_tokens: int | UnsetType = field(name="inputTokens", default=UNSET)
    """Leaves out the tokens that were read from the cache or written to it."""
    output_tokens: int | UnsetType = field(name="outputTokens", default=UNSET)
    total_tokens: int | UnsetType = field(name="totalTokens", default=UNSET)
    cache_read_input_tokens: int | UnsetType | None = field(name="cacheReadInputTokens", default=UNSET)
    cache_write_input_tokens: int | UnsetType | None = field(name="cacheWriteInputTokens", default=UNSET)
    cache_read_input_token_count: int | UnsetType | None = field(name="cacheReadInputTokenCount", default=UNSET)
    """Repeats `cacheReadInputTokens`."""
    cache_write_input_token_count: int | UnsetType | None = field(name="cacheWriteInputTokenCount", default=UNSET)
    """Repeats `cacheWriteInputTokens`."""
    cache_details: list[CacheDetail] | UnsetType = field(name="cacheDetails", default=UNSET)
    """Splits the cache writes by lifetime."""
    server_tool_usage: dict[str, Any] | UnsetType = field(name="serverToolUsage", default=UNSET)


class MessageStart(Wire, kw_only=True, forbid_unknown_fields=True):
    """The reply begins."""

    role: str


class Start(Wire, kw_only=True, forbid_unknown_fields=True):
    """What is known of a block at its start."""

    tool_use: ToolUse | UnsetType = field(name="toolUse", default=UNSET)
    tool_result: dict[str, Any] | UnsetType = field(name="toolResult", default=UNSET)
    image: dict[str, Any] | UnsetType = UNSET


class InputDelta(Wire, kw_only=True, forbid_unknown_fields=True):
    """More of a call's input, as JSON text."""

    input: str
    """A piece of text. Only all the pieces together are JSON."""


class ReasoningDelta(Wire, kw_only=True, forbid_unknown_fields=True):
    """More reasoning, its signature, or encrypted reasoning."""

    text: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET
    redacted_content: str | UnsetType = field(name="redactedContent", default=UNSET)
    """In base64 over HTTP. boto3 has raw bytes."""


class BlockStop(Wire, kw_only=True, forbid_unknown_fields=True):
    """A block is complete."""

    content_block_index: int = field(name="contentBlockIndex")


class MessageStop(Wire, kw_only=True, forbid_unknown_fields=True):
    """Why the model stopped. The token counts follow it."""

    stop_reason: StopReason = field(name="stopReason")
    additional_model_response_fields: Any | UnsetType = field(name="additionalModelResponseFields", default=UNSET)


class Metadata(Wire, kw_only=True, forbid_unknown_fields=True):
    """The last event."""

    usage: Usage | UnsetType = UNSET
    metrics: dict[str, Any] | UnsetType = UNSET
    """Holds `latencyMs`, in milliseconds."""
    trace: dict[str, Any] | UnsetType = UNSET
    performance_config: dict[str, Any] | UnsetType = field(name="performanceConfig", default=UNSET)
    service_tier: dict[str, Any] | UnsetType = field(name="serviceTier", default=UNSET)


class ClientError(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure as boto3 reports it."""

    code: str | UnsetType = field(name="Code", default=UNSET)
    capital_message: str | UnsetType = field(name="Message", default=UNSET)


class ReasoningContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """Reasoning as text, or encrypted."""

    reasoning_text: ReasoningText | UnsetType = field(name="reasoningText", default=UNSET)
    redacted_content: str | UnsetType = field(name="redactedContent", default=UNSET)
    """In base64 over HTTP. boto3 has raw bytes."""


class GuardContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """Content that a guardrail checks."""

    text: GuardText | UnsetType = UNSET
    image: dict[str, Any] | UnsetType = UNSET


class Location(Wire, kw_only=True, forbid_unknown_fields=True):
    """Exactly one member is set."""

    web: WebPage | UnsetType = UNSET
    document_char: Stretch | UnsetType = field(name="documentChar", default=UNSET)
    document_page: Stretch | UnsetType = field(name="documentPage", default=UNSET)
    document_chunk: Stretch | UnsetType = field(name="documentChunk", default=UNSET)
    search_result_location: Stretch | UnsetType = field(name="searchResultLocation", default=UNSET)


class ToolSpec(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function."""

    name: str
    """At most 64 letters, digits, underscores and dashes."""
    input_schema: InputSchema = field(name="inputSchema")
    description: str | UnsetType = UNSET
    """If given, not empty."""
    strict: bool | UnsetType = UNSET


class ToolChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """The model may call tools, must call one, or must call the named one."""

    auto: dict[str, Any] | UnsetType = UNSET
    any: dict[str, Any] | UnsetType = UNSET
    tool: Name | UnsetType = UNSET


class Structure(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds the reply's schema."""

    json_schema: JsonSchema = field(name="jsonSchema")


class ModelOutputConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Claude's effort and the shape of its reply."""

    effort: Effort | UnsetType = UNSET
    format: ModelOutputFormat | UnsetType = UNSET


class BlockStart(Wire, kw_only=True, forbid_unknown_fields=True):
    """A block begins. Text and reasoning have no such event."""

    content_block_index: int = field(name="contentBlockIndex")
    start: Start


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure. Its type travels in a header; boto3 puts both under `Error`."""

    message: str | UnsetType = UNSET
    capital_message: str | UnsetType = field(name="Message", default=UNSET)
    error: ClientError | UnsetType = field(name="Error", default=UNSET)
    """Added by boto3."""
    response_metadata: dict[str, Any] | UnsetType = field(name="ResponseMetadata", default=UNSET)
    """Added by boto3."""
    original_status_code: int | UnsetType = field(name="originalStatusCode", default=UNSET)
    """The HTTP status that the model's own server gave."""
    original_message: str | UnsetType = field(name="originalMessage", default=UNSET)


class Citation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A source, and where in it the support stands."""

    title: str | UnsetType = UNSET
    source: str | UnsetType = UNSET
    source_content: list[PlainText] | UnsetType = field(name="sourceContent", default=UNSET)
    location: Location | UnsetType = UNSET


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, a tool that AWS runs, or a cache point. Exactly one member is set."""

    tool_spec: ToolSpec | UnsetType = field(name="toolSpec", default=UNSET)
    system_tool: dict[str, Any] | UnsetType = field(name="systemTool", default=UNSET)
    cache_point: CachePoint | UnsetType = field(name="cachePoint", default=UNSET)


class TextFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """The reply is JSON."""

    type: Literal["json_schema"]
    structure: Structure


class ModelFields(Wire, kw_only=True, forbid_unknown_fields=True):
    """Settings in the model's own spelling. Each family of models takes only its own."""

    thinking: Thinking | UnsetType = UNSET
    """For Claude."""
    top_k: int | UnsetType = UNSET
    output_config: ModelOutputConfig | UnsetType = UNSET
    """For Claude."""
    tool_choice: dict[str, Any] | UnsetType = UNSET
    reasoning_config: ModelEffort | Thinking | UnsetType = UNSET
    reasoning_effort: ModelEffort | UnsetType = UNSET
    reasoning: ReasoningConfig | UnsetType = UNSET
    nova_reasoning: NovaReasoning | UnsetType = field(name="reasoningConfig", default=UNSET)
    """For Nova."""
    inference_config: ModelInferenceConfig | UnsetType = field(name="inferenceConfig", default=UNSET)
    """For Nova."""
    anthropic_beta: list[str] | UnsetType = UNSET
    """For Claude."""


class Delta(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a block gains. Exactly one member is set."""

    text: str | UnsetType = UNSET
    tool_use: InputDelta | UnsetType = field(name="toolUse", default=UNSET)
    reasoning_content: ReasoningDelta | UnsetType = field(name="reasoningContent", default=UNSET)
    tool_result: list[Any] | UnsetType = field(name="toolResult", default=UNSET)
    citation: Citation | UnsetType = UNSET
    image: dict[str, Any] | UnsetType = UNSET


class CitationsContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """Some of the answer with its sources. Without content, they support the text before it."""

    content: list[PlainText] | UnsetType = UNSET
    citations: list[Citation] | UnsetType = UNSET


class ToolConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The tools on offer."""

    tools: list[Tool]
    tool_choice: ToolChoice | UnsetType = field(name="toolChoice", default=UNSET)


class OutputConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The effort and the shape of the reply."""

    text_format: TextFormat | UnsetType = field(name="textFormat", default=UNSET)
    effort: Effort | UnsetType = UNSET


class BlockDelta(Wire, kw_only=True, forbid_unknown_fields=True):
    """A block grows."""

    content_block_index: int = field(name="contentBlockIndex")
    delta: Delta


class Event(Wire, kw_only=True, forbid_unknown_fields=True):
    """One event of `ConverseStream`. Exactly one member is set."""

    content_block_delta: BlockDelta | UnsetType = field(name="contentBlockDelta", default=UNSET)
    message_start: MessageStart | UnsetType = field(name="messageStart", default=UNSET)
    content_block_start: BlockStart | UnsetType = field(name="contentBlockStart", default=UNSET)
    content_block_stop: BlockStop | UnsetType = field(name="contentBlockStop", default=UNSET)
    message_stop: MessageStop | UnsetType = field(name="messageStop", default=UNSET)
    metadata: Metadata | UnsetType = UNSET
    internal_server_exception: ErrorBody | UnsetType = field(name="internalServerException", default=UNSET)
    model_stream_error_exception: ErrorBody | UnsetType = field(name="modelStreamErrorException", default=UNSET)
    validation_exception: ErrorBody | UnsetType = field(name="validationException", default=UNSET)
    throttling_exception: ErrorBody | UnsetType = field(name="throttlingException", default=UNSET)
    service_unavailable_exception: ErrorBody | UnsetType = field(name="serviceUnavailableException", default=UNSET)
    model_timeout_exception: ErrorBody | UnsetType = field(name="modelTimeoutException", default=UNSET)


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `Converse`. The model is in the URL; boto3 takes it as `modelId`."""

    messages: list[Message] | UnsetType = UNSET
    system: list[Block] | UnsetType = UNSET
    inference_config: InferenceConfig | UnsetType = field(name="inferenceConfig", default=UNSET)
    tool_config: ToolConfig | UnsetType = field(name="toolConfig", default=UNSET)
    """Needed whenever the messages hold calls or results."""
    output_config: OutputConfig | UnsetType = field(name="outputConfig", default=UNSET)
    additional_model_request_fields: ModelFields | UnsetType | None = field(
        name="additionalModelRequestFields", default=UNSET
    )
    """Passed to the model in its maker's own spelling."""
    model_id: str | UnsetType = field(name="modelId", default=UNSET)
    """An argument of the SDK. Over HTTP it stands in the URL."""
    additional_model_response_field_paths: list[str] | UnsetType = field(
        name="additionalModelResponseFieldPaths", default=UNSET
    )
    """JSON Pointers into the model's own reply."""
    guardrail_config: dict[str, Any] | UnsetType = field(name="guardrailConfig", default=UNSET)
    performance_config: dict[str, Any] | UnsetType = field(name="performanceConfig", default=UNSET)
    service_tier: dict[str, Any] | UnsetType = field(name="serviceTier", default=UNSET)
    prompt_variables: dict[str, Any] | UnsetType = field(name="promptVariables", default=UNSET)
    """Only where the model id names a stored prompt."""
    request_metadata: dict[str, Any] | UnsetType = field(name="requestMetadata", default=UNSET)


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """One turn. Tool results travel in a user turn."""

    role: Literal["user", "assistant", "system"]
    content: list[Block]


class Block(Wire, kw_only=True, forbid_unknown_fields=True):
    """One piece of a turn, of the system prompt or of a tool result. Exactly one member is set."""

    text: str | UnsetType = UNSET
    tool_use: ToolUse | UnsetType = field(name="toolUse", default=UNSET)
    tool_result: ToolResult | UnsetType = field(name="toolResult", default=UNSET)
    reasoning_content: ReasoningContent | UnsetType = field(name="reasoningContent", default=UNSET)
    cache_point: CachePoint | UnsetType = field(name="cachePoint", default=UNSET)
    """Caches all that stands before it."""
    json: Any | UnsetType = UNSET
    """Only within a tool result."""
    image: Media | UnsetType = UNSET
    document: Media | UnsetType = UNSET
    video: Media | UnsetType = UNSET
    audio: Media | UnsetType = UNSET
    guard_content: GuardContent | UnsetType = field(name="guardContent", default=UNSET)
    citations_content: CitationsContent | UnsetType = field(name="citationsContent", default=UNSET)
    search_result: CitedContent | UnsetType = field(name="searchResult", default=UNSET)


class Media(Wire, kw_only=True, forbid_unknown_fields=True):
    """An image, a document, a video or sound. Only a document has a name."""

    source: Source
    format: str | UnsetType = UNSET
    """A short name such as `png` or `pdf`, not a media type."""
    name: str | UnsetType = UNSET
    """Needed for a document: letters, digits, single spaces, hyphens, parentheses and square brackets."""
    context: str | UnsetType = UNSET
    citations: CitationsConfig | UnsetType = UNSET


class Source(Wire, kw_only=True, forbid_unknown_fields=True):
    """Bytes in base64, an object in S3, or a document's text."""

    bytes: str | UnsetType = UNSET
    """In base64 over HTTP. boto3 has raw bytes."""
    s3_location: S3Location | UnsetType = field(name="s3Location", default=UNSET)
    text: str | UnsetType = UNSET
    content: list[Block] | UnsetType = UNSET


class ToolResult(Wire, kw_only=True, forbid_unknown_fields=True):
    """The answer to a call."""

    tool_use_id: str = field(name="toolUseId")
    content: list[Block] | UnsetType = UNSET
    status: Literal["success", "error"] | UnsetType = UNSET
    """Not every model takes it."""
    type: str | UnsetType = UNSET


class CitedContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """A search result."""

    content: list[Block] | UnsetType = UNSET
    citations: Any | UnsetType = UNSET
    source: str | UnsetType = UNSET
    title: str | UnsetType = UNSET


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A whole reply. boto3 adds `ResponseMetadata`."""

    output: Output
    stop_reason: StopReason | UnsetType = field(name="stopReason", default=UNSET)
    usage: Usage | UnsetType = UNSET
    metrics: dict[str, Any] | UnsetType = UNSET
    """Holds `latencyMs`, in milliseconds."""
    additional_model_response_fields: Any | UnsetType = field(name="additionalModelResponseFields", default=UNSET)
    trace: dict[str, Any] | UnsetType = UNSET
    performance_config: dict[str, Any] | UnsetType = field(name="performanceConfig", default=UNSET)
    service_tier: dict[str, Any] | UnsetType = field(name="serviceTier", default=UNSET)
    response_metadata: dict[str, Any] | UnsetType = field(name="ResponseMetadata", default=UNSET)
    """Added by boto3."""


class Output(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds the reply's message."""

    message: Message
