"""Replies and errors."""

from typing import Any

from turnwire_types import ollama as wire

from ...codec.values import fingerprint
from ...errors import ProviderError
from ...mapping.calls import Calls
from ...mapping.failures import failure, worded
from ...mapping.reading import Reading
from ...mapping.replies import Endings, count, part_count, with_calls
from ...mapping.tables import given, optional
from ...mapping.think_tags import lift_thought
from ...mapping.writing import Writing
from ...model.neutral import Choice, Error, Finish, Response, Usage
from .._shared import logprobs
from .._shared.times import read_time, write_time
from . import messages

ENDINGS = Endings({"stop": "stop", "length": "length"}, {"stop": "load unload"})
OVERFLOW = "prompt too long; exceeded max context length"


def read(body: wire.Response, reading: Reading) -> Response:
    if body.error:
        raise ProviderError(failure(body.error, None))
    if not body.message or body.message.role != "assistant":
        raise reading.error("expected the assistant's `message`", body, "/message")
    if body.message.tool_calls:
        reading.scratch = calls_of(body)
    message = reading.one(body.message, messages.read_message, None, "/message")
    lift_thought(message, body.message.content, reading)
    finish = with_calls(read_finish(body), bool(body.message.tool_calls))
    choice = Choice(message, finish, None, logprobs.read(body.logprobs) if body.logprobs else None)
    return Response([choice], None, body.model or None, read_usage(body), read_time(body.created_at))


def calls_of(body: wire.Response) -> Calls:
    """A reply has no id, so its time and its counts keep made-up ids apart from those of other turns."""
    return Calls(str(fingerprint(body)))


def read_finish(body: wire.Response) -> Finish | None:
    return ENDINGS.read(body.done_reason) or (Finish("stop") if body.done else None)


def read_usage(body: wire.Response) -> Usage | None:
    if given(body.prompt_eval_count) is None and given(body.eval_count) is None:
        return None
    return Usage(count(body.prompt_eval_count), count(body.eval_count), part_count(body.prompt_eval_cached_count))


def write(response: Response, writing: Writing) -> wire.Response:
    choice = response.choices[0]
    message = messages.write_parts("assistant", choice.message.parts, writing)
    message.content = message.content or ""
    restored = writing.restore(message, choice.message)
    body = write_last(restored, response.model, write_time(response.created), choice.finish, response.usage)
    if choice.logprobs:
        body.logprobs = logprobs.write(choice.logprobs, wire.TokenLogprob)
    return body


def write_last(message: Any, model: Any, time: str, finish: Finish | None, usage: Usage | None) -> wire.Response:
    reason = "stop" if finish and finish.reason == "tool_calls" else ENDINGS.write(finish)
    body = wire.Response(
        model=optional(model), created_at=time, message=message, done=True, done_reason=optional(reason)
    )
    if usage:
        body.prompt_eval_count, body.eval_count = usage.input_tokens, usage.output_tokens
        body.prompt_eval_cached_count = optional(usage.cache_read_tokens)
    return body


def write_error(error: Error) -> wire.ErrorBody:
    return wire.ErrorBody(error=worded(error, OVERFLOW) or error.kind)  # clients take an empty one for none
