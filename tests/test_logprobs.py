"""A reply's log probabilities reach the clients that have a place for them, whole and streamed."""

import pytest

import turnwire as tw

from .samples import reply

HOLDERS = ["openai-chat", "openai-responses", "gemini", "ollama"]
NOON = {"token": "Noon", "logprob": -0.25, "bytes": [*b"Noon"]}
DAWN = {"token": "Dawn", "logprob": -1.5, "bytes": [*b"Dawn"]}
TOKENS = [NOON | {"top_logprobs": [NOON, DAWN]}, {"token": ".", "logprob": 0.0, "bytes": [46], "top_logprobs": []}]


def chat_reply(tokens=TOKENS):
    body = reply("openai-chat", {"role": "assistant", "content": "Noon."})
    body["choices"][0] |= {"finish_reason": "stop", "logprobs": {"content": tokens, "refusal": None}}
    return body


def chat_stream():
    pieces = [{"delta": {"content": token["token"]}, "logprobs": {"content": [token]}} for token in TOKENS]
    return [{"id": "c", "choices": [piece]} for piece in (*pieces, {"delta": {}, "finish_reason": "stop"})]


EXPECTED = tw.decode_response(chat_reply(), "openai-chat").choices[0].logprobs


@pytest.mark.parametrize("format", HOLDERS)
def test_a_whole_reply_keeps_them_there_and_back(format):
    there = tw.translate_response(chat_reply(), "openai-chat", format, model="m")
    back = tw.translate_response(there.data, format, "openai-chat", model="m")
    assert back.data["choices"][0]["logprobs"]["content"] == TOKENS
    assert there.losses == back.losses == []
    assert tw.translate_response(there.data, format, format).data == there.data


@pytest.mark.parametrize("format", [*HOLDERS, "turnwire"])
def test_a_stream_keeps_them(format):
    stream = tw.StreamTranslator("openai-chat", format)
    assert tw.fold_stream(list(stream.translate(chat_stream())), format).choices[0].logprobs == EXPECTED
    assert stream.losses == []


def test_the_closing_events_of_responses_repeat_them():
    events = list(tw.StreamTranslator("openai-chat", "openai-responses").translate(chat_stream()))
    assert events[-1]["response"]["output"][0]["content"][0]["logprobs"] == TOKENS
    without_deltas = [event for event in events if not event["type"].endswith(".delta")]
    assert tw.fold_stream(without_deltas, "openai-responses").choices[0].logprobs == EXPECTED


def test_the_bytes_of_half_a_character_arrive():
    half = [{"token": "\\xc3", "logprob": -0.1, "bytes": [195], "top_logprobs": []}]
    there = tw.translate_response(chat_reply(half), "openai-chat", "openai-responses").data
    assert there["output"][0]["content"][0]["logprobs"] == half


@pytest.mark.parametrize("format", ["anthropic", "cohere"])
def test_a_client_with_no_place_for_them_is_told_once(format):
    stream = tw.StreamTranslator("openai-chat", format)
    list(stream.translate(chat_stream()))
    whole = tw.translate_response(chat_reply(), "openai-chat", format)
    assert [loss.code for loss in stream.losses] == [loss.code for loss in whole.losses] == ["unsupported"]
