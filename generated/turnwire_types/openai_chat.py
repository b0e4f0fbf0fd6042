# Written by `make generate` from schemas/. Edit those, not this file.
"""Chat Completions, with what compatible servers commonly add."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Link(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web URL or a data URL."""

    url: str
    """A web address or a data URL."""
    detail: Literal["auto", "low", "high", "original"] | UnsetType | None = UNSET


class Audio(Wire, kw_only=True, forbid_unknown_fields=True):
    """Sound in base64."""

    data: str
    """In base64, with no `data:` prefix."""
    format: str
    """`wav` or `mp3` at OpenAI."""


class File(Wire, kw_only=True, forbid_unknown_fields=True):
    """A data URL with a name, or the id of an upload."""

    file_data: str | UnsetType | None = UNSET
    """A data URL. A file has either this or `file_id`."""
    filename: str | UnsetType | None = UNSET
    file_id: str | UnsetType | None = UNSET


class RefusalPart(Wire, tag="refusal", kw_only=True, forbid_unknown_fields=True):
    """The model's explanation for declining."""

    refusal: str


class Summary(Wire, kw_only=True, forbid_unknown_fields=True):
    """A piece of reasoning."""

    type: str | UnsetType = UNSET
    text: str | UnsetType = UNSET
    signature: str | UnsetType | None = UNSET


class DocumentUrlPart(Wire, tag="document_url", kw_only=True, forbid_unknown_fields=True):
    """A document, as Mistral takes it."""

    document_url: str
    document_name: str | UnsetType | None = UNSET


class VideoPart(Wire, tag="video_url", kw_only=True, forbid_unknown_fields=True):
    """A video, as OpenRouter and vLLM take it."""

    video_url: Link


class CacheControl(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark in Anthropic's spelling, which OpenRouter passes on."""

    type: Literal["ephemeral"]
    ttl: str | UnsetType | None = UNSET
    """`5m` or `1h`."""


class CacheBreakpoint(Wire, kw_only=True, forbid_unknown_fields=True):
    """A cache mark in OpenAI's spelling."""

    mode: Literal["explicit"]
    ttl: str | UnsetType | None = UNSET
    """A duration, such as `30m`."""


class UrlCitation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web page and the span of the content that it supports."""

    url: str
    title: str | UnsetType | None = UNSET
    start_index: int | UnsetType | None = UNSET
    """An offset into the message's text, in characters."""
    end_index: int | UnsetType | None = UNSET
    """An offset into the message's text, in characters."""
    content: str | UnsetType | None = UNSET


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function's name and its arguments as JSON text. A few servers send an object."""

    name: str | UnsetType | None = UNSET
    """Needed, but in a stream only in a call's first piece."""
    arguments: str | dict[str, Any] | UnsetType | None = UNSET
    """JSON text, or in a stream a piece of it. Some servers send an object."""


class CustomCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A freeform tool's name and its raw input."""

    name: str | UnsetType | None = UNSET
    input: str | UnsetType | None = UNSET
    """Raw text, not JSON."""


class GoogleContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """Gemini's signature for a call or a message."""

    thought_signature: str | UnsetType | None = UNSET
    thought: bool | UnsetType | None = UNSET


class ReasoningDetail(Wire, kw_only=True, forbid_unknown_fields=True):
    """One block of reasoning, as OpenRouter writes it. `format` names its issuer."""

    type: Literal["reasoning.text", "reasoning.summary", "reasoning.encrypted"]
    text: str | UnsetType | None = UNSET
    summary: str | UnsetType | None = UNSET
    data: str | UnsetType | None = UNSET
    """Only for `reasoning.encrypted`."""
    signature: str | UnsetType | None = UNSET
    id: str | UnsetType | None = UNSET
    format: str | UnsetType | None = UNSET
    """Whose reasoning it is, such as `anthropic-claude-v1`."""
    index: int | UnsetType | None = UNSET


class ThinkingBlock(Wire, kw_only=True, forbid_unknown_fields=True):
    """One of Claude's thinking blocks, as LiteLLM passes it on."""

    type: Literal["thinking", "redacted_thinking"]
    thinking: str | UnsetType | None = UNSET
    signature: str | UnsetType | None = UNSET
    data: str | UnsetType | None = UNSET
    """Only for `redacted_thinking`."""


class Function(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool that takes JSON arguments."""

    name: str
    """At OpenAI, at most 64 letters, digits, underscores and dashes."""
    description: str | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType | None = UNSET
    """A JSON Schema of an object."""
    strict: bool | UnsetType | None = UNSET
    """The schema is enforced. OpenAI then needs each object closed and each property required."""


class Grammar(Wire, kw_only=True, forbid_unknown_fields=True):
    """The rules that a freeform tool's input must follow."""

    syntax: str | UnsetType = UNSET
    """`lark` or `regex`."""
    definition: str | UnsetType = UNSET


class Name(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool, by name."""

    name: str


class JsonSchema(Wire, kw_only=True, forbid_unknown_fields=True):
    """A named schema for the reply."""

    name: str | UnsetType = UNSET
    schema: dict[str, Any] | UnsetType = UNSET
    description: str | UnsetType | None = UNSET
    strict: bool | UnsetType | None = UNSET
    """The schema is enforced. OpenAI then needs each object closed and each property required."""


Effort: TypeAlias = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
"""How hard the model thinks."""


class ReasoningConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Reasoning settings, as OpenRouter takes them."""

    effort: Effort | UnsetType | None = UNSET
    max_tokens: int | UnsetType | None = UNSET
    """A budget for reasoning, in place of `effort`."""
    enabled: bool | UnsetType | None = UNSET
    exclude: bool | UnsetType | None = UNSET
    """The model reasons, but the reply leaves the reasoning out."""


class ThinkingConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The reasoning switch of DeepSeek and others."""

    type: Literal["enabled", "disabled", "adaptive"]
    budget_tokens: int | UnsetType | None = UNSET
    clear_thinking: bool | UnsetType | None = UNSET


class ImageConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape of generated images."""

    aspect_ratio: str | UnsetType | None = UNSET
    """Such as `16:9`."""
    image_size: str | UnsetType | None = UNSET
    """Such as `2K`."""


class SpeechConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The voice and encoding of generated speech."""

    voice: str | dict[str, Any] | UnsetType = UNSET
    """A name, or the id of a custom voice."""
    format: str | UnsetType = UNSET


class StreamOptions(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a stream includes."""

    include_usage: bool | UnsetType | None = UNSET
    """Asks for a last chunk that has token counts and no choices."""
    include_obfuscation: bool | UnsetType | None = UNSET


class TokenLogprob(Wire, kw_only=True, forbid_unknown_fields=True):
    """A token, its log probability, and the likeliest tokens at its position."""

    token: str
    logprob: float
    """A natural logarithm, so at most 0."""
    bytes: list[int] | UnsetType | None = UNSET
    """The token in UTF-8. It may be part of a character."""
    top_logprobs: list[TokenLogprob] | UnsetType | None = UNSET


FinishReason: TypeAlias = str
"""Why the model stopped. Servers add words of their own."""


class PromptDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Parts of the prompt count."""

    cached_tokens: int | UnsetType | None = UNSET
    """Read from the cache, within `prompt_tokens`."""
    cache_write_tokens: int | UnsetType | None = UNSET
    created_cache_tokens: int | UnsetType | None = UNSET
    """vLLM's count of cache writes."""
    cache_creation_input_tokens: int | UnsetType | None = UNSET
    """DashScope's count of cache writes."""
    audio_tokens: int | UnsetType | None = UNSET
    text_tokens: int | UnsetType | None = UNSET
    image_tokens: int | UnsetType | None = UNSET
    video_tokens: int | UnsetType | None = UNSET
    multimodal_tokens: Any | UnsetType = UNSET


class CompletionDetails(Wire, kw_only=True, forbid_unknown_fields=True):
    """Parts of the completion count."""

    reasoning_tokens: int | UnsetType | None = UNSET
    audio_tokens: int | UnsetType | None = UNSET
    text_tokens: int | UnsetType | None = UNSET
    image_tokens: int | UnsetType | None = UNSET
    accepted_prediction_tokens: int | UnsetType | None = UNSET
    rejected_prediction_tokens: int | UnsetType | None = UNSET


class Error(Wire, kw_only=True, forbid_unknown_fields=True):
    """What went wrong. OpenRouter gives the status as `code` and the cause in `metadata`."""

    message: str | UnsetType | None = UNSET
    type: str | UnsetType | None = UNSET
    param: str | UnsetType | None = UNSET
    """The request field at fault."""
    code: str | int | UnsetType | None = UNSET
    """A word, or at some servers the HTTP status."""
    metadata: dict[str, Any] | UnsetType | None = UNSET
    status_code: int | UnsetType | None = UNSET


class TextPart(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str
    cache_control: CacheControl | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class ImagePart(Wire, tag="image_url", kw_only=True, forbid_unknown_fields=True):
    """An image."""

    image_url: Link | str
    cache_control: CacheControl | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class AudioPart(Wire, tag="input_audio", kw_only=True, forbid_unknown_fields=True):
    """Sound, for audio models."""

    input_audio: Audio
    cache_control: CacheControl | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class FilePart(Wire, tag="file", kw_only=True, forbid_unknown_fields=True):
    """A document."""

    file: File
    cache_control: CacheControl | UnsetType | None = UNSET
    prompt_cache_breakpoint: CacheBreakpoint | UnsetType | None = UNSET


class ReasoningPart(Wire, tag="reasoning", kw_only=True, forbid_unknown_fields=True):
    """Reasoning, as Databricks gives it."""

    summary: list[Summary]


class ThinkingPart(Wire, tag="thinking", kw_only=True, forbid_unknown_fields=True):
    """Reasoning inside the content, as Mistral writes it."""

    thinking: list[TextPart]
    closed: bool | UnsetType | None = UNSET
    """Whether the reasoning is complete."""


class Annotation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A source for part of the content."""

    type: Literal["url_citation"]
    url_citation: UrlCitation


class ExtraContent(Wire, kw_only=True, forbid_unknown_fields=True):
    """What Gemini's compatible endpoint adds."""

    google: GoogleContent | UnsetType | None = UNSET


class InputFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a freeform tool takes: any text, or text that matches a grammar."""

    type: str | UnsetType = UNSET
    grammar: Grammar | UnsetType = UNSET


class ResponseFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape of the reply."""

    type: Literal["text", "json_object", "json_schema"]
    json_schema: JsonSchema | UnsetType = UNSET
    """Needed for the type `json_schema`."""


class Logprobs(Wire, kw_only=True, forbid_unknown_fields=True):
    """The log probabilities of a choice's tokens."""

    content: list[TokenLogprob] | UnsetType | None = UNSET
    refusal: list[TokenLogprob] | UnsetType | None = UNSET


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. The prompt count includes cached tokens, and the completion count reasoning."""

    prompt_tokens: int | UnsetType | None = UNSET
    """Includes cached tokens."""
    completion_tokens: int | UnsetType | None = UNSET
    """Includes reasoning tokens at OpenAI, though not at every server."""
    total_tokens: int | UnsetType | None = UNSET
    prompt_tokens_details: PromptDetails | UnsetType | None = UNSET
    completion_tokens_details: CompletionDetails | UnsetType | None = UNSET
    prompt_cache_hit_tokens: int | UnsetType | None = UNSET
    """DeepSeek's count, within `prompt_tokens`."""
    prompt_cache_miss_tokens: int | UnsetType | None = UNSET
    """DeepSeek's count, within `prompt_tokens`."""
    num_cached_tokens: int | UnsetType | None = UNSET
    cached_tokens: int | UnsetType | None = UNSET
    """Moonshot's and Together's count of cache reads."""
    cache_read_input_tokens: int | UnsetType | None = UNSET
    """From gateways to Claude."""
    cache_creation_input_tokens: int | UnsetType | None = UNSET
    """From gateways to Claude."""
    reasoning_tokens: int | UnsetType | None = UNSET
    """SGLang's and Perplexity's place for it."""
    input_tokens: int | UnsetType | None = UNSET
    """Another name of the prompt count."""
    output_tokens: int | UnsetType | None = UNSET
    """Another name of the completion count."""
    cost: Any | UnsetType = UNSET
    """Credits at OpenRouter. Perplexity gives an object."""
    cost_details: dict[str, Any] | UnsetType | None = UNSET
    is_byok: bool | UnsetType | None = UNSET
    """OpenRouter used the caller's own key for the host."""
    server_tool_use_details: dict[str, Any] | UnsetType | None = UNSET
    num_sources_used: int | UnsetType | None = UNSET
    cost_in_usd_ticks: int | UnsetType | None = UNSET
    """Ten billion to the US dollar."""
    queue_time: float | UnsetType = UNSET
    """In seconds."""
    prompt_time: float | UnsetType = UNSET
    """In seconds."""
    completion_time: float | UnsetType = UNSET
    """In seconds."""
    total_time: float | UnsetType = UNSET
    """In seconds."""
    audio_prompt_tokens: int | UnsetType | None = UNSET
    prompt_audio_seconds: float | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    latency_checkpoint: dict[str, Any] | UnsetType | None = UNSET
    """Azure's timings, in milliseconds."""
    market_cost: float | UnsetType | None = UNSET
    """In US dollars, at Vercel's gateway."""
    search_context_size: str | UnsetType | None = UNSET


class GroqExtras(Wire, kw_only=True, forbid_unknown_fields=True):
    """Where Groq puts a stream's token counts."""

    id: str | UnsetType | None = UNSET
    seed: int | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    usage_breakdown: dict[str, Any] | UnsetType | None = UNSET


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure. Mistral and vLLM put its members at the top level."""

    error: Error | str | UnsetType = UNSET
    object: Literal["error"] | UnsetType = UNSET
    message: Any | UnsetType = UNSET
    detail: Any | UnsetType = UNSET
    type: str | UnsetType | None = UNSET
    code: str | int | UnsetType | None = UNSET
    param: str | UnsetType | None = UNSET


ContentPart: TypeAlias = (
    TextPart
    | ImagePart
    | AudioPart
    | FilePart
    | RefusalPart
    | ThinkingPart
    | ReasoningPart
    | DocumentUrlPart
    | VideoPart
)
"""One piece of a message's content."""


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call, or in a stream a fragment of one."""

    id: str | UnsetType | None = UNSET
    """In a stream, only a call's first piece needs it."""
    type: Literal["function", "custom"] | UnsetType | None = UNSET
    function: FunctionCall | UnsetType | None = UNSET
    custom: CustomCall | UnsetType | None = UNSET
    index: int | UnsetType | None = UNSET
    """In a stream, which call this piece belongs to."""
    extra_content: ExtraContent | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET


class CustomTool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool that takes raw text."""

    name: str
    description: str | UnsetType | None = UNSET
    format: InputFormat | UnsetType | None = UNSET


class Delta(Wire, kw_only=True, forbid_unknown_fields=True):
    """Fragments to add to the message."""

    audio: dict[str, Any] | UnsetType | None = UNSET
    """A piece of speech in `data`, or of its `transcript`."""
    content: str | list[ContentPart] | UnsetType | None = UNSET
    role: str | UnsetType | None = UNSET
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    refusal: str | UnsetType | None = UNSET
    reasoning_content: str | UnsetType | None = UNSET
    reasoning_text: str | UnsetType | None = UNSET
    """Copilot's name of the reasoning."""
    reasoning: str | UnsetType | None = UNSET
    reasoning_details: list[ReasoningDetail] | UnsetType | None = UNSET
    thinking_blocks: list[ThinkingBlock] | UnsetType | None = UNSET
    annotations: list[Annotation] | UnsetType | None = UNSET
    images: list[ContentPart] | UnsetType | None = UNSET
    extra_content: ExtraContent | UnsetType | None = UNSET
    function_call: FunctionCall | UnsetType | None = UNSET
    channel: str | UnsetType | None = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """A message of any role, in a request or a response."""

    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[ContentPart] | UnsetType | None = UNSET
    """May be null or absent in an assistant message that has calls."""
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    """Only in an assistant message."""
    tool_call_id: str | UnsetType | None = UNSET
    """Needed in a `tool` message."""
    name: str | UnsetType | None = UNSET
    """The speaker. In a `function` message, the function."""
    refusal: str | UnsetType | None = UNSET
    """Only in an assistant message."""
    annotations: list[Annotation] | UnsetType | None = UNSET
    reasoning_content: str | UnsetType | None = UNSET
    """Reasoning, as DeepSeek and Z.ai spell it."""
    reasoning_text: str | UnsetType | None = UNSET
    """Copilot's name of the reasoning."""
    reasoning: str | UnsetType | None = UNSET
    """Reasoning, as OpenRouter, vLLM and Groq spell it."""
    reasoning_details: list[ReasoningDetail] | UnsetType | None = UNSET
    """OpenRouter's signed reasoning, to be sent back unchanged."""
    thinking_blocks: list[ThinkingBlock] | UnsetType | None = UNSET
    """Claude's signed reasoning, as LiteLLM passes it on."""
    extra_content: ExtraContent | UnsetType | None = UNSET
    images: list[ContentPart] | UnsetType | None = UNSET
    """Images that the model made."""
    prefix: bool | UnsetType | None = UNSET
    """Mistral and DeepSeek continue this message, which must be the last."""
    weight: int | float | UnsetType | None = UNSET
    """In fine-tuning data, 0 leaves the message out of the loss."""
    function_call: FunctionCall | UnsetType | None = UNSET
    """The older form of `tool_calls`."""
    audio: dict[str, Any] | UnsetType | None = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET
    """A gateway's mark on the message's last part."""
    provider_metadata: dict[str, Any] | UnsetType | None = UNSET
    """Added by Vercel's gateway."""
    provider_specific_fields: dict[str, Any] | UnsetType | None = UNSET
    """Added by LiteLLM."""


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, a freeform tool, or a tool that the host runs."""

    type: str | UnsetType | None = UNSET
    function: Function | UnsetType = UNSET
    custom: CustomTool | UnsetType = UNSET
    cache_control: CacheControl | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType = UNSET


class Choice(Wire, kw_only=True, forbid_unknown_fields=True):
    """One alternative reply."""

    message: Message
    index: int | UnsetType = UNSET
    finish_reason: FinishReason | UnsetType | None = UNSET
    logprobs: Logprobs | UnsetType | None = UNSET
    native_finish_reason: str | UnsetType | None = UNSET
    """At OpenRouter, the host's own word."""
    stop_reason: Any | UnsetType = UNSET
    """From vLLM: the stop string that matched, or the id of a token."""
    matched_stop: Any | UnsetType = UNSET
    """The same from SGLang."""
    token_ids: Any | UnsetType = UNSET
    routed_experts: Any | UnsetType = UNSET
    seed: Any | UnsetType = UNSET
    content_filter_results: dict[str, Any] | UnsetType | None = UNSET
    error: Error | UnsetType | None = UNSET
    """A failure that came with status 200."""
    delta: dict[str, Any] | UnsetType | None = UNSET
    """Perplexity sends an empty one in a whole reply."""
    provider_specific_fields: dict[str, Any] | UnsetType | None = UNSET
    """Added by LiteLLM."""


class ChunkChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """What one alternative gained."""

    index: int | UnsetType = UNSET
    delta: Delta | UnsetType | None = UNSET
    message: Delta | UnsetType | None = UNSET
    """From some servers: all of the reply so far, beside the deltas or in their place."""
    finish_reason: FinishReason | UnsetType | None = UNSET
    """Null until the choice ends."""
    logprobs: Logprobs | UnsetType | None = UNSET
    native_finish_reason: str | UnsetType | None = UNSET
    """At OpenRouter, the host's own word."""
    stop_reason: Any | UnsetType = UNSET
    """From vLLM: the stop string that matched, or the id of a token."""
    usage: Usage | UnsetType | None = UNSET
    """Moonshot's place for it."""
    matched_stop: Any | UnsetType = UNSET
    """The same from SGLang."""
    token_ids: Any | UnsetType = UNSET
    content_filter_results: dict[str, Any] | UnsetType | None = UNSET
    error: Error | UnsetType | None = UNSET


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A whole reply."""

    choices: list[Choice]
    id: str | UnsetType | None = UNSET
    object: str | UnsetType = UNSET
    created: int | float | UnsetType | None = UNSET
    """Seconds since the Unix epoch."""
    model: str | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    system_fingerprint: str | UnsetType | None = UNSET
    provider: str | UnsetType | None = UNSET
    """The host that OpenRouter chose."""
    metadata: dict[str, Any] | UnsetType | None = UNSET
    moderation: dict[str, Any] | UnsetType | None = UNSET
    citations: list[Any] | UnsetType | None = UNSET
    """From Perplexity: the URLs that the text numbers."""
    search_results: list[Any] | UnsetType | None = UNSET
    """From Perplexity: those pages, with titles."""
    request_id: str | UnsetType | None = UNSET
    error: Error | UnsetType | None = UNSET
    """A failure that came with status 200."""
    kv_transfer_params: Any | UnsetType = UNSET
    metrics: Any | UnsetType = UNSET
    prompt_logprobs: Any | UnsetType = UNSET
    prompt_token_ids: Any | UnsetType = UNSET
    prompt_text: Any | UnsetType = UNSET
    x_groq: dict[str, Any] | UnsetType | None = UNSET
    usage_breakdown: dict[str, Any] | UnsetType | None = UNSET
    time_info: dict[str, Any] | UnsetType | None = UNSET
    prompt_filter_results: list[Any] | UnsetType | None = UNSET
    generation_id: str | UnsetType | None = field(name="generationId", default=UNSET)
    """The id at Vercel's gateway."""
    prompt: list[Any] | UnsetType | None = UNSET
    """Together's echo of the prompt, empty unless asked for."""
    timings: dict[str, Any] | UnsetType | None = UNSET
    """llama.cpp's timings."""
    ec_transfer_params: Any | UnsetType = UNSET


class Event(Wire, kw_only=True, forbid_unknown_fields=True):
    """One chunk of a streamed reply, or an error in its place."""

    id: str | UnsetType | None = UNSET
    object: str | UnsetType = UNSET
    created: int | float | UnsetType | None = UNSET
    """Seconds since the Unix epoch."""
    model: str | UnsetType | None = UNSET
    choices: list[ChunkChoice] | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    """Usually only in the last chunk, and at OpenAI only with `include_usage`."""
    error: Error | str | UnsetType | None = UNSET
    service_tier: str | UnsetType | None = UNSET
    system_fingerprint: str | UnsetType | None = UNSET
    obfuscation: str | UnsetType | None = UNSET
    """Padding that hides the chunk's length."""
    provider: str | UnsetType | None = UNSET
    """The host that OpenRouter chose."""
    x_groq: GroqExtras | UnsetType | None = UNSET
    moderation: dict[str, Any] | UnsetType | None = UNSET
    citations: list[Any] | UnsetType | None = UNSET
    """From Perplexity: the URLs that the text numbers."""
    search_results: list[Any] | UnsetType | None = UNSET
    """From Perplexity: those pages, with titles."""
    prompt_filter_results: list[Any] | UnsetType | None = UNSET
    p: str | UnsetType | None = UNSET
    """Mistral's padding, which hides the chunk's length."""
    generation_id: str | UnsetType | None = field(name="generationId", default=UNSET)
    """The id at Vercel's gateway."""
    latency_checkpoint: dict[str, Any] | UnsetType | None = UNSET
    """Azure's timings, in milliseconds."""
    sla_metrics: dict[str, Any] | UnsetType | None = UNSET
    prompt_token_ids: UnsetType | None = UNSET
    """Null unless the request asks vLLM for it."""
    prompt_text: UnsetType | None = UNSET
    """Null unless the request asks vLLM for it."""


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /chat/completions`."""

    messages: list[Message]
    model: str | UnsetType = UNSET
    tools: list[Tool] | UnsetType | None = UNSET
    tool_choice: Literal["none", "auto", "required", "any"] | ToolChoice | UnsetType | None = UNSET
    """`any` is Mistral's word for `required`."""
    parallel_tool_calls: bool | UnsetType | None = UNSET
    """True unless given. OpenAI takes it only with `tools`."""
    response_format: ResponseFormat | UnsetType | None = UNSET
    max_completion_tokens: int | UnsetType | None = UNSET
    """Counts reasoning tokens too."""
    max_tokens: int | UnsetType | None = UNSET
    """The older name of `max_completion_tokens`. OpenAI's reasoning models refuse it."""
    temperature: float | UnsetType | None = UNSET
    """From 0 to 2 at OpenAI."""
    top_p: float | UnsetType | None = UNSET
    """From 0 to 1."""
    top_k: int | UnsetType | None = UNSET
    """Compatible servers only."""
    stop: str | list[str] | UnsetType | None = UNSET
    """At most four at OpenAI."""
    seed: int | UnsetType | None = UNSET
    random_seed: int | UnsetType | None = UNSET
    """Mistral's name for `seed`."""
    frequency_penalty: float | UnsetType | None = UNSET
    """From -2 to 2."""
    presence_penalty: float | UnsetType | None = UNSET
    """From -2 to 2."""
    n: int | UnsetType | None = UNSET
    """How many choices to generate."""
    reasoning_effort: Effort | UnsetType | None = UNSET
    reasoning: ReasoningConfig | UnsetType | None = UNSET
    """OpenRouter's settings, in place of `reasoning_effort`."""
    thinking: ThinkingConfig | UnsetType | None = UNSET
    """The switch of DeepSeek and Z.ai."""
    verbosity: Literal["low", "medium", "high"] | UnsetType | None = UNSET
    stream: bool | UnsetType | None = UNSET
    stream_options: StreamOptions | UnsetType | None = UNSET
    """Only with `stream`."""
    user: str | UnsetType | None = UNSET
    """An id of the end user. `safety_identifier` succeeds it."""
    safety_identifier: str | UnsetType | None = UNSET
    """An id of the end user, of at most 64 characters."""
    functions: list[Function] | UnsetType | None = UNSET
    """The older form of `tools`."""
    function_call: Literal["none", "auto"] | Name | UnsetType | None = UNSET
    """The older form of `tool_choice`."""
    logit_bias: dict[str, Any] | UnsetType | None = UNSET
    """By token id, a number from -100 to 100."""
    logprobs: bool | UnsetType | None = UNSET
    top_logprobs: int | UnsetType | None = UNSET
    """Alternatives for each token, from 0 to 20. Only with `logprobs`."""
    metadata: dict[str, Any] | UnsetType | None = UNSET
    """At OpenAI, at most 16 strings."""
    store: bool | UnsetType | None = UNSET
    """Whether the vendor keeps the reply for later retrieval."""
    service_tier: str | UnsetType | None = UNSET
    modalities: list[str] | UnsetType | None = UNSET
    """The kinds of output, such as `text` and `audio`."""
    audio: SpeechConfig | UnsetType | None = UNSET
    """Needed where `modalities` has `audio`."""
    prediction: dict[str, Any] | UnsetType | None = UNSET
    """Text that the reply is expected to repeat in large part."""
    moderation: dict[str, Any] | UnsetType | None = UNSET
    web_search_options: dict[str, Any] | UnsetType | None = UNSET
    prompt_cache_key: str | UnsetType | None = UNSET
    prompt_cache_retention: str | UnsetType | None = UNSET
    """`in_memory`, or a duration such as `24h`."""
    prompt_cache_options: dict[str, Any] | UnsetType | None = UNSET
    provider: dict[str, Any] | UnsetType | None = UNSET
    """OpenRouter's preferences among hosts."""
    models: list[str] | UnsetType | None = UNSET
    """At OpenRouter, the models to fall back on, in order."""
    transforms: list[str] | UnsetType | None = UNSET
    """At OpenRouter, ways to shorten a prompt that is too long."""
    continue_final_message: bool | UnsetType | None = UNSET
    """vLLM continues the last message. `add_generation_prompt` must then be false."""
    add_generation_prompt: bool | UnsetType | None = UNSET
    reasoning_format: str | UnsetType | None = UNSET
    """Where Groq puts reasoning: `parsed`, `raw` or `hidden`."""
    chat_template_kwargs: dict[str, Any] | UnsetType | None = UNSET
    """Variables for the chat template of a server such as vLLM."""
    image_config: ImageConfig | UnsetType | None = UNSET
    include_reasoning: bool | UnsetType | None = UNSET
    """Whether the reply shows the reasoning, on OpenRouter and Groq."""
    cache_control: CacheControl | UnsetType | None = UNSET
    usage: dict[str, Any] | UnsetType | None = UNSET
    """At OpenRouter, `{"include": true}` asks for the cost."""
    plugins: list[dict[str, Any]] | UnsetType | None = UNSET
    """OpenRouter's additions, such as web search."""
    min_p: float | UnsetType | None = UNSET
    """From 0 to 1, as a share of the likeliest token's probability."""
    repetition_penalty: float | UnsetType | None = UNSET
    """A factor, so 1 is no penalty."""


class ToolChoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """One tool to call, or the subset that may be called."""

    type: str | UnsetType = UNSET
    """`function`, `custom`, `allowed_tools`, or on some servers the type of one of their own tools."""
    function: Name | UnsetType = UNSET
    custom: Name | UnsetType = UNSET
    allowed_tools: AllowedTools | UnsetType = UNSET


class AllowedTools(Wire, kw_only=True, forbid_unknown_fields=True):
    """The tools that may be called, and whether one must be."""

    mode: Literal["auto", "required"]
    tools: list[ToolChoice]
