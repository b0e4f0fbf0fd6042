"""Serve Anthropic, Chat Completions and Responses clients on this machine from a backend of another format.

    BACKEND_API_KEY=... python examples/gateway.py anthropic https://api.anthropic.com/v1 claude-sonnet-4-5

Clients use http://127.0.0.1:8000 (OpenAI's add /v1) with any key. None of their headers reaches the backend.
"""

import argparse
import os
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import httpx
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

import turnwire as tw

JSON = "application/json"
PATHS: dict[tw.FormatName, str] = {
    "anthropic": "/messages",
    "openai-chat": "/chat/completions",
    "openai-responses": "/responses",
}
KEY_HEADERS = {"anthropic": "x-api-key", "gemini": "x-goog-api-key"}
BACKENDS = (*PATHS, "gemini", "deepseek", "mistral", "openrouter", "vllm")


@dataclass
class Backend:
    format: tw.FormatName
    url: str
    model: str
    key: str = field(repr=False)
    http: httpx.AsyncClient = field(default_factory=lambda: httpx.AsyncClient(timeout=httpx.Timeout(600, connect=10)))

    async def send(self, request: tw.Result) -> httpx.Response:
        """It is given only the translated body, so a client's key cannot come along."""
        path = PATHS.get(self.format, PATHS["openai-chat"])
        if self.format == "gemini":
            path = f"/models/{self.model}:" + ("streamGenerateContent?alt=sse" if request.stream else "generateContent")
        name = KEY_HEADERS.get(self.format)
        key = {name: self.key} if name else {"authorization": f"Bearer {self.key}"}
        headers = {"content-type": JSON} | request.headers | (key if self.key else {})
        outgoing = self.http.build_request("POST", self.url.rstrip("/") + path, content=request.json, headers=headers)
        return await self.http.send(outgoing, stream=request.stream)


async def serve(backend: Backend, client: tw.FormatName, incoming: Request) -> Response:
    if "origin" in incoming.headers:  # or any web page could spend the backend's key
        return failure("requests from web pages are refused", client, client, 403)
    try:
        request = tw.translate_request(await incoming.body(), client, backend.format, model=backend.model)
    except tw.TurnwireError as error:
        return failure(str(error), client, client, 400)
    try:
        reply = await backend.send(request)
        if not reply.is_success:
            response = failure(
                await reply.aread(), backend.format, client, reply.status_code if reply.is_error else 502
            )
            response.headers.update({name: value for name, value in reply.headers.items() if name == "retry-after"})
            return response
        if request.stream:
            translator = tw.StreamTranslator(backend.format, client, context=request.context)
            return StreamingResponse(relay(reply, translator), media_type="text/event-stream")
        whole = tw.translate_response(reply.content, backend.format, client, context=request.context)
        return Response(whole.json, media_type=JSON)
    except tw.ProviderError as error:
        return failure(reply.content, backend.format, client, error.error.status)
    except (httpx.HTTPError, tw.TurnwireError) as error:
        return failure(f"the backend gave no usable reply ({type(error).__name__})", client, client, 502)


async def relay(reply: httpx.Response, translator: tw.StreamTranslator) -> AsyncIterator[bytes]:
    try:
        with suppress(httpx.HTTPError, tw.TurnwireError):  # `close_sse` ends an unfinished stream with an error
            async for chunk in reply.aiter_bytes():
                yield translator.feed_sse(chunk)
        yield translator.close_sse()
    finally:
        await reply.aclose()


def failure(body: bytes | str, source: tw.FormatName, client: tw.FormatName, status: int) -> Response:
    error = tw.translate_error(body, source, client, status=status)
    return Response(error.json, error.status, error.headers, JSON)


def create_app(backend: Backend) -> Starlette:
    routes = [Route(f"/v1{path}", partial(serve, backend, client), methods=["POST"]) for client, path in PATHS.items()]
    return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, ["127.0.0.1", "localhost"])])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("format", choices=BACKENDS)
    parser.add_argument("url", help="the backend's base URL, with its version")
    parser.add_argument("model")
    parser.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()
    app = create_app(Backend(args.format, args.url, args.model, os.environ.get("BACKEND_API_KEY", "")))
    uvicorn.run(app, host="127.0.0.1", port=args.port)
