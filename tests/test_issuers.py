"""A reply records who signed it, and its parts come home in order through clients that keep little."""

import pytest

import turnwire as tw

from .samples import MODELS

CLAUDE, RESPONSES = MODELS["anthropic"], "openai-responses"
ASK = {"role": "user", "content": "Tide?"}
SEAL = "c2VhbGVk"
THINKING = {"type": "thinking", "thinking": "New moon.", "signature": SEAL}
TEXT = {"type": "text", "text": "Looking."}


def call(id):
    return {"type": "tool_use", "id": id, "name": "tides", "input": {}}


def claudes(*blocks, model=CLAUDE):
    return {"id": "m1", "type": "message", "model": model, "content": list(blocks), "stop_reason": "end_turn"}


def seen(answer, client, streamed, **options):
    """The parts that a client gets of a reply in Anthropic's format."""
    if not streamed:
        data = tw.translate_response(answer, "anthropic", client, **options).data
        return tw.decode_response(data, client).message
    events = tw.StreamTranslator("anthropic", "anthropic").replay(answer)
    return tw.fold_stream(tw.StreamTranslator("anthropic", client, **options).translate(events), client).message


def history(message, model):
    blocks = tw.encode_response(tw.Response([tw.Choice(message)]), "anthropic").data["content"]
    return {"model": model, "max_tokens": 99, "messages": [ASK, {"role": "assistant", "content": blocks}, ASK]}


def arrives(body, model):
    sent = tw.translate_request(body, "anthropic", "anthropic", model=model).json
    assert b"turnwire" not in sent
    return SEAL.encode() in sent


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    ("asked", "answered", "shown"),
    [
        (CLAUDE, CLAUDE, CLAUDE),
        (CLAUDE, CLAUDE, "glm-5"),
        ("glm-5", "glm-5", CLAUDE),
        ("glm-5", "glm-5", None),
        ("house", "glm-5", "house"),
    ],
)
def test_the_name_in_the_next_request_does_not_decide(asked, answered, shown, streamed):
    answer = claudes(THINKING, TEXT, model=answered)
    message = seen(answer, "anthropic", streamed, model=shown, context={"model": asked})
    for named in (CLAUDE, "glm-5", "house"):
        homes = {model for model in (CLAUDE, "glm-5", "kimi-k2") if arrives(history(message, named), model)}
        assert homes == {answered} and arrives(history(message, named), asked)


@pytest.mark.parametrize("model", ["openai/gpt-5", "gemini-3-pro", "llama-4", "gpt-oss-120b", "devstral-2"])
def test_another_vendors_model_does_not_own_the_format(model):
    turn = {"role": "assistant", "content": [THINKING, TEXT]}
    body = {"max_tokens": 99, "messages": [ASK, turn, ASK]}
    assert not arrives(body | {"model": CLAUDE}, model) and not arrives(body | {"model": model}, CLAUDE)
    assert arrives(body | {"model": model}, model)


@pytest.mark.parametrize("client", ["gemini", RESPONSES, "openai-chat"])
def test_a_carrier_is_opened_even_on_the_way_back_to_its_own_format(client):
    message = seen(claudes(THINKING, TEXT), client, False)
    turns = tw.translate_messages([message], "turnwire", client).json
    assert b"turnwire" not in turns and b"dHVybndpcmU6" not in turns and SEAL.encode() not in turns


TURNS = [
    [THINKING, call("a"), TEXT],
    [THINKING, TEXT, call("a"), TEXT, call("b")],
    [THINKING, {"type": "redacted_thinking", "data": SEAL}, TEXT, THINKING, call("a"), THINKING, call("b")],
]


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("blocks", TURNS)
@pytest.mark.parametrize("client", ["openai-chat", "openrouter", "gemini", "gemini without thoughts"])
def test_parts_come_home_in_their_order(client, blocks, streamed):
    format = client.split()[0]
    parts = seen(claudes(*blocks), format, streamed).parts
    kept = [part for part in parts if format == client or not isinstance(part, tw.Reasoning)]
    results = [tw.ToolResult(part.id, "12:04") for part in kept if isinstance(part, tw.ToolCall)]
    turns = [tw.Message.user("Tide?"), tw.Message("assistant", kept), tw.Message.tool_results(results)]
    result = tw.encode_request(tw.Request(turns), "anthropic", model=CLAUDE, strict=True)
    assert result.data["messages"][1]["content"] == blocks


def test_a_summary_is_no_loss_where_its_signature_arrives():
    def losses(target):
        signed = tw.ToolCall("a", "tides", {}, signature=tw.Signature("google", SEAL, 0))
        turns = [tw.Message.user("Tide?"), tw.Message("assistant", [tw.Reasoning("New moon."), signed])]
        result = tw.translate_messages(turns, "turnwire", target, model=MODELS[target])
        return [loss.severity for loss in result.losses if loss.code == "reasoning_dropped"]

    assert (losses("gemini"), losses("anthropic")) == (["info"], ["content"])
