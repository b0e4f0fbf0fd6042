"""A backend that refuses, stalls, dies or talks nonsense."""

import json
import logging
import socket

import anthropic
import botocore.exceptions
import httpx2
import ollama
import openai
import pytest
from google import genai

import turnwire as tw
from turnwire.http import Gateway, exchange, server

from .rig import ANSWER, BACKEND_KEY, CLIENT_KEY, CLIENTS, DIE, HANG, QUESTION, Reply, as_json, streamed, whole

OWN_ERRORS = {
    "anthropic": anthropic.APIStatusError,
    "openai-chat": openai.APIError,
    "openai-responses": (openai.APIError, tw.ProviderError),  # its SDK hands a stream's error to the caller
    "gemini": genai.errors.APIError,
    "bedrock": botocore.exceptions.ClientError,
    "anthropic-vertex": anthropic.APIStatusError,
    "anthropic-bedrock": anthropic.APIStatusError,
    "ollama": ollama.ResponseError,
    "cohere": tw.ProviderError,
    "gemini-interactions": tw.ProviderError,
}
START = streamed("anthropic").chunks[:3]
ASKED = {"messages": [QUESTION]}


def error_event(kind, message):
    return (
        b"event: error\ndata: %b\n\n"
        % json.dumps({"type": "error", "error": {"type": kind, "message": message}}).encode()
    )


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("client", CLIENTS[:3])
def test_an_error_keeps_its_kind_message_and_delay(shell, client, stream):
    rig, body = shell("gemini"), {"error": {"code": 429, "message": "Slow down.", "status": "RESOURCE_EXHAUSTED"}}
    rig.replies = [as_json(body, 429, **{"retry-after": "7", "set-cookie": "private"})]
    with pytest.raises((anthropic.RateLimitError, openai.RateLimitError), match="Slow down") as raised:
        rig.call(client, stream)
    assert raised.value.response.headers["retry-after"] == "7"
    assert "set-cookie" not in raised.value.response.headers


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (Reply([DIE]), 502),
        (Reply([b'{"id": ', DIE]), 502),
        (Reply([HANG]), 504),
        (Reply([b" ", HANG]), 504),
        (Reply([]), 502),
        (Reply([b"<html>"]), 502),
        (Reply([b'{"tide": 1}']), 502),
        (Reply([b"Busy"], 503), 503),
        (Reply([b"Bu", DIE], 429), 429),
        (Reply([b"plain"], headers={"content-encoding": "gzip"}), 502),
        (Reply([b""], 307, {"location": "/elsewhere"}), 502),
        (as_json({"type": "error", "error": {"type": "overloaded_error", "message": "Busy."}}), 503),
        (Reply([b": wait\n\n", 0.01, error_event("rate_limit_error", "Slow down.")]), 429),
    ],
)
def test_a_failure_before_any_content_is_a_status(shell, reply, status, stream):
    rig = shell(timeout=0.1 if HANG in reply.chunks else 5)
    rig.replies = [reply]
    with pytest.raises(openai.APIStatusError) as raised:
        rig.call("openai-chat", stream)
    assert (raised.value.status_code, len(rig.seen)) == (status, 1)


def test_a_backend_that_is_not_there(shell):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(anthropic.InternalServerError, match="connection to the backend failed"):
            shell(url=f"http://127.0.0.1:{unused.getsockname()[1]}").call("anthropic")


@pytest.mark.parametrize("ending", [DIE, HANG, b"", b"data: {nonsense\n\n", error_event("api_error", BACKEND_KEY)])
def test_a_broken_stream_ends_in_the_clients_own_error(shell, ending):
    rig = shell(timeout=0.2 if ending is HANG else 5)
    for client in rig.clients:
        rig.replies = [Reply([*START, 0.01, ending])]
        with pytest.raises(OWN_ERRORS[client]) as raised:
            rig.ask(client, stream=True)
        assert not isinstance(raised.value, openai.APIConnectionError)
        assert BACKEND_KEY not in str(raised.value)


def test_a_reply_that_has_finished_outlives_its_connection(shell):
    rig = shell("gemini")
    rig.replies = [Reply([*streamed("gemini").chunks, 0.01, DIE])]
    assert rig.ask("anthropic", stream=True) == ANSWER


def test_a_quiet_stream_is_kept_alive(served, monkeypatch):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.01)
    served.replies = [Reply([*START, 0.2, *streamed("anthropic").chunks[3:]])]
    events = list(served.call("openai-responses", stream=True))
    assert "" in [getattr(event, "delta", None) for event in events]
    assert tw.fold_stream(events, "openai-responses").message.content == ANSWER


@pytest.mark.parametrize("backend", ["anthropic", "openai-responses", "gemini"])
@pytest.mark.parametrize("manner", [whole, streamed])
def test_every_client_bears_keep_alives_before_the_reply_starts(make_rig, monkeypatch, backend, manner):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.005)
    rig, reply = make_rig("serve", backend), manner(backend)
    reply.chunks[:0] = b"\n", 0.03
    rig.replies = [reply] * len(CLIENTS)
    assert [rig.ask(client, stream=True) for client in CLIENTS] == [ANSWER] * len(CLIENTS)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(server, "TICK_SECONDS", 0.005)
    monkeypatch.setattr(exchange, "STATUS_SECONDS", 0)


def test_a_stream_begins_though_the_backends_status_is_late(served, impatient):
    served.replies = [Reply([HANG])]
    served.call("openai-chat", stream=True, timeout=2).close()
    assert served.seen[0].abandoned.wait(5)


def test_a_late_error_ends_the_stream_that_was_kept_alive(served, impatient):
    refusal = as_json({"error": {"message": f"prompt is too long for {BACKEND_KEY}"}}, 400)
    served.replies = [Reply([0.05, *refusal.chunks], 400)] * len(CLIENTS)
    for client in CLIENTS:
        with pytest.raises(OWN_ERRORS[client], match=r"too long for \[key\]"):
            served.ask(client, stream=True)


def test_a_late_refusal_of_an_image_starts_no_second_stream(make_rig, impatient):
    rig = make_rig("serve", "vllm", "mine")
    rig.replies = [Reply([0.05, *BLIND.chunks], 500), streamed("vllm")]
    image = {"type": "input_image", "image_url": PICTURE["content"][0]["image_url"]["url"]}
    events = list(rig.openai.responses.create(model="any", input=[{"role": "user", "content": [image]}], stream=True))
    assert [event.sequence_number for event in events] == list(range(len(events)))
    assert events[-1].response.output_text == ANSWER


def test_a_client_that_gives_up_waiting_cancels(served):
    served.replies = [Reply([HANG])]
    with pytest.raises(httpx2.ReadTimeout):
        served.http.post("/v1/chat/completions", json=ASKED, headers={"api-key": CLIENT_KEY}, timeout=0.3)
    assert served.seen[0].abandoned.wait(5)


def test_a_bad_request_is_refused_with_its_place(shell):
    rig = shell()
    with pytest.raises(anthropic.BadRequestError, match="/messages/0/content"):
        rig.anthropic.messages.create(model="any", max_tokens=99, messages=[{"role": "user", "content": 5}])
    assert not rig.seen


QUOTING = json.dumps({"type": "error", "error": {"type": "authentication_error", "message": f"Bad: {BACKEND_KEY}"}})


@pytest.mark.parametrize("path", ["/v1/messages", "/v1/chat/completions"])
@pytest.mark.parametrize(
    "reply",
    [
        Reply([QUOTING.encode()], 401, {"retry-after": BACKEND_KEY}),
        Reply([QUOTING.replace("/", "\\/").replace("+", "\\u002B").encode()], 401),
        Reply([b"." * 985 + BACKEND_KEY.encode()], 500),
        Reply([QUOTING.encode()]),
    ],
)
def test_a_key_that_the_backend_quotes_goes_no_further(served, caplog, path, reply):
    caplog.set_level(logging.INFO, "turnwire")
    served.replies = [reply]
    answer = served.post(path, ASKED | {"model": "any", "max_tokens": 9})
    assert "[key]" in answer.text
    assert BACKEND_KEY[:10] not in f"{answer.text} {answer.headers} {caplog.text}"


@pytest.mark.parametrize("manner", [whole, streamed])
def test_a_reply_holds_the_key_only_for_a_client_that_sent_it(served, manner):
    served.replies = [manner("anthropic", {"type": "text", "text": f"It is {BACKEND_KEY}."})] * (len(CLIENTS) + 1)
    assert {served.ask(client, stream=manner is streamed) for client in CLIENTS} == {"It is [key]."}
    asked = {"messages": [{"role": "user", "content": f"Copy KEY={BACKEND_KEY}"}], "stream": manner is streamed}
    assert BACKEND_KEY in served.post("/v1/chat/completions", asked).text


@pytest.mark.parametrize("key", ["sk-1", "error", "401"])
def test_a_short_key_goes_from_an_error_that_keeps_its_shape(shell, key):
    rig, error = shell(key=key), {"type": "authentication_error", "message": f"No {key}s like '{key}'."}
    rig.replies = [as_json({"type": "error", "error": error}, 401)]
    answer = rig.post("/v1/messages", ASKED | {"model": "any", "max_tokens": 9})
    assert answer.json() == {"type": "error", "error": error | {"message": f"No {key}s like '[key]'."}}


def test_the_log_has_a_line_a_request_and_each_loss_once(make_rig, caplog):
    rig = make_rig("transport")
    caplog.set_level(logging.INFO, "turnwire")
    rig.replies = [whole("anthropic")] * 2
    for _ in range(2):
        rig.post("/v1/chat/completions", ASKED | {"x\n12:00 forged\x1b[2J": 1})
    rig.post(f"/%0Aforged/{BACKEND_KEY}?key={CLIENT_KEY}", {})
    lines = [record.getMessage().partition(" in 0.")[0] for record in caplog.records]
    assert lines == [
        r"loss in a request: unsupported (behaviour) at '/x\n12:00 forged\x1b[2J'",
        "openai-chat reply: 200",
        "openai-chat reply: 200",
        "'POST /%0Aforged/[key]': 404 (not_found)",
    ]


PICTURE = {
    "role": "user",
    "content": [{"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}],
}
BLIND = as_json({"error": {"message": "image input is not supported - hint: you may need the mmproj"}}, 500)
OTHER = as_json({"error": {"message": "The image is damaged."}}, 400)


@pytest.mark.parametrize(
    ("model", "replies", "status", "images"),
    [
        ("qwq", [streamed("vllm")], 200, [True]),
        ("qwq", [OTHER, streamed("vllm")], 200, [True, False]),
        ("mine", [BLIND, streamed("vllm")], 200, [True, False]),
        ("mine", [BLIND, BLIND], 500, [True, False]),
        ("mine", [OTHER], 400, [True]),
    ],
)
def test_a_local_server_decides_whether_it_reads_images(shell, model, replies, status, images):
    rig = shell("vllm", model)
    rig.replies = list(replies)
    assert rig.post("/chat/completions", {"messages": [PICTURE], "stream": True}).status_code == status
    assert ["iVBOR" in repr(sent.body) for sent in rig.seen] == images


def test_a_host_elsewhere_gets_no_image_that_its_model_cannot_read():
    gateway = Gateway("vllm", url="https://host.invalid/v1", model="qwq", client_key=None)
    outgoing = gateway.open("POST", "/chat/completions", {}).forward(json.dumps({"messages": [PICTURE]}).encode())
    assert b"iVBOR" not in outgoing.body
