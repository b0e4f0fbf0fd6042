"""Where the API is reached, its token counter and its model list."""

from ...codec.values import Json
from ...mapping.format import Counter, Http
from . import sdk


def _name(model: str) -> str:
    return f"models/{model.removeprefix('models/')}"


def _to_count(body: Json, model: str) -> Json:
    """Only this form takes instructions and tools."""
    return {"generateContentRequest": body | {"model": _name(model)}}


def _counted(body: Json) -> object:
    return body.get("generateContentRequest") or body.get("generate_content_request") or body


def _model(model: str) -> Json:
    methods = ["generateContent", "countTokens"]
    return {"name": _name(model), "displayName": model, "supportedGenerationMethods": methods}


HTTP = Http(
    path="/models/{model}:generateContent",
    stream_path="/models/{model}:streamGenerateContent?alt=sse",
    version="/v1beta",
    key_header="x-goog-api-key",
    key_prefix="",
    sdk_arguments=sdk.arguments,
    counter=Counter("/models/{model}:countTokens", "totalTokens", _to_count, _counted),
    descriptions={"/models": lambda model: {"models": [_model(model)]}, "/models/{model}": _model},
)
