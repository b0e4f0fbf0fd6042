"""How streams behave in time and at their edges. The golden files pin what each pair writes."""

import asyncio
import json
import tracemalloc

import pytest

import turnwire as tw

TARGETS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]
CLAUDE = {
    "type": "message",
    "id": "msg_1",
    "role": "assistant",
    "model": "claude-sonnet-4-5",
    "content": [
        {"type": "thinking", "thinking": "The table first.", "signature": "U2VhbCBvbmU="},
        {"type": "text", "text": "Checking."},
        {"type": "thinking", "thinking": "Brest, then.", "signature": "U2VhbCB0d28="},
        {"type": "tool_use", "id": "toolu_1", "name": "tides", "input": {"port": "Brest"}},
    ],
    "stop_reason": "tool_use",
    "usage": {"input_tokens": 9, "output_tokens": 30},
}


def chunk(finish=None, **delta):
    return {"id": "c1", "model": "m", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def call(arguments, index=0, id=None, name=None):
    function = {"arguments": arguments} | ({"name": name} if name else {})
    return chunk(tool_calls=[{"index": index, "function": function} | ({"id": id} if id else {})])


def sse(events):
    return b"".join(b"data: %b\n\n" % json.dumps(event).encode() for event in events)


def through(events, target, **options):
    return list(tw.StreamTranslator("openai-chat", target, model="m", **options).translate(events))


def calls_of(events, target="anthropic"):
    message = tw.fold_stream(through(events, target), target).message
    return [(made.name, json.loads(made.arguments)) for made in message.tool_calls]


@pytest.mark.parametrize("target", TARGETS)
def test_text_leaves_in_the_call_that_it_arrived_in(target):
    stream = tw.StreamTranslator("openai-chat", target, model="m")
    assert "High" in json.dumps(stream.feed(chunk(content="High")))
    stream.feed(call('{"port": "Brest"}', id="a", name="tides"))
    assert "water" in json.dumps(stream.feed(chunk(content="water")))


@pytest.mark.parametrize(("target", "held"), [("anthropic", True), ("bedrock", True), ("openai-responses", False)])
def test_a_second_call_waits_only_where_the_target_takes_one_at_a_time(target, held):
    stream = tw.StreamTranslator("openai-chat", target)
    stream.feed(call('{"port":', id="a", name="tides"))
    assert (stream.feed(call("{", 1, id="b", name="winds")) == []) is held


@pytest.mark.parametrize(
    "fragments",
    [
        [call('{"a":1}', id="x", name="f"), call('{"b":2}', id="y", name="g")],
        [call('{"a":1}', name="f"), call('{"b":2}', name="g")],
        [call('{"a":1}', id="x", name="f"), call('{"b":2}', 1, id="x", name="g")],
        [call('{"a"', name="f"), call(":1}", id="late"), call('{"b":2}', 1, id="y", name="g")],
        [call("{}", id="x", name="f"), call('{"a":1}'), call('{"b":2}', 1, id="y", name="g")],
    ],
    ids=["one index", "no ids", "one id", "late id", "empty object first"],
)
def test_calls_are_told_apart(fragments):
    assert calls_of([*fragments, chunk("tool_calls")]) == [("f", {"a": 1}), ("g", {"b": 2})]


def test_thousands_of_parts_may_wait_behind_one_that_is_open():
    def text(index):
        return {"type": "content_block_start", "index": index, "content_block": {"type": "text", "text": f"{index} "}}

    def stop(index):
        return {"type": "content_block_stop", "index": index}

    waiting = [event for index in range(1, 3000) for event in (text(index), stop(index))]
    events = [text(0), *waiting, stop(0), {"type": "message_delta", "delta": {"stop_reason": "end_turn"}}]
    parts = tw.fold_stream(tw.StreamTranslator("anthropic", "bedrock").translate(events), "bedrock").message.parts
    assert [part.text for part in parts] == [f"{index} " for index in range(3000)]


def test_malformed_arguments_that_have_left_do_not_ask_for_tools():
    events = through([call('{"gate": 1', id="x", name="open"), chunk("tool_calls")], "anthropic")
    assert events[-2]["delta"]["stop_reason"] == "max_tokens"


@pytest.mark.parametrize("client", [target for target in TARGETS if target != "anthropic"])
def test_signatures_come_home_from_a_stream(client):
    events = tw.StreamTranslator("anthropic", client).replay(CLAUDE)
    echoed = tw.encode_response(tw.fold_stream(events, client), client).data
    history = [
        tw.Message.user("Tides?"),
        tw.Message.from_provider(echoed, client),
        tw.Message.tool_result("toolu_1", "6"),
    ]
    home = tw.encode_request(tw.Request(history), "anthropic", model="claude-sonnet-4-5")
    assert home.data["messages"][1]["content"] == CLAUDE["content"]


def test_a_renamed_tool_gets_its_name_back():
    tool = {"name": "harbour.tides", "input_schema": {"type": "object"}}
    body = {"max_tokens": 9, "messages": [{"role": "user", "content": "Tides?"}], "tools": [tool]}
    request = tw.translate_request(body, "anthropic", "openai-chat", model="gpt-5")
    renamed = request.data["tools"][0]["function"]["name"]
    events = through([call("{}", id="x", name=renamed), chunk("tool_calls")], "anthropic", context=request.context)
    assert events[1]["content_block"]["name"] == "harbour.tides" != renamed


def test_counts_alone_end_a_stream_whose_server_gives_no_finish_reason():
    counts = {"choices": [], "usage": {"prompt_tokens": 3, "completion_tokens": 1}}
    assert through([chunk(content="Six."), counts], "anthropic")[-1] == {"type": "message_stop"}
    assert through([call('{"port', id="x", name="f"), counts], "anthropic")[-1]["type"] == "error"


def test_its_own_format_gets_the_events_as_they_are_and_still_learns_of_a_cut():
    events = [chunk(content="Six") | {"harbour": 1}]
    stream = tw.StreamTranslator("openai-chat", "openai-chat")
    *passed, last = stream.translate(events)
    assert passed == events
    assert last["error"]["message"] == stream.error.message


def test_a_bad_event_raises_where_it_is_and_fails_the_stream():
    stream = tw.StreamTranslator("openai-chat", "anthropic")
    with pytest.raises(tw.ProtocolError) as raised:
        stream.feed_sse(sse([chunk(content="Six"), chunk(content=6), chunk("stop")]))
    assert raised.value.path == "/1/choices/0/delta/content"
    rest = stream.close_sse()
    assert b"Six" in rest
    assert b"event: error" in rest
    assert b"message_stop" not in rest


def test_events_of_another_format_are_refused():
    with pytest.raises(tw.ProtocolError, match="another format"):
        tw.StreamTranslator("gemini", "anthropic").feed(chunk(content="Six"))


def test_done_ends_the_stream_without_waiting_for_the_connection():
    stream = tw.StreamTranslator("openai-chat", "deepseek")
    assert stream.feed_sse(sse([chunk("stop", content="Six")]) + b"data: [DONE]\n\n").endswith(b"data: [DONE]\n\n")
    assert stream.ended
    assert stream.close_sse() == b""


def test_a_source_that_raises_reaches_the_client_as_an_error_first():
    async def broken():
        yield sse([chunk(content="Six")])
        raise ConnectionResetError

    async def relay(sent):
        async for piece in tw.StreamTranslator("openai-chat", "anthropic").atranslate_sse(broken()):
            sent.append(piece)

    sent = []
    with pytest.raises(ConnectionResetError):
        asyncio.run(relay(sent))
    assert sent[-1].startswith(b"event: error")


def test_the_async_iterator_agrees_with_the_sync_one():
    events = [chunk(content="Six"), chunk("stop")]

    async def source():
        for event in events:
            yield event

    async def gather():
        return [event async for event in tw.StreamTranslator("openai-chat", "gemini", model="m").atranslate(source())]

    assert asyncio.run(gather()) == through(events, "gemini")


def test_folding_a_cut_stream_raises():
    with pytest.raises(tw.ProviderError) as raised:
        tw.fold_stream(sse([chunk(content="Six")]), "openai-chat")
    assert raised.value.error.retryable


@pytest.mark.parametrize("target", TARGETS)
def test_text_is_held_only_where_the_closing_event_repeats_it(target):
    stream = tw.StreamTranslator("openai-chat", target, model="m")
    event = json.dumps(chunk(content="tide " * 200)).encode()
    stream.feed(event)
    tracemalloc.start()
    for _ in range(1000):
        stream.feed(event)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (held > 100_000) is (target == "openai-responses")
