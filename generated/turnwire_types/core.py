# Written by `make generate` from schemas/. Edit those, not this file.
"""The neutral form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypeAlias

from msgspec import field

from turnwire_types.base import Neutral

ErrorKind: TypeAlias = Literal[
    "invalid_request",
    "context_length",
    "authentication",
    "billing",
    "permission",
    "not_found",
    "too_large",
    "rate_limit",
    "timeout",
    "overloaded",
    "server",
]
"""The classes of failure that formats share."""


class PartDelta(Neutral, tag="part_delta", frozen=True, forbid_unknown_fields=True):
    """More of a part's text or arguments."""

    index: int
    text: str


Severity: TypeAlias = Literal["content", "behaviour", "info"]
"""`content`: the reader sees less. `behaviour`: the model may act otherwise. `info`: neither."""


LossCode: TypeAlias = Literal[
    "unsupported",
    "setting_changed",
    "part_dropped",
    "empty_dropped",
    "text_repaired",
    "text_added",
    "media_dropped",
    "media_moved",
    "media_changed",
    "reasoning_dropped",
    "signature_dropped",
    "signature_placeholder",
    "citation_dropped",
    "search_dropped",
    "cache_changed",
    "result_added",
    "result_orphaned",
    "error_as_text",
    "message_moved",
    "system_as_user",
    "prefill_changed",
    "id_rewritten",
    "arguments_invalid",
    "tool_renamed",
    "tool_wrapped",
    "tool_dropped",
    "tool_added",
    "schema_changed",
    "strict_dropped",
    "choice_dropped",
    "finish_changed",
]
"""The kind of loss, as `allow=` names it."""


Role: TypeAlias = Literal["system", "user", "assistant", "tool"]
"""Who speaks."""


Phase: TypeAlias = Literal["commentary", "final_answer"]
"""Whether assistant text is a remark along the way or the answer."""


ProviderOptions: TypeAlias = Mapping[str, Mapping[str, Any]]
"""Wire fields with no neutral counterpart, by format name. Writing that format restores them, and writing another reports them. Keys that start with `$` record spelling and are never reported."""


OutputType: TypeAlias = Literal["text", "json", "error-text", "error-json", "execution-denied", "content"]
"""What a tool's output holds."""


class Opaque(Neutral, tag="opaque", frozen=True, forbid_unknown_fields=True):
    """A block that only one format understands, such as a search that the vendor ran."""

    format: str
    value: Mapping[str, Any]
    """The block as that format spells it."""
    text: str | None = None
    """What it says in plain text, which other formats get in its place."""
    provider_options: ProviderOptions | None = None


class Signature(Neutral, frozen=True, forbid_unknown_fields=True):
    """A provider's proof that it produced a part. It is valid at its issuer alone."""

    issuer: str
    """`anthropic`, `google`, `openai`, another host's name, or `carrier` for one that is packed for a client."""
    value: str
    """The signature or encrypted reasoning. Empty when the issuer looks the reasoning up by `id`."""
    checksum: int
    """CRC-32 of the part's text in UTF-8, 0 where it has none. On a mismatch the signature is dropped."""
    redacted: bool = False
    """The value is the reasoning itself, encrypted."""
    id: str | None = None
    """The issuer's id for the reasoning."""


class CacheMark(Neutral, frozen=True, forbid_unknown_fields=True):
    """Asks the provider to cache the prompt up to and including this point."""

    ttl: str | None = None
    """A lifetime such as `5m` or `1h`. When absent, the provider's default."""


class Passage(Neutral, frozen=True, forbid_unknown_fields=True):
    """A stretch of one of the request's documents or search results."""

    unit: Literal["character", "page", "block", "result"]
    """A result is counted in blocks."""
    index: int
    """Which document or search result, from 0."""
    start: int
    """Pages count from 1, and the others from 0."""
    end: int
    """Just past the last."""
    source: str | None = None
    """What a search result names as its origin."""


class OcrLine(Neutral, frozen=True, forbid_unknown_fields=True):
    """A recognised line and its box, in pixels."""

    text: str
    left: int
    top: int
    width: int
    height: int


class Origin(Neutral, frozen=True, forbid_unknown_fields=True):
    """Where a decoded document or message came from. While its content is unchanged, it returns there unrepaired."""

    format: str
    checksum: int
    """Of the content as it was decoded."""
    model: str | None = None
    """The model that it named."""


class Profile(Neutral, frozen=True, forbid_unknown_fields=True):
    """Rules for some models."""

    match: str
    """A regular expression, searched in the lower-case model id."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The members of `Rules` that replace the format's."""
    like: str | None = None
    """A known model whose profiles apply, for an id that does not name its family."""
    since: float | None = None
    """The first version to which it applies, such as 4.5. An id without a version counts as the newest."""
    formats: Sequence[str] | None = None
    """The formats to which it applies. When absent, all of them."""
    limits: Mapping[str, Any] = field(default_factory=dict)
    """The members of `Rules` that are the model's own, on any host. They narrow a live API's rules, and never widen them."""
    source: str | None = None
    """Where these facts were found."""


class Grammar(Neutral, frozen=True, forbid_unknown_fields=True):
    """What the raw text of a tool's input must match."""

    syntax: str
    """`lark` or `regex`."""
    definition: str


class WebSearch(Neutral, frozen=True, forbid_unknown_fields=True):
    """The model may search the web, with its provider's own search."""

    allowed_domains: Sequence[str] | None = None
    blocked_domains: Sequence[str] | None = None
    max_uses: int | None = None
    """The most searches for one reply."""
    context_size: Literal["low", "medium", "high"] | None = None
    """How much of the results the model reads."""
    location: Mapping[str, str] | None = None
    """Roughly where the user is: any of `city`, `region`, `country` and `timezone`."""
    required: bool = False
    """The request is pointless without it, so a target that cannot search is refused."""


class ToolChoice(Neutral, frozen=True, forbid_unknown_fields=True):
    """Whether the model may, must or must not call tools."""

    mode: Literal["auto", "none", "required"]
    names: Sequence[str] | None = None
    """With `others`, the only tools that it may call. When both are absent, all of them."""
    others: Sequence[Opaque] | None = None
    """Tools that a name alone does not tell, such as a vendor's own, as their format refers to them."""


class OutputFormat(Neutral, frozen=True, forbid_unknown_fields=True):
    """The reply must be JSON."""

    schema: Mapping[str, Any] | None = None
    """When absent, any JSON object."""
    name: str | None = None
    description: str | None = None
    strict: bool | None = None


Effort: TypeAlias = Literal["minimal", "low", "medium", "high", "xhigh", "max"]
"""A level of effort, from least to most."""


class OriginalTool(Neutral, frozen=True, forbid_unknown_fields=True):
    """A tool as the client declared it."""

    name: str
    namespace: str | None = None
    freeform: bool = False
    properties: Mapping[str, str] = field(default_factory=dict)
    """The client's names of the properties that were renamed, at any depth, by the name that the model sees."""
    optional: Sequence[str] = field(default_factory=list)
    """The properties for which the model writes null where it would leave them out."""
    bundle: Sequence[str] = field(default_factory=list)
    """The tools that are called through this one, since the target takes no more."""
    legacy: bool = False
    """It was declared in its format's older way, and the client expects its call in that way."""
    built_in: bool = False
    """The client's format defines it, and has a kind of call for it alone."""


class TokenLogprob(Neutral, frozen=True, forbid_unknown_fields=True):
    """A token, and how likely it was."""

    token: str
    logprob: float
    """The natural logarithm of its probability."""
    utf8: Sequence[int] | None = None
    """Its bytes, where they are not those of `token`, as for a piece of a character."""
    alternatives: Sequence[TokenLogprob] | None = None
    """The likeliest tokens at its position."""


FinishReason: TypeAlias = Literal["stop", "tool_calls", "length", "content_filter", "failed", "other"]
"""The classes of ending that formats share."""


class Usage(Neutral, frozen=True, forbid_unknown_fields=True):
    """Token counts. Each total includes its parts."""

    input_tokens: int = 0
    """Cache reads and writes included."""
    output_tokens: int = 0
    """Reasoning included."""
    cache_read_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None
    hour_cache_write_tokens: int | None = None
    """Those of the cache writes that last an hour, and cost more. The rest last five minutes."""


class Error(Neutral, frozen=True, forbid_unknown_fields=True):
    """A failure that a provider reported, or a stream that broke off."""

    kind: ErrorKind
    message: str
    status: int
    """The HTTP status."""
    retryable: bool
    """Whether the same request may succeed later."""
    code: str | None = None
    """The provider's own word."""
    param: str | None = None
    """The request field at fault."""
    retry_after: float | None = None
    """How many seconds the provider asks a client to wait."""


class StreamStart(Neutral, tag="start", frozen=True, forbid_unknown_fields=True):
    """The reply begins."""

    id: str | None = None
    model: str | None = None
    created: int | None = None
    usage: Usage | None = None
    """The counts so far."""


class Logprobs(Neutral, tag="logprobs", frozen=True, forbid_unknown_fields=True):
    """The log probabilities of the latest tokens."""

    tokens: Sequence[TokenLogprob]


class StreamError(Neutral, tag="error", frozen=True, forbid_unknown_fields=True):
    """The reply failed or was cut. Nothing follows."""

    error: Error


class Loss(Neutral, frozen=True, forbid_unknown_fields=True):
    """One thing that did not arrive as it was given."""

    path: str
    """A JSON Pointer into the caller's input."""
    code: LossCode
    severity: Severity
    message: str


class Media(Neutral, tag="media", frozen=True, forbid_unknown_fields=True):
    """An image, a document, audio or video: inline, at a URL, or uploaded to a provider."""

    media_type: str
    """A MIME type. `image/*` gives the kind alone, and `*/*` nothing."""
    data: str | None = None
    """The bytes, in base64."""
    url: str | None = None
    text: str | None = None
    """The content of a text document."""
    file_id: str | None = None
    """The id of an upload, which only `file_owner` can resolve."""
    file_owner: str | None = None
    other_uploads: Mapping[str, str] | None = None
    """The ids of the same file at other providers, by owner."""
    filename: str | None = None
    detail: Literal["auto", "low", "high", "original"] | None = None
    """How closely the model should look at an image."""
    cache: CacheMark | None = None
    signature: Signature | None = None
    provider_options: ProviderOptions | None = None
    context: str | None = None
    """What the model is told about a document, and may not cite."""
    citable: bool = False
    """The reply may cite passages of this document."""


class Reasoning(Neutral, tag="reasoning", frozen=True, forbid_unknown_fields=True):
    """What the model thought before it answered. It never becomes visible text."""

    text: str
    """Empty when the provider withholds it."""
    signature: Signature | None = None
    provider_options: ProviderOptions | None = None


class ToolCall(Neutral, tag="tool_call", frozen=True, forbid_unknown_fields=True):
    """The model asks the client to run a tool."""

    id: str
    name: str
    arguments: str | Mapping[str, Any]
    """An object, or JSON text exactly as it came, which may be cut off."""
    cache: CacheMark | None = None
    signature: Signature | None = None
    freeform: bool = False
    """The arguments are raw text and not JSON."""
    namespace: str | None = None
    provider_options: ProviderOptions | None = None


class Citation(Neutral, frozen=True, forbid_unknown_fields=True):
    """A source for some text."""

    url: str | None = None
    title: str | None = None
    start: int | None = None
    """Where the supported span starts in the part's text, in code points. When absent, the whole text."""
    end: int | None = None
    provider_options: ProviderOptions | None = None
    quote: str | None = None
    """The source's own words."""
    passage: Passage | None = None


class ImageOcr(Neutral, frozen=True, forbid_unknown_fields=True):
    """The text that was recognised in one image."""

    image_url: str
    """The image's URL or data URL."""
    lines: Sequence[OcrLine] = field(default_factory=list)
    error: str | None = None
    """Why recognition failed."""


Profiles: TypeAlias = Sequence[Profile]
"""Every profile that matches applies, in order, over the rules of the format."""


class Rules(Neutral, frozen=True, forbid_unknown_fields=True):
    """What a target accepts. Lists of media types may hold patterns such as `image/*`."""

    vendor: str | None = None
    """Who makes the model, and so whose signatures it reads."""
    settings: Sequence[str] = field(default_factory=list)
    """The request's plain settings that the target has."""
    without_settings: Sequence[str] = field(default_factory=list)
    """Those of them, and of the fields that formats share, that the model lacks."""
    call_id: str = ".+"
    """A regular expression for a whole call id."""
    call_id_length: int = 24
    """The length of a replacement id."""
    tool_name: str = "[a-zA-Z0-9_-]{1,64}"
    """A regular expression for a whole tool name."""
    arguments: Literal["object", "checked_text", "text"] = "object"
    """How a call holds its arguments. `checked_text` must spell a JSON object."""
    freeform_tools: bool = False
    """A tool can take raw text in place of JSON."""
    namespaces: bool = False
    """Tools can stand in a namespace."""
    tool_subsets: Sequence[Literal["auto", "required"]] = field(default_factory=list)
    """The modes in which a tool choice can name several tools."""
    tool_choice_none: bool = True
    """A tool choice can forbid all calls."""
    forced_tool: Literal["always", "without_budget", "without_reasoning", "never"] = "always"
    """When a tool choice may require a call."""
    tools_with_reasoning: bool = True
    """Function tools can be combined with an effort."""
    tools_with_output_format: Literal["always", "unforced", "never"] = "always"
    """When function tools may stand beside an output format. `unforced` is while no call is required."""
    declared_tools: bool = False
    """A history with calls needs at least one declared tool."""
    object_schemas: Literal["always", "if_given", "no"] = "always"
    """Whether a tool's schema must be a plain object at its root."""
    strict_schemas: Literal["openai", "claude", "any", "none"] = "none"
    """Which subset of JSON Schema it can enforce."""
    output_formats: Sequence[Literal["schema", "json"]] = field(default_factory=lambda: ["schema", "json"])
    """Which it can be asked for: JSON of a schema, or any JSON."""
    json_needs_mention: bool = False
    """JSON without a schema needs the word in the prompt."""
    object_output: bool = False
    """Structured output is an object, and no other JSON value."""
    error_flag: bool = False
    """A tool result can be flagged as an error."""
    denials: bool = False
    """A tool result can say that its call was denied."""
    results: Literal["anywhere", "adjacent", "ordered"] = "adjacent"
    """Where results stand: anywhere after their calls, directly after them, or also in their order."""
    stores: bool = False
    """It keeps compressed messages and the application's fields."""
    blank_text: bool = True
    """Blank text is accepted."""
    message_names: bool = False
    """A message can name its speaker."""
    phases: bool = False
    """It tells commentary from the final answer."""
    refusals: bool = False
    """A text can be marked as a refusal."""
    citations: bool = False
    """A reply can cite a URL."""
    system: Literal["anywhere", "before_assistant", "leading", "single", "never"] = "leading"
    """Where system messages may stand."""
    first_turn: Literal["any", "user", "no_call"] = "any"
    """How a conversation may open: with anything, with the user, or with anything but a call."""
    user_after_tool: bool = True
    """A user message may directly follow a tool result."""
    prefill: Literal["always", "trimmed", "flagged", "never"] = "always"
    """Whether the last message may be the assistant's."""
    inline_media: Sequence[str] = field(default_factory=list)
    """What it takes as data, as patterns of media types such as `image/*`."""
    url_media: Sequence[str] = field(default_factory=list)
    """What it fetches from a URL."""
    result_media: Sequence[str] = field(default_factory=list)
    """What may stay inside a tool result."""
    assistant_media: Sequence[str] = field(default_factory=list)
    """What an assistant turn may hold in a request."""
    reply_media: Sequence[str] = field(default_factory=list)
    """What a reply can hold."""
    reply_urls: bool = False
    """A reply can hold media by URL."""
    untyped_urls: bool = False
    """It takes a URL whose media type is not known."""
    url_safe_base64: bool = False
    """It takes base64 in the URL-safe alphabet too."""
    url_schemes: Sequence[str] = field(default_factory=lambda: ["http", "https"])
    """The schemes of the URLs that it fetches."""
    file_owner: str | None = None
    """Whose uploads it resolves."""
    file_media: Sequence[str] = field(default_factory=lambda: ["*"])
    """What it takes as an upload."""
    named_media: Sequence[str] = field(default_factory=list)
    """What keeps its file name."""
    text_documents: bool = False
    """It takes a document as plain text."""
    max_documents: int | None = None
    """How many documents a message may hold."""
    plain_document_names: bool = False
    """Documents need unique plain names, and text beside them."""
    image_details: Sequence[str] = field(default_factory=list)
    """The levels of detail that an image can ask for."""
    own_tools: bool = False
    """The model knows the tools that its format defines, and tools that a conversation declares."""
    tool_search: bool = False
    """It can keep a tool out of sight until a search finds it."""
    web_search: Literal["never", "alone", "always"] = "never"
    """Whether its provider can search the web for it. `alone` is only where no function is on offer."""
    search_settings: Sequence[Literal["allowed_domains", "blocked_domains", "max_uses", "context_size", "location"]] = (
        field(default_factory=list)
    )
    """What that search can be told."""
    least_search_effort: Effort | None = None
    """It does not search at a lower effort."""
    billing_line: bool = False
    """The host takes Claude Code's billing line off the system prompt."""
    caches_on_request: bool = False
    """It caches nothing without a mark."""
    cache_marks: int = 0
    """How many marks a request may hold."""
    cache_ttls: Sequence[str] = field(default_factory=list)
    """The lifetimes that a mark can ask for."""
    ordered_cache_ttls: bool = True
    """A long cache lifetime may not follow a short one."""
    cache_places: Sequence[
        Literal["request", "tool", "system", "user", "assistant", "call", "result", "result_content"]
    ] = field(default_factory=list)
    """Where a mark may stand."""
    signatures: Literal["never", "own", "single", "any"] = "never"
    """Which it takes: none, its vendor's, one of its vendor's for a turn, or all."""
    plain_reasoning: Literal["never", "own", "any", "required"] = "never"
    """Whose unsigned reasoning it takes: none, its own format's, or all. `required` is all, on every assistant turn."""
    linked_reasoning: bool = False
    """Reasoning and the item after it refer to each other by id."""
    call_signatures: bool = False
    """The first call of each step needs a signature."""
    efforts: Sequence[Effort] = field(default_factory=list)
    """The efforts of reasoning that it takes."""
    budget: Sequence[int] | None = None
    """The least and greatest thinking budget, if it takes one."""
    between_tools: bool = False
    """Reasoning can be limited to the moments between tool calls."""
    adaptive: bool = False
    """Reasoning can be switched on with neither a budget nor an effort."""
    reasoning_default: Literal["off", "on", "always"] = "off"
    """Whether it reasons unasked. `always` cannot be switched off."""
    independent_effort: bool = False
    """Effort is a setting of its own, beside the switch and the budget of reasoning."""
    max_effort_without_reasoning: Effort | None = None
    """The greatest effort that it takes with reasoning switched off."""
    signed_tool_loops: bool = False
    """With a budget, an open tool loop must start with signed reasoning."""
    sampling: Literal["always", "without_reasoning", "never"] = "always"
    """When it takes a temperature and the other sampling settings."""
    temperature_with_top_p: bool = True
    """It takes a temperature and a `top_p` together."""
    max_temperature: float = 2.0
    """The greatest temperature."""
    max_stops: int | None = None
    """How many stop sequences it takes."""
    min_output_tokens: int = 1
    """The least output limit that it takes."""
    default_output_tokens: int | None = None
    """Set where a limit is required. Room for reasoning is added to it."""
    refused_spellings: Sequence[str] = field(default_factory=list)
    """Keys that must be written in the usual way, however the input spelled them. A profile adds to these."""
    max_output_tokens: int | None = None
    """The greatest output limit that it takes."""
    max_choices: int | None = None
    """How many alternative replies it gives."""
    max_seed: int | None = None
    """The greatest seed."""
    min_top_p: float = 0.0
    """The least `top_p`."""
    greedy_top_p: bool = True
    """It takes a `top_p` below 1 at a temperature of 0."""
    user_id: str = ".+"
    """A regular expression for a whole user id."""
    without_media: Sequence[str] = field(default_factory=list)
    """What the model cannot read, however it is sent."""
    output_media: Sequence[Literal["image", "audio"]] = field(default_factory=list)
    """What it can be asked to produce besides text."""
    tools_with_default_reasoning: bool = True
    """It takes function tools without being told not to reason."""
    developer_role: bool = False
    """It tells `developer` from `system`."""
    typed_items: bool = False
    """A message among the input's items must state its type."""
    limit_field: str | None = None
    """The field for the output limit, where the format has several."""
    reasoning_field: str | None = None
    """The field for the reasoning settings, where the format has several."""
    top_k_field: str | None = None
    """The field that holds `top_k`, where the format has several."""
    open_ended_effort: Effort | None = None
    """An effort at which it takes no output limit and no sampling settings."""
    choice_of_functions: bool = False
    """A tool choice speaks of functions alone, and leaves the vendor's own tools free."""
    max_tools: int | None = None
    """How many tools a request may declare."""
    property_names: str | None = None
    """A regular expression for a whole property name in a tool's schema."""
    complete_schemas: bool = False
    """A schema needs `items` on each array, and `properties` at its root."""
    plain_patterns: bool = False
    """A schema's patterns may use only the syntax that JavaScript and Python share."""
    voices: Sequence[str] = field(default_factory=list)
    """The voices of its speech. The first stands in for another vendor's."""
    document_context: bool = False
    """A document can come with context."""
    document_citations: bool = False
    """It can be asked to cite a document."""
    named_tool_choice: bool = True
    """A choice can name the tool to call."""
    ranges: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """The least and greatest value of a sampling setting, where they are not the usual ones."""
    reply_logprobs: bool = False
    """A reply can hold log probabilities."""
    hidden_model: bool = False
    """The id does not tell the model, so reasoning and `top_k` that are given in the target's own format stay as they are."""


class Function(Neutral, tag="function", frozen=True, forbid_unknown_fields=True):
    """A tool that the client runs."""

    name: str
    description: str | None = None
    parameters: Mapping[str, Any] | None = None
    """A JSON Schema for the arguments."""
    strict: bool | None = None
    """The provider must enforce the schema."""
    cache: CacheMark | None = None
    freeform: bool = False
    """It takes raw text and not JSON."""
    namespace: str | None = None
    provider_options: ProviderOptions | None = None
    grammar: Grammar | None = None


class ReasoningSettings(Neutral, frozen=True, forbid_unknown_fields=True):
    """How much the model should think. Whatever is absent is left to the model's default."""

    enabled: bool | None = None
    effort: Effort | None = None
    budget_tokens: int | None = None
    summary: Literal["none", "auto", "concise", "detailed"] | None = None
    """How much of the reasoning the reply shows."""
    between_tools: bool = False
    """The model reasons only between tool calls."""


class Context(Neutral, frozen=True, forbid_unknown_fields=True):
    """What the translation of a reply needs to know of its request."""

    model: str | None = None
    """The model that was asked."""
    turn: int = 0
    """How many messages it was sent. It keeps made-up ids apart."""
    tools: Mapping[str, OriginalTool] = field(default_factory=dict)
    """The tools whose calls must be restored, by the name that the model sees, after any namespace and a `/`."""
    checksum: int = 0
    """Of the request as it was sent. It keeps the made-up ids of different conversations apart."""
    web_search: bool = False
    """The model's own search stood in for the one that the client asked for."""


class Finish(Neutral, frozen=True, forbid_unknown_fields=True):
    """Why the model stopped."""

    reason: FinishReason
    raw: str | None = None
    """The provider's own word."""
    stop_sequence: str | None = None
    """The sequence that ended the reply."""


class PartEnd(Neutral, tag="part_end", frozen=True, forbid_unknown_fields=True):
    """A part is complete. It brings what is only known by then."""

    index: int
    signature: Signature | None = None
    citations: Sequence[Citation] | None = None


class PartCited(Neutral, tag="part_cited", frozen=True, forbid_unknown_fields=True):
    """More sources for a text that has ended."""

    index: int
    citations: Sequence[Citation]


class StreamEnd(Neutral, tag="end", frozen=True, forbid_unknown_fields=True):
    """The reply ended as the provider meant it to."""

    finish: Finish
    usage: Usage | None = None


class Text(Neutral, tag="text", frozen=True, forbid_unknown_fields=True):
    """Visible text."""

    text: str
    cache: CacheMark | None = None
    signature: Signature | None = None
    citations: Sequence[Citation] | None = None
    refusal: bool = False
    """The model declined, and this is its explanation."""
    phase: Phase | None = None
    """Set where the texts of one message differ in phase."""
    provider_options: ProviderOptions | None = None


Tool: TypeAlias = Function | Opaque
"""A tool that the client runs, or one that only its vendor knows."""


ContentPart: TypeAlias = Text | Media | Opaque
"""One piece of a tool's output."""


class ToolResult(Neutral, tag="tool_result", frozen=True, forbid_unknown_fields=True):
    """The client's answer to one tool call."""

    tool_call_id: str
    output: str | Sequence[ContentPart]
    """Text as typed, JSON as text, the reason for a denial, or parts."""
    is_error: bool = False
    """An `output_type` other than `content` decides it."""
    cache: CacheMark | None = None
    tool_name: str | None = None
    output_type: OutputType | None = None
    """When absent, it follows from `is_error` and from whether the text is valid JSON."""
    provider_metadata: Mapping[str, Any] | None = None
    """What a provider said about the result. It is stored, and only Gemini's signature in it is sent."""
    provider_options: ProviderOptions | None = None
    output_provider_options: ProviderOptions | None = None


Part: TypeAlias = Text | Media | Reasoning | ToolCall | ToolResult | Opaque
"""One piece of a message."""


class PartStart(Neutral, tag="part_start", frozen=True, forbid_unknown_fields=True):
    """A part begins. Text, reasoning and calls start empty; any other part comes whole."""

    index: int
    """Counts the parts of the reply from 0."""
    part: Part


class Message(Neutral, frozen=True, forbid_unknown_fields=True):
    """A role and ordered parts, with what an agent needs to manage its context."""

    role: Role = "user"
    parts: Sequence[Part] = field(default_factory=list)
    """In the order in which they were produced: reasoning, text and calls interleave."""
    provider_options: ProviderOptions | None = None
    id: str | None = None
    """The application's own id. It reaches no provider."""
    name: str | None = None
    """Tells apart participants who share a role."""
    phase: Phase | None = None
    prefix: bool = False
    """The reply must start with this message."""
    image_ocr: Sequence[ImageOcr] | None = None
    """Text that stands in for an image where the target takes none."""
    compressed: bool = False
    """Still stored, but left out of requests."""
    compressed_by_event_id: str | None = None
    """The compression that set `compressed`."""
    never_compress: bool = False
    """Protects the message from compaction and from summaries."""
    compression_level: Literal[0, 1, 2] = 0
    """0 is whole, 1 keeps head and tail, 2 is heavy. It is not persisted."""
    created_at: datetime | None = None
    metadata: Mapping[str, Any] | None = None
    """The application's own data. It reaches no provider."""
    origin: Origin | None = None


Messages: TypeAlias = Sequence[Message]
"""A bare list of messages."""


class Request(Neutral, frozen=True, forbid_unknown_fields=True):
    """A conversation, the tools on offer and the settings for the reply."""

    messages: Sequence[Message]
    model: str | None = None
    tools: Sequence[Tool] | None = None
    tool_choice: ToolChoice | None = None
    output_format: OutputFormat | None = None
    reasoning: ReasoningSettings | None = None
    max_output_tokens: int | None = None
    """Reasoning included."""
    temperature: float | None = None
    top_p: float | None = None
    top_k: int | None = None
    stop: Sequence[str] | None = None
    seed: int | None = None
    frequency_penalty: float | None = None
    presence_penalty: float | None = None
    choice_count: int | None = None
    """How many alternative replies to produce."""
    parallel_tool_calls: bool | None = None
    verbosity: Literal["low", "medium", "high"] | None = None
    user: str | None = None
    """An opaque id of the end user."""
    stream: bool | None = None
    cache: CacheMark | None = None
    """Lets the provider place a mark on the last block."""
    provider_options: ProviderOptions | None = None
    origin: Origin | None = None
    logprobs: bool | None = None
    """The reply gives the log probability of each of its tokens."""
    top_logprobs: int | None = None
    """How many of the likeliest tokens it gives at each position."""
    output_modalities: Sequence[str] | None = None
    """What the reply may hold, of `text`, `image` and `audio`. When absent, the model's default."""
    image_aspect_ratio: str | None = None
    """Of a generated image, such as `16:9`."""
    image_size: str | None = None
    """Of a generated image, such as `2K`."""
    voice: str | None = None
    """The voice of generated speech, by its vendor's name for it."""
    audio_format: str | None = None
    """The encoding of generated speech, such as `wav`."""
    web_search: WebSearch | None = None


class Choice(Neutral, frozen=True, forbid_unknown_fields=True):
    """One reply."""

    message: Message
    finish: Finish | None = None
    """Absent when the provider gave no reason."""
    provider_options: ProviderOptions | None = None
    logprobs: Sequence[TokenLogprob] | None = None
    """One for each token of the reply, if the request asked."""


class Conversation(Neutral, frozen=True, forbid_unknown_fields=True):
    """A history as it is saved. In a JSON Lines log, each line after this document holds a message or a list of them."""

    messages: Sequence[Message]
    version: Literal[1]
    """The stored format. A release refuses a newer one."""
    metadata: Mapping[str, Any] | None = None
    """The application's own data."""
    provider_options: ProviderOptions | None = None


Event: TypeAlias = StreamStart | PartStart | PartDelta | PartEnd | StreamEnd | StreamError | Logprobs | PartCited
"""A stream is one start, then parts, which may overlap, then an end or an error."""


class Response(Neutral, frozen=True, forbid_unknown_fields=True):
    """One or more alternative replies, and what they cost."""

    choices: Sequence[Choice]
    id: str | None = None
    model: str | None = None
    usage: Usage | None = None
    created: int | None = None
    """Seconds since the Unix epoch."""
    provider_options: ProviderOptions | None = None
    origin: Origin | None = None
