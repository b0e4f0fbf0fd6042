"""What compatible servers send, whole and streamed."""

import json
import time
import timeit
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnwire as tw

from .test_streams import call, calls_of, chunk, sse, through

TARGETS = ["openai-chat", "openai-responses", "anthropic", "gemini", "bedrock"]
DONE = b"data: [DONE]\n\n"
COUNTS = {"choices": [], "usage": {"prompt_tokens": 3, "completion_tokens": 1}}


def whole(finish="stop", model="m", usage=None, choice=(), **message):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish, **dict(choice)}
    return {"id": "c1", "model": model, "choices": [choice], **({"usage": usage} if usage else {})}


def streamed(body):
    """The same chat reply, as one chunk of content and one that ends it."""
    (choice,) = body["choices"]
    ending = {key: value for key, value in choice.items() if key != "message"}
    first = {"id": body["id"], "model": body["model"], "choices": [{"index": 0, "delta": choice["message"]}]}
    return [first, body | {"choices": [ending]}]


def tool(arguments, name="tides"):
    return [{"id": "a", "type": "function", "function": {"name": name, "arguments": arguments}}]


def gist(response):
    parts = [(type(part), part.args if type(part) is tw.ToolCall else part.text) for part in response.message.parts]
    finish = response.choices[0].finish
    return parts, finish.reason, finish.stop_sequence, response.usage


REPLIES = {
    "calls and stop": (whole(tool_calls=tool("{}")), "tool_calls"),
    "another word": (whole("STOP", content="Six."), "stop"),
    "a word for the limit": (whole("MAX_TOKENS", content="Si"), "length"),
    "an unknown word": (whole("becalmed", content="Si"), "other"),
    "a lost connection": (whole("network_error", content="Si"), "failed"),
    "a stop string": (whole(content="Six", choice={"matched_stop": "."}), "stop"),
    "encoded twice": (whole("tool_calls", tool_calls=tool(json.dumps('{"port": "Brest"}'))), "tool_calls"),
    "think tags": (whole(content="<think>\nMoon.\n</think>\n\nSix."), "stop"),
    "think tags, cut": (whole("length", content="<think>Moon <"), "length"),
    "another name": (whole(content="Six.", reasoning_text="Moon."), "stop"),
    "a part": (whole(content=[{"type": "reasoning", "summary": [{"text": "Moon."}]}]), "stop"),
    "a refusal": (whole(refusal="No."), "stop"),
}


@pytest.mark.parametrize("name", REPLIES)
def test_a_stream_is_read_as_the_whole_reply_is(name):
    body, reason = REPLIES[name]
    read = gist(tw.decode_response(body, "vllm"))
    assert read == gist(tw.fold_stream(streamed(body), "vllm"))
    assert read[1] == reason
    assert tw.encode_response(tw.decode_response(body, "vllm"), "vllm").data == body


BROKEN = {
    "no finish": whole(None, content="Six."),
    "malformed arguments": whole("tool_calls", tool_calls=tool('{"port')),
    "cut arguments": whole("length", tool_calls=tool('{"port')),
    "a reason without calls": whole("tool_calls", content="Six."),
    "an unknown field": whole(content="Six.", choice={"pace": "slow"}, tide="high"),
    "log probabilities": whole(content="Six.", choice={"logprobs": {"refusal": [{"token": "No"}]}}),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("name", [*REPLIES, *BROKEN])
def test_a_stream_gives_the_ending_and_the_losses_of_the_whole_reply(name, target):
    body = BROKEN[name] if name in BROKEN else REPLIES[name][0]
    at_once, stream = tw.translate_response(body, "vllm", target), tw.StreamTranslator("vllm", target)
    log = b"".join(stream.translate_sse([sse(streamed(body)) + DONE]))
    assert {(loss.code, loss.severity) for loss in stream.losses} == {(x.code, x.severity) for x in at_once.losses}
    if at_once.data.get("status") == "failed":
        assert b"response.failed" in log
    else:
        assert (
            tw.fold_stream(log, target).choices[0].finish == tw.decode_response(at_once.data, target).choices[0].finish
        )


def test_a_reply_that_ends_in_an_error_is_one_whole_or_streamed():
    with pytest.raises(tw.ProviderError):
        tw.translate_response(whole("error", content="Si"), "vllm", "anthropic")
    assert through(streamed(whole("error", content="Si")), "anthropic")[-1]["type"] == "error"


def test_the_stop_string_reaches_claudes_clients():
    sent = tw.translate_response(whole(content="Six", choice={"stop_reason": "."}), "vllm", "anthropic").data
    assert (sent["stop_reason"], sent["stop_sequence"]) == ("stop_sequence", ".")
    for token in (151645, "<|im_end|>"):
        assert tw.decode_response(whole(choice={"matched_stop": token}), "vllm").choices[0].finish.stop_sequence is None


@given(st.lists(st.sampled_from(["<think>", "</think>", "<", "</th", "ink>", "<th", "\n", "Moon", "a b"]), max_size=9))
def test_think_tags_are_split_wherever_the_chunks_are_cut(pieces):
    expected = gist(tw.decode_response(whole(content="".join(pieces)), "vllm"))
    for cut in (pieces, "".join(pieces)):
        assert gist(tw.fold_stream([*(chunk(content=piece) for piece in cut), chunk("stop")], "vllm")) == expected


def test_ollama_writes_think_tags_too():
    body = {"model": "qwen3", "message": {"role": "assistant", "content": "<think>Moon.</think> Six."}, "done": True}
    lines = [{"message": {"role": "assistant", "content": piece}} for piece in body["message"]["content"]]
    for read in (tw.decode_response(body, "ollama"), tw.fold_stream([*lines, {"done": True}], "ollama")):
        assert gist(read)[0] == [(tw.Reasoning, "Moon."), (tw.Text, "Six.")]
    assert tw.translate_response(body, "ollama", "ollama").data == body


@pytest.mark.parametrize(("model", "text"), [("gpt-5", "<think>a</think>b"), ("qwen3", "Write <think>a</think>")])
def test_a_think_tag_that_is_no_reasoning_stays_text(model, text):
    body = whole(model=model, content=text)
    assert tw.decode_response(body, "openai-chat").message.content == text
    assert tw.fold_stream(streamed(body), "openai-chat").message.content == text


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        ({"prompt_tokens": 9, "completion_tokens": -7, "total_tokens": 2}, tw.Usage(9, 0)),
        ({"input_tokens": 9, "output_tokens": 4, "reasoning_tokens": 3}, tw.Usage(9, 4, reasoning_tokens=3)),
        ({"prompt_tokens": 9, "completion_tokens": 4, "cached_tokens": 6}, tw.Usage(9, 4, 6)),
        ({"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 13, "cached_tokens": 60}, tw.Usage(69, 4, 60)),
        ({"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 19, "cached_tokens": 6}, tw.Usage(15, 4, 6)),
        ({"prompt_tokens": 9, "prompt_tokens_details": {"created_cache_tokens": 8}}, tw.Usage(9, 0, None, 8)),
    ],
)
def test_token_counts(usage, expected):
    assert tw.decode_response(whole(content="Six.", usage=usage), "vllm").usage == expected
    events = [chunk("stop"), {"choices": [{"usage": usage}]}, {"choices": [], "usage": {"prompt_tokens": 0}}]
    assert tw.fold_stream(events, "vllm").usage == expected


ARGUMENTS = '{"port":"Brest"}'


@pytest.mark.parametrize("target", TARGETS[1:])
@pytest.mark.parametrize(
    "fragments",
    [
        [call("", id="a", name="high_"), call("", name="tide"), call(ARGUMENTS)],
        [call("", name="high_"), call(ARGUMENTS, name="tide")],
        [call("", id="a", name="high_"), call(ARGUMENTS, id="a", name="high_tide")],
        [call(ARGUMENTS[:end], id="a", name="high_tide") for end in (1, 7, 11, 16, 16)],
        [call(ARGUMENTS, id="a", name="high_tide"), call('{"port": "Brest"}', id="a", name="high_tide")],
        [call(ARGUMENTS, id="a", name="high_tide"), call('{"port": "Brest"}')],
        [call(ARGUMENTS, id="a", name="high_tide"), call('{"port"', id="a", name="high_tide"), call(':"Brest"}')],
        [call(ARGUMENTS, id="a", name="high_tide"), chunk("tool_calls"), call(ARGUMENTS)],
        [call("", id="a", name="high_tide"), *map(call, json.dumps(ARGUMENTS))],
        [call(ARGUMENTS, id="a", name="high_tide"), call("{}")],
    ],
    ids=[
        *("name in pieces", "and no id", "name grows", "cumulative", "sent twice", "arguments sent twice"),
        *("sent twice in pieces", "again after the finish", "encoded twice", "then an empty object"),
    ],
)
def test_one_call_comes_of_its_fragments(fragments, target):
    assert calls_of([*fragments, chunk("tool_calls")], target) == [("high_tide", {"port": "Brest"})]


@pytest.mark.parametrize("pieces", [['{"a":', '{"a":1}', "}"], ['{"a":', '{"a":1}}'], ["{", '"a":', '{"a":', "1}}"]])
def test_a_nested_object_is_no_repeat(pieces):
    events = [call("", id="x", name="f"), *map(call, pieces), chunk("tool_calls")]
    assert calls_of(events) == [("f", {"a": {"a": 1}})]


def test_other_arguments_under_the_same_id_are_a_second_call():
    events = [call('{"a":1}', id="x", name="f"), call('{"a":2}', id="x", name="f"), chunk("tool_calls")]
    assert calls_of(events) == [("f", {"a": 1}), ("f", {"a": 2})]


def test_responses_events_need_no_indexes():
    thought = {"type": "reasoning", "id": "rs", "summary": [], "content": [{"type": "reasoning_text", "text": "Moon."}]}
    said = {"type": "message", "id": "m", "role": "assistant", "content": [{"type": "output_text", "text": "Six."}]}
    made = {"type": "function_call", "call_id": "fc", "name": "tides", "arguments": ARGUMENTS}
    stream = tw.StreamTranslator("openai-responses", "anthropic")
    out = stream.feed({"type": "response.created", "response": {"id": "r"}})
    for item, empty, kind, text in [
        (thought, {"content": []}, "reasoning_text", "Moon."),
        (said, {"content": []}, "output_text", "Six."),
        (made, {"arguments": ""}, "function_call_arguments", ARGUMENTS),
    ]:
        out += stream.feed({"type": "response.output_item.added", "item": item | empty})
        out += stream.feed({"type": f"response.{kind}.delta", "item_id": item.get("id", "fc"), "delta": text})
        assert text in out[-1]["delta"].values()
    for item in (thought, said, made):
        out += stream.feed({"type": "response.output_item.done", "item": item})
    out += stream.feed({"type": "response.completed", "response": {"output": [thought, said, made]}})
    parts = [(tw.Reasoning, "Moon."), (tw.Text, "Six."), (tw.ToolCall, {"port": "Brest"})]
    assert gist(tw.fold_stream(out, "anthropic"))[:2] == (parts, "tool_calls")


def said_through(events, source):
    reply = tw.fold_stream(list(tw.StreamTranslator(source, "gemini").translate(events)), "gemini")
    return reply.message.content, [made.args for made in reply.message.tool_calls], reply.choices[0].finish.reason


@pytest.mark.parametrize("ending", ["response.completed", "response.done"])
def test_a_call_runs_once_though_the_last_event_lists_it_elsewhere(ending):
    made = {"type": "function_call", "call_id": "a", "name": "high_tide", "arguments": ARGUMENTS}
    events = [
        {"type": "response.output_item.done", "output_index": 0, "item": made},
        {"type": ending, "response": {"status": "completed", "output": [{"type": "message", "content": "So."}, made]}},
    ]
    assert said_through(events, "openai-responses") == ("So.", [{"port": "Brest"}], "tool_calls")


@pytest.mark.parametrize("deltas", [[], ['{"port":', '"Brest"}']])
def test_an_input_in_a_calls_start_counts_unless_deltas_follow(deltas):
    block = {"type": "tool_use", "id": "a", "name": "high_tide", "input": {"port": "Brest"}}
    pieces = [{"type": "input_json_delta", "partial_json": text} for text in deltas]
    events = [
        {"type": "content_block_start", "index": 0, "content_block": block},
        *({"type": "content_block_delta", "index": 0, "delta": piece} for piece in pieces),
        {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
    ]
    assert said_through(events, "anthropic") == ("", [{"port": "Brest"}], "tool_calls")


@pytest.mark.parametrize("before", [[], [chunk("null", content="At "), chunk(content="noon.")]])
def test_a_whole_message_in_a_chunk_counts_where_no_delta_came(before):
    last = {"choices": [{"message": {"role": "assistant", "content": "At noon."}, "finish_reason": "stop"}]}
    assert said_through([*before, last], "openai-chat") == ("At noon.", [], "stop")


def test_a_reply_without_its_type_goes_home_without_it():
    body = {"content": [{"type": "text", "text": "At noon."}]}
    assert tw.translate_response(json.dumps(body), "anthropic", "anthropic").data == body


def test_a_bad_byte_is_replaced():
    stream = tw.StreamTranslator("openai-chat", "anthropic")
    log = b"".join(stream.translate_sse([sse([chunk(content="caf?"), chunk("stop")]).replace(b"?", b"\xe9")]))
    assert tw.fold_stream(log, "anthropic").message.content == "caf\ufffd"
    assert [(loss.path, loss.code) for loss in stream.losses] == [("/0", "text_repaired")]


RUNS_ON = {
    "openai-responses": b"output_item.done",
    "anthropic": b"_stop",
    "gemini": b"functionCall",
    "bedrock": b"Stop",
    "ollama": b"tool_calls",
    "cohere": b"tool-call-end",
    "gemini-interactions": b"step.stop",
}


@pytest.mark.parametrize("target", RUNS_ON)
@pytest.mark.parametrize("source", TARGETS)
@pytest.mark.parametrize("arguments", [{}, {"path": "/"}])
def test_a_cut_stream_never_ends_a_call(arguments, source, target):
    reply = tw.Response(
        [tw.Choice(tw.Message.assistant(None, [tw.ToolCall("a", "erase", arguments)]), tw.Finish("stop"))]
    )
    events = tw.StreamTranslator("turnwire", source).replay(reply)
    last = len(events) - (2 if source in ("anthropic", "bedrock") else 1)  # the event with the finish reason
    for count in range(last + 1):
        stream = tw.StreamTranslator(source, target, model="m")
        assert RUNS_ON[target] not in b"".join(stream.translate_sse([sse(events[:count])]))
        assert stream.error.code == "stream_cut"


@pytest.mark.parametrize(
    ("events", "is_whole"),
    [
        (sse([chunk(content="Six.")]) + DONE, True),
        (sse([call("", id="a", name="erase")]) + DONE, True),
        (sse([call('{"pa', id="a", name="erase")]) + DONE, False),
        (sse([chunk(content="Six."), COUNTS]), False),
        (DONE, False),
        ([chunk(content="Six."), COUNTS], True),
        ([call("", id="a", name="erase"), COUNTS], False),
    ],
)
def test_an_ending_is_guessed_only_where_the_source_is_over(events, is_whole):
    stream = tw.StreamTranslator("openai-chat", "anthropic")
    list(stream.translate_sse([events]) if type(events) is bytes else stream.translate(events))
    assert (stream.error is None, [loss.code for loss in stream.losses]) == (is_whole, ["finish_changed"] * is_whole)


def test_raw_text_that_was_cut_off_is_no_completed_call():
    made = tw.ToolCall("a", "patch", "*** Begin", freeform=True)
    reply = tw.Response([tw.Choice(tw.Message.assistant(None, [made]), tw.Finish("length"))])
    *_, last = tw.StreamTranslator("turnwire", "openai-responses").replay(reply)
    for body in (last["response"], tw.encode_response(reply, "openai-responses").data):
        assert body["output"][0]["status"] == "incomplete"


@pytest.mark.parametrize("target", [*TARGETS, "turnwire"])
@pytest.mark.parametrize("ending", [b"", DONE])
def test_deep_arguments_raise_no_recursion_error(target, ending):
    events = [call('{"a":' + "[" * 9000 + "]" * 9000 + "}", id="a", name="f"), COUNTS, chunk("length")]
    try:
        assert list(tw.StreamTranslator("vllm", target).translate_sse([sse(events) + ending]))
    except tw.ProtocolError as error:
        assert "deeply" in error.message


def details(n):
    found = [{"type": "reasoning.text", "text": f"step {i} " * 9} for i in range(n)]
    return whole(reasoning="".join(detail["text"] for detail in found), reasoning_details=found)


def refusals(n):
    return tw.Response(
        [tw.Choice(tw.Message("assistant", [tw.Text("No. " * 99, refusal=True)] * n), tw.Finish("stop"))]
    )


def grounded(n):
    supports = [{"segment": {"text": f"absent {i}"}, "groundingChunkIndices": [0]} for i in range(n)]
    grounding = {"groundingChunks": [{"web": {"uri": "https://a.example"}}], "groundingSupports": supports}
    return {"candidates": [{"content": {"parts": [{"text": "é" * 40}] * n}, "groundingMetadata": grounding}]}


def restricted(n):
    servers = [{"type": "mcp", "server_label": f"s{i}"} for i in range(n // 4)]
    return {
        "input": "Tide?",
        "tools": servers,
        "tool_choice": {"type": "allowed_tools", "mode": "auto", "tools": servers},
    }


GROWING = {
    "allowed tools": lambda n: tw.translate_request(restricted(n), *["openai-responses"] * 2, model="gpt-5"),
    "calls without ids": lambda n: through([*(call("{", i, name="f") for i in range(n)), chunk("length")], "anthropic"),
    "ids for every other": lambda n: through([call("{", i, i % 2 and f"c{i}", "f") for i in range(n)], "gemini"),
    "details": lambda n: tw.translate_response(details(n), "openrouter", "anthropic"),
    "refusals": lambda n: tw.encode_response(refusals(n), "openai-chat"),
    "grounding": lambda n: tw.translate_response(grounded(n), "gemini", "openai-chat"),
}


@pytest.mark.parametrize("name", GROWING)
def test_time_grows_with_the_size(name):
    seconds = []
    for size in (10, 1000, 8000):
        # timeit holds off the garbage collector, whose work grows with all that other tests have left
        seconds.append(min(timeit.repeat(partial(GROWING[name], size), timer=time.process_time, number=1, repeat=2)))
    assert seconds[2] < max(24 * seconds[1], 0.2)
