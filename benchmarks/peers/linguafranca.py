"""martian-linguafranca, whose core is written in Rust."""

from functools import partial

import linguafranca

from ..case import Call
from ..traffic import MODELS

_NAMES = {
    "openai-chat": linguafranca.FormatName.OPENAI_CHAT_COMPLETIONS,
    "openai-responses": linguafranca.FormatName.OPEN_RESPONSES,
    "anthropic": linguafranca.FormatName.ANTHROPIC_MESSAGES,
}


def _between(convert: Call, source: str, target: str) -> Call:
    return partial(convert, source_format=_NAMES[source], target_format=_NAMES[target])


def request(source: str, target: str) -> Call:
    convert, model = _between(linguafranca.convert_request_json, source, target), {"model": MODELS[target]}
    return lambda body: convert(body | model, config={"strip_encrypted_reasoning": True}).value


def response(source: str, target: str) -> Call:
    convert = _between(linguafranca.convert_response_json, source, target)
    return lambda body: convert(body).value


def stream(source: str, target: str) -> Call:
    return _between(linguafranca.convert_response_stream_json, source, target)
