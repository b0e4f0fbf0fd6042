"""Claude at a cloud: the model stands in the path, and the version in the body."""

from functools import partial
from typing import Any

from msgspec import UNSET, Struct, json, to_builtins
from msgspec.structs import replace

from turnwire_types import anthropic as wire

from ...codec.members import members_of
from ...codec.values import Json, encode
from ...mapping.format import Http
from ...mapping.writing import Writing
from ...model.neutral import Opaque, Request
from . import endpoints, request, sdk

FLAGS = "anthropic-beta"
_TOOL_FLAGS = {"tool_search": "tool-search-tool-2025-10-19", "web_search": "web-search-2025-03-05"}  # at a cloud alone
# How the names of the flags start that the clouds take.
_KNOWN_FLAGS = (
    "compact computer-use context-1m context-management effort fine-grained-tool-streaming inline-tools"
    " interleaved-thinking mid-conversation output-128k thinking-binding thinking-display token-efficient-tools"
    " tool-examples tool-search-tool"
)


class Host(Struct, frozen=True, kw_only=True):
    version: str
    stream_in_body: bool
    flags_in_body: bool
    """Beta flags stand in `anthropic_beta`, and not in a header."""
    more_flags: str = ""
    """Those that it takes besides the usual ones. It refuses a request with any other."""


def write(asked: Request, writing: Writing) -> wire.Request:
    host: Host = writing.format.dialect
    body = request.write(asked, writing)
    body.model, body.anthropic_version = UNSET, host.version
    if not host.stream_in_body:
        body.stream = UNSET
    if host.flags_in_body and not writing.verbatim and _may_need_flags(asked):
        whole = to_builtins(writing.restore(body, asked))
        body.anthropic_beta = _merged(whole.get("anthropic_beta"), _needed(whole)) or UNSET
    return body


def _may_need_flags(asked: Request) -> bool:
    """All that the neutral form can say is out of beta."""
    if asked.provider_options or Opaque in map(type, asked.tools or ()):
        return True
    return any(message.provider_options or Opaque in map(type, message.parts) for message in asked.messages)


def _needed(body: Json) -> list[str]:
    kinds = [str(tool.get("type")) for tool in body.get("tools") or () if type(tool) is dict]
    own = {flag for start, flag in _TOOL_FLAGS.items() for kind in kinds if kind.startswith(start)}
    return sorted({*own, *sdk.headers(body).get(FLAGS, "").split(",")} - {""})


def _merged(given: Any, more: list[str]) -> list[str]:
    """What is `given` may be of any type, since a field that is not content refuses no body."""
    listed = given if type(given) is list else [given]
    return list(dict.fromkeys([*(flag for flag in listed if type(flag) is str), *more]))


def _headers(host: Host, body: Json) -> dict[str, str]:
    return {FLAGS: ",".join(flags)} if not host.flags_in_body and (flags := _needed(body)) else {}


def _arguments(host: Host, body: Json) -> Json:
    """The version goes in `extra_body`, or else the SDK sends its own, which a cloud may not know yet."""
    headers, arguments = _headers(host, body), sdk.arguments(body)
    arguments.pop("extra_headers", None)
    return arguments | ({"extra_headers": headers} if headers else {})


def _place_flags(host: Host, headers: dict[str, str], body: bytes) -> bytes:
    starts = tuple(f"{_KNOWN_FLAGS} {host.more_flags}".split())
    if not (flags := [flag for flag in headers.pop(FLAGS, "").split(",") if flag.startswith(starts)]):
        return body
    if not host.flags_in_body:
        headers[FLAGS] = ",".join(flags)
        return body
    members = members_of(body)
    given = json.decode(members.get("anthropic_beta", b"[]"))
    return encode({**members, "anthropic_beta": _merged(given, flags)}) if "messages" in members else body


def reached_by(host: Host, **changes: Any) -> Http:
    return replace(
        endpoints.HTTP,
        key_header="authorization",
        key_prefix="Bearer ",
        headers=partial(_headers, host),
        place_flags=partial(_place_flags, host),
        sdk_arguments=partial(_arguments, host),
        descriptions={},
        **changes,
    )
