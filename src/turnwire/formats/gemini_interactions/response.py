"""Replies and errors."""

from typing import Any

from msgspec import UNSET

from turnwire_types import gemini_interactions as wire

from ...errors import ProviderError
from ...mapping.error_shapes import read_failure
from ...mapping.failures import own_code
from ...mapping.reading import Reading, flattened
from ...mapping.replies import Endings, count, part_count, with_calls
from ...mapping.tables import optional
from ...mapping.writing import Writing
from ...model.neutral import Choice, Error, Finish, Message, Response, ToolCall, Usage
from .._shared.times import read_time, write_time
from . import content, steps

CONTINUES = "requires_continuation"
ENDINGS = Endings(
    {"stop": "completed", "tool_calls": "requires_action", "length": "incomplete", "failed": "failed"},
    {"length": f"budget_exceeded {CONTINUES}"},
)
_REQUESTS = (wire.UserInput, wire.SystemInput, wire.FunctionResult, wire.Text, *content.KINDS)


def read(body: wire.Response, reading: Reading) -> Response:
    if body.status == "failed" and body.errors:
        raise ProviderError(read_failure(reading.plain(body.errors[0])))
    parts = flattened(reading.each(body.steps or [], read_step, None, "/steps"))
    finish = with_calls(ENDINGS.read(body.status), ToolCall in map(type, parts))
    usage = read_usage(body.usage) if body.usage else None
    choice = Choice(Message("assistant", parts), finish)
    return Response([choice], body.id or None, body.model or None, usage, read_time(body.created))


def read_step(step: Any, reading: Reading) -> Any:
    """A stored interaction also lists its request's input."""
    return reading.opaque(step) if type(step) in _REQUESTS else steps.read_step(step, reading)


def read_usage(usage: wire.Usage) -> Usage:
    sent = count(usage.total_input_tokens) + count(usage.total_tool_use_tokens)
    made = count(usage.total_output_tokens) + count(usage.total_thought_tokens)
    return Usage(sent, made, part_count(usage.total_cached_tokens), None, part_count(usage.total_thought_tokens))


def write(response: Response, writing: Writing) -> wire.Response:
    choice = response.choices[0]
    body = write_frame(response.id, response.model, response.created, choice.finish, response.usage)
    body.steps = steps.write_answer(choice.message.parts, writing)
    return body


def write_frame(id: Any, model: Any, created: Any, finish: Finish | None, usage: Usage | None) -> wire.Response:
    body = wire.Response(
        id=optional(id), object="interaction", model=optional(model), status=ENDINGS.write(finish) or "in_progress"
    )
    if created:
        body.created = write_time(created)
    if usage:
        thoughts = min(usage.reasoning_tokens or 0, usage.output_tokens)
        body.usage = wire.Usage(
            total_input_tokens=usage.input_tokens,
            total_output_tokens=usage.output_tokens - thoughts,
            total_thought_tokens=UNSET if usage.reasoning_tokens is None else thoughts,
            total_cached_tokens=optional(usage.cache_read_tokens),
            total_tokens=usage.input_tokens + usage.output_tokens,
        )
    return body


def write_error(error: Error) -> wire.ErrorBody:
    return wire.ErrorBody(error=wire.Error(code=own_code(error) or error.kind, message=error.message))
