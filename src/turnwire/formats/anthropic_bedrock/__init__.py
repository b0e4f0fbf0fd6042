"""Claude on Amazon Bedrock, through InvokeModel. Its errors and batch files are those of Converse."""

from ...codec.values import Json, encode, loads
from ...mapping.format import Counter
from ...mapping.registry import FORMATS
from ...model.media import from_base64, to_base64
from ..anthropic import hosted
from ..anthropic.hosts import Host

CONVERSE = FORMATS["bedrock"]


def _to_count(body: Json, model: str) -> Json:
    return {"input": {"invokeModel": {"body": to_base64(encode(body))}}}


def _counted(body: Json) -> object:
    match body:
        case {"input": {"invokeModel": {"body": str(encoded)}}}:
            request = loads((from_base64(encoded) or b"").decode(errors="replace"))
            return request if type(request) is dict else None
    return None


FORMAT = hosted(
    "anthropic-bedrock",
    Host(version="bedrock-2023-05-31", stream_in_body=False, flags_in_body=True),
    http={
        "path": "/model/{model}/invoke",
        "stream_path": "/model/{model}/invoke-with-response-stream",
        "version": "",
        "framing": "aws-eventstream",
        "sdk_stream": "stream",
        "counter": Counter("/model/{model}/count-tokens", "inputTokens", _to_count, _counted),
    },
    rules={"web_search": "never"},
    errors=CONVERSE.errors,
    batch=CONVERSE.batch,
)
