"""The official clients of Ollama, Cohere, Interactions and Claude's two clouds, over a function that answers them."""

import json
from dataclasses import dataclass

import anthropic
import cohere
import httpx
import httpx2
import ollama
from google import genai

URL, KEY = "http://127.0.0.1", "unused"
MODELS = {
    "ollama": "qwen3-vl:8b",
    "cohere": "command-a-plus-05-2026",
    "gemini-interactions": "gemini-3-flash-preview",
    "anthropic-vertex": "claude-sonnet-4-5@20250929",
    "anthropic-bedrock": "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
}


def caller(format, answer, key=KEY):
    """The SDK's call, as a function of `stream` and its arguments. `answer` gives a status, headers and a body."""

    def transport(library):
        def respond(request):
            status, headers, content = answer(request)
            return library.Response(status, headers=headers, content=content)

        return library.MockTransport(respond)

    if format == "ollama":
        chat = ollama.Client(URL, headers={"authorization": f"Bearer {key}"}, transport=transport(httpx)).chat
        return lambda stream: chat
    if format == "cohere":
        client = cohere.ClientV2(key, base_url=URL, httpx_client=httpx.Client(transport=transport(httpx)))
        return lambda stream: client.chat_stream if stream else client.chat
    http = httpx2.Client(transport=transport(httpx2))
    if format == "gemini-interactions":
        google = genai.Client(api_key=key, vertexai=False, http_options={"base_url": URL, "httpx_client": http})
        return lambda stream: google.interactions.create
    options = {"http_client": http, "max_retries": 0}
    if format == "anthropic-vertex":
        claude = anthropic.AnthropicVertex(
            region="global", project_id="harbour", access_token=key, base_url=URL + "/v1", **options
        )
    else:
        claude = anthropic.AnthropicBedrock(api_key=key, aws_region="us-east-1", base_url=URL, **options)
    return lambda stream: claude.messages.create


class Sent(BaseException):
    """Ends a call once its request is out. No client catches it to try again."""


@dataclass
class Recorder:
    format: str

    def __post_init__(self):
        self._call = caller(self.format, self._stop)

    def _stop(self, request):
        raise Sent(request)

    def sent(self, result):
        """The HTTP request that the client makes of a translation's `kwargs`, and its body."""
        try:
            list(self._call(result.stream)(**result.kwargs))
        except Sent as sent:
            return sent.args[0], json.loads(sent.args[0].content)
        raise AssertionError("the client sent nothing")
