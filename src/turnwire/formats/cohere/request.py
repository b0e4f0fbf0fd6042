"""Requests: documents, tools and settings around the messages."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET

from turnwire_types import cohere as wire

from ...codec.values import Json
from ...mapping.reading import Reading
from ...mapping.sdk import split
from ...mapping.tables import Settings, invert, optional
from ...mapping.turns import count_leading_system
from ...mapping.writing import Writing
from ...model.neutral import Function, Message, Opaque, OutputFormat, ReasoningSettings, Request, Tool, ToolChoice
from .._shared.flat import read_tool, write_tools
from . import messages, sources

_RENAMED = {"max_output_tokens": "max_tokens", "top_p": "p", "top_k": "k", "stop": "stop_sequences"}
_SAME = "temperature seed frequency_penalty presence_penalty logprobs stream"
SETTINGS = Settings(wire.Request, _RENAMED | {name: name for name in _SAME.split()})
PATHS = SETTINGS.paths | {
    "messages": "/messages",
    "tools": "/tools",
    "tool_choice": "/tool_choice",
    "output_format": "/response_format",
    "reasoning": "/thinking",
}
MODES: dict[Any, Any] = {"required": "REQUIRED", "none": "NONE"}
MODES_BACK = invert(MODES)
KEYWORDS = frozenset(wire.Request.__struct_fields__)
_ENFORCED = {"type", "title", "description", "default", "enum", "format", "required", "additionalProperties"}


def read(body: wire.Request, reading: Reading) -> Request:
    turns = messages.read(body.messages, reading, "/messages")
    if body.documents:
        start = count_leading_system(turns)
        turns = [*turns[:start], _read_documents(body.documents, reading), *turns[start:]]
    fields = SETTINGS.read(body)
    if body.k == 0:
        del fields["top_k"]
    if body.tools:
        fields["tools"] = reading.tools(body.tools, read_tool, bool(body.strict_tools))
    if body.tool_choice:
        fields["tool_choice"] = ToolChoice(MODES_BACK[body.tool_choice])
    if (shape := body.response_format) and shape.type == "json_object":
        fields["output_format"] = OutputFormat(shape.json_schema or shape.schema or None)
    if thinking := body.thinking:
        fields["reasoning"] = ReasoningSettings(thinking.type == "enabled", None, thinking.token_budget or None)
    return Request(turns, body.model or None, **fields)


def _read_documents(documents: list[Any], reading: Reading) -> Message:
    """As a turn of the user's, ahead of the conversation."""
    parts = []
    for index, document in enumerate(documents):
        text = sources.as_text(document if type(document) is dict else {"data": document})
        parts.append(Opaque(reading.format.home, {"type": sources.DOCUMENT, sources.DOCUMENT: document}, text))
        reading.source_map.append((parts[-1], None, None, f"/documents/{index}"))
    return Message("user", parts)


def write(request: Request, writing: Writing) -> wire.Request:
    turns, start = request.messages, count_leading_system(request.messages)
    if documents := _documents(turns[start]) if start < len(turns) else None:
        turns = [*turns[:start], *turns[start + 1 :]]
    body = wire.Request(
        model=request.model or UNSET, messages=messages.write(turns, writing), **SETTINGS.write(request)
    )
    body.documents = documents or UNSET
    if not (request.stream or writing.transcript):
        body.stream = False  # as its own client says it
    if request.tools:
        body.tools = write_tools(request.tools, wire, writing)
        body.strict_tools = _are_strict(request.tools, writing) or UNSET
    if request.tool_choice:
        body.tool_choice = MODES.get(request.tool_choice.mode, UNSET)
    if shape := request.output_format:
        body.response_format = wire.ResponseFormat(type="json_object", json_schema=optional(shape.schema))
    if request.reasoning and request.reasoning.enabled is not None:
        body.thinking = _write_thinking(request.reasoning, request.max_output_tokens, writing)
    return body


def _documents(message: Message) -> list[Any]:
    blocks = [part.value for part in message.parts if type(part) is Opaque and sources.DOCUMENT in part.value]
    is_all = message.role == "user" and len(blocks) == len(message.parts)
    return [block[sources.DOCUMENT] for block in blocks] if is_all else []


def _are_strict(tools: Sequence[Tool], writing: Writing) -> bool:
    strict = [tool for tool in tools if type(tool) is Function and tool.strict]
    if len(strict) == len(tools) and (writing.verbatim or all(_is_enforceable(tool.parameters) for tool in strict)):
        return True
    for tool in strict:
        writing.report(tool, "strict_dropped", "behaviour", "cohere enforces all schemas or none, and only simple ones")
    return False


def _is_enforceable(schema: Any) -> bool:
    """It refuses bounds and patterns, and an object that requires nothing."""
    if not isinstance(schema, Mapping) or schema.keys() - _ENFORCED - {"properties", "items"}:
        return False
    if schema.get("type") == "object":
        properties = schema.get("properties")
        return (
            bool(schema.get("required")) and type(properties) is dict and all(map(_is_enforceable, properties.values()))
        )
    return "type" in schema and ("items" not in schema or _is_enforceable(schema["items"]))


def _write_thinking(settings: ReasoningSettings, limit: int | None, writing: Writing) -> wire.Thinking:
    budget = settings.budget_tokens
    if budget and limit and budget > limit and not writing.verbatim:
        writing.report_setting("reasoning", "setting_changed", "info", "the budget may not exceed the output limit")
        budget = limit
    return wire.Thinking(type="enabled" if settings.enabled else "disabled", token_budget=optional(budget))


def sdk_arguments(body: Json) -> Json:
    """For `chat`, or for `chat_stream`: the method tells whether to stream."""
    body.pop("stream", None)
    arguments = split(body, KEYWORDS)
    if others := arguments.pop("extra_body", None):
        arguments["request_options"] = {"additional_body_parameters": others}
    return arguments
