"""martian-linguafranca, whose core is written in Rust."""

import linguafranca

from ..case import Call
from ..traffic import MODELS

_NAMES = {
    "openai-chat": linguafranca.FormatName.OPENAI_CHAT_COMPLETIONS,
    "openai-responses": linguafranca.FormatName.OPEN_RESPONSES,
    "anthropic": linguafranca.FormatName.ANTHROPIC_MESSAGES,
}


def request(source: str, target: str) -> Call:
    convert, given, wanted = linguafranca.convert_request_json, _NAMES[source], _NAMES[target]
    model, config = {"model": MODELS[target]}, {"strip_encrypted_reasoning": True}
    return lambda body: convert(body | model, source_format=given, target_format=wanted, config=config).value


def response(source: str, target: str) -> Call:
    convert, given, wanted = linguafranca.convert_response_json, _NAMES[source], _NAMES[target]
    return lambda body: convert(body, source_format=given, target_format=wanted).value


def stream(source: str, target: str) -> Call:
    convert, given, wanted = linguafranca.convert_response_stream_json, _NAMES[source], _NAMES[target]
    return lambda events: convert(events, source_format=given, target_format=wanted)
