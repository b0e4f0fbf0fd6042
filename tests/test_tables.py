"""The mapping tables cover the generated enums, and each finish reason has its meaning."""

from typing import get_args

import msgspec.inspect
import pytest

import turnwire as tw
from turnwire.formats._shared import openai
from turnwire.formats.anthropic.response import ERROR_TYPES
from turnwire.formats.bedrock.response import EXCEPTIONS
from turnwire.formats.gemini.response import ERROR_STATUSES
from turnwire.mapping import failures
from turnwire_types import anthropic, bedrock, core, gemini, openai_chat, openai_responses

from .golden import schema_of
from .samples import MODELS, SCHEMA, reply, request
from .support import validator


def values(struct, name):
    """The members of a field's enum."""
    [found] = [field.type for field in msgspec.inspect.type_info(struct).fields if field.name == name]
    [enum] = [member for member in getattr(found, "types", [found]) if isinstance(member, msgspec.inspect.LiteralType)]
    return enum.values


@pytest.mark.parametrize("table", [ERROR_TYPES, EXCEPTIONS, ERROR_STATUSES, failures.STATUSES, openai.ERRORS])
def test_error_tables_cover_every_kind(table):
    assert set(table) == set(get_args(core.ErrorKind))


FUNCTION = {"name": "tide", "parameters": SCHEMA}
# A format, an enum field of its schema, and the request fields that hold a value of it.
SETTINGS = [
    ("openai-chat", openai_chat.Request, "reasoning_effort", lambda v: {"reasoning_effort": v}),
    ("openai-chat", openai_chat.Request, "verbosity", lambda v: {"verbosity": v}),
    ("openai-chat", openai_chat.Request, "tool_choice", lambda v: {"tool_choice": v}),
    ("openai-responses", openai_responses.Request, "tool_choice", lambda v: {"tool_choice": v}),
    ("anthropic", anthropic.OutputConfig, "effort", lambda v: {"output_config": {"effort": v}}),
    ("anthropic", anthropic.Thinking, "type", lambda v: {"thinking": {"type": v, "budget_tokens": 2000}}),
    ("anthropic", anthropic.Thinking, "display", lambda v: {"thinking": {"type": "adaptive", "display": v}}),
    ("anthropic", anthropic.ToolChoice, "type", lambda v: {"tool_choice": {"type": v, "name": "tide"}}),
    ("bedrock", bedrock.OutputConfig, "effort", lambda v: {"outputConfig": {"effort": v}}),
    ("gemini", gemini.FunctionCallingConfig, "mode", lambda v: {"toolConfig": {"functionCallingConfig": {"mode": v}}}),
    (
        "gemini",
        gemini.ThinkingConfig,
        "thinking_level",
        lambda v: {"generationConfig": {"thinkingConfig": {"thinkingLevel": v}}},
    ),
]


@pytest.mark.parametrize(
    ("source", "fields"),
    [(source, spell(value)) for source, struct, name, spell in SETTINGS for value in values(struct, name)],
    ids=str,
)
def test_every_value_of_a_setting_is_mapped(source, fields):
    decoded = tw.decode_request(request(source, **fields), source=source)
    assert decoded.reasoning or decoded.tool_choice or decoded.verbosity
    validator("request").validate(msgspec.to_builtins(decoded))
    assert tw.encode_request(decoded, target=source).data == request(source, **fields)


@pytest.mark.parametrize("target", MODELS)
def test_every_neutral_setting_can_be_written(target):
    changes = [{"reasoning": tw.ReasoningSettings(effort=effort)} for effort in get_args(core.Effort)]
    changes += [{"reasoning": tw.ReasoningSettings(summary=v)} for v in values(core.ReasoningSettings, "summary")]
    changes += [{"tool_choice": tw.ToolChoice(mode)} for mode in values(core.ToolChoice, "mode")]
    for change in changes:
        neutral = tw.Request([tw.Message.user("Tide?")], tools=[tw.Function(**FUNCTION)], **change)
        written = tw.encode_request(neutral, target=target, model=MODELS[target])
        validator(schema_of(target, "request")).validate(written.data)


@pytest.mark.parametrize("reason", ["stop", "length", "content_filter", "failed", "other"])
@pytest.mark.parametrize("target", MODELS)
def test_an_abnormal_finish_is_never_written_as_a_normal_one(target, reason):
    choice = tw.Choice(tw.Message.assistant("High."), tw.Finish(reason))
    written = tw.encode_response(tw.Response([choice]), target=target, model=MODELS[target])
    validator(schema_of(target, "response")).validate(written.data)
    back = tw.decode_response(written.json, source=target).choices[0].finish.reason
    assert (back == "stop") is (reason == "stop")
    assert back == reason or [loss.code for loss in written.losses] == ["finish_changed"]


FINISHES = {
    "openai-chat": {"stop": "stop", "length": "length", "content_filter": "content_filter", "failed": "error"},
    "anthropic": {
        "stop": "end_turn stop_sequence",
        "length": "max_tokens model_context_window_exceeded",
        "content_filter": "refusal",
        "failed": "schema_enforcement_failed",
        "other": "pause_turn",
    },
    "gemini": {
        "stop": "STOP",
        "length": "MAX_TOKENS CONTINUATION",
        "content_filter": "SAFETY RECITATION BLOCKLIST PROHIBITED_CONTENT SPII MODEL_ARMOR IMAGE_SAFETY",
        "failed": "MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS MISSING_THOUGHT_SIGNATURE",
        "other": "OTHER LANGUAGE",
    },
    "bedrock": {
        "stop": "end_turn stop_sequence",
        "length": "max_tokens model_context_window_exceeded",
        "content_filter": "guardrail_intervened content_filtered",
        "failed": "malformed_model_output malformed_tool_use",
    },
}


@pytest.mark.parametrize(
    ("source", "reason", "word"),
    [
        (source, reason, word)
        for source, table in FINISHES.items()
        for reason, words in table.items()
        for word in words.split()
    ],
)
def test_a_finish_reason_has_its_meaning_and_keeps_its_word(source, reason, word):
    usual = {"openai-chat": b'"tool_calls"', "gemini": b'"STOP"'}.get(source, b'"tool_use"')
    turn = {"role": "model", "parts": []} if source == "gemini" else {"role": "assistant", "content": []}
    body = msgspec.json.encode(reply(source, turn)).replace(usual, msgspec.json.encode(word))
    assert tw.decode_response(body, source=source).choices[0].finish == tw.Finish(reason, word)
