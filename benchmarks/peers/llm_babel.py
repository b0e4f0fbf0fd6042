"""llm-babel."""

from functools import partial

import msgspec
from llm_transform import registry
from llm_transform.dsl.rt import materialize

from ..case import Call
from ..traffic import MODELS

_NAMES = {name: name for name in MODELS} | {"anthropic": "anthropic-messages", "bedrock": "bedrock-converse"}
# Its output holds numbers of a class of its own, and msgspec finds them faster than `materialize` alone does.
_plain = partial(msgspec.to_builtins, enc_hook=materialize)


def request(source: str, target: str) -> Call:
    translate = partial(registry.translate, _NAMES[source], _NAMES[target], model=MODELS[target])
    return lambda body: _plain(translate(body))


def response(source: str, target: str) -> Call:
    translate = partial(registry.translate_response, _NAMES[source], _NAMES[target])
    return lambda body: _plain(translate(body))


def stream(source: str, target: str) -> Call:
    envelope = {"id": "reply", "model": MODELS[source], "created": 1767225600}
    translate = partial(registry.translate_stream, _NAMES[source], _NAMES[target], envelope=envelope)
    return lambda events: _plain(translate(events))
