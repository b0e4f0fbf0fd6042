"""Bad input raises `ProtocolError` with a path, and is never an empty success."""

import copy
import json
from itertools import permutations

import pytest

import turnwire as tw

from .samples import CALLS, MODELS, reply, request, tool_loop
from .support import resolve

PROVIDERS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]


def refusal(translate, body, source):
    with pytest.raises(tw.ProtocolError) as raised:
        translate(body, source=source, target="turnwire")
    return raised.value


@pytest.mark.parametrize(
    "body", [b"", b'{"messages": [', b"{} {}", b"\xff\xfe", b"null", b"7", b"[]", {}, None, {1j}], ids=repr
)
@pytest.mark.parametrize("source", tw.FORMAT_NAMES)
def test_what_is_no_body_is_refused(source, body):
    assert refusal(tw.translate_request, body, source).message
    if source in MODELS:
        assert refusal(tw.translate_response, body, source).message


@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("openai-chat", "/messages"),
        ("openai-chat", "/messages/0/content"),
        ("openai-chat", "/messages/1/tool_calls/0/function/name"),
        ("openai-responses", "/input/1/call_id"),
        ("anthropic", "/messages/1/content/0/id"),
        ("anthropic", "/messages/2/content/0"),
        ("gemini", "/contents/0/parts/0/text"),
        ("gemini", "/contents/1/parts/0/functionCall/args"),
        ("bedrock", "/messages/2/content/0/toolResult/content"),
        ("ai-sdk", "/messages/2/content/0/output/value"),
        ("pawan", "/messages/1/tool_calls/0/id"),
    ],
)
@pytest.mark.parametrize("unknown", [{}, {"pace": "slow"}], ids=["alone", "beside an unknown field"])
def test_a_wrong_type_is_refused_where_it_stands(source, path, unknown):
    body = unknown | copy.deepcopy(tool_loop(source))
    parent, _, key = path.rpartition("/")
    resolve(body, parent)[int(key) if key.isdigit() else key] = True
    assert refusal(tw.translate_request, body, source).path == path
    assert refusal(tw.translate_request, json.dumps(body), source).path == path


def test_a_path_keeps_the_key_case_of_the_input():
    body = request("gemini", tool_config={"function_calling_config": {"allowed_function_names": {}}})
    assert (
        refusal(tw.translate_request, body, "gemini").path
        == "/tool_config/function_calling_config/allowed_function_names"
    )


@pytest.mark.parametrize("source", CALLS)
def test_an_unknown_role_is_refused(source):
    body = copy.deepcopy(request(source))
    next(value for value in body.values() if isinstance(value, list))[0]["role"] = "robot"
    assert refusal(tw.translate_request, body, source).path.endswith(("/0", "/0/role"))


@pytest.mark.parametrize(("actual", "claimed"), list(permutations(CALLS, 2)))
def test_a_request_of_another_format_is_refused(actual, claimed):
    assert refusal(tw.translate_request, tool_loop(actual), claimed).path


@pytest.mark.parametrize(("actual", "claimed"), list(permutations(CALLS, 2)))
def test_a_message_of_another_format_is_refused(actual, claimed):
    assert refusal(tw.translate_messages, [CALLS[actual]], claimed).path.startswith("/0")


@pytest.mark.parametrize(("actual", "claimed"), list(permutations(PROVIDERS, 2)))
def test_a_reply_of_another_format_is_refused(actual, claimed):
    assert refusal(tw.translate_response, reply(actual), claimed).path


@pytest.mark.parametrize("source", PROVIDERS)
def test_requests_and_replies_are_not_mistaken_for_each_other(source):
    assert refusal(tw.translate_request, reply(source), source).path
    assert refusal(tw.translate_response, tool_loop(source), source).path


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(tw.TurnwireError, match="openai-chat"):
        tw.translate_request(request("openai-chat"), source="openai", target="anthropic")


def test_half_a_surrogate_pair_is_replaced_and_reported():
    body = b'{"model": "gpt-4.1", "messages": [{"role": "user", "content": "Wave \\ud83c"}]}'
    for given in (body, json.loads(body)):
        result = tw.translate_request(given, source="openai-chat", target="gemini")
        assert json.loads(result.json)["contents"][0]["parts"] == [{"text": "Wave \ufffd"}]
        assert [(loss.path, loss.code) for loss in result.losses] == [("/messages/0/content", "text_repaired")]


def test_a_chat_body_is_not_the_neutral_form():
    assert refusal(tw.translate_request, request("openai-chat"), "turnwire").path == "/messages/0/content"


@pytest.mark.parametrize("context", ["{}", {"tools": 5}])
def test_a_malformed_context_is_refused(context):
    with pytest.raises(tw.TurnwireError):
        tw.translate_response(reply("anthropic"), source="anthropic", target="gemini", context=context)
