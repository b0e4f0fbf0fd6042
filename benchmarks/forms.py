"""The forms that a document arrives in, and each contestant's call for it.

turnwire takes them all. The peers take dicts, so they are lent the quickest way there and back.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Any

import msgspec
from pydantic import TypeAdapter

import turnwire

from . import peers
from .case import BARE, OURS, Call, Case
from .traffic import FORMATS, MODELS
from .traffic.script import LANDMARK, Json

decode, encode = msgspec.json.Decoder().decode, msgspec.json.Encoder().encode


def forms_of(kind: str, source: str, target: str) -> list[str]:
    """Bedrock frames its streams in binary, and no SDK has an object for a whole request."""
    text = ["bytes"] if kind != "stream" else [] if "bedrock" in (source, target) else ["sse"]
    return [*text, "dicts", *(["sdk"] if kind != "request" and FORMATS[source].SDK else [])]


def translation(
    group: str, label: str, kind: str, form: str, source: str, target: str, document: Any, landmark: str = ""
) -> Case:
    """`document` is a body, or the events of a stream."""
    ours = _our_stream(form, source, target) if kind == "stream" else _our_document(kind, form, source, target)
    lend = (_LEND_STREAM if kind == "stream" else _LEND_DOCUMENT)[form]
    calls = {OURS: ours} | {name: lend(call) for name, call in _peer_calls(kind, source, target).items()}
    if form != "dicts":
        calls[BARE] = lend(lambda untranslated: untranslated)
    units = len(document) if kind == "stream" else 1
    name = f"{label}, {source} > {target}, {form}"
    return Case(group, name, _input(kind, form, source, document), calls, landmark, units)


def agent_run(label: str, source: str, target: str, bodies: list[Json]) -> Case:
    """As bytes, which is how a gateway gets them. turnwire starts each run with a new `Translator`."""

    def ours(texts: list[bytes]) -> Any:
        translator = turnwire.Translator(source, target, model=MODELS[target], source_model=MODELS[source])
        return [((result := translator.request(text)).json, result.losses) for text in texts][-1]

    def each(call: Call) -> Call:
        lent = _LEND_DOCUMENT["bytes"](call)
        return lambda texts: [lent(text) for text in texts][-1]

    calls = _peer_calls("request", source, target) | {BARE: lambda untranslated: untranslated}
    calls = {OURS: ours} | {name: each(call) for name, call in calls.items()}
    texts = list(map(encode, bodies))
    return Case("agent run", f"{label}, {source} > {target}", lambda: texts, calls, LANDMARK, len(bodies))


def _input(kind: str, form: str, source: str, document: Any) -> Callable[[], Any]:
    if form == "dicts":
        return partial(decode, encode(document))
    if form == "sdk":
        return cache(lambda: _sdk_objects(kind, source, document))
    return cache(lambda: encode(document) if form == "bytes" else _frames(source, document))


def _frames(source: str, events: list[Json]) -> list[bytes]:
    return [*map(_frame, events), *([b"data: [DONE]\n\n"] if source == "openai-chat" else [])]


def _frame(event: Json) -> bytes:
    if "type" in event:
        return b"event: %b\ndata: %b\n\n" % (event["type"].encode(), encode(event))
    return b"data: %b\n\n" % encode(event)


def _sdk_objects(kind: str, source: str, document: Any) -> Any:
    module, reply, event = FORMATS[source].SDK
    build = _sdk_builder(module, event if kind == "stream" else reply)
    return [build(encode(item)) for item in document] if kind == "stream" else build(encode(document))


@cache
def _sdk_builder(module: str, name: str) -> Call:
    return TypeAdapter(getattr(import_module(module), name)).validate_json


def _our_document(kind: str, form: str, source: str, target: str) -> Call:
    source_model, target_model = MODELS[source], MODELS[target]

    def call(body: Any) -> Any:
        if kind == "request":
            result = turnwire.translate_request(body, source, target, model=target_model, source_model=source_model)
        else:
            result = turnwire.translate_response(body, source, target, model=source_model)
        return result.json if form == "bytes" else result.data, result.losses

    return call


def _our_stream(form: str, source: str, target: str) -> Call:
    def call(items: Iterable[Any]) -> Any:
        stream = turnwire.StreamTranslator(source, target, model=MODELS[source])
        feed, close = (stream.feed_sse, stream.close_sse) if form == "sse" else (stream.feed, stream.close)
        return [feed(item) for item in items], close(), stream.losses

    return call


@cache
def _peer_calls(kind: str, source: str, target: str) -> dict[str, Call]:
    calls = {}
    for name in peers.MODULES:
        prepare = getattr(peers.load(name), kind)
        with suppress(KeyError, NotImplementedError):
            calls[name] = prepare(source, target)
    return calls


def _dump(sdk_object: Any) -> Json:
    return sdk_object.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _unframed(frames: Iterable[bytes]) -> Iterator[Json]:
    """Less than a real SSE reader does: it relies on getting one whole event at a time."""
    return (decode(data) for frame in frames if (data := frame.partition(b"data: ")[2]) != b"[DONE]\n\n")


_LEND_DOCUMENT: dict[str, Callable[[Call], Call]] = {
    "dicts": lambda call: call,
    "bytes": lambda call: lambda body: encode(call(decode(body))),
    "sdk": lambda call: lambda body: call(_dump(body)),
}
_LEND_STREAM: dict[str, Callable[[Call], Call]] = {
    "dicts": lambda call: lambda events: list(call(events)),
    "sse": lambda call: lambda frames: [_frame(event) for event in call(_unframed(frames))],
    "sdk": lambda call: lambda events: list(call(map(_dump, events))),
}
