"""Replies and errors."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr

from turnwire_types import cohere as wire

from ...mapping.failures import worded
from ...mapping.reading import Reading
from ...mapping.replies import Endings, with_calls
from ...mapping.tables import optional
from ...mapping.writing import Writing
from ...model.neutral import Choice, Error, Finish, Response, Usage
from . import messages, sources

ENDINGS = Endings(
    {"stop": "COMPLETE", "tool_calls": "TOOL_CALL", "length": "MAX_TOKENS", "failed": "ERROR"},
    {"stop": "STOP_SEQUENCE", "length": "ERROR_LIMIT", "failed": "TIMEOUT", "content_filter": "ERROR_TOXIC"},
)
TOO_LONG = "TOO_MANY_TOKENS"


def read(body: wire.Response, reading: Reading) -> Response:
    if body.message.role != "assistant":
        raise reading.error("expected the assistant's message", body.message, "/role")
    message = reading.one(body.message, messages.read_message, None, "/message")
    if body.message.citations:
        force_setattr(message, "parts", [*message.parts, *sources.listed(body.message.citations, reading)])
    finish = with_calls(ENDINGS.read(body.finish_reason), bool(body.message.tool_calls))
    return Response([Choice(message, finish)], body.id or None, None, read_usage(body.usage))


def read_usage(usage: Any) -> Usage | None:
    """What the model read and wrote. Less than that is billed."""
    if not (counts := usage and (usage.tokens or usage.billed_units)):
        return None
    cached, reasoning = _count(usage.cached_tokens), _count(getattr(counts, "reasoning_tokens", None))
    return Usage(_count(counts.input_tokens) or 0, _count(counts.output_tokens) or 0, cached, None, reasoning)


def _count(number: Any) -> int | None:
    return None if number is None or number is UNSET else max(int(number), 0)


def write(response: Response, writing: Writing) -> wire.Response:
    choice, carried = response.choices[0], writing.own(response).get("usage")
    return wire.Response(
        id=optional(response.id),
        message=writing.restore(messages.write_answer(choice.message.parts, writing), choice.message),
        finish_reason=write_ending(choice.finish),
        usage=write_usage(response.usage, not (type(carried) is dict and "billed_units" in carried)),
    )


def write_ending(finish: Finish | None) -> Any:
    return "STOP_SEQUENCE" if finish and finish.stop_sequence else optional(ENDINGS.write(finish))


def write_usage(usage: Usage | None, billed: bool = True) -> Any:
    if usage is None:
        return UNSET
    sent, made = usage.input_tokens, usage.output_tokens
    return wire.Usage(
        tokens=wire.Tokens(input_tokens=sent, output_tokens=made, reasoning_tokens=optional(usage.reasoning_tokens)),
        billed_units=wire.BilledUnits(input_tokens=sent, output_tokens=made) if billed else UNSET,
        cached_tokens=optional(usage.cache_read_tokens),
    )


def write_error(error: Error) -> wire.ErrorBody:
    return wire.ErrorBody(
        message=worded(error, "too many tokens"), error_type=TOO_LONG if error.kind == "context_length" else UNSET
    )
