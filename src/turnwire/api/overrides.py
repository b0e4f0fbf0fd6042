"""The options of `translate_request` that take the place of what the body says."""

from msgspec.structs import replace

from ..codec.values import Json
from ..errors import ProtocolError
from ..mapping.registry import FORMATS, is_format
from ..model.neutral import Request


def override(request: Request, stream: bool | None, cache: bool | None, limit: int | None) -> Request:
    for name, value in ("stream", stream), ("cache", cache):
        if value is not None and type(value) is not bool:
            raise ProtocolError(f"`{name}` must be True, False or None", argument=name)
    changes: Json = {}
    if limit is not None:
        if type(limit) is not int or limit < 1:
            raise ProtocolError("`max_output_tokens` must be a positive integer", argument="max_output_tokens")
        changes["max_output_tokens"] = limit
    if stream is not None and stream != bool(request.stream):
        changes["stream"] = stream or None
        if not stream and request.provider_options:
            changes["provider_options"] = {
                name: {key: value for key, value in fields.items() if not _needs_a_stream(name, key)}
                for name, fields in request.provider_options.items()
            }
    return replace(request, **changes) if changes else request


def _needs_a_stream(format_name: str, key: str) -> bool:
    return is_format(format_name) and key in FORMATS[format_name].stream_fields
