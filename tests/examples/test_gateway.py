"""The official clients talk to the gateway over loopback. Its backend is in this process."""

import json
import socket
import threading
from base64 import b64encode

import anthropic
import httpx
import httpx2
import openai
import pytest
import uvicorn

import turnwire as tw
from examples import gateway
from tests.sdk.clients import MODELS, framed
from tests.support import validator

CLIENT_KEY, BACKEND_KEY = "key-of-the-client", "key-of-the-backend"
SIGNATURE = b64encode(b"signed by the backend").decode()
QUESTION = {"role": "user", "content": "High tide in Brest?"}
SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}}
CALL = {"functionCall": {"name": "tides", "args": {"port": "Brest"}}, "thoughtSignature": SIGNATURE}
ANSWER = [{"text": "At "}, {"text": "06:12."}]
CLIENTS = tuple(gateway.PATHS)


def chunks(*parts):
    events = [{"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts]
    events[-1]["candidates"][0]["finishReason"] = "STOP"
    events[-1]["usageMetadata"] = {"promptTokenCount": 9, "candidatesTokenCount": 3, "totalTokenCount": 12}
    return events


def streamed(*parts):
    return httpx.Response(200, content=framed(chunks(*parts), "gemini"))


class Rig:
    def __init__(self, url):
        self.url, self.replies, self.seen = url, [], []
        http = httpx.AsyncClient(transport=httpx.MockTransport(self.answer))
        self.backend = gateway.Backend("gemini", "http://127.0.0.1/v1", MODELS["gemini"], BACKEND_KEY, http)
        self.http = httpx2.Client(trust_env=False, headers={"cookie": CLIENT_KEY, "x-private": CLIENT_KEY})
        options = {"api_key": CLIENT_KEY, "http_client": self.http, "max_retries": 0}
        self.anthropic = anthropic.Anthropic(base_url=url, **options)
        self.openai = openai.OpenAI(base_url=f"{url}/v1", **options)

    def answer(self, request):
        self.seen.append(request)
        if isinstance(reply := self.replies.pop(0), Exception):
            raise reply
        return reply

    def ask(self, client, **options):
        if client == "anthropic":
            return self.anthropic.messages.create(model="any", max_tokens=99, messages=[QUESTION], **options)
        if client == "openai-chat":
            return self.openai.chat.completions.create(model="any", messages=[QUESTION], **options)
        return self.openai.responses.create(model="any", input=[QUESTION], **options)


@pytest.fixture(scope="module")
def running():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        rig = Rig(f"http://127.0.0.1:{listener.getsockname()[1]}")
        server = uvicorn.Server(uvicorn.Config(gateway.create_app(rig.backend), log_level="error"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield rig
        server.should_exit = True
        thread.join()


@pytest.fixture
def rig(running):
    running.replies, running.seen, running.backend.format = [], [], "gemini"
    running.backend.model = MODELS["gemini"]
    return running


def anthropic_loop(rig):
    def step(*messages):
        tools = [{"name": "tides", "input_schema": SCHEMA}]
        with rig.anthropic.messages.stream(model="any", max_tokens=99, tools=tools, messages=messages) as stream:
            return stream.get_final_message().content

    turn = step(QUESTION)
    result = {"type": "tool_result", "tool_use_id": turn[-1].id, "content": "06:12"}
    answer = step(QUESTION, {"role": "assistant", "content": turn}, {"role": "user", "content": [result]})
    return turn[-1].input, answer[-1].text


def chat_loop(rig):
    def step(*messages):
        tools = [{"type": "function", "function": {"name": "tides", "parameters": SCHEMA}}]
        with rig.openai.chat.completions.stream(model="any", tools=tools, messages=messages) as stream:
            return stream.get_final_completion().choices[0].message

    turn = step(QUESTION)
    call = turn.tool_calls[0]
    answer = step(QUESTION, turn, {"role": "tool", "tool_call_id": call.id, "content": "06:12"})
    return json.loads(call.function.arguments), answer.content


def responses_loop(rig):
    def step(*items):
        tools = [{"type": "function", "name": "tides", "parameters": SCHEMA}]
        with rig.openai.responses.stream(model="any", tools=tools, input=items) as stream:
            return stream.get_final_response()

    turn = step(QUESTION).output
    answer = step(QUESTION, *turn, {"type": "function_call_output", "call_id": turn[-1].call_id, "output": "06:12"})
    return json.loads(turn[-1].arguments), answer.output_text


@pytest.mark.parametrize("loop", [anthropic_loop, chat_loop, responses_loop])
def test_a_streamed_tool_loop_brings_the_signature_home(rig, loop):
    rig.replies = [streamed(CALL), streamed(*ANSWER)]
    assert loop(rig) == ({"port": "Brest"}, "At 06:12.")
    body = json.loads(rig.seen[1].content)
    validator("gemini.request").validate(body)
    _, call, result = (content["parts"][0] for content in body["contents"])
    assert call["thoughtSignature"] == SIGNATURE
    assert "06:12" in result["functionResponse"]["response"].values()
    assert str(rig.seen[1].url).endswith(f"/v1/models/{MODELS['gemini']}:streamGenerateContent?alt=sse")


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("backend", [*CLIENTS, "gemini", "mistral"])
def test_a_whole_reply_and_only_the_backends_key_is_sent(rig, client, backend):
    rig.backend.format, rig.backend.model = backend, MODELS[backend]
    reply = tw.translate_response(chunks({"text": "At 06:12."})[0], "gemini", backend, model=MODELS[backend])
    rig.replies = [httpx.Response(200, content=reply.json)]
    assert tw.decode_response(rig.ask(client, extra_query={"key": CLIENT_KEY}), client).message.content == "At 06:12."
    [sent] = rig.seen
    assert BACKEND_KEY in str(sent.headers.raw)
    assert CLIENT_KEY not in f"{sent.url} {sent.headers.raw} {sent.content}"
    assert ("anthropic-version" in sent.headers) == (backend == "anthropic")


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("client", CLIENTS)
def test_a_backend_error_keeps_its_kind_message_and_delay(rig, client, stream):
    body = {"error": {"code": 429, "message": "Slow down.", "status": "RESOURCE_EXHAUSTED"}}
    rig.replies = [httpx.Response(429, json=body, headers={"retry-after": "7", "set-cookie": "private"})]
    with pytest.raises((anthropic.RateLimitError, openai.RateLimitError), match="Slow down") as raised:
        rig.ask(client, stream=stream)
    assert raised.value.response.headers["retry-after"] == "7"
    assert "set-cookie" not in raised.value.response.headers


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (httpx.ConnectError("refused"), 502),
        (httpx.Response(200, text="<html>"), 502),
        (httpx.Response(307, headers={"location": "http://127.0.0.1/elsewhere"}), 502),
        (httpx.Response(200, json={"error": {"code": 503, "message": "Busy.", "status": "UNAVAILABLE"}}), 503),
    ],
)
def test_a_backend_without_a_usable_reply_is_an_error(rig, reply, status):
    rig.replies = [reply]
    with pytest.raises(openai.InternalServerError) as raised:
        rig.ask("openai-chat")
    assert (raised.value.status_code, len(rig.seen)) == (status, 1)


@pytest.mark.parametrize("ending", [httpx.ReadError("reset"), b"", b"data: {nonsense\n\n"])
@pytest.mark.parametrize("client", CLIENTS)
def test_a_broken_stream_ends_in_an_error(rig, client, ending):
    async def body():
        yield framed(chunks(*ANSWER)[:1], "gemini")
        if isinstance(ending, Exception):
            raise ending
        yield ending

    rig.replies = [httpx.Response(200, content=body())]
    with pytest.raises((anthropic.APIError, openai.APIError, tw.ProviderError)) as raised:
        events = list(rig.ask(client, stream=True))
        assert events[-1].type in ("error", "response.failed")  # the Responses client hands these to its caller
        tw.fold_stream(events, client)
    assert not isinstance(raised.value, anthropic.APIConnectionError | openai.APIConnectionError)


def test_a_bad_request_is_refused_with_its_place(rig):
    with pytest.raises(anthropic.BadRequestError, match="/messages/0/content"):
        rig.anthropic.messages.create(model="any", max_tokens=99, messages=[{"role": "user", "content": 5}])
    assert not rig.seen


@pytest.mark.parametrize(
    ("header", "status"), [({"origin": "https://example.com"}, 403), ({"host": "example.com"}, 400)]
)
def test_a_web_page_cannot_spend_the_key(rig, header, status):
    response = rig.http.post(f"{rig.url}/v1/chat/completions", json={"messages": [QUESTION]}, headers=header)
    assert (response.status_code, rig.seen) == (status, [])
