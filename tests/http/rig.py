"""A scripted backend on loopback, either shell in front of it, and the official clients."""

import asyncio
import json
import threading
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import cache, cached_property

import anthropic
import boto3
import botocore
import cohere
import httpx
import httpx2
import ollama
import openai
from aiohttp import web
from botocore.config import Config
from google import genai

import turnwire as tw
from tests.sdk.clients import framed
from turnwire.codec.framing import FRAMINGS
from turnwire.http import Gateway, Transport
from turnwire.http.server import listening
from turnwire.mapping.registry import FORMATS

CLIENT_KEY, BACKEND_KEY = "key-of-the-client", "key/of/the+backend"
CLAUDE = "claude-sonnet-4-5"
ON_HTTPX2 = (
    *("anthropic", "openai-chat", "openai-responses", "gemini"),
    *("anthropic-vertex", "anthropic-bedrock", "gemini-interactions"),
)
CLIENTS = (*ON_HTTPX2, "bedrock", "ollama", "cohere")
QUESTION = {"role": "user", "content": "High tide in Brest?"}
ANSWER = "At 06:12."
HANG, DIE = object(), object()


@dataclass
class Reply:
    chunks: list
    """Bytes, seconds to wait, `HANG` or `DIE`. The head is sent with the first bytes."""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"content-type": "application/json"})


@dataclass
class Seen:
    target: str
    headers: dict
    body: dict
    abandoned: threading.Event = field(default_factory=threading.Event)


def said(*blocks):
    """A reply of Claude's, from which those of the other formats are made."""
    blocks = list(blocks) or [{"type": "text", "text": ANSWER}]
    stop = "tool_use" if blocks[-1]["type"] == "tool_use" else "end_turn"
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": CLAUDE}
    return head | {"content": blocks, "stop_reason": stop, "usage": {"input_tokens": 9, "output_tokens": 3}}


def as_json(body, status=200, **headers):
    return Reply([json.dumps(body).encode()], status, {"content-type": "application/json"} | headers)


def whole(format, *blocks):
    return as_json(tw.translate_response(said(*blocks), "anthropic", format).data)


def streamed(format, *blocks):
    """One event in each chunk."""
    events, framing = tw.StreamTranslator("anthropic", format).replay(said(*blocks)), FRAMINGS[FORMATS[format].framing]
    if framing is FRAMINGS["sse"]:
        chunks = [framed([event], format) for event in events]
    else:
        chunks = [framing.frames([event], "type" in event) for event in events]
    return Reply(chunks, headers={"content-type": framing.media_type})


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _run(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result(10)


@cache
def _tls():
    return httpx2.create_ssl_context()  # slow to make


_aws = cache(boto3.Session)


class Rig:
    def __init__(self, shell, target="anthropic", model=CLAUDE, timeout=5, **options):
        self.replies, self.seen, self._stack = [], [], AsyncExitStack()
        self.backend_url = _run(self._start_backend())
        self.options = {"url": f"{self.backend_url}/v1", "model": model, "key": BACKEND_KEY} | options
        transport = httpx2.HTTPTransport(verify=_tls())
        if shell == "serve":
            gateway = Gateway(target, client_key=CLIENT_KEY, **self.options)
            server = listening(gateway, "127.0.0.1", 0, timeout=timeout, max_body=100_000)
            self.url, timeout = f"http://127.0.0.1:{_run(self._stack.enter_async_context(server))}", 10
        else:
            self.url, transport = "http://127.0.0.1:9", Transport(target, transport=transport, **self.options)
        self.http = httpx2.Client(
            transport=transport, base_url=self.url, headers={"cookie": CLIENT_KEY}, timeout=timeout
        )
        shared = {"api_key": CLIENT_KEY, "http_client": self.http, "max_retries": 0, "timeout": timeout}
        self.anthropic = anthropic.Anthropic(base_url=self.url, **shared)
        self.openai = openai.OpenAI(base_url=f"{self.url}/v1", **shared)
        self._timeout, self._shared = timeout, shared
        self.clients = CLIENTS if shell == "serve" else ON_HTTPX2

    async def _start_backend(self):
        runner = web.ServerRunner(web.Server(self._answer, handler_cancellation=True), shutdown_timeout=0.01)
        await runner.setup()
        self._stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{runner.addresses[0][1]}"

    async def _answer(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        self.seen.append(seen := Seen(request.raw_path, headers, await request.json()))
        script = self.replies.pop(0)
        reply = web.StreamResponse(status=script.status, headers=script.headers)
        for chunk in script.chunks:
            if chunk is DIE:
                request.transport.close()
            elif chunk is HANG:
                try:
                    await asyncio.Event().wait()
                finally:
                    seen.abandoned.set()
            elif type(chunk) is bytes:
                await reply.prepare(request)
                await reply.write(chunk)
            else:
                await asyncio.sleep(chunk)
        return reply

    @cached_property
    def genai(self):
        options = {"base_url": self.url, "httpx_client": self.http, "timeout": int(self._timeout * 1000)}
        options["async_client_args"] = options["client_args"] = {"verify": _tls(), "ssl": _tls()}
        return genai.Client(api_key=CLIENT_KEY, vertexai=False, http_options=options)

    @property
    def gemini(self):
        return self.genai.models

    @property
    def ollama(self):
        return ollama.Client(
            self.url, headers={"authorization": f"Bearer {CLIENT_KEY}"}, verify=_tls(), trust_env=False
        )

    @cached_property
    def cohere(self):
        http = httpx.Client(verify=_tls(), trust_env=False)
        return cohere.ClientV2(CLIENT_KEY, base_url=self.url, httpx_client=http, max_retries=0)

    def claude(self, client):
        if client == "anthropic-bedrock":
            return anthropic.AnthropicBedrock(base_url=self.url, aws_region="us-east-1", **self._shared)
        if client == "anthropic-vertex":
            options = {"access_token" if name == "api_key" else name: value for name, value in self._shared.items()}
            return anthropic.AnthropicVertex(base_url=f"{self.url}/v1", region="global", project_id="p", **options)
        return self.anthropic

    @property
    def bedrock(self):
        config = Config(signature_version=botocore.UNSIGNED, retries={"total_max_attempts": 1}, proxies={})
        client = _aws(region_name="us-east-1").client("bedrock-runtime", endpoint_url=self.url, config=config)
        key = f"Bearer {CLIENT_KEY}"
        client.meta.events.register("before-send", lambda request, **_: request.headers.update(Authorization=key))
        return client

    def call(self, client, stream=False, **options):
        """What the client's SDK returns."""
        if client == "ollama":
            return self.ollama.chat("any", [QUESTION], stream=stream)
        if client == "cohere":
            return (self.cohere.chat_stream if stream else self.cohere.chat)(model="any", messages=[QUESTION])
        if client == "gemini-interactions":
            return self.genai.interactions.create(model="any", input=QUESTION["content"], stream=stream)
        if client.startswith("anthropic"):
            return self.claude(client).messages.create(
                model="any", max_tokens=99, messages=[QUESTION], stream=stream, **options
            )
        if client == "openai-chat":
            return self.openai.chat.completions.create(model="any", messages=[QUESTION], stream=stream, **options)
        if client == "openai-responses":
            return self.openai.responses.create(model="any", input=[QUESTION], stream=stream, **options)
        if client == "gemini":
            method = self.gemini.generate_content_stream if stream else self.gemini.generate_content
            return method(model="any", contents=QUESTION["content"])
        asked = {"modelId": "any:0", "messages": [{"role": "user", "content": [{"text": QUESTION["content"]}]}]}
        return self.bedrock.converse_stream(**asked)["stream"] if stream else self.bedrock.converse(**asked)

    def ask(self, client, stream=False):
        returned = self.call(client, stream)
        return (tw.fold_stream if stream else tw.decode_response)(returned, client).message.content

    def post(self, path, body, **headers):
        return self.http.post(path, json=body, headers={"authorization": f"Bearer {CLIENT_KEY}"} | headers)

    def close(self):
        self.http.close()
        _run(self._stack.aclose())
