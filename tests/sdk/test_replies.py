"""The official clients read our replies, and what they return goes straight back in."""

import json
from base64 import b64encode

import anthropic
import openai
import pytest
from botocore.exceptions import ClientError
from google.genai import errors, types
from pydantic import BaseModel

import turnwire as tw

from .clients import MODELS, PROVIDERS, clients, framed, send

SIGNATURE = b64encode(b"\xfb\xff\xfe signed").decode()
# Keys that the clients themselves add to replies, or treat as blobs.
ARGUMENTS = {"port": "Brest", "parsed": True, "data": "abcd", "bytes": None}
QUESTION = {"role": "user", "content": "High tide?"}
REPLY = {
    "type": "message",
    "id": "msg_1",
    "role": "assistant",
    "model": MODELS["anthropic"],
    "content": [
        {"type": "thinking", "thinking": "Use the table.", "signature": SIGNATURE},
        {"type": "text", "text": "Checking."},
        {"type": "tool_use", "id": "toolu_1", "name": "tides", "input": ARGUMENTS},
    ],
    "stop_reason": "tool_use",
    "stop_sequence": None,
    "usage": {"input_tokens": 10, "output_tokens": 5},
}
# What a user of each client reads: the text and the call's arguments.
VIEWS = {
    "openai-chat": lambda r: ((m := r.choices[0].message).content, json.loads(m.tool_calls[0].function.arguments)),
    "openai-responses": lambda r: (r.output_text, json.loads(r.output[-1].arguments)),
    "anthropic": lambda r: (r.content[1].text, r.content[2].input),
    "gemini": lambda r: (r.text, r.function_calls[0].args),
    "bedrock": lambda r: ((c := r["output"]["message"]["content"])[1]["text"], c[2]["toolUse"]["input"]),
}
# How a user of each client puts its reply into the next request.
ECHOES = {
    "openai-chat": lambda r: {"messages": [QUESTION, r.choices[0].message]},
    "openai-responses": lambda r: {"input": [QUESTION, *r.output]},
    "anthropic": lambda r: {"max_tokens": 9, "messages": [QUESTION, {"role": "assistant", "content": r.content}]},
    "gemini": lambda r: {"contents": [types.UserContent("High tide?"), r.candidates[0].content]},
    "bedrock": lambda r: {"messages": [{"role": "user", "content": [{"text": "High tide?"}]}, r["output"]["message"]]},
}
ERRORS = {
    "openai-chat": (openai.RateLimitError, "body"),
    "openai-responses": (openai.RateLimitError, "body"),
    "anthropic": (anthropic.RateLimitError, "body"),
    "gemini": (errors.ClientError, "details"),
    "bedrock": (ClientError, "response"),
}

every_provider = pytest.mark.parametrize("format", PROVIDERS)


def question(format, stream=False):
    return tw.translate_request({"messages": [QUESTION], "stream": stream}, "openai-chat", format, model=MODELS[format])


def received(format):
    return send(question(format), tw.translate_response(REPLY, "anthropic", format).json).returned


@every_provider
def test_the_client_reads_our_reply(format):
    assert VIEWS[format](received(format)) == ("Checking.", ARGUMENTS)


@pytest.mark.parametrize("format", ["openai-chat", "openai-responses", "anthropic"])
def test_our_reply_has_every_field_that_the_sdk_requires(format):
    data = tw.translate_response(REPLY, "anthropic", format).data
    assert type(received(format)).model_validate(data).id == data["id"]


@every_provider
def test_a_reply_object_reads_as_its_json_does(format):
    from_object = tw.translate_response(received(format), format, "anthropic")
    from_json = tw.translate_response(tw.translate_response(REPLY, "anthropic", format).json, format, "anthropic")
    assert (from_object.data, from_object.losses) == (from_json.data, from_json.losses)


@every_provider
def test_objects_nested_in_a_request_bring_the_signature_home(format):
    body = ECHOES[format](received(format))
    request = tw.translate_request(body, format, "anthropic", model=MODELS["anthropic"], transcript=True)
    assert request.data["messages"][1]["content"][0] == REPLY["content"][0]
    assert request.data["messages"][1]["content"][2]["input"] == ARGUMENTS


def test_a_gemini_object_keeps_its_signature_blob_and_citations():
    parts = [{"text": "Tide", "thoughtSignature": SIGNATURE}, {"inlineData": {"mimeType": "image/png", "data": "+/+/"}}]
    sources = {"citationSources": [{"uri": "https://example.com", "startIndex": 0, "endIndex": 4}]}
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP", "citationMetadata": sources}
    reply = send(question("gemini"), json.dumps({"candidates": [candidate]}).encode()).returned
    text, image = tw.decode_response(reply, "gemini").message.parts
    assert (text.signature.value, image.data) == (SIGNATURE, "+/+/")
    assert [citation.url for citation in text.citations or ()] == ["https://example.com"]


def test_an_unknown_item_survives_the_clients_order_of_keys():
    item = {"type": "shell_call_output", "id": "sho_1", "call_id": "call_1", "output": [{"stdout": "06:12"}]}
    body = {"id": "resp_1", "status": "completed", "output": [item]}
    reply = send(question("openai-responses"), json.dumps(body).encode()).returned
    assert tw.translate_response(reply, "openai-responses", "openai-responses").data == body


def test_bytes_from_boto3_become_base64_again():
    message = {"role": "assistant", "content": [{"reasoningContent": {"redactedContent": SIGNATURE}}]}
    body = {"output": {"message": message}, "stopReason": "end_turn"}
    reply = send(question("bedrock"), json.dumps(body).encode()).returned
    assert tw.translate_response(reply, "bedrock", "bedrock").data["output"] == body["output"]


def test_what_a_parse_helper_adds_is_left_out():
    class Tide(BaseModel):
        time: str

    reply = REPLY | {"content": [{"type": "text", "text": '{"time": "06:12"}'}], "stop_reason": "end_turn"}
    clients().expect(tw.translate_response(reply, "anthropic", "openai-chat").json)
    parsed = clients().openai.chat.completions.parse(model="gpt-5", messages=[QUESTION], response_format=Tide)
    assert parsed.choices[0].message.parsed == Tide(time="06:12")
    assert "parsed" not in tw.translate_response(parsed, "openai-chat", "openai-chat").data["choices"][0]["message"]


@every_provider
def test_the_client_reads_our_stream_and_its_events_go_back_in(format):
    events = tw.StreamTranslator("anthropic", format).replay(REPLY)
    objects = send(question(format, stream=True), framed(events, format)).returned
    message = tw.fold_stream(objects, format).message
    assert (message.content, message.reasoning) == ("Checking.", "Use the table.")
    from_objects, from_json = (tw.StreamTranslator(format, "anthropic").translate(each) for each in (objects, events))
    assert list(from_objects) == list(from_json)


@every_provider
def test_the_client_raises_our_error_and_its_body_goes_back_in(format):
    body = {"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down."}}
    error = tw.translate_error(body, "anthropic", format)
    exception, attribute = ERRORS[format]
    with pytest.raises(exception, match="Slow down") as raised:
        send(question(format), error.json, error.status, error.headers)
    back = tw.translate_error(getattr(raised.value, attribute), format, "anthropic", status=429)
    assert (back.kind, back.error.message) == ("rate_limit", "Slow down.")
