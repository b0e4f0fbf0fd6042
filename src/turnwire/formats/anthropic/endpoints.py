"""Where the API is reached, its token counter and its model list."""

from ...codec.values import Json
from ...mapping.format import Counter, Http
from ...mapping.sdk import only
from . import sdk

COUNTED = "model messages system tools tool_choice thinking output_config output_format context_management mcp_servers"


def counted(body: Json) -> Json:
    """A request must have a limit, and thinking stays on only if that leaves it room."""
    return {"max_tokens": 128_000} | body


def _model(model: str) -> Json:
    return {"type": "model", "id": model, "display_name": model, "created_at": "1970-01-01T00:00:00Z"}


def _models(model: str) -> Json:
    return {"data": [_model(model)], "has_more": False, "first_id": model, "last_id": model}


HTTP = Http(
    path="/messages",
    version="/v1",
    key_header="x-api-key",
    key_prefix="",
    headers=sdk.headers,
    flag_headers=("anthropic-beta",),
    flags_field="anthropic_beta",
    sdk_arguments=sdk.arguments,
    counter=Counter("/messages/count_tokens", "input_tokens", lambda body, _: only(body, COUNTED), counted),
    descriptions={"/models": _models, "/models/{model}": _model},
)
