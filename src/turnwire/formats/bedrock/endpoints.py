"""Where the API is reached, and its token counter."""

from ...codec.values import Json
from ...mapping.format import Counter, Http
from ...mapping.sdk import objects, only
from . import sdk


def _to_count(body: Json, model: str) -> Json:
    return {"input": {"converse": only(body, "messages system toolConfig additionalModelRequestFields")}}


def _counted(body: Json) -> object:
    return next((input.get("converse") for input in objects(body, "input")), None)


HTTP = Http(
    path="/model/{model}/converse",
    stream_path="/model/{model}/converse-stream",
    framing="aws-eventstream",
    sdk_arguments=sdk.arguments,
    sdk_model="modelId",
    counter=Counter("/model/{model}/count-tokens", "inputTokens", _to_count, _counted),
)
