"""LiteLLM, by way of Chat Completions, which is its hub.

Its top-level calls translate only around an HTTP request. These are the classes that they use, so neither its client
nor its routing is timed. They write streams for Chat Completions clients alone.
"""

import logging
import os
import socket
from datetime import datetime
from typing import Any, NoReturn

import httpx

from ..case import Call
from ..traffic import MODELS
from ..traffic.script import Json
from . import OFFLINE


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise OSError("the benchmark stays off the network")


os.environ |= OFFLINE
socket.getaddrinfo = socket.socket.connect = _refuse  # it would download the media that a recording links to
logging.disable()

import litellm  # noqa: E402
from litellm.completion_extras.litellm_responses_transformation import transformation as to_responses  # noqa: E402
from litellm.google_genai.adapters.transformation import GoogleGenAIAdapter  # noqa: E402
from litellm.litellm_core_utils.litellm_logging import Logging  # noqa: E402
from litellm.llms.anthropic.chat import handler as from_anthropic  # noqa: E402
from litellm.llms.anthropic.messages.adapters.transformation import AnthropicAdapter  # noqa: E402
from litellm.llms.bedrock.chat.invoke_handler import AWSEventStreamDecoder  # noqa: E402
from litellm.llms.vertex_ai.gemini import transformation as to_gemini  # noqa: E402
from litellm.llms.vertex_ai.gemini import vertex_and_google_ai_studio_gemini as from_gemini  # noqa: E402
from litellm.responses.litellm_completion_transformation import transformation as from_responses  # noqa: E402

litellm.drop_params = litellm.modify_params = litellm.suppress_debug_info = True

_LOG = Logging("model", [], False, "completion", datetime.now(), "call", "function")
_LOG.update_environment_variables({}, {})
_RESPONSES_CLIENT = from_responses.LiteLLMCompletionResponsesConfig
_PROVIDERS = {
    "openai-responses": to_responses.LiteLLMResponsesTransformationHandler(),
    "anthropic": litellm.AnthropicConfig(),
    "gemini": litellm.GoogleAIStudioGeminiConfig(),
    "bedrock": litellm.AmazonConverseConfig(),
}
_READ_REQUEST = {
    "openai-chat": lambda body, model: body,
    "openai-responses": lambda body, model: (
        _RESPONSES_CLIENT.transform_responses_api_request_to_chat_completion_request(model, body["input"], body)
    ),
    "anthropic": lambda body, model: AnthropicAdapter().translate_completion_input_params(body),
    "gemini": lambda body, model: GoogleGenAIAdapter().translate_generate_content_to_completion(
        model, config=body.pop("generationConfig", None), **body
    ),
}
_WRITE_RESPONSE = {
    "openai-chat": lambda reply: reply.model_dump(exclude_unset=True),
    "openai-responses": lambda reply: _RESPONSES_CLIENT.transform_chat_completion_response_to_responses_api_response(
        "", {}, reply
    ).model_dump(),
    "anthropic": AnthropicAdapter().translate_completion_output_params,
    "gemini": GoogleGenAIAdapter().translate_completion_to_generate_content,
}
_CHUNK_PARSERS = {
    "openai-responses": lambda: to_responses.OpenAiResponsesToChatCompletionStreamIterator(None, True).chunk_parser,
    "anthropic": lambda: from_anthropic.ModelResponseIterator(None, True).chunk_parser,
    "gemini": lambda: from_gemini.ModelResponseIterator(None, True, _LOG).chunk_parser,
    "bedrock": lambda: _unwrapping(AWSEventStreamDecoder(MODELS["bedrock"]).converse_chunk_parser),
}


def request(source: str, target: str) -> Call:
    read = _READ_REQUEST[source]
    return lambda body: _write_request(read(body, MODELS[target]), target)


def _write_request(chat: Json, target: str) -> Json:
    if target == "openai-chat":
        return chat
    provider, model, messages = _PROVIDERS[target], MODELS[target], chat.pop("messages")
    settings = {key: value for key, value in chat.items() if value is not None and key != "model"}
    if target == "openai-responses":
        body = provider.transform_request(model, messages, settings, {}, {}, _LOG)
        return {key: value for key, value in body.items() if key != "litellm_logging_obj"}
    settings = provider.map_openai_params(settings, {}, model, True)
    if target == "gemini":  # its public wrapper would also ask Google for cached content
        return to_gemini._transform_request_body(messages, model, settings, "gemini", {}, None)
    return provider.transform_request(model, messages, settings, {}, {})


class _Parsed(httpx.Response):
    """An HTTP response whose body is already parsed, so that LiteLLM too is lent the parser."""

    def __init__(self, body: Json) -> None:
        self.body, self.status_code, self.headers, self._text = body, 200, httpx.Headers(), ""

    def json(self, **_: Any) -> Json:
        return self.body


def response(source: str, target: str) -> Call:
    write = _WRITE_RESPONSE[target]
    return lambda body: write(_read_response(body, source))


def _read_response(body: Json, source: str) -> Any:
    if source == "openai-chat":
        return litellm.ModelResponse(**body)
    raw = litellm.ResponsesAPIResponse.model_construct(**body) if source == "openai-responses" else _Parsed(body)
    return _PROVIDERS[source].transform_response(
        MODELS[source], raw, litellm.ModelResponse(), _LOG, {}, [], {}, {}, None
    )


def _unwrapping(parse: Call) -> Call:
    return lambda event: parse(*event.values())


def stream(source: str, target: str) -> Call:
    if target != "openai-chat":
        raise NotImplementedError
    start = _CHUNK_PARSERS[source]
    return lambda events: [chunk.model_dump(exclude_none=True) for chunk in map(start(), events) if chunk]
