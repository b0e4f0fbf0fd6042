"""Requests: tools and settings around the messages."""

from typing import get_args

from msgspec import UNSET

from turnwire_types import ollama as wire

from ...codec.values import quote
from ...mapping.reading import Reading
from ...mapping.tables import Settings, given, optional
from ...mapping.writing import Writing
from ...model.neutral import Effort, OutputFormat, ReasoningSettings, Request
from .._shared.flat import read_tool, write_tools
from . import messages

_SAME = "temperature top_p top_k stop seed frequency_penalty presence_penalty"
SETTINGS = Settings(wire.Options, {"max_output_tokens": "num_predict"} | {s: s for s in _SAME.split()}, "/options")
LOGPROBS = Settings(wire.Request, {"logprobs": "logprobs", "top_logprobs": "top_logprobs"})
PATHS = {
    **SETTINGS.paths,
    **LOGPROBS.paths,
    "messages": "/messages",
    "tools": "/tools",
    "output_format": "/format",
    "reasoning": "/think",
    "stream": "/stream",
}


def read(body: wire.Request, reading: Reading) -> Request:
    fields = SETTINGS.read(body.options) if body.options else {}
    if fields.get("max_output_tokens", 1) <= 0:  # no limit
        del fields["max_output_tokens"]
    if body.logprobs or body.top_logprobs:
        fields |= LOGPROBS.read(body)
    if body.tools:
        fields["tools"] = reading.tools(body.tools, read_tool)
    if shape := body.format:
        if isinstance(shape, str) and shape != "json":
            raise reading.error("expected `json` or a JSON Schema", body, "/format")
        fields["output_format"] = OutputFormat(None if isinstance(shape, str) else shape)
    if (think := given(body.think)) is not None:
        if type(think) is str and think not in get_args(Effort):
            raise reading.error(f"{quote(think)} is not a level of thinking", body, "/think")
        fields["reasoning"] = ReasoningSettings(think) if type(think) is bool else ReasoningSettings(True, think)
    if (stream := given(body.stream)) or (stream is None and not reading.transcript):
        fields["stream"] = True
    return Request(messages.read(body.messages, reading, "/messages"), body.model or None, **fields)


def write(request: Request, writing: Writing) -> wire.Request:
    body = wire.Request(model=request.model or UNSET, messages=messages.write(request.messages, writing))
    if request.stream or writing.verbatim or not writing.transcript:
        body.stream = bool(request.stream)
    if request.tools:
        body.tools = write_tools(request.tools, wire, writing)
    if shape := request.output_format:
        body.format = dict(shape.schema) if shape.schema else "json"
    if reasoning := request.reasoning:
        body.think = reasoning.effort or optional(reasoning.enabled)
    if request.logprobs:
        body.logprobs, body.top_logprobs = True, optional(request.top_logprobs)
    if options := SETTINGS.write(request):
        body.options = wire.Options(**options)
    return body
