"""Only content can refuse a body. Another field is read where its meaning is plain, and otherwise carried."""

import copy
import json

import pytest

import turnwire as tw

from .samples import CALLS, MODELS, reply, request
from .support import resolve

PROVIDERS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]
WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEA"


@pytest.mark.parametrize(
    ("source", "fields", "setting", "meant"),
    [
        ("openai-chat", {"max_tokens": "50"}, "max_output_tokens", 50),
        ("openai-chat", {"temperature": "0.5"}, "temperature", 0.5),
        ("openai-chat", {"stream": "true"}, "stream", True),
        ("openai-chat", {"user": 1207}, "user", "1207"),
        ("anthropic", {"stop_sequences": "END"}, "stop", ["END"]),
        ("bedrock", {"inferenceConfig": {"maxTokens": 50.0}}, "max_output_tokens", 50),
    ],
)
def test_a_plain_meaning_is_read_and_goes_home_as_it_came(source, fields, setting, meant):
    body = request(source, **fields)
    assert getattr(tw.decode_request(json.dumps(body), source), setting) == meant
    assert tw.translate_request(body, source, source).data == body


@pytest.mark.parametrize(
    ("source", "fields", "path"),
    [
        ("openai-chat", {"thinking": {"budget": 5}}, "/thinking"),
        ("openai-chat", {"temperature": "nan"}, "/temperature"),
        ("openai-chat", {"reasoning": True}, "/reasoning"),
        ("openai-responses", {"text": {"format": "json"}}, "/text/format"),
        ("anthropic", {"top_k": [5]}, "/top_k"),
        ("gemini", {"generationConfig": {"topP": "high"}}, "/generationConfig/topP"),
    ],
)
def test_any_other_setting_is_carried(source, fields, path):
    body = request(source, **fields)
    assert tw.translate_request(body, source, source).data == body
    (loss,) = tw.translate_request(body, source, "bedrock", model=MODELS["bedrock"]).losses
    assert loss.path.startswith(path)


@pytest.mark.parametrize("odd", [7, "x", [1], {"a": [1]}, True, 1.5], ids=repr)
@pytest.mark.parametrize("source", PROVIDERS)
def test_no_bookkeeping_of_a_reply_refuses_it(source, odd):
    keys = {
        "openai-chat": "id created model usage object system_fingerprint service_tier",
        "openai-responses": "id created_at model usage tools tool_choice text metadata",
        "anthropic": "id model usage stop_sequence container",
        "gemini": "responseId modelVersion usageMetadata createTime",
        "bedrock": "usage metrics trace",
    }
    body = reply(source) | dict.fromkeys(keys[source].split(), odd)
    assert b"Cork" in tw.translate_response(body, source, "mistral").json
    assert tw.translate_response(body, source, source).data == body


@pytest.mark.parametrize(("field", "value"), [("tool_choice", 7), ("tools", "all"), ("tool_choice", {"function": 7})])
def test_tools_and_their_restrictions_are_never_set_aside(field, value):
    with pytest.raises(tw.ProtocolError) as raised:
        tw.decode_request(request("openai-chat", **{field: value}), "openai-chat")
    assert raised.value.path.startswith(f"/{field}")


@pytest.mark.parametrize(
    ("source", "path", "odd", "found"),
    [
        ("openai-chat", "/choices/0/message/content", {"height": 4}, b'"text":"{\\"height\\":4}"'),
        ("openai-chat", "/choices/0/message/content", {"type": "text", "text": "Noon"}, b'"text":"Noon"'),
        ("openai-chat", "/choices/0/message/role", None, b"Cork"),
        ("openai-chat", "/choices/0/message/tool_calls/0/id", 7, b'"toolUseId":"7"'),
        ("openai-responses", "/output/0/arguments", {"port": "Vigo"}, b'"input":{"port":"Vigo"}'),
        ("anthropic", "/content/0/input", '{"port": "Vigo"}', b'"input":{"port":"Vigo"}'),
        ("gemini", "/candidates/0/content/parts/0/functionCall/args", '{"port": "Vigo"}', b'"input":{"port":"Vigo"}'),
        ("openai-chat", "/choices/0/message/role", "model", b"Cork"),
        ("anthropic", "/content", "Noon", b'"text":"Noon"'),
    ],
)
def test_content_in_an_odd_shape_is_read(source, path, odd, found):
    body = copy.deepcopy(reply(source, CALLS[source] if source != "openai-responses" else None))
    parent, _, key = path.rpartition("/")
    resolve(body, parent)[key] = odd
    assert found in tw.translate_response(body, source, "bedrock").json
    assert tw.translate_response(body, source, source).data == body


@pytest.mark.parametrize("audio", [WAV, f"data:audio/wav;base64,{WAV}", {"data": WAV}])
def test_audio_may_be_a_bare_string(audio):
    body = request("mistral", [{"role": "user", "content": [{"type": "input_audio", "input_audio": audio}]}])
    sent = tw.translate_request(body, "mistral", "gemini", model=MODELS["gemini"]).data
    assert sent["contents"][0]["parts"] == [{"inlineData": {"mimeType": "audio/wav", "data": WAV}}]
    assert tw.translate_request(body, "mistral", "mistral").data == body


def test_a_filtered_choice_needs_no_message():
    body = {"choices": [{"index": 0, "finish_reason": "content_filter"}]}
    assert tw.translate_response(body, "openai-chat", "anthropic").data["stop_reason"] == "refusal"
    with pytest.raises(tw.ProtocolError):
        tw.translate_response({"choices": [{"text": "Noon", "finish_reason": "stop"}]}, "openai-chat", "anthropic")
