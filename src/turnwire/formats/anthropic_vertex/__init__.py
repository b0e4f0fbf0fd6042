"""Claude on Vertex AI. The base URL ends in `/projects/PROJECT/locations/REGION`."""

from msgspec import Raw

from ...codec.values import Json
from ...mapping.batch import Batch
from ...mapping.format import Counter
from ...mapping.sdk import only
from ...model.neutral import Error
from ..anthropic import endpoints, hosted
from ..anthropic.hosts import Host

MODELS = "/publishers/anthropic/models/"


class VertexBatch(Batch, frozen=True, kw_only=True):
    request: str = "request"
    id_length: int | None = 64

    def wrap_reply(self, body: Raw) -> Json:
        return {self.reply: body}

    def wrap_error(self, body: Raw, error: Error, status: int) -> Json:
        return {self.reply: body}


def _to_count(body: Json, model: str) -> Json:
    return only(body, f"{endpoints.COUNTED} anthropic_version") | {"model": model}


FORMAT = hosted(
    "anthropic-vertex",
    Host(
        version="vertex-2023-10-16",
        stream_in_body=True,
        flags_in_body=False,
        more_flags="claude-code per-turn-control structured-outputs task-budgets web-search",
    ),
    http={
        "path": MODELS + "{model}:rawPredict",
        "stream_path": MODELS + "{model}:streamRawPredict",
        "counter": Counter(MODELS + "count-tokens:rawPredict", "input_tokens", _to_count, endpoints.counted),
    },
    batch=VertexBatch(),
)
