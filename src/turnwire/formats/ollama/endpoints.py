"""Where the API is reached, its client's arguments, and what clients ask before they chat."""

from ...codec.values import Json, digest, quote
from ...errors import ProtocolError
from ...mapping.format import Http
from .._shared.times import write_time

KEYWORDS = frozenset(
    ["model", "messages", "tools", "stream", "think", "logprobs", "top_logprobs", "format", "options", "keep_alive"]
)
VERSION = "0.13.0"  # clients compare it with the release that brought a feature
CONTEXT_LENGTH = 128_000
_DETAILS = {"format": "", "family": "remote", "families": ["remote"], "parameter_size": "", "quantization_level": ""}


def _arguments(body: Json) -> Json:
    if others := body.keys() - KEYWORDS:
        raise ProtocolError(f"the ollama client cannot send {quote(min(others))}: use `json`")
    return {"stream": True} | body  # the client's default is not the server's


def _models(model: str) -> Json:
    entry = {"name": model, "model": model, "modified_at": write_time(None), "size": 0, "digest": digest(model, 64)}
    return {"models": [entry | {"details": _DETAILS}]}


def _shown(model: str) -> Json:
    """Clients offer only what is listed here, and the repairs make up for what the backend lacks."""
    facts = {"general.architecture": "remote", "general.basename": model, "remote.context_length": CONTEXT_LENGTH}
    abilities = ["completion", "tools", "vision", "thinking"]
    return {
        "modified_at": write_time(None),
        "template": "",
        "details": _DETAILS,
        "model_info": facts,
        "capabilities": abilities,
    }


HTTP = Http(
    path="/api/chat",
    framing="json-lines",
    sdk_arguments=_arguments,
    descriptions={
        "/api/tags": _models,
        "/api/ps": _models,
        "/api/show": _shown,
        "/api/version": lambda model: {"version": VERSION},
    },
)
