"""What the reply is to be: JSON, images or speech."""

from typing import Any

from turnwire_types import gemini_interactions as wire

from ...codec.values import Json
from ...mapping.tables import Settings, optional
from ...model.neutral import OutputFormat, Request

JSON = "application/json"
IMAGE = Settings(wire.ResponseFormat, {"image_aspect_ratio": "aspect_ratio", "image_size": "image_size"})
SETTINGS = ("output_modalities", *IMAGE.paths)


def read(body: wire.Request) -> Json:
    listed = body.response_format or []
    formats = listed if isinstance(listed, list) else [listed]
    fields: Json = {"output_format": OutputFormat()} if body.response_mime_type == JSON else {}
    for format in formats:
        fields |= IMAGE.read(format)
        if format.schema or format.mime_type == JSON:
            fields["output_format"] = OutputFormat(format.schema or None)
    kinds = [kind.lower() for kind in body.response_modalities or [format.type or "text" for format in formats]]
    return fields | ({"output_modalities": kinds} if set(kinds) - {"text"} else {})


def write(request: Request) -> Any:
    kinds = dict.fromkeys([*(request.output_modalities or ()), *(["text"] if request.output_format else ())])
    formats = [_write_format(kind, request) for kind in kinds]
    return formats[0] if len(formats) == 1 else formats


def _write_format(kind: str, request: Request) -> wire.ResponseFormat:
    if kind == "text" and (shape := request.output_format):
        return wire.ResponseFormat(type=kind, mime_type=JSON, schema=optional(shape.schema))
    return wire.ResponseFormat(type=kind, **(IMAGE.write(request) if kind == "image" else {}))
