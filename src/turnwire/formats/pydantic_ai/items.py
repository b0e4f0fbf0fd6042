"""The texts, files and cache marks within a prompt or a result. A result can be any JSON, so they come undecoded."""

from typing import Any

from msgspec import UNSET, ValidationError, convert
from msgspec.structs import force_setattr, replace

from turnwire_types import pydantic_ai as wire

from ...codec.values import dumps
from ...mapping import Reading, Writing, invert
from ...mapping.hints import escaped
from ...model import media
from ...model.neutral import CacheMark, ContentPart, Media, Opaque, Text
from ...model.signatures import OPENAI
from .._shared import frameworks

URLS = {"image-url": media.IMAGE, "audio-url": "audio/*", "video-url": media.VIDEO, "document-url": media.DOCUMENT}
PROVIDERS = {frameworks.AWS: "bedrock"}
KEYS = frozenset(wire.Item.__struct_encode_fields__)
DETAILS = ("auto", "low", "high", "original")


def _decode(value: Any) -> wire.Item | None:
    try:
        return convert({key: value[key] for key in KEYS & value.keys()}, wire.Item) if type(value) is dict else None
    except ValidationError:
        return None


def is_file(value: Any) -> bool:
    item = _decode(value)
    return bool(item and item.media_type is not UNSET and (item.data or item.url or item.file_id))


def read(part: wire.Part, reading: Reading, *, is_result: bool = False) -> list[ContentPart]:
    values, is_list = (part.content, True) if type(part.content) is list else ([part.content], False)
    parts: list[ContentPart] = []
    for index, value in enumerate(values):
        item = _decode(value) if not is_result or is_file(value) else None
        if item and item.kind == "cache-point" and parts and getattr(parts[-1], "cache", True) is None:
            force_setattr(parts[-1], "cache", CacheMark(None if item.ttl == "5m" else item.ttl or None))
            continue
        if item and (made := read_item(item, value, reading)):
            parts.append(made)
        elif type(value) is dict and not is_result:
            parts.append(Opaque(reading.format.home, value))
        else:
            parts.append(Text(value if type(value) is str else dumps(value)))
        if is_list:
            reading.place(parts[-1], f"/content/{index}", part)
    return parts


def read_file(value: Any) -> Media | None:
    """The model's own file. Its part carries nothing of it."""
    item = _decode(value)
    return Media(item.media_type or "*/*", item.data) if item and item.data else None


def read_item(item: wire.Item, value: Any, reading: Reading) -> ContentPart | None:
    made: ContentPart
    media_type = item.media_type or URLS.get(item.kind, "*/*")
    if item.content is not UNSET:
        return _carrying(Text(item.content), item, {}, reading)
    if item.file_id:
        provider = (item.provider_name or "").partition("-")[0]
        made = frameworks.upload(media_type, item.file_id, invert(PROVIDERS).get(provider, provider))
    elif item.url:
        made = media.from_url(item.url, media_type)
    elif item.data:
        made = Media(media_type, item.data)
    else:
        return None
    if item.vendor_metadata and (detail := item.vendor_metadata.get("detail")) in DETAILS:
        made = replace(made, detail=detail)
        item.vendor_metadata = {key: other for key, other in item.vendor_metadata.items() if key != "detail"}
    return _carrying(made, item, {key: other for key, other in value.items() if key not in KEYS}, reading)


def _carrying(made: ContentPart, item: wire.Item, unknown: Any, reading: Reading) -> ContentPart:
    take = reading.extractors[wire.Item]
    if options := (take(item) if take else {}) | escaped(unknown):
        reading.carry(made, options)
    return made


def write(parts: Any, writing: Writing) -> list[Any]:
    written = []
    for part in parts:
        node = write_item(part)
        restored = writing.restore(node, part)
        written.append(part.text if type(part) is Text and restored is node else restored)
        if mark := getattr(part, "cache", None):
            written.append(wire.Item(kind="cache-point", ttl=mark.ttl or "5m"))
    return written


def write_item(part: ContentPart) -> Any:
    if isinstance(part, Opaque):
        return part.value
    if isinstance(part, Text):
        return wire.Item(kind="text-content", content=part.text)
    item = wire.Item(kind="binary", media_type=part.media_type)
    if part.detail:
        item.vendor_metadata = {"detail": part.detail}
    if part.file_id is not None:
        owner = part.file_owner or OPENAI
        item.kind, item.file_id, item.provider_name = "uploaded-file", part.file_id, PROVIDERS.get(owner, owner)
    elif part.url is not None:
        kind: Any = media.kind_of(part.media_type) + "-url"
        item.kind, item.url = kind if kind in URLS else "document-url", part.url
    else:
        item.data = part.data or ""
    return item
