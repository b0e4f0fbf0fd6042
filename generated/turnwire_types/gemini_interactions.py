# Written by `make generate` from schemas/. Edit those, not this file.
"""Google's Interactions API."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class FunctionCall(Wire, tag="function_call", kw_only=True, forbid_unknown_fields=True):
    """The model asks for a tool."""

    name: str
    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class CodeCall(Wire, tag="code_execution_call", kw_only=True, forbid_unknown_fields=True):
    """Google runs code."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class CodeResult(Wire, tag="code_execution_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `code_execution_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    is_error: bool | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class SearchCall(Wire, tag="google_search_call", kw_only=True, forbid_unknown_fields=True):
    """Google searches the web."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    search_type: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class SearchResult(Wire, tag="google_search_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `google_search_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    is_error: bool | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class MapsCall(Wire, tag="google_maps_call", kw_only=True, forbid_unknown_fields=True):
    """Google looks up places."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class MapsResult(Wire, tag="google_maps_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `google_maps_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    signature: str | UnsetType | None = UNSET


class UrlCall(Wire, tag="url_context_call", kw_only=True, forbid_unknown_fields=True):
    """Google fetches pages."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class UrlResult(Wire, tag="url_context_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `url_context_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    is_error: bool | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class FileSearchCall(Wire, tag="file_search_call", kw_only=True, forbid_unknown_fields=True):
    """Google searches stored files."""

    id: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class FileSearchResult(Wire, tag="file_search_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `file_search_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    signature: str | UnsetType | None = UNSET


class RetrievalCall(Wire, tag="retrieval_call", kw_only=True, forbid_unknown_fields=True):
    """Google asks a search service."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    retrieval_type: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class RetrievalResult(Wire, tag="retrieval_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `retrieval_call`."""

    call_id: str | UnsetType | None = UNSET
    is_error: bool | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class ToolSearchCall(Wire, tag="tool_search_call", kw_only=True, forbid_unknown_fields=True):
    """Google looks for tools."""

    id: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class ToolSearchResult(Wire, tag="tool_search_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `tool_search_call`."""

    call_id: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    signature: str | UnsetType | None = UNSET


class ProcessingCall(Wire, tag="processing_call", kw_only=True, forbid_unknown_fields=True):
    """Google works on media."""

    id: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class ProcessingResult(Wire, tag="processing_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `processing_call`."""

    call_id: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class McpCall(Wire, tag="mcp_server_tool_call", kw_only=True, forbid_unknown_fields=True):
    """Google calls an MCP server."""

    id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    server_name: str | UnsetType | None = UNSET
    arguments: dict[str, Any] | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


class McpResult(Wire, tag="mcp_server_tool_result", kw_only=True, forbid_unknown_fields=True):
    """The outcome of a `mcp_server_tool_call`."""

    call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    server_name: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    signature: str | UnsetType | None = UNSET


class Image(Wire, tag="image", kw_only=True, forbid_unknown_fields=True):
    """An image, in base64 or at a URI."""

    data: str | UnsetType | None = UNSET
    """In base64. Media has either this or `uri`."""
    uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    resolution: str | UnsetType | None = UNSET
    annotations: list[dict[str, Any]] | UnsetType | None = UNSET


class Audio(Wire, tag="audio", kw_only=True, forbid_unknown_fields=True):
    """Audio, in base64 or at a URI."""

    data: str | UnsetType | None = UNSET
    """In base64. Media has either this or `uri`."""
    uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    channels: int | UnsetType | None = UNSET
    sample_rate: int | UnsetType | None = UNSET
    """In hertz."""
    processing: str | dict[str, Any] | UnsetType | None = UNSET


class Video(Wire, tag="video", kw_only=True, forbid_unknown_fields=True):
    """Video, in base64 or at a URI."""

    data: str | UnsetType | None = UNSET
    """In base64. Media has either this or `uri`."""
    uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    resolution: str | UnsetType | None = UNSET
    processing: str | dict[str, Any] | UnsetType | None = UNSET


class Document(Wire, tag="document", kw_only=True, forbid_unknown_fields=True):
    """A document, in base64 or at a URI."""

    data: str | UnsetType | None = UNSET
    """In base64. Media has either this or `uri`."""
    uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    resolution: str | UnsetType | None = UNSET
    processing: str | dict[str, Any] | UnsetType | None = UNSET


class Annotation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A source of a span of text, or a fact about its speech."""

    type: str | UnsetType | None = UNSET
    url: str | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    start_index: int | UnsetType | None = UNSET
    """In bytes of UTF-8."""
    end_index: int | UnsetType | None = UNSET
    """In bytes of UTF-8, and exclusive."""
    image_url: str | UnsetType | None = UNSET
    source: str | UnsetType | None = UNSET
    document_uri: str | UnsetType | None = UNSET
    file_name: str | UnsetType | None = UNSET
    media_id: str | UnsetType | None = UNSET
    page_number: int | UnsetType | None = UNSET
    custom_metadata: dict[str, Any] | UnsetType | None = UNSET
    place_id: str | UnsetType | None = UNSET
    review_snippets: list[dict[str, Any]] | UnsetType | None = UNSET
    start_offset: str | UnsetType | None = UNSET
    end_offset: str | UnsetType | None = UNSET
    step_index: int | UnsetType | None = UNSET
    reference_type: str | UnsetType | None = UNSET
    speaker: str | UnsetType | None = UNSET
    style: str | UnsetType | None = UNSET
    language_code: str | UnsetType | None = UNSET
    text: str | UnsetType | None = UNSET


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, or by another `type` a tool that Google runs."""

    type: str
    name: str | UnsetType | None = UNSET
    description: str | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType | None = UNSET
    """A JSON Schema."""
    short_description: str | UnsetType | None = UNSET
    defer_loading: bool | UnsetType | None = UNSET
    execution: str | UnsetType | None = UNSET
    url: str | UnsetType | None = UNSET
    headers: dict[str, Any] | UnsetType | None = UNSET
    allowed_tools: list[dict[str, Any]] | UnsetType | None = UNSET
    search_types: list[str] | UnsetType | None = UNSET
    file_search_store_names: list[str] | UnsetType | None = UNSET
    metadata_filter: str | UnsetType | None = UNSET
    top_k: int | UnsetType | None = UNSET
    enable_widget: bool | UnsetType | None = UNSET
    latitude: float | UnsetType | None = UNSET
    """In degrees, for Google Maps."""
    longitude: float | UnsetType | None = UNSET
    """In degrees, for Google Maps."""
    environment: str | UnsetType | None = UNSET
    excluded_predefined_functions: list[str] | UnsetType | None = UNSET
    disabled_safety_policies: list[str] | UnsetType | None = UNSET
    enable_prompt_injection_detection: bool | UnsetType | None = UNSET
    retrieval_types: list[str] | UnsetType | None = UNSET
    rag_store_config: dict[str, Any] | UnsetType | None = UNSET
    vertex_ai_search_config: dict[str, Any] | UnsetType | None = UNSET
    exa_ai_search_config: dict[str, Any] | UnsetType | None = UNSET
    parallel_ai_search_config: dict[str, Any] | UnsetType | None = UNSET


Mode: TypeAlias = Literal["auto", "any", "none", "validated"]
"""Whether tools may or must be called. `validated` is `auto` with their schemas enforced."""


class AllowedTools(Wire, kw_only=True, forbid_unknown_fields=True):
    """The only tools that may be called."""

    mode: Mode | UnsetType | None = UNSET
    tools: list[str] | UnsetType | None = UNSET


class ResponseFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """One kind of output: `text`, `image`, `audio` or `video`."""

    type: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    schema: dict[str, Any] | UnsetType | None = UNSET
    """A JSON Schema, for text."""
    delivery: str | UnsetType | None = UNSET
    gcs_uri: str | UnsetType | None = UNSET
    aspect_ratio: str | UnsetType | None = UNSET
    image_size: str | UnsetType | None = UNSET
    background: str | UnsetType | None = UNSET
    resolution: str | UnsetType | None = UNSET
    duration: str | UnsetType | None = UNSET
    bit_rate: int | UnsetType | None = UNSET
    """In bits a second."""
    sample_rate: int | UnsetType | None = UNSET
    """In hertz."""


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts."""

    total_input_tokens: int | UnsetType | None = UNSET
    """Cached tokens included."""
    total_output_tokens: int | UnsetType | None = UNSET
    """Thoughts not included."""
    total_thought_tokens: int | UnsetType | None = UNSET
    total_cached_tokens: int | UnsetType | None = UNSET
    total_tool_use_tokens: int | UnsetType | None = UNSET
    """Input that Google's own tools added."""
    total_tokens: int | UnsetType | None = UNSET
    initial_input_tokens: int | UnsetType | None = UNSET
    raw_prompt_token: int | UnsetType | None = UNSET
    input_tokens_by_modality: list[dict[str, Any]] | UnsetType | None = UNSET
    output_tokens_by_modality: list[dict[str, Any]] | UnsetType | None = UNSET
    cached_tokens_by_modality: list[dict[str, Any]] | UnsetType | None = UNSET
    tool_use_tokens_by_modality: list[dict[str, Any]] | UnsetType | None = UNSET
    grounding_tool_count: list[dict[str, Any]] | UnsetType | None = UNSET
    total_audio_seconds: int | UnsetType | None = UNSET
    total_audio_video_seconds: int | UnsetType | None = UNSET
    total_standby_seconds: int | UnsetType | None = UNSET


class Error(Wire, kw_only=True, forbid_unknown_fields=True):
    """What went wrong."""

    message: str | UnsetType | None = UNSET
    code: str | int | UnsetType | None = UNSET
    """A word, or from Google's front end the HTTP status."""
    status: str | UnsetType | None = UNSET
    details: list[dict[str, Any]] | UnsetType | None = UNSET


class Text(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str
    annotations: list[Annotation] | UnsetType | None = UNSET


class ToolChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """A choice that names tools."""

    allowed_tools: AllowedTools | UnsetType | None = UNSET


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure."""

    error: Error


class GenerationConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The settings for the reply."""

    max_output_tokens: int | UnsetType | None = UNSET
    temperature: float | UnsetType | None = UNSET
    """From 0 to 2."""
    top_p: float | UnsetType | None = UNSET
    """From 0 to 1."""
    seed: int | UnsetType | None = UNSET
    stop_sequences: list[str] | UnsetType | None = UNSET
    thinking_level: Literal["minimal", "low", "medium", "high", "xhigh"] | UnsetType | None = UNSET
    thinking_summaries: Literal["auto", "none"] | UnsetType | None = UNSET
    tool_choice: Mode | ToolChoice | UnsetType | None = UNSET
    stream_function_call_arguments: bool | UnsetType | None = UNSET
    speech_config: dict[str, Any] | list[dict[str, Any]] | UnsetType | None = UNSET
    audio_config: dict[str, Any] | UnsetType | None = UNSET
    image_config: dict[str, Any] | UnsetType | None = UNSET
    video_config: dict[str, Any] | UnsetType | None = UNSET
    transcription_config: dict[str, Any] | UnsetType | None = UNSET
    proactivity_config: dict[str, Any] | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /v1beta/interactions`."""

    input: str | Item | list[Item] | UnsetType | None = UNSET
    """A list of steps, or the content of one user turn."""
    tools: list[Tool] | UnsetType | None = UNSET
    generation_config: GenerationConfig | UnsetType | None = UNSET
    response_format: ResponseFormat | list[ResponseFormat] | UnsetType | None = UNSET
    stream: bool | UnsetType | None = UNSET
    store: bool | UnsetType | None = UNSET
    """When absent, Google keeps the interaction."""
    background: bool | UnsetType | None = UNSET
    """The call returns at once, and the reply is fetched later."""
    cache_control: str | dict[str, Any] | UnsetType | None = UNSET
    input_mode: str | UnsetType | None = UNSET
    model: str | UnsetType | None = UNSET
    agent: str | UnsetType | None = UNSET
    """One of Google's agents, in the place of a model."""
    agent_config: dict[str, Any] | UnsetType | None = UNSET
    system_instruction: str | UnsetType | None = UNSET
    previous_interaction_id: str | UnsetType | None = UNSET
    """The stored history that this continues."""
    cached_content: str | UnsetType | None = UNSET
    continuation_token: str | UnsetType | None = UNSET
    """Resumes a reply that ended with `requires_continuation`."""
    environment: str | dict[str, Any] | UnsetType | None = UNSET
    labels: dict[str, Any] | UnsetType | None = UNSET
    response_mime_type: str | UnsetType | None = UNSET
    response_modalities: list[str] | UnsetType | None = UNSET
    safety_settings: list[dict[str, Any]] | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    webhook_config: dict[str, Any] | UnsetType | None = UNSET


class UserInput(Wire, tag="user_input", kw_only=True, forbid_unknown_fields=True):
    """The user's turn."""

    content: str | list[Item] | UnsetType | None = UNSET


class SystemInput(Wire, tag="system_input", kw_only=True, forbid_unknown_fields=True):
    """An instruction, or a change of tools, within the conversation."""

    content: str | list[Item] | UnsetType | None = UNSET
    added_tools: list[dict[str, Any]] | UnsetType | None = UNSET
    removed_tools: list[dict[str, Any]] | UnsetType | None = UNSET


class ModelOutput(Wire, tag="model_output", kw_only=True, forbid_unknown_fields=True):
    """What the model shows."""

    content: str | list[Item] | UnsetType | None = UNSET
    error: dict[str, Any] | UnsetType | None = UNSET


class Thought(Wire, tag="thought", kw_only=True, forbid_unknown_fields=True):
    """Reasoning. Its signature also covers the calls that follow it."""

    signature: str | UnsetType | None = UNSET
    """To be sent back unchanged."""
    summary: list[Item] | UnsetType | None = UNSET


class FunctionResult(Wire, tag="function_result", kw_only=True, forbid_unknown_fields=True):
    """The answer to a call."""

    call_id: str | UnsetType | None = UNSET
    """The `id` of the call."""
    name: str | UnsetType | None = UNSET
    result: str | list[Item] | dict[str, Any] | int | float | bool | UnsetType | None = UNSET
    """Text, blocks of content, or a JSON value."""
    is_error: bool | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET


Item: TypeAlias = (
    UserInput
    | SystemInput
    | ModelOutput
    | Thought
    | FunctionCall
    | FunctionResult
    | CodeCall
    | CodeResult
    | SearchCall
    | SearchResult
    | MapsCall
    | MapsResult
    | UrlCall
    | UrlResult
    | FileSearchCall
    | FileSearchResult
    | RetrievalCall
    | RetrievalResult
    | ToolSearchCall
    | ToolSearchResult
    | ProcessingCall
    | ProcessingResult
    | McpCall
    | McpResult
    | Text
    | Image
    | Audio
    | Video
    | Document
)
"""A step of the conversation, or a block of a step's content. `input` takes either."""


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """An interaction: the reply, and some of its request."""

    status: str
    """`completed`, `requires_action` after calls, `incomplete` at the limit, `failed`, and others."""
    id: str | UnsetType | None = UNSET
    object: str | UnsetType | None = UNSET
    steps: list[Item] | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    created: str | UnsetType | None = UNSET
    """In RFC 3339."""
    updated: str | UnsetType | None = UNSET
    """An ISO 8601 time."""
    errors: list[Error] | UnsetType | None = UNSET
    role: str | UnsetType | None = UNSET
    input: Any | UnsetType = UNSET
    tools: list[dict[str, Any]] | UnsetType | None = UNSET
    generation_config: dict[str, Any] | UnsetType | None = UNSET
    response_format: Any | UnsetType = UNSET
    environment_id: str | UnsetType | None = UNSET
    continuation_ids: list[str] | UnsetType | None = UNSET
    output_text: str | UnsetType | None = UNSET
    """The SDK adds this and the other `output_` fields from the steps."""
    output_image: dict[str, Any] | UnsetType | None = UNSET
    output_audio: dict[str, Any] | UnsetType | None = UNSET
    output_video: dict[str, Any] | UnsetType | None = UNSET
    model: str | UnsetType | None = UNSET
    agent: str | UnsetType | None = UNSET
    agent_config: dict[str, Any] | UnsetType | None = UNSET
    system_instruction: str | UnsetType | None = UNSET
    previous_interaction_id: str | UnsetType | None = UNSET
    cached_content: str | UnsetType | None = UNSET
    continuation_token: str | UnsetType | None = UNSET
    environment: str | dict[str, Any] | UnsetType | None = UNSET
    labels: dict[str, Any] | UnsetType | None = UNSET
    response_mime_type: str | UnsetType | None = UNSET
    response_modalities: list[str] | UnsetType | None = UNSET
    safety_settings: list[dict[str, Any]] | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    webhook_config: dict[str, Any] | UnsetType | None = UNSET


class Event(Wire, kw_only=True, forbid_unknown_fields=True):
    """One event of a stream."""

    event_type: Literal[
        "interaction.created",
        "interaction.status_update",
        "interaction.completed",
        "step.start",
        "step.delta",
        "step.stop",
        "error",
    ]
    index: int | UnsetType = UNSET
    """Counts the steps from 0."""
    delta: Delta | UnsetType = UNSET
    step: Item | UnsetType = UNSET
    interaction: Response | UnsetType = UNSET
    interaction_id: str | UnsetType | None = UNSET
    status: str | UnsetType | None = UNSET
    continuation_token: str | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    step_usage: Usage | UnsetType | None = UNSET
    metadata: dict[str, Any] | UnsetType | None = UNSET
    event_id: str | UnsetType | None = UNSET
    """Where a broken stream can be resumed."""
    error: Error | UnsetType | None = UNSET


class Delta(Wire, kw_only=True, forbid_unknown_fields=True):
    """More of a step. For a tool that Google runs, it holds fields of that step."""

    type: str
    text: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET
    content: Item | UnsetType | None = UNSET
    """A piece of a thought's summary."""
    arguments: str | dict[str, Any] | UnsetType | None = UNSET
    """For a function, a piece of JSON text."""
    annotations: list[Annotation] | UnsetType | None = UNSET
    data: str | UnsetType | None = UNSET
    uri: str | UnsetType | None = UNSET
    mime_type: str | UnsetType | None = UNSET
    resolution: str | UnsetType | None = UNSET
    channels: int | UnsetType | None = UNSET
    rate: int | UnsetType | None = UNSET
    sample_rate: int | UnsetType | None = UNSET
    """In hertz."""
    id: str | UnsetType | None = UNSET
    call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    server_name: str | UnsetType | None = UNSET
    retrieval_type: str | UnsetType | None = UNSET
    result: Any | UnsetType = UNSET
    is_error: bool | UnsetType | None = UNSET
