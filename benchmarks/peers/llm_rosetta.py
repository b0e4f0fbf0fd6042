"""llm-rosetta, without the shims that would adapt its output to a vendor and take longer."""

from llm_rosetta.pipeline import ConversionPipeline

from ..case import Call
from ..traffic import FORMATS, MODELS, script

_NAMES = {
    "openai-chat": "openai_chat",
    "openai-responses": "openai_responses",
    "anthropic": "anthropic",
    "gemini": "google",
}


def request(source: str, target: str) -> Call:
    names, model = (_NAMES[source], _NAMES[target]), {"model": MODELS[target]}
    return lambda body: ConversionPipeline(*names).convert_request(body | model)  # a pipeline takes one request


def _awaiting_reply(source: str, target: str) -> ConversionPipeline:
    pipeline = ConversionPipeline(_NAMES[target], _NAMES[source])
    pipeline.convert_request(FORMATS[target].request(script.one_line()) | {"model": MODELS[source]})
    return pipeline


def response(source: str, target: str) -> Call:
    return _awaiting_reply(source, target).convert_response


def stream(source: str, target: str) -> Call:
    pipeline = _awaiting_reply(source, target)

    def translate(events):
        process = pipeline.create_stream_processor().process_chunk
        return [out for event in events for out in process(event)]

    return translate
