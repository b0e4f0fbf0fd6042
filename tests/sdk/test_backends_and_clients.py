"""Ollama, Cohere, Interactions and Claude's clouds: through their official clients, as backends and as clients."""

import json
from functools import cache

import pytest

import turnwire as tw
from tests import samples
from turnwire.http import Gateway
from turnwire.mapping.registry import FORMATS

from .callers import MODELS, Recorder, caller

SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}
CALL = {"id": "call_1", "type": "function", "function": {"name": "tide", "arguments": '{"port":"Cork"}'}}
PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}
LOOP = {
    "messages": [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Tide here?"}, PICTURE]},
        {"role": "assistant", "content": "One moment.", "tool_calls": [CALL]},
        {"role": "tool", "tool_call_id": "call_1", "content": "06:12"},
    ],
    "tools": [{"type": "function", "function": {"name": "tide", "description": "High tide.", "parameters": SCHEMA}}],
    "temperature": 0.5,
    "max_tokens": 200,
    "stop": ["END"],
}
REPLY = {
    "id": "msg_1",
    "model": "claude-sonnet-4-5",
    "content": [
        {"type": "text", "text": "Águas vivas."},
        {"type": "tool_use", "id": "toolu_1", "name": "tide", "input": {"port": "Brest"}},
    ],
    "stop_reason": "tool_use",
    "usage": {"input_tokens": 9, "output_tokens": 4},
}
recorder = cache(Recorder)


def request(target, stream=False, **fields):
    return tw.translate_request(LOOP | fields, "openai-chat", target, model=MODELS[target], stream=stream)


def served(backend, answer, *, url="http://127.0.0.1/v1", seen=None):
    """A function that answers a client's HTTP request through a gateway."""
    gateway = Gateway(backend, url=url, model=MODELS.get(backend, "claude-sonnet-4-5"), client_key="unused")

    def respond(asked):
        with gateway.open(asked.method, asked.url.raw_path.decode(), asked.headers.items()) as exchange:
            if outgoing := exchange.forward(asked.content):
                (seen if seen is not None else []).append(outgoing)
                status, media_type, body = answer
                exchange.start(status, {"content-type": media_type})
                exchange.feed(body)
                exchange.close()
            return exchange.status, exchange.headers, exchange.take()

    return respond


def answer_of(backend, stream):
    if not stream:
        return 200, "application/json", tw.translate_response(REPLY, "anthropic", backend).json
    events = tw.StreamTranslator("anthropic", "anthropic").replay(REPLY)
    translator = tw.StreamTranslator("anthropic", backend, framing=FORMATS[backend].framing)
    body = b"".join(translator.translate_sse(b"data: %b\n\n" % json.dumps(event).encode() for event in events))
    media_types = {"sse": "text/event-stream", "json-lines": "application/x-ndjson"}
    return 200, media_types.get(FORMATS[backend].framing, "application/vnd.amazon.eventstream"), body


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("target", MODELS)
def test_the_client_sends_the_body_unchanged(target, stream):
    result = request(target, stream)
    sent, body = recorder(target).sent(result)
    assert body == result.data
    assert str(sent.url).replace("%40", "@").replace("%3A", ":").endswith(result.path)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("client", "backend"), [*zip(MODELS, [*list(MODELS)[1:], "ollama"], strict=True)])
def test_a_client_works_against_the_gateway(client, backend, stream):
    seen = []
    returned = caller(client, served(backend, answer_of(backend, stream), seen=seen))(stream)(
        **request(client, stream).kwargs
    )
    reply = tw.fold_stream(returned, client) if stream else tw.decode_response(returned, client)
    assert reply.message.content == "Águas vivas."
    assert [(call.name, call.args) for call in reply.message.tool_calls] == [("tide", {"port": "Brest"})]
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (9, 4)
    assert seen[0].url.endswith(request(backend, stream).path)
    arrived = tw.decode_request(seen[0].body, backend).messages
    assert arrived[-1].results[0].tool_call_id == arrived[-2].tool_calls[0].id


@pytest.mark.parametrize("client", MODELS)
def test_a_client_raises_the_backends_error(client):
    failure = 404, "application/json", b'{"error": "no such harbour"}'
    with pytest.raises(Exception, match="no such harbour") as raised:
        caller(client, served("ollama", failure))(False)(**request(client).kwargs)
    assert raised.value.status_code == 404


def test_ollamas_client_finds_the_model():
    client = caller("ollama", served("cohere", None))(False).__self__
    assert [entry.model for entry in client.list().models] == [MODELS["cohere"]]
    assert "tools" in client.show(MODELS["cohere"]).capabilities


@pytest.mark.parametrize("url", ["http://127.0.0.1:11434", "http://127.0.0.1:11434/api/"])
def test_ollamas_url_may_end_in_api(url):
    seen = []
    caller("cohere", served("ollama", answer_of("ollama", False), url=url, seen=seen))(False)(
        **request("cohere").kwargs
    )
    assert seen[0].url == "http://127.0.0.1:11434/api/chat"


@pytest.mark.parametrize("backend", ["anthropic-vertex", "anthropic-bedrock"])
def test_a_cloud_gets_the_flags_that_it_knows_where_it_wants_them(backend):
    gateway = Gateway(backend, url="http://127.0.0.1", model=MODELS[backend], client_key=None)
    with gateway.open("POST", "/v1/messages", {"anthropic-beta": "oauth-2025-04-20,context-1m-2025-08-07"}) as exchange:
        outgoing = exchange.forward(json.dumps(samples.request("anthropic", [samples.QUESTION])).encode())
    places = outgoing.headers.get("anthropic-beta"), json.loads(outgoing.body).get("anthropic_beta")
    flag = "context-1m-2025-08-07"
    assert places == ((flag, None) if backend == "anthropic-vertex" else (None, [flag]))


def test_a_key_that_the_client_lacks_is_sent_or_refused():
    body = {"model": "m", "messages": [samples.QUESTION], "stream": False, "moon": "full"}
    assert recorder("cohere").sent(tw.translate_request(body, "cohere", "cohere"))[1] == body
    with pytest.raises(tw.ProtocolError, match="moon"):
        _ = tw.translate_request(body, "ollama", "ollama").kwargs
