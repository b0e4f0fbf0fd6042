"""What holds for every reply, whole or streamed, on its way to a client of any format and home again."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import turnwire as tw

from .conversations import SIGNATURE_MARKER, markers
from .documents import answers
from .targets import CLIENTS, PROVIDERS, SIGNERS, validate


def for_client(provider, reply, client):
    return tw.translate_response(reply, provider.format, client.format, model=provider.model).data


def echoed(reply, client):
    """The next request of a client that sends the reply back as it got it."""
    user = {"role": "user", "content": "Go on."}
    match client.format:
        case "openai-responses":
            return {"input": [user, *reply["output"], user]}
        case "anthropic":
            return {"max_tokens": 100, "messages": [user, {"role": "assistant", "content": reply["content"]}, user]}
        case "gemini":
            user = {"role": "user", "parts": [{"text": "Go on."}]}
            return {"contents": [user, reply["candidates"][0]["content"], user]}
        case "bedrock":
            user = {"role": "user", "content": [{"text": "Go on."}]}
            return {"messages": [user, reply["output"]["message"], user]}
    return {"messages": [user, reply["choices"][0]["message"], user]}


def next_request(reply, client, provider):
    return tw.translate_request(echoed(reply, client), client.format, provider.format, model=provider.model)


def signed_parts(result):
    messages = tw.decode_request(result.json, result.target, source_model=result.model).messages
    parts = [part for message in messages for part in message.parts if getattr(part, "signature", None)]
    return [(type(part), getattr(part, "text", None), part.signature) for part in parts]


@given(answers())
def test_the_output_follows_its_schema_and_holds_every_text_and_call(answer):
    provider, reply = answer
    for client in CLIENTS:
        translated = for_client(provider, reply, client)
        validate(translated, client, "response")
        assert dict(markers(translated)).keys() == dict(markers(reply)).keys(), client


@given(answers(SIGNERS))
def test_signatures_come_home_through_any_client(answer):
    provider, reply = answer
    expected = signed_parts(next_request(reply, provider, provider))
    for client in CLIENTS:
        assert signed_parts(next_request(for_client(provider, reply, client), client, provider)) == expected, client


@given(answers(SIGNERS), st.sampled_from(CLIENTS))
def test_a_carried_signature_reaches_no_other_vendor(answer, client):
    provider, reply = answer
    for other in SIGNERS:
        if other.issuer != provider.issuer:
            assert signed_parts(next_request(for_client(provider, reply, client), client, other)) == []


@pytest.mark.parametrize("client", [p for p in SIGNERS if p.issuer != "anthropic"], ids=str)
@given(data=st.data())
def test_a_damaged_carrier_is_dropped_and_reported(client, data):
    claude, value = PROVIDERS[2], "SIGNanthropic0000001"
    blocks = [{"type": "thinking", "thinking": "Hm.", "signature": value}, {"type": "text", "text": "Yes."}]
    reply = for_client(claude, {"type": "message", "role": "assistant", "content": blocks}, client)
    field = "thoughtSignature" if client.format == "gemini" else "encrypted_content"

    def damage(node):
        if carrier := node.get(field):
            start = data.draw(st.integers(0, len(carrier) - 1))
            node[field] = carrier[:start] + data.draw(st.sampled_from(["", "!", "é", "...."])) + carrier[start + 1 :]
        return node

    result = next_request(json.loads(json.dumps(reply), object_hook=damage), client, claude)
    signatures = [signature for signature, _ in markers(result.data, SIGNATURE_MARKER)]
    # Damage to nothing but a carrier's padding leaves what it carries whole.
    assert signatures == [value] or (signatures == [] and result.losses)
    assert not any(value in loss.message for loss in result.losses)
