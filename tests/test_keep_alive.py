"""A quiet source keeps its client waiting, and the reply is the same for it."""

import json

import pytest

import turnwire as tw

PINGS = [b": keep-alive\n\n", b"event: ping\ndata: still here\n\n", b"event: ping\n\n", b"data: ping\n\n"]
TARGETS = ["openai-chat", "openai-responses", "anthropic", "gemini"]
PARTS = [tw.Reasoning("Moon."), tw.Text("Checking."), tw.ToolCall("c1", "tide", {"port": "Cork"})]
REPLY = tw.Response([tw.Choice(tw.Message("assistant", PARTS), tw.Finish("tool_calls"))], "r1", "pilot")


def frames(format):
    events = tw.StreamTranslator("turnwire", format).replay(REPLY)
    return [b"data: %b\n\n" % json.dumps(event).encode() for event in events]


def gist(log, format):
    response = tw.fold_stream(log, format)
    return response.model, response.message.content, [call.name for call in response.message.tool_calls]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("source", TARGETS)
@pytest.mark.parametrize("ping", PINGS)
def test_a_ping_becomes_an_event_wherever_it_comes(ping, source, target):
    stream = tw.StreamTranslator(source, target)
    log = stream.feed_sse(ping)
    assert log
    for frame in frames(source):
        log += stream.feed_sse(frame)
        answer = stream.feed_sse(ping)
        assert b"data: {" in answer or stream.ended or source == target == "openai-chat"
        log += answer
    assert gist(log + stream.close_sse(), target)[1:] == ("Checking.", ["tide"])
    assert not stream.losses


def test_codex_gets_an_event_before_the_source_has_begun():
    stream = tw.StreamTranslator("anthropic", "openai-responses")
    events = stream.keep_alive() + [event for frame in frames("anthropic") for event in stream.feed(frame[6:])]
    assert [event["type"] for event in events].count("response.created") == 1
    assert [event["sequence_number"] for event in events] == list(range(len(events)))
    assert (events[-1]["response"]["id"], events[-1]["response"]["model"]) == (events[0]["response"]["id"], "pilot")
    assert stream.keep_alive() == []


def test_a_comment_never_enters_binary_frames():
    assert tw.StreamTranslator("anthropic", "bedrock", framing="aws-eventstream").keep_alive_sse() == b""
    assert tw.StreamTranslator("anthropic", "bedrock").keep_alive_sse().startswith(b":")
