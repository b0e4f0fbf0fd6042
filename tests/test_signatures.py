"""A signature goes to its issuer, intact, and to nobody else."""

import json

import pytest
from msgspec.structs import replace

import turnwire as tw
from turnwire import Message

from .samples import ARGUMENT_TEXT, CALLS, MODELS, answer, echo, messages_key, question, reply, request

SEAL = "c2VhbGVkK2J5L2lzc3Vlcg=="
THINKING = {"type": "thinking", "thinking": "New moon.", "signature": SEAL}
REDACTED = {"type": "redacted_thinking", "data": "aGlkZGVu"}
TEXT = {"type": "text", "text": "Looking."}
TOOL_USE = CALLS["anthropic"]["content"][0]
FUNCTION_CALL = CALLS["gemini"]["parts"][0]
REASONING_ITEM = {
    "type": "reasoning",
    "id": "rs_1",
    "summary": [{"type": "summary_text", "text": "New moon."}],
    "encrypted_content": SEAL,
}


def claude(*blocks):
    return {"role": "assistant", "content": list(blocks)}


def gemini(*parts):
    return {"role": "model", "parts": list(parts)}


TURNS = {
    "thinking": ("anthropic", claude(THINKING, TOOL_USE)),
    "thinking without text": ("anthropic", claude(THINKING | {"thinking": ""}, TOOL_USE)),
    "interleaved": ("anthropic", claude(THINKING, REDACTED, TEXT, THINKING | {"thinking": "Then call."}, TOOL_USE)),
    "signed call": ("gemini", gemini(FUNCTION_CALL | {"thoughtSignature": SEAL})),
    "signed text": (
        "gemini",
        gemini({"text": "Looking.", "thoughtSignature": "dGV4dA=="}, FUNCTION_CALL | {"thoughtSignature": SEAL}),
    ),
    "encrypted": ("openai-responses", [REASONING_ITEM, CALLS["openai-responses"]]),
}
ISSUERS = ["thinking", "signed call", "encrypted"]


def next_request(turn, client):
    """What a client sends after it got the turn as a reply, and ran the tool."""
    issuer, content = TURNS[turn]
    seen = tw.translate_response(reply(issuer, content), source=issuer, target=client).data
    call_id = Message.from_provider(seen, source=client).tool_calls[0].id
    body = request(client, [question(client), *echo(client, seen), answer(client, call_id)])
    return body | {"model": MODELS[issuer]} if "model" in body else body


def send(body, client, target):
    return tw.translate_request(body, source=client, target=target, model=MODELS[target])


@pytest.mark.parametrize("client", MODELS)
@pytest.mark.parametrize("turn", TURNS)
def test_a_signed_turn_comes_home_through_any_client(turn, client):
    issuer, content = TURNS[turn]
    result = send(next_request(turn, client), client, issuer)
    sent = result.data[messages_key(issuer)][1:-1]
    if client == "mistral":  # its clients need an id of their own kind
        [call] = Message.from_provider_batch(sent, source=issuer)[-1].tool_calls
        sent = json.loads(json.dumps(sent).replace(call.id, "c1"))
    if issuer == "openai-responses":
        assert sent == [REASONING_ITEM, sent[1] | {"call_id": "c1", "arguments": ARGUMENT_TEXT}]
    else:
        assert sent == [content]
    assert [loss for loss in result.losses if loss.severity != "info"] == []


@pytest.mark.parametrize("client", MODELS)
@pytest.mark.parametrize("turn", ISSUERS)
def test_a_carried_signature_reaches_no_other_vendor(turn, client):
    body = next_request(turn, client)
    for target in {"anthropic", "gemini", "openai-responses", "mistral"} - {TURNS[turn][0]}:
        result = send(body, client, target)
        assert not any(trace in result.json for trace in (SEAL.encode(), b"turnwire", b"dHVybndpcmU6")), target
        assert {loss.code for loss in result.losses} & {"signature_dropped", "reasoning_dropped"}, target
        assert not any("New moon" in message.content for message in tw.decode_request(result.json, target).messages)
        assert not any(SEAL in loss.message for loss in result.losses)


@pytest.mark.parametrize(
    "damage",
    [lambda s: s[:-5], lambda s: s[5:], lambda s: s[:40] + s[44:], lambda s: s.replace(SEAL, SEAL.lower())],
    ids=["end cut", "start cut", "middle cut", "altered"],
)
def test_a_damaged_carrier_is_dropped_and_reported(damage):
    body = next_request("thinking", "openai-responses")
    body["input"][1]["encrypted_content"] = damage(body["input"][1]["encrypted_content"])
    for target in ("anthropic", "openai-responses"):
        result = send(body, "openai-responses", target)
        assert b"signature" not in result.json and b"encrypted_content" not in result.json
        assert "/input/1" in [loss.path for loss in result.losses]


def test_a_carrier_does_not_outlive_an_edit_to_its_text():
    body = json.dumps(next_request("thinking", "openai-chat")).replace("New moon.", "Old moon.")
    result = send(body, "openai-chat", "anthropic")
    assert result.data["messages"][1] == claude(TOOL_USE)
    assert result.losses


def test_a_signature_from_another_model_behind_the_same_format_stays_away_from_claude():
    body = request("anthropic", [question("anthropic"), claude(THINKING, TEXT), question("anthropic")], model="glm-5")
    assert SEAL.encode() not in send(body, "anthropic", "anthropic").json


def test_source_model_tells_who_signed():
    turn = {
        "role": "assistant",
        "content": [{"reasoningContent": {"reasoningText": {"text": "Hm.", "signature": SEAL}}}],
    }
    turn["content"].append({"text": "High."})
    body = request("bedrock", [question("bedrock"), turn, question("bedrock")])
    for source_model, arrives in [(MODELS["bedrock"], True), ("us.deepseek.r1-v1:0", False)]:
        result = tw.translate_request(
            body, "bedrock", "anthropic", model=MODELS["anthropic"], source_model=source_model
        )
        assert (SEAL.encode() in result.json) is arrives


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [([THINKING], SEAL), ([THINKING, THINKING], None), ([THINKING, REDACTED], None), ([REDACTED], None), ([], None)],
)
def test_the_view_is_set_for_exactly_one_thinking_block(blocks, expected):
    message = Message.from_provider(claude(*blocks, TEXT), source="anthropic")
    assert message.reasoning_signature == expected
    assert message.to_provider("anthropic") == claude(*blocks, TEXT)


def test_the_view_is_not_set_for_another_issuer():
    assert Message.from_provider(reply(*TURNS["encrypted"]), source="openai-responses").reasoning_signature is None


def signed():
    return Message.assistant_with_reasoning("Looking.", None, "New moon.").with_reasoning_signature(SEAL)


def test_a_signature_can_be_set_kept_and_cleared():
    assert signed().to_provider("anthropic") == claude(THINKING, TEXT)
    assert signed().with_reasoning("New moon.").reasoning_signature == SEAL
    assert signed().with_reasoning_signature(None).reasoning_signature is None


def by_method(message):
    return message.with_reasoning("Old moon.")


def by_replace(message):
    return replace(message, parts=[replace(message.parts[0], text="Old moon."), message.parts[1]])


def in_storage(message):
    return Message.from_provider(json.dumps(message.to_provider("turnwire")).replace("New", "Old"), source="turnwire")


@pytest.mark.parametrize("rewrite", [by_method, by_replace, in_storage])
@pytest.mark.parametrize("target", ["anthropic", "bedrock", "ai-sdk", "bamboo"])
def test_a_rewrite_by_any_route_drops_the_signature(rewrite, target):
    def written(message):
        history = tw.Request([Message.user("Tide?"), message, Message.user("So?")])
        return tw.encode_request(history, target=target, model=MODELS.get(target)).json

    rewritten = rewrite(signed())
    assert (rewritten.reasoning, rewritten.reasoning_signature) == ("Old moon.", None)
    assert SEAL.encode() in written(signed())
    assert SEAL.encode() not in written(rewritten)


def test_a_rewrite_drops_the_signature_on_the_way_back_to_its_own_format():
    body = request("anthropic", [question("anthropic"), claude(THINKING, TEXT), question("anthropic")])
    saved = tw.translate_request(body, source="anthropic", target="turnwire").json.replace(b"New", b"Old")
    result = tw.translate_request(saved, source="turnwire", target="anthropic")
    assert SEAL.encode() not in result.json
    assert [loss.path for loss in result.losses] == ["/messages/1/parts/0"]


def test_a_decoded_request_that_is_given_another_model_sends_it_no_signature():
    body = request("anthropic", [question("anthropic"), claude(THINKING, TEXT), question("anthropic")])
    redirected = replace(tw.decode_request(body, source="anthropic"), model="glm-5")
    assert SEAL.encode() not in tw.encode_request(redirected, target="anthropic").json


@pytest.mark.parametrize(("target", "model"), [("gemini", "gemini-3-pro-preview"), ("openai-responses", "gpt-5")])
def test_a_signature_at_the_end_of_a_call_id_goes_to_gemini_alone(target, model):
    id = "call_1__thought__U2VhbA=="
    call = {"id": id, "type": "function", "function": {"name": "tides", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "Tides?"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": id, "content": "12:04"},
    ]
    text = tw.translate_request({"messages": messages}, "openai-chat", target, model=model).json.decode()
    assert text.count('"call_1"') == 2
    assert ('"thoughtSignature":"U2VhbA=="' in text) is ("U2VhbA" in text) is (target == "gemini")
