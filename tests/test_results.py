"""What a translation takes and returns: bodies, the views of a result, strictness and the reply's context."""

import copy
import json
import pickle

import msgspec
import pytest

import turnwire as tw
from turnwire_types import anthropic, gemini, openai_chat

from .samples import CALLS, MODELS, SCHEMA, echo, reply, request, tool_loop
from .support import WRITABLE

LOSSY = request("openai-chat", logit_bias={"42": -5}, temperature=1.5)


def to_claude(body, **options):
    return tw.translate_request(body, source="openai-chat", target="anthropic", model="claude-haiku-4-5", **options)


@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        lambda body: json.dumps(body).encode(),
        lambda body: b"\xef\xbb\xbf" + json.dumps(body, indent=1).replace("\n", "\r\n").encode(),
        lambda body: "\ufeff" + json.dumps(body),
        lambda body: msgspec.convert(body, openai_chat.Request),
    ],
    ids=["str", "bytes", "saved on Windows", "str with a mark", "struct"],
)
def test_every_spelling_of_a_body_gives_the_same_bytes(spell):
    body = tool_loop("openai-chat")
    assert to_claude(spell(body)).json == to_claude(body).json


def test_the_views_of_a_result_agree():
    result = to_claude(request("openai-chat", max_tokens=50))
    expected = {"model": "claude-haiku-4-5", "max_tokens": 50, "messages": [{"role": "user", "content": "Tide?"}]}
    assert json.loads(result.json) == result.data == result.kwargs == expected
    assert type(result.json) is bytes
    assert isinstance(result.value, anthropic.Request) and result.value.max_tokens == 50
    assert (result.losses, result.stream) == ([], False)


def test_model_and_stream_travel_outside_a_gemini_body():
    result = tw.translate_request(request("openai-chat", stream=True), "openai-chat", "gemini", model="gemini-2.5-pro")
    assert (result.model, result.stream, list(result.data)) == ("gemini-2.5-pro", True, ["contents"])
    assert isinstance(result.value, gemini.Request)


def test_the_value_is_the_part_that_the_schema_knows():
    result = tw.translate_request(request("anthropic", pace="slow"), source="anthropic", target="anthropic")
    assert result.data["pace"] == "slow"
    assert msgspec.to_builtins(result.value) == request("anthropic")


@pytest.mark.parametrize("target", ["openai-chat", "anthropic"])
def test_changing_a_result_leaves_the_input_alone(target):
    body = request("anthropic", tools=[{"name": "tide", "input_schema": copy.deepcopy(SCHEMA)}])
    result = tw.translate_request(body, source="anthropic", target=target)
    before, [tool] = result.json, result.data["tools"]
    (tool.get("input_schema") or tool["function"]["parameters"]).clear()
    assert (body["tools"][0]["input_schema"], result.json) == (SCHEMA, before)


@pytest.mark.parametrize("source", CALLS)
@pytest.mark.parametrize("target", ["anthropic", "openai-chat", "openai-responses", "bedrock"])
def test_translating_equals_decoding_and_encoding(source, target):
    body, model = tool_loop(source), MODELS[target]
    direct = tw.translate_request(body, source=source, target=target, model=model)
    assert tw.encode_request(tw.decode_request(body, source=source), target=target, model=model).data == direct.data


def test_nulls_empties_and_defaults_are_no_losses():
    fields = {"n": 1, "logit_bias": {}, "seed": None, "stop": [], "logprobs": False, "frequency_penalty": 0}
    assert to_claude(request("openai-chat", **fields)).losses == []


def test_strict_raises_with_every_loss():
    with pytest.raises(tw.LossError) as raised:
        to_claude(LOSSY, strict=True)
    assert isinstance(raised.value, tw.ProtocolError) and raised.value.path == "/logit_bias"
    assert [(loss.path, loss.code, loss.severity) for loss in raised.value.losses] == [
        ("/logit_bias", "unsupported", "behaviour"),
        ("/temperature", "setting_changed", "behaviour"),
    ]


def test_allow_excuses_only_its_codes():
    with pytest.raises(tw.LossError) as raised:
        to_claude(LOSSY, strict=True, allow={"unsupported"})
    assert raised.value.path == "/temperature"
    assert len(to_claude(LOSSY, strict=True, allow=["unsupported", "setting_changed"]).losses) == 2


def test_strict_lets_information_pass():
    result = tw.translate_request(tool_loop("openai-chat"), "openai-chat", "mistral", strict=True)
    assert [(loss.code, loss.severity) for loss in result.losses] == [("id_rewritten", "info")]


def test_replies_and_message_lists_can_be_strict():
    with pytest.raises(tw.LossError):
        tw.translate_response(reply("anthropic") | {"stop_reason": "pause_turn"}, "anthropic", "gemini", strict=True)
    with pytest.raises(tw.LossError):
        tw.translate_messages([{"role": "system", "content": "Hi"}], "openai-chat", "gemini", strict=True)


@pytest.mark.parametrize("target", WRITABLE)
def test_results_pickle(target):
    result = tw.translate_request(LOSSY | {"pace": "slow"}, source="openai-chat", target=target)
    copied = pickle.loads(pickle.dumps(result))
    assert (copied.json, copied.losses, copied.context) == (result.json, result.losses, result.context)


@pytest.mark.parametrize(
    "fail",
    [
        lambda: to_claude({"model": "gpt-4.1", "messages": 7}),
        lambda: to_claude(LOSSY, strict=True),
        lambda: tw.translate_response({"error": {"message": "Down"}}, "openai-chat", "anthropic"),
        lambda: tw.translate_request({}, "openai-chat", "morse"),
    ],
    ids=["ProtocolError", "LossError", "ProviderError", "TurnwireError"],
)
def test_errors_pickle(fail):
    with pytest.raises(tw.TurnwireError) as raised:
        fail()
    copied = pickle.loads(pickle.dumps(raised.value))
    assert (type(copied), str(copied), vars(copied)) == (raised.type, str(raised.value), vars(raised.value))


def call_first_tool(body, client, arguments):
    """Claude calls the first tool by the name that it was given. The client's view of that turn."""
    sent = tw.translate_request(body, source=client, target="anthropic", model=MODELS["anthropic"])
    call = {"type": "tool_use", "id": "c1", "name": sent.data["tools"][0]["name"], "input": arguments}
    answered = reply("anthropic", {"role": "assistant", "content": [call]})
    context = json.loads(json.dumps(sent.context))
    return echo(client, tw.translate_response(answered, source="anthropic", target=client, context=context).data)[0]


def test_a_renamed_tool_gets_its_name_back():
    body = request("gemini", tools=[{"functionDeclarations": [{"name": "sea.tide"}, {"name": "sea_tide"}]}])
    assert call_first_tool(body, "gemini", {})["parts"][0]["functionCall"]["name"] == "sea.tide"


def test_a_wrapped_tool_gets_its_raw_text_back():
    body = request("openai-responses", tools=[{"type": "custom", "name": "sql"}])
    item = call_first_tool(body, "openai-responses", {"input": 'SELECT "é"'})
    assert (item["type"], item["name"], item["input"]) == ("custom_tool_call", "sql", 'SELECT "é"')


def test_a_flattened_tool_gets_its_namespace_back():
    tool = {"type": "function", "name": "tide", "parameters": SCHEMA}
    body = request("openai-responses", tools=[{"type": "namespace", "name": "sea", "description": "", "tools": [tool]}])
    item = call_first_tool(body, "openai-responses", {})
    assert (item["type"], item["namespace"], item["name"]) == ("function_call", "sea", "tide")


def test_a_reply_that_names_no_model_takes_the_requests():
    context = tw.translate_request(request("anthropic"), "anthropic", "bedrock", model=MODELS["bedrock"]).context
    assert (
        tw.translate_response(reply("bedrock"), "bedrock", "anthropic", context=context).data["model"]
        == MODELS["bedrock"]
    )
    assert tw.translate_response(reply("bedrock"), "bedrock", "anthropic", model="alias").data["model"] == "alias"
