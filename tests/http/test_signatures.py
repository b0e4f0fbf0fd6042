"""Signatures come home through the gateway, whatever a client keeps."""

import json
from base64 import b64encode

import pytest

import turnwire as tw
from turnwire.http.memory import Kept, Memory

from .rig import ANSWER, CLAUDE, QUESTION, Reply, as_json, framed, streamed, whole

SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}}
TOOLS = [{"type": "function", "function": {"name": "tides", "parameters": SCHEMA}}]
SIGNATURE = b64encode(b"signed by the backend").decode()


def thinking(text):
    return {"type": "thinking", "thinking": text, "signature": f"signed:{text}"}


def use(id):
    return {"type": "tool_use", "id": id, "name": "tides", "input": {"port": "Brest"}}


TEXT = {"type": "text", "text": "Looking."}
TURNS = [
    [thinking("One"), TEXT, use("toolu_1"), use("toolu_2")],
    [thinking("One"), TEXT, thinking("Two"), use("toolu_1"), thinking("Three"), use("toolu_2")],
    [{"type": "redacted_thinking", "data": "sealed"}, thinking(""), use("toolu_1")],
]


def step(rig, stream, *messages):
    asked = {"model": "any", "tools": TOOLS, "messages": [QUESTION, *messages], "reasoning_effort": "low"}
    if not stream:
        return rig.openai.chat.completions.create(**asked).choices[0].message.to_dict()
    reply = tw.fold_stream(rig.openai.chat.completions.create(**asked, stream=True), "openai-chat")
    return tw.encode_response(reply, "openai-chat").data["choices"][0]["message"]


def returned(turn, keys):
    """The turn as a client keeps it, and the results."""
    calls = [{key: call[key] for key in ("id", "type", "function")} for call in turn["tool_calls"]]
    results = [{"role": "tool", "tool_call_id": call["id"], "content": "06:12"} for call in calls]
    return {key: turn.get(key) for key in ("role", "content", *keys)} | {"tool_calls": calls}, *results


@pytest.mark.parametrize("keys", [(), ("reasoning_content",), ("reasoning_content", "reasoning_details")])
@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("blocks", TURNS)
def test_claudes_turn_comes_home_exactly(served, blocks, stream, keys):
    served.replies = [(streamed if stream else whole)("anthropic", *blocks), whole("anthropic")]
    assert step(served, False, *returned(step(served, stream), keys))["content"] == ANSWER
    _, turn, results = served.seen[1].body["messages"]
    assert turn["content"] == blocks
    assert [result["tool_use_id"] for result in results["content"]] == [b["id"] for b in blocks if "id" in b]


@pytest.mark.parametrize("stream", [False, True])
def test_a_signature_on_a_call_comes_home(shell, stream):
    rig = shell("gemini", "gemini-3-pro-preview")
    part = {"functionCall": {"name": "tides", "args": {"port": "Brest"}}, "thoughtSignature": SIGNATURE}
    reply = {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    rig.replies = [Reply([framed([reply], "gemini")]) if stream else as_json(reply), whole("gemini")]
    step(rig, False, *returned(step(rig, stream), ()))
    assert rig.seen[1].body["contents"][1]["parts"] == [part]


def ollama_step(rig, stream, *messages):
    """The reply as Ollama's client keeps it, which is without ids, and the results."""
    reply = rig.ollama.chat("any", list(messages), tools=TOOLS, think=True, stream=stream)
    pieces = [chunk.message for chunk in (reply if stream else [reply])]
    calls = [call for piece in pieces for call in piece.tool_calls or ()]
    turn = {"role": "assistant", "content": "".join(piece.content for piece in pieces), "tool_calls": calls}
    return turn, *[{"role": "tool", "tool_name": "tides", "content": "06:12"} for _ in calls]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("blocks", TURNS)
def test_a_turn_comes_home_without_ids_but_only_after_its_own_history(served, caplog, blocks, stream):
    later = [thinking("Again"), use("toolu_3")]
    served.replies = [(streamed if stream else whole)("anthropic", *turn) for turn in (blocks, later, [TEXT], [TEXT])]
    steps = ollama_step(served, stream, QUESTION)
    steps += ollama_step(served, stream, QUESTION, *steps)
    ollama_step(served, stream, QUESTION, *steps)
    ollama_step(served, stream, QUESTION | {"content": "And in Cork?"}, *steps)
    first, second = (turn["content"] for turn in served.seen[2].body["messages"][1::2])
    assert ([block | {"id": ""} for block in first], second) == ([block | {"id": ""} for block in blocks], later)
    assert "thinking" not in json.dumps(served.seen[3].body["messages"])
    assert "signature_dropped" not in caplog.text


def test_the_backends_id_recalls_nothing_and_equal_ids_do_not_mix(served):
    served.replies = [whole("anthropic", thinking(text), use("toolu_1")) for text in ("Mine", "Yours")]
    mine, yours = step(served, False), step(served, False)
    yours["tool_calls"][0]["id"] = "toolu_1"
    served.replies = [whole("anthropic")] * 2
    for turn in mine, yours:
        step(served, False, *returned(turn, ()))
    first, second = (json.dumps(sent.body) for sent in served.seen[2:])
    assert "signed:Mine" in first and "Yours" not in first and "signed:" not in second


def test_a_turn_that_is_forgotten_is_still_accepted(make_rig):
    before, after = make_rig("serve"), make_rig("serve")
    before.replies, after.replies = [whole("anthropic", *TURNS[0])], [whole("anthropic")]
    step(after, False, *returned(step(before, False), ("reasoning_content",)))
    assert "thinking" not in json.dumps(after.seen[0].body["messages"])


def test_an_unsigned_call_keeps_its_id(served):
    served.replies = [whole("anthropic", use("toolu_1"))]
    assert step(served, False)["tool_calls"][0]["id"] == "toolu_1"


def test_claudes_own_client_needs_no_memory_under_any_models_name(served):
    served.replies = [streamed("anthropic", *TURNS[0]), whole("anthropic")]
    asked = {"model": "kimi-k2", "max_tokens": 2000, "tools": [{"name": "tides", "input_schema": SCHEMA}]}
    with served.anthropic.messages.stream(messages=[QUESTION], **asked) as stream:
        turn = {"role": "assistant", "content": stream.get_final_message().content}
    served.anthropic.messages.create(messages=[QUESTION, turn, QUESTION], **asked)
    assert (served.seen[1].body["model"], served.seen[1].body["messages"][1]["content"]) == (CLAUDE, TURNS[0])


def test_the_memory_is_bounded_and_forgets_what_is_unused():
    memory = Memory(5000)

    def keep(size):
        return memory.keep(Kept("id", None, [tw.Reasoning("a" * size)], []))

    first, second, third = keep(1000), keep(1000), keep(1000)
    memory.recall(first.encode())
    fourth = keep(1000)
    assert keep(5000) == "id"
    assert list(memory.recall(f"{first} {second} {third} {fourth}".encode())) == [first, third, fourth]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("first", "second"), [(CLAUDE, "glm-5"), ("glm-5", CLAUDE)])
def test_a_signature_does_not_follow_its_client_to_another_backend(make_rig, first, second, stream):
    rigs = [make_rig("serve", model=model) for model in (first, first, second)]
    for rig in rigs:
        reply = (streamed if stream and rig is rigs[0] else whole)("anthropic", thinking("One"), TEXT)
        reply.chunks = [chunk.replace(CLAUDE.encode(), rig.options["model"].encode()) for chunk in reply.chunks]
        rig.replies = [reply]
    asked = {"model": second, "max_tokens": 99}
    answer = rigs[0].anthropic.messages.create(messages=[QUESTION], stream=stream, **asked)
    answer = tw.fold_stream(answer, "anthropic") if stream else tw.decode_response(answer, "anthropic")
    turn = {"role": "assistant", "content": tw.encode_response(answer, "anthropic").data["content"]}
    for rig in rigs[1:]:
        rig.anthropic.messages.create(messages=[QUESTION, turn, QUESTION], **asked)
    assert ["signed:One" in json.dumps(rig.seen[0].body) for rig in rigs[1:]] == [True, False]
