"""Requests: the system instruction, tools and settings around the steps."""

from typing import Any

from msgspec import UNSET

from turnwire_types import gemini_interactions as wire

from ...codec.values import Json
from ...mapping.hints import NATIVE_ITEM
from ...mapping.reading import Reading
from ...mapping.tables import Settings, given, invert, optional
from ...mapping.turns import count_leading_system
from ...mapping.writing import Writing
from ...model.neutral import Function, Message, Opaque, ReasoningSettings, Request, Text, Tool, ToolChoice
from . import outputs, steps

CONFIG = "/generation_config"
_SAME = "max_output_tokens temperature top_p seed"
SETTINGS = Settings(wire.GenerationConfig, {"stop": "stop_sequences"} | {s: s for s in _SAME.split()}, CONFIG)
PATHS = SETTINGS.paths | {
    "messages": "/input",
    "tools": "/tools",
    "tool_choice": f"{CONFIG}/tool_choice",
    **dict.fromkeys(("output_format", *outputs.SETTINGS), "/response_format /response_modalities"),
    "reasoning": f"{CONFIG}/thinking_level {CONFIG}/thinking_summaries",
    "stream": "/stream",
}
MODES: dict[Any, Any] = {"auto": "auto", "none": "none", "required": "any"}
MODES_BACK = invert(MODES)


def read(body: wire.Request, reading: Reading) -> Request:
    if body.input is UNSET and not (body.model or body.agent):
        raise reading.error("object missing required field `input`", body, "/input")
    if isinstance(items := body.input, str):
        turns = [Message("user", [reading.text(items, "/input")])]
    else:
        turns = steps.read(items if isinstance(items, list) else [items] if items else [], reading, "/input")
        if items and not isinstance(items, list):
            reading.source_map[-1] = reading.source_map[-1][0][0], items, None, "/input"
    if body.system_instruction:
        turns = [Message("system", [reading.text(body.system_instruction, "/system_instruction")]), *turns]
    fields, mode = _read_config(body.generation_config) if body.generation_config else ({}, None)
    if body.tools:
        fields["tools"] = reading.tools(body.tools, _read_tool, mode == "validated")
    if body.response_format or body.response_modalities or body.response_mime_type:
        fields |= outputs.read(body)
    request = Request(turns, body.model or None, stream=given(body.stream), **fields)
    if (kind := body.response_mime_type) and kind not in (outputs.JSON, "text/plain"):
        reading.carry(request, {"response_mime_type": kind})
    return request


def _read_tool(tool: wire.Tool, reading: Reading) -> Tool:
    if tool.type != "function":
        return reading.opaque(tool)
    if not tool.name:
        raise reading.error("a tool needs a name", tool)
    return Function(tool.name, given(tool.description), given(tool.parameters))


def _read_config(config: wire.GenerationConfig) -> tuple[Json, Any]:
    """The request's fields, and the mode of its tool choice."""
    fields, mode = SETTINGS.read(config), None
    if (level := config.thinking_level or None) or config.thinking_summaries:
        fields["reasoning"] = ReasoningSettings(True if level else None, level, None, config.thinking_summaries or None)
    if choice := config.tool_choice:
        allowed = wire.AllowedTools(mode=choice) if isinstance(choice, str) else choice.allowed_tools
        mode, names = (allowed.mode, allowed.tools) if allowed else (None, None)
        fields["tool_choice"] = ToolChoice(MODES_BACK.get(mode, "auto"), names or None)
    return fields, mode


def stored_calls(request: Request) -> set[str]:
    """Results may answer the calls of the stored interaction that this one continues."""
    stored = any("previous_interaction_id" in fields for fields in (request.provider_options or {}).values())
    return {result.tool_call_id for message in request.messages for result in message.results} if stored else set()


def write(request: Request, writing: Writing) -> wire.Request:
    turns = request.messages
    count = count_leading_system(turns)
    if writing.verbatim:
        count = next((index for index in range(count) if NATIVE_ITEM in writing.own(turns[index])), count)
    body = wire.Request(model=request.model or UNSET, input=steps.write(turns[count:], writing))
    if count:
        texts = [part.text for message in turns[:count] for part in message.parts if type(part) is Text]
        body.system_instruction = "\n\n".join(texts)
    if request.tools:
        body.tools = writing.each(request.tools, _write_tool)
    if fields := _write_config(request):
        body.generation_config = wire.GenerationConfig(**fields)
    if request.output_format or request.output_modalities:
        body.response_format = outputs.write(request)
    body.stream = optional(request.stream)
    source = request.origin.format if request.origin else writing.reading.format.name
    if not (source == writing.format.name or writing.transcript or "store" in writing.own(request)):
        body.store = False  # or else Google would keep a conversation that nobody asked it to
    return body


def _write_tool(tool: Tool, writing: Writing) -> Any:
    if isinstance(tool, Opaque):
        return tool.value
    description, schema = optional(tool.description), optional(tool.parameters)
    return wire.Tool(type="function", name=tool.name, description=description, parameters=schema)


def _write_config(request: Request) -> Json:
    fields = SETTINGS.write(request)
    if (reasoning := request.reasoning) and reasoning.effort:
        fields["thinking_level"] = reasoning.effort
    if reasoning and reasoning.summary:
        fields["thinking_summaries"] = "none" if reasoning.summary == "none" else "auto"
    strict = request.tools and any(type(tool) is Function and tool.strict for tool in request.tools)
    if choice := request.tool_choice or (ToolChoice("auto") if strict else None):
        mode: Any = "validated" if choice.mode == "auto" and strict else MODES[choice.mode]
        allowed = choice.names and wire.AllowedTools(mode=mode, tools=list(choice.names))
        fields["tool_choice"] = wire.ToolChoice(allowed_tools=allowed) if allowed else mode
    return fields
