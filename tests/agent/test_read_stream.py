import asyncio
import json

import pytest
from msgspec.structs import replace

import turnwire as tw
from turnwire import Message, ProviderError, ToolCall
from turnwire.mapping.registry import FORMATS

LIVE = [name for name in tw.FORMAT_NAMES if FORMATS[name].http and FORMATS[name].stream]
REPLY = Message("assistant", [tw.Text("One moment: 潮."), ToolCall("call00001", "tide", {"port": "Cork"})])


def events_of(format, message=REPLY):
    return tw.StreamTranslator("turnwire", format).replay(tw.Response([tw.Choice(message)], "r1", "some-model"))


def body_of(format):
    translator = tw.StreamTranslator("turnwire", format, framing=FORMATS[format].framing)
    neutral = "".join(f"data: {json.dumps(event)}\n\n" for event in events_of("turnwire"))
    return b"".join(translator.translate_sse([neutral.encode()]))


async def later(items):
    for item in items:
        yield item


async def gathered(stream):
    return [delta async for delta in stream]


@pytest.mark.parametrize("format", LIVE)
def test_every_kind_of_source_gives_the_same_deltas_and_reply(format):
    events, body = events_of(format), body_of(format)
    cuts = [[body[at : at + size] for at in range(0, len(body), size)] for size in (1, 50)]
    for source in (events, list(map(json.dumps, events)), body, *cuts, body.splitlines(keepends=True)):
        streams = [tw.read_stream(given, format) for given in (source, source if source is body else later(source))]
        deltas = list(streams[0])
        assert deltas == asyncio.run(gathered(streams[1]))
        assert streams[0].response == streams[1].response == tw.fold_stream(source, format)
        message = streams[0].response.message
        assert "".join(delta.text for delta in deltas if delta.kind == "text") == message.content == REPLY.content
        pieces = [delta for delta in deltas if delta.kind == "arguments"]
        (call,) = message.tool_calls
        assert json.loads("".join(delta.text for delta in pieces)) == call.args == {"port": "Cork"}
        assert all((d.tool_call_id, d.tool_name, message.parts[d.index]) == (call.id, "tide", call) for d in pieces)


def test_a_delta_comes_before_the_next_event_is_read_and_a_loop_can_be_left():
    message = replace(REPLY, parts=[tw.Reasoning("Hm."), *REPLY.parts])
    events = iter(events_of("turnwire", message))
    stream = tw.read_stream(events, "turnwire")
    assert next(iter(stream)) == tw.Delta("reasoning", "Hm.", 0)
    assert events.__length_hint__() == 8
    assert next(iter(stream)).kind == "text"
    assert len(stream.response.message.tool_calls) == 1


def test_a_cut_stream_gives_its_deltas_and_no_reply():
    stream, seen = tw.read_stream(events_of("anthropic")[:-3], "anthropic"), []
    with pytest.raises(ProviderError):
        seen.extend(delta.kind for delta in stream)
    assert seen == ["text", "arguments"]
    with pytest.raises(ProviderError):
        _ = stream.response


def test_what_is_no_stream_is_named_as_such():
    with pytest.raises(tw.ProtocolError, match="line breaks"):
        list(tw.read_stream(body_of("openai-chat").decode().splitlines(), "openai-chat"))
    with pytest.raises(tw.TurnwireError, match="this is a dict"):
        tw.read_stream({"stream": []}, "bedrock")


def test_an_async_source_must_be_read_first():
    with pytest.raises(tw.TurnwireError, match="async for"):
        _ = tw.read_stream(later([]), "anthropic").response


def test_the_context_restores_a_tools_name():
    request = tw.Request([Message.user("Hi")], tools=[tw.Function("harbour.tide")])
    sent = tw.encode_request(request, "anthropic", model="claude-haiku-4-5")
    reply = Message.assistant(None, [ToolCall("c1", sent.data["tools"][0]["name"], {"a": 1})])
    stream = tw.read_stream(events_of("anthropic", reply), "anthropic", context=sent.context)
    assert [delta.tool_name for delta in stream] == ["harbour.tide"] == [stream.response.message.tool_calls[0].name]
