# Written by `make generate` from schemas/. Edit those, not this file.
"""The `generateContent` method. Every key may also be spelled in snake_case."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from turnwire_types.base import Wire


class Blob(Wire, kw_only=True, forbid_unknown_fields=True):
    """Bytes in base64, of either alphabet."""

    mime_type: str = field(name="mimeType")
    data: str
    """In base64, of either alphabet."""
    display_name: str | UnsetType | None = field(name="displayName", default=UNSET)


class FileData(Wire, kw_only=True, forbid_unknown_fields=True):
    """Media at a URI."""

    file_uri: str = field(name="fileUri")
    """An uploaded file, a `gs://` object or a web address."""
    mime_type: str | UnsetType | None = field(name="mimeType", default=UNSET)
    display_name: str | UnsetType | None = field(name="displayName", default=UNSET)


class PartialArg(Wire, kw_only=True, forbid_unknown_fields=True):
    """A value, or more of a string, at a place in the arguments."""

    json_path: str = field(name="jsonPath")
    """Where the value stands in the arguments, such as `$.port`."""
    string_value: str | UnsetType = field(name="stringValue", default=UNSET)
    number_value: int | float | UnsetType = field(name="numberValue", default=UNSET)
    bool_value: bool | UnsetType = field(name="boolValue", default=UNSET)
    null_value: Any | UnsetType = field(name="nullValue", default=UNSET)
    will_continue: bool | UnsetType = field(name="willContinue", default=UNSET)
    """More of this string follows."""


class FunctionDeclaration(Wire, kw_only=True, forbid_unknown_fields=True):
    """A function, with its arguments in JSON Schema or, as `parameters`, in a subset of OpenAPI."""

    name: str
    description: str | UnsetType | None = UNSET
    parameters_json_schema: dict[str, Any] | UnsetType | None = field(name="parametersJsonSchema", default=UNSET)
    """Not with `parameters`."""
    sdk_json_schema: dict[str, Any] | UnsetType | None = field(name="parameters_json_schema", default=UNSET)
    """The spelling of Google's Python SDK, listed because it is so common."""
    parameters: dict[str, Any] | UnsetType | None = UNSET
    """In Google's subset of OpenAPI, not JSON Schema."""
    response: dict[str, Any] | UnsetType | None = UNSET
    """In Google's subset of OpenAPI, not JSON Schema."""
    response_json_schema: dict[str, Any] | UnsetType | None = field(name="responseJsonSchema", default=UNSET)
    behavior: str | UnsetType | None = UNSET


class FunctionCallingConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Whether the model may, must or must not call functions. `VALIDATED` is `AUTO` with enforced schemas."""

    mode: Literal["AUTO", "ANY", "NONE", "VALIDATED"] | UnsetType | None = UNSET
    allowed_function_names: list[str] | UnsetType | None = field(name="allowedFunctionNames", default=UNSET)
    """Only in the modes `ANY` and `VALIDATED`."""


class TextFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape of a text reply."""

    mime_type: Literal["TEXT_PLAIN", "APPLICATION_JSON"] | UnsetType | None = field(name="mimeType", default=UNSET)
    schema: dict[str, Any] | UnsetType | None = UNSET


class ThinkingConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """A budget, where 0 is off and -1 is dynamic, or a level."""

    thinking_budget: int | UnsetType | None = field(name="thinkingBudget", default=UNSET)
    """In tokens. 0 turns thinking off, and -1 leaves it to the model."""
    thinking_level: Literal["MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"] | UnsetType | None = field(
        name="thinkingLevel", default=UNSET
    )
    """Not with `thinkingBudget`."""
    include_thoughts: bool | UnsetType | None = field(name="includeThoughts", default=UNSET)


class ImageConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape of generated images."""

    aspect_ratio: str | UnsetType | None = field(name="aspectRatio", default=UNSET)
    """Such as `16:9`."""
    image_size: str | UnsetType | None = field(name="imageSize", default=UNSET)
    """Such as `2K`."""


class PrebuiltVoice(Wire, kw_only=True, forbid_unknown_fields=True):
    """One of Google's voices."""

    voice_name: str | UnsetType | None = field(name="voiceName", default=UNSET)


class TokenLogprob(Wire, kw_only=True, forbid_unknown_fields=True):
    """A token and its log probability."""

    token: str | UnsetType | None = UNSET
    token_id: int | UnsetType | None = field(name="tokenId", default=UNSET)
    log_probability: float | UnsetType | None = field(name="logProbability", default=UNSET)
    """A natural logarithm, so at most 0."""


class CitationSource(Wire, kw_only=True, forbid_unknown_fields=True):
    """A source and the span that it supports, in bytes of UTF-8."""

    uri: str | UnsetType | None = UNSET
    start_index: int | UnsetType | None = field(name="startIndex", default=UNSET)
    """An offset into the reply, in bytes."""
    end_index: int | UnsetType | None = field(name="endIndex", default=UNSET)
    """An offset into the reply, in bytes."""
    license: str | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET


class WebSource(Wire, kw_only=True, forbid_unknown_fields=True):
    """A web page."""

    uri: str | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET
    domain: str | UnsetType | None = UNSET


class Segment(Wire, kw_only=True, forbid_unknown_fields=True):
    """A span of a part, in bytes of UTF-8."""

    start_index: int | UnsetType | None = field(name="startIndex", default=UNSET)
    """An offset into the part, in UTF-8 bytes. Absent for 0."""
    end_index: int | UnsetType | None = field(name="endIndex", default=UNSET)
    """In UTF-8 bytes, and exclusive."""
    part_index: int | UnsetType | None = field(name="partIndex", default=UNSET)
    text: str | UnsetType | None = UNSET


class PromptFeedback(Wire, kw_only=True, forbid_unknown_fields=True):
    """Why the prompt was blocked."""

    block_reason: str | UnsetType | None = field(name="blockReason", default=UNSET)
    block_reason_message: str | UnsetType | None = field(name="blockReasonMessage", default=UNSET)
    safety_ratings: list[dict[str, Any]] | UnsetType | None = field(name="safetyRatings", default=UNSET)


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts. Thoughts and the prompts of hosted tools are counted apart."""

    prompt_token_count: int | UnsetType | None = field(name="promptTokenCount", default=UNSET)
    """Includes cached tokens."""
    candidates_token_count: int | UnsetType | None = field(name="candidatesTokenCount", default=UNSET)
    """Leaves out thinking tokens."""
    total_token_count: int | UnsetType | None = field(name="totalTokenCount", default=UNSET)
    thoughts_token_count: int | UnsetType | None = field(name="thoughtsTokenCount", default=UNSET)
    cached_content_token_count: int | UnsetType | None = field(name="cachedContentTokenCount", default=UNSET)
    tool_use_prompt_token_count: int | UnsetType | None = field(name="toolUsePromptTokenCount", default=UNSET)
    """What Google's own tools added to the input, beyond `promptTokenCount`."""
    prompt_tokens_details: list[dict[str, Any]] | UnsetType | None = field(name="promptTokensDetails", default=UNSET)
    candidates_tokens_details: list[dict[str, Any]] | UnsetType | None = field(
        name="candidatesTokensDetails", default=UNSET
    )
    cache_tokens_details: list[dict[str, Any]] | UnsetType | None = field(name="cacheTokensDetails", default=UNSET)
    tool_use_prompt_tokens_details: list[dict[str, Any]] | UnsetType | None = field(
        name="toolUsePromptTokensDetails", default=UNSET
    )
    service_tier: str | UnsetType | None = field(name="serviceTier", default=UNSET)
    traffic_type: str | UnsetType | None = field(name="trafficType", default=UNSET)


class Error(Wire, kw_only=True, forbid_unknown_fields=True):
    """What went wrong. `code` is the HTTP status."""

    code: int | UnsetType = UNSET
    """The HTTP status."""
    message: str | UnsetType = UNSET
    status: str | UnsetType = UNSET
    """A gRPC code's name, such as `INVALID_ARGUMENT`."""
    details: list[Any] | UnsetType = UNSET


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A call for the client to run. Vertex can stream its arguments in pieces."""

    name: str | UnsetType | None = UNSET
    """Needed, but where arguments are streamed only in the first piece."""
    args: dict[str, Any] | UnsetType | None = UNSET
    id: str | UnsetType | None = UNSET
    """Often absent. Results then pair with calls by name and order."""
    partial_args: list[PartialArg] | UnsetType | None = field(name="partialArgs", default=UNSET)
    """Only where arguments are streamed."""
    will_continue: bool | UnsetType | None = field(name="willContinue", default=UNSET)
    """More pieces of this call follow."""


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """Functions, or tools that Google runs."""

    function_declarations: list[FunctionDeclaration] | UnsetType | None = field(
        name="functionDeclarations", default=UNSET
    )
    google_search: dict[str, Any] | UnsetType | None = field(name="googleSearch", default=UNSET)
    google_search_retrieval: dict[str, Any] | UnsetType | None = field(name="googleSearchRetrieval", default=UNSET)
    google_maps: dict[str, Any] | UnsetType | None = field(name="googleMaps", default=UNSET)
    url_context: dict[str, Any] | UnsetType | None = field(name="urlContext", default=UNSET)
    code_execution: dict[str, Any] | UnsetType | None = field(name="codeExecution", default=UNSET)
    file_search: dict[str, Any] | UnsetType | None = field(name="fileSearch", default=UNSET)
    computer_use: dict[str, Any] | UnsetType | None = field(name="computerUse", default=UNSET)
    mcp_servers: list[dict[str, Any]] | UnsetType | None = field(name="mcpServers", default=UNSET)


class ToolConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Settings for all tools."""

    function_calling_config: FunctionCallingConfig | UnsetType | None = field(
        name="functionCallingConfig", default=UNSET
    )
    include_server_side_tool_invocations: bool | UnsetType | None = field(
        name="includeServerSideToolInvocations", default=UNSET
    )
    retrieval_config: dict[str, Any] | UnsetType | None = field(name="retrievalConfig", default=UNSET)


class ResponseFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """The shape of the reply, by modality."""

    text: TextFormat | UnsetType | None = UNSET
    image: dict[str, Any] | UnsetType | None = UNSET
    audio: dict[str, Any] | UnsetType | None = UNSET


class VoiceConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """One speaker's voice."""

    prebuilt_voice_config: PrebuiltVoice | UnsetType | None = field(name="prebuiltVoiceConfig", default=UNSET)
    replicated_voice_config: dict[str, Any] | UnsetType | None = field(name="replicatedVoiceConfig", default=UNSET)
    voice: str | UnsetType | None = UNSET


class TopCandidates(Wire, kw_only=True, forbid_unknown_fields=True):
    """The likeliest tokens at one position."""

    candidates: list[TokenLogprob] | UnsetType | None = UNSET


class CitationMetadata(Wire, kw_only=True, forbid_unknown_fields=True):
    """Sources that the reply quotes. Vertex lists them as `citations`."""

    citation_sources: list[CitationSource] | UnsetType | None = field(name="citationSources", default=UNSET)
    citations: list[CitationSource] | UnsetType | None = UNSET
    """Vertex AI's name for `citationSources`."""


class GroundingChunk(Wire, kw_only=True, forbid_unknown_fields=True):
    """One source that was found."""

    web: WebSource | UnsetType | None = UNSET
    retrieved_context: dict[str, Any] | UnsetType | None = field(name="retrievedContext", default=UNSET)
    maps: dict[str, Any] | UnsetType | None = UNSET


class GroundingSupport(Wire, kw_only=True, forbid_unknown_fields=True):
    """A span of the reply and the sources that support it."""

    segment: Segment | UnsetType | None = UNSET
    grounding_chunk_indices: list[int] | UnsetType | None = field(name="groundingChunkIndices", default=UNSET)
    """Places in `groundingChunks`."""
    confidence_scores: list[float] | UnsetType | None = field(name="confidenceScores", default=UNSET)
    """From 0 to 1, one for each index."""


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure."""

    error: Error


class SpeechConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """How generated speech sounds."""

    voice_config: VoiceConfig | UnsetType | None = field(name="voiceConfig", default=UNSET)
    multi_speaker_voice_config: dict[str, Any] | UnsetType | None = field(name="multiSpeakerVoiceConfig", default=UNSET)
    language_code: str | UnsetType | None = field(name="languageCode", default=UNSET)
    """A BCP 47 tag, such as `en-IE`."""
    text_normalization: str | UnsetType | None = field(name="textNormalization", default=UNSET)


class LogprobsResult(Wire, kw_only=True, forbid_unknown_fields=True):
    """The log probabilities of a candidate's tokens. Both lists have one entry for each token."""

    chosen_candidates: list[TokenLogprob] | UnsetType | None = field(name="chosenCandidates", default=UNSET)
    top_candidates: list[TopCandidates] | UnsetType | None = field(name="topCandidates", default=UNSET)
    log_probability_sum: float | UnsetType | None = field(name="logProbabilitySum", default=UNSET)


class GroundingMetadata(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a search contributed."""

    grounding_chunks: list[GroundingChunk] | UnsetType | None = field(name="groundingChunks", default=UNSET)
    grounding_supports: list[GroundingSupport] | UnsetType | None = field(name="groundingSupports", default=UNSET)
    web_search_queries: list[str] | UnsetType | None = field(name="webSearchQueries", default=UNSET)
    search_entry_point: dict[str, Any] | UnsetType | None = field(name="searchEntryPoint", default=UNSET)
    retrieval_metadata: dict[str, Any] | UnsetType | None = field(name="retrievalMetadata", default=UNSET)


class GenerationConfig(Wire, kw_only=True, forbid_unknown_fields=True):
    """Sampling, reasoning and the shape of the reply."""

    max_output_tokens: int | UnsetType | None = field(name="maxOutputTokens", default=UNSET)
    """Counts thinking tokens too."""
    temperature: float | UnsetType | None = UNSET
    """From 0 to 2."""
    top_p: float | UnsetType | None = field(name="topP", default=UNSET)
    """From 0 to 1."""
    top_k: int | float | UnsetType | None = field(name="topK", default=UNSET)
    stop_sequences: list[str] | UnsetType | None = field(name="stopSequences", default=UNSET)
    """At most five."""
    seed: int | UnsetType | None = UNSET
    """A signed 32-bit integer."""
    frequency_penalty: float | UnsetType | None = field(name="frequencyPenalty", default=UNSET)
    presence_penalty: float | UnsetType | None = field(name="presencePenalty", default=UNSET)
    candidate_count: int | UnsetType | None = field(name="candidateCount", default=UNSET)
    thinking_config: ThinkingConfig | UnsetType | None = field(name="thinkingConfig", default=UNSET)
    response_mime_type: Literal["text/plain", "application/json"] | UnsetType | None = field(
        name="responseMimeType", default=UNSET
    )
    response_json_schema: dict[str, Any] | UnsetType | None = field(name="responseJsonSchema", default=UNSET)
    """Needs a JSON `responseMimeType`. Not with `responseSchema`."""
    response_schema: dict[str, Any] | UnsetType | None = field(name="responseSchema", default=UNSET)
    """In Google's subset of OpenAPI, not JSON Schema."""
    response_format: ResponseFormat | UnsetType | None = field(name="responseFormat", default=UNSET)
    response_modalities: list[str] | UnsetType | None = field(name="responseModalities", default=UNSET)
    response_logprobs: bool | UnsetType | None = field(name="responseLogprobs", default=UNSET)
    logprobs: int | UnsetType | None = UNSET
    """Alternatives for each token, from 0 to 20. Only with `responseLogprobs`."""
    media_resolution: str | UnsetType | None = field(name="mediaResolution", default=UNSET)
    image_config: ImageConfig | UnsetType | None = field(name="imageConfig", default=UNSET)
    speech_config: SpeechConfig | UnsetType | None = field(name="speechConfig", default=UNSET)


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `generateContent`. The model is in the URL."""

    contents: list[Content]
    system_instruction: Content | UnsetType | None = field(name="systemInstruction", default=UNSET)
    tools: list[Tool] | UnsetType | None = UNSET
    tool_config: ToolConfig | UnsetType | None = field(name="toolConfig", default=UNSET)
    generation_config: GenerationConfig | UnsetType | None = field(name="generationConfig", default=UNSET)
    safety_settings: list[dict[str, Any]] | UnsetType | None = field(name="safetySettings", default=UNSET)
    cached_content: str | UnsetType | None = field(name="cachedContent", default=UNSET)
    """The name of a cache, such as `cachedContents/ID`."""
    labels: dict[str, Any] | UnsetType | None = UNSET
    """Strings by which billing is broken down."""
    service_tier: str | UnsetType | None = field(name="serviceTier", default=UNSET)
    store: bool | UnsetType | None = UNSET
    model: str | UnsetType = UNSET
    """Usually absent, since the URL names it."""
    model_armor_config: dict[str, Any] | UnsetType | None = field(name="modelArmorConfig", default=UNSET)


class Content(Wire, kw_only=True, forbid_unknown_fields=True):
    """One turn. With no role it is the user's."""

    role: str | UnsetType | None = UNSET
    """`user` or `model`."""
    parts: list[Part] | UnsetType | None = UNSET


class Part(Wire, kw_only=True, forbid_unknown_fields=True):
    """One piece of a turn. It holds one kind of data, and perhaps a signature."""

    text: str | UnsetType | None = UNSET
    thought: bool | UnsetType | None = UNSET
    """The text is reasoning."""
    thought_signature: str | UnsetType | None = field(name="thoughtSignature", default=UNSET)
    """In base64. It must come back on the same part."""
    function_call: FunctionCall | UnsetType | None = field(name="functionCall", default=UNSET)
    function_response: FunctionResponse | UnsetType | None = field(name="functionResponse", default=UNSET)
    inline_data: Blob | UnsetType | None = field(name="inlineData", default=UNSET)
    file_data: FileData | UnsetType | None = field(name="fileData", default=UNSET)
    executable_code: dict[str, Any] | UnsetType | None = field(name="executableCode", default=UNSET)
    code_execution_result: dict[str, Any] | UnsetType | None = field(name="codeExecutionResult", default=UNSET)
    tool_call: dict[str, Any] | UnsetType | None = field(name="toolCall", default=UNSET)
    """A step of a tool that Google runs."""
    tool_response: dict[str, Any] | UnsetType | None = field(name="toolResponse", default=UNSET)
    """A step of a tool that Google runs."""
    video_metadata: dict[str, Any] | UnsetType | None = field(name="videoMetadata", default=UNSET)
    media_resolution: dict[str, Any] | UnsetType | None = field(name="mediaResolution", default=UNSET)
    part_metadata: dict[str, Any] | UnsetType | None = field(name="partMetadata", default=UNSET)


class FunctionResponse(Wire, kw_only=True, forbid_unknown_fields=True):
    """The client's answer to a call."""

    name: str
    response: dict[str, Any] | UnsetType | None = UNSET
    """Any object. By convention a result is under `output`, and a failure under `error`."""
    id: str | UnsetType | None = UNSET
    parts: list[Part] | UnsetType | None = UNSET
    """Media that belongs to the result."""
    scheduling: str | UnsetType | None = UNSET
    """Only for a function that does not block."""
    will_continue: bool | UnsetType | None = field(name="willContinue", default=UNSET)
    """Only for a function that does not block."""


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A whole reply. A blocked prompt has feedback and no candidates."""

    candidates: list[Candidate] | UnsetType | None = UNSET
    """Absent where the prompt was blocked."""
    usage_metadata: Usage | UnsetType | None = field(name="usageMetadata", default=UNSET)
    model_version: str | UnsetType | None = field(name="modelVersion", default=UNSET)
    response_id: str | UnsetType | None = field(name="responseId", default=UNSET)
    prompt_feedback: PromptFeedback | UnsetType | None = field(name="promptFeedback", default=UNSET)
    create_time: str | UnsetType | None = field(name="createTime", default=UNSET)
    """An RFC 3339 time."""
    model_status: dict[str, Any] | UnsetType | None = field(name="modelStatus", default=UNSET)
    error: Error | UnsetType = UNSET
    """A failure within a stream."""


Event: TypeAlias = Response
"""One chunk of a streamed reply: new parts, and the token counts so far."""


class Candidate(Wire, kw_only=True, forbid_unknown_fields=True):
    """One alternative reply."""

    content: Content | UnsetType | None = UNSET
    finish_reason: str | UnsetType | None = field(name="finishReason", default=UNSET)
    """Absent until the candidate ends. It is `STOP` after calls too."""
    index: int | UnsetType | None = UNSET
    """May be absent for 0."""
    citation_metadata: CitationMetadata | UnsetType | None = field(name="citationMetadata", default=UNSET)
    grounding_metadata: GroundingMetadata | UnsetType | None = field(name="groundingMetadata", default=UNSET)
    finish_message: str | UnsetType | None = field(name="finishMessage", default=UNSET)
    avg_logprobs: float | UnsetType | None = field(name="avgLogprobs", default=UNSET)
    logprobs_result: LogprobsResult | UnsetType | None = field(name="logprobsResult", default=UNSET)
    safety_ratings: list[dict[str, Any]] | UnsetType | None = field(name="safetyRatings", default=UNSET)
    url_context_metadata: dict[str, Any] | UnsetType | None = field(name="urlContextMetadata", default=UNSET)
    token_count: int | UnsetType | None = field(name="tokenCount", default=UNSET)
