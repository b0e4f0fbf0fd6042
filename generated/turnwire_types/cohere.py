# Written by `make generate` from schemas/. Edit those, not this file.
"""Cohere's Chat API, version 2."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from turnwire_types.base import Wire


class TextBlock(Wire, tag="text", kw_only=True, forbid_unknown_fields=True):
    """Text."""

    text: str


class ThinkingBlock(Wire, tag="thinking", kw_only=True, forbid_unknown_fields=True):
    """What the model thought."""

    thinking: str


class Image(Wire, kw_only=True, forbid_unknown_fields=True):
    """Where an image is."""

    url: str
    """A web URL or a data URL."""
    detail: Literal["auto", "low", "high"] | UnsetType | None = UNSET


class Document(Wire, kw_only=True, forbid_unknown_fields=True):
    """Something to cite."""

    data: dict[str, Any] | str
    """Any fields. The model sees their names too."""
    id: str | UnsetType | None = UNSET


class FunctionCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """A name and its arguments."""

    name: str | UnsetType | None = UNSET
    arguments: str | UnsetType | None = UNSET
    """JSON text."""


class Source(Wire, kw_only=True, forbid_unknown_fields=True):
    """A document or a tool's output."""

    type: str | UnsetType | None = UNSET
    """`document` or `tool`."""
    id: str | UnsetType | None = UNSET
    document: dict[str, Any] | UnsetType | None = UNSET
    tool_output: dict[str, Any] | UnsetType | None = UNSET


class Function(Wire, kw_only=True, forbid_unknown_fields=True):
    """What a tool takes."""

    name: str
    """Letters, digits and underscores, with no digit first."""
    description: str | UnsetType | None = UNSET
    parameters: dict[str, Any] | UnsetType | None = UNSET
    """A JSON Schema."""


class ResponseFormat(Wire, kw_only=True, forbid_unknown_fields=True):
    """Asks for JSON. It cannot go with tools or documents."""

    type: Literal["text", "json_object"]
    json_schema: dict[str, Any] | UnsetType | None = UNSET
    """Only for the type `json_object`."""
    schema: dict[str, Any] | UnsetType | None = UNSET
    """The older name of `json_schema`."""


class Thinking(Wire, kw_only=True, forbid_unknown_fields=True):
    """The switch of a model that reasons."""

    type: Literal["enabled", "disabled"]
    token_budget: int | UnsetType | None = UNSET


class Tokens(Wire, kw_only=True, forbid_unknown_fields=True):
    """What the model read and wrote."""

    input_tokens: int | float | UnsetType | None = UNSET
    output_tokens: int | float | UnsetType | None = UNSET
    """Reasoning included."""
    reasoning_tokens: int | float | UnsetType | None = UNSET
    image_tokens: int | float | UnsetType | None = UNSET


class BilledUnits(Wire, kw_only=True, forbid_unknown_fields=True):
    """What is charged, which leaves out Cohere's own prompt."""

    input_tokens: int | float | UnsetType | None = UNSET
    output_tokens: int | float | UnsetType | None = UNSET
    image_tokens: int | float | UnsetType | None = UNSET
    search_units: int | float | UnsetType | None = UNSET
    classifications: int | float | UnsetType | None = UNSET


class ContentEnd(Wire, tag="content-end", kw_only=True, forbid_unknown_fields=True):
    """A block is complete."""

    index: int | UnsetType | None = UNSET


class CallEnd(Wire, tag="tool-call-end", kw_only=True, forbid_unknown_fields=True):
    """A call is complete."""

    index: int | UnsetType | None = UNSET


class CitationEnd(Wire, tag="citation-end", kw_only=True, forbid_unknown_fields=True):
    """Follows each citation."""

    index: int | UnsetType | None = UNSET


class Debug(Wire, tag="debug", kw_only=True, forbid_unknown_fields=True):
    """The prompt as the model saw it."""

    prompt: str | UnsetType | None = UNSET
    event_type: str | UnsetType | None = UNSET


class ContentPiece(Wire, kw_only=True, forbid_unknown_fields=True):
    """More text or thinking. The first piece has the type."""

    type: str | UnsetType | None = UNSET
    text: str | UnsetType | None = UNSET
    thinking: str | UnsetType | None = UNSET


class PlanHolder(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds a piece of the plan."""

    tool_plan: str | UnsetType | None = UNSET


class ErrorBody(Wire, kw_only=True, forbid_unknown_fields=True):
    """A failure."""

    message: str
    id: str | UnsetType | None = UNSET
    error_type: str | UnsetType | None = UNSET


class ImageBlock(Wire, tag="image_url", kw_only=True, forbid_unknown_fields=True):
    """An image."""

    image_url: Image


class DocumentBlock(Wire, tag="document", kw_only=True, forbid_unknown_fields=True):
    """Part of a tool's output that can be cited."""

    document: Document


class ToolCall(Wire, kw_only=True, forbid_unknown_fields=True):
    """The model asks for a tool. In a stream, the first event has the id and the name."""

    id: str | UnsetType | None = UNSET
    type: str | UnsetType | None = UNSET
    function: FunctionCall | UnsetType | None = UNSET


class Citation(Wire, kw_only=True, forbid_unknown_fields=True):
    """A span of the reply, and what supports it."""

    start: int | UnsetType | None = UNSET
    """In characters."""
    end: int | UnsetType | None = UNSET
    """Exclusive."""
    text: str | UnsetType | None = UNSET
    """The words of the span."""
    sources: list[Source] | UnsetType | None = UNSET
    content_index: int | UnsetType | None = UNSET
    """The block that holds the span."""
    type: str | UnsetType | None = UNSET
    """`TEXT_CONTENT`, `THINKING_CONTENT` or `PLAN`."""


class Tool(Wire, kw_only=True, forbid_unknown_fields=True):
    """A tool on offer."""

    function: Function
    type: str | UnsetType | None = UNSET


class Usage(Wire, kw_only=True, forbid_unknown_fields=True):
    """Token counts."""

    tokens: Tokens | UnsetType | None = UNSET
    billed_units: BilledUnits | UnsetType | None = UNSET
    cached_tokens: int | float | UnsetType | None = UNSET
    """Part of the input in `tokens`."""


class ContentHolder(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds a piece of a block."""

    content: ContentPiece | UnsetType | None = UNSET


class PlanChange(Wire, kw_only=True, forbid_unknown_fields=True):
    """Wraps a piece of the plan."""

    message: PlanHolder | UnsetType | None = UNSET


class CallHolder(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds a piece of one call."""

    tool_calls: ToolCall | UnsetType | None = UNSET


class CitationHolder(Wire, kw_only=True, forbid_unknown_fields=True):
    """Holds one citation."""

    citations: Citation | UnsetType | None = UNSET


class Ending(Wire, kw_only=True, forbid_unknown_fields=True):
    """How a stream ended."""

    finish_reason: str | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    error: str | UnsetType | None = UNSET


Block: TypeAlias = TextBlock | ThinkingBlock | ImageBlock | DocumentBlock
"""One piece of a message."""


class PlanDelta(Wire, tag="tool-plan-delta", kw_only=True, forbid_unknown_fields=True):
    """The tool plan grows."""

    delta: PlanChange | UnsetType | None = UNSET


class MessageEnd(Wire, tag="message-end", kw_only=True, forbid_unknown_fields=True):
    """The reply ends or fails."""

    id: str | UnsetType | None = UNSET
    delta: Ending | UnsetType | None = UNSET


class ContentChange(Wire, kw_only=True, forbid_unknown_fields=True):
    """Wraps a piece of a block."""

    message: ContentHolder | UnsetType | None = UNSET


class CallChange(Wire, kw_only=True, forbid_unknown_fields=True):
    """Wraps a piece of a call."""

    message: CallHolder | UnsetType | None = UNSET


class CitationChange(Wire, kw_only=True, forbid_unknown_fields=True):
    """Wraps a citation."""

    message: CitationHolder | UnsetType | None = UNSET


class Message(Wire, kw_only=True, forbid_unknown_fields=True):
    """One message. Each tool result is one."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str | list[Block] | UnsetType | None = UNSET
    tool_plan: str | UnsetType | None = UNSET
    """What the model said ahead of its calls. `content` may hold no text beside calls."""
    tool_calls: list[ToolCall] | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    """Needed in a `tool` message."""
    citations: list[Citation] | UnsetType | None = UNSET


class Response(Wire, kw_only=True, forbid_unknown_fields=True):
    """A reply."""

    message: Message
    id: str | UnsetType | None = UNSET
    finish_reason: str | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    logprobs: list[dict[str, Any]] | UnsetType | None = UNSET


class ContentStart(Wire, tag="content-start", kw_only=True, forbid_unknown_fields=True):
    """A block begins."""

    index: int | UnsetType | None = UNSET
    delta: ContentChange | UnsetType | None = UNSET


class ContentDelta(Wire, tag="content-delta", kw_only=True, forbid_unknown_fields=True):
    """A block grows."""

    index: int | UnsetType | None = UNSET
    delta: ContentChange | UnsetType | None = UNSET
    logprobs: dict[str, Any] | UnsetType | None = UNSET


class CallStart(Wire, tag="tool-call-start", kw_only=True, forbid_unknown_fields=True):
    """A call begins."""

    index: int | UnsetType | None = UNSET
    delta: CallChange | UnsetType | None = UNSET


class CallDelta(Wire, tag="tool-call-delta", kw_only=True, forbid_unknown_fields=True):
    """A call's arguments grow."""

    index: int | UnsetType | None = UNSET
    delta: CallChange | UnsetType | None = UNSET


class CitationStart(Wire, tag="citation-start", kw_only=True, forbid_unknown_fields=True):
    """A whole citation."""

    index: int | UnsetType | None = UNSET
    delta: CitationChange | UnsetType | None = UNSET


class StartDelta(Wire, kw_only=True, forbid_unknown_fields=True):
    """Wraps the empty message."""

    message: Message | UnsetType | None = UNSET


class Request(Wire, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /v2/chat`."""

    messages: list[Message]
    model: str | UnsetType = UNSET
    tools: list[Tool] | UnsetType | None = UNSET
    tool_choice: Literal["REQUIRED", "NONE"] | UnsetType | None = UNSET
    """When absent, the model chooses."""
    strict_tools: bool | UnsetType | None = UNSET
    """Enforce the schemas of all the tools."""
    documents: list[Any] | UnsetType | None = UNSET
    """What the reply may cite. Each is a string or a `Document`."""
    citation_options: dict[str, Any] | UnsetType | None = UNSET
    response_format: ResponseFormat | UnsetType | None = UNSET
    thinking: Thinking | UnsetType | None = UNSET
    max_tokens: int | UnsetType | None = UNSET
    stop_sequences: list[str] | UnsetType | None = UNSET
    """At most 5."""
    temperature: float | UnsetType | None = UNSET
    p: float | UnsetType | None = UNSET
    """Top-p, from 0.01 to 0.99."""
    k: int | UnsetType | None = UNSET
    """Top-k, up to 500. 0 switches it off."""
    seed: int | UnsetType | None = UNSET
    frequency_penalty: float | UnsetType | None = UNSET
    """From 0 to 1."""
    presence_penalty: float | UnsetType | None = UNSET
    """From 0 to 1."""
    stream: bool | UnsetType | None = UNSET
    safety_mode: str | UnsetType | None = UNSET
    """`CONTEXTUAL`, `STRICT` or `OFF`."""
    logprobs: bool | UnsetType | None = UNSET
    priority: int | UnsetType | None = UNSET
    """Under load, lower numbers are served first."""


class MessageStart(Wire, tag="message-start", kw_only=True, forbid_unknown_fields=True):
    """The reply begins."""

    id: str | UnsetType | None = UNSET
    delta: StartDelta | UnsetType | None = UNSET


Event: TypeAlias = (
    MessageStart
    | ContentStart
    | ContentDelta
    | ContentEnd
    | PlanDelta
    | CallStart
    | CallDelta
    | CallEnd
    | CitationStart
    | CitationEnd
    | MessageEnd
    | Debug
)
"""One event of a stream."""
