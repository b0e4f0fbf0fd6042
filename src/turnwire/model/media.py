"""Media as the wire formats spell it: URLs, data URLs and file extensions."""

import binascii
from typing import Literal

from turnwire_types import core
from turnwire_types.core import CacheMark

Detail = Literal["auto", "low", "high", "original"]

IMAGE, DOCUMENT, VIDEO = "image/*", "application/*", "video/*"

# Not `mimetypes`: it reads the machine's own tables, and equal input must give equal output.
TYPES = {
    "png": "image/png",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
    "heic": "image/heic",
    "pdf": "application/pdf",
    "txt": "text/plain",
    "md": "text/markdown",
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "doc": "application/msword",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "xls": "application/vnd.ms-excel",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "mp3": "audio/mpeg",
    "wav": "audio/wav",
    "flac": "audio/flac",
    "ogg": "audio/ogg",
    "aac": "audio/aac",
    "mp4": "video/mp4",
    "mov": "video/quicktime",
    "mkv": "video/x-matroska",
    "webm": "video/webm",
    "mpeg": "video/mpeg",
}
EXTENSIONS = {media_type: extension for extension, media_type in TYPES.items()}


class Media(core.Media, frozen=True):
    """An image, a document, audio or video: inline, at a URL, or uploaded to a provider."""


def from_url(
    url: str,
    media_type: str,
    *,
    detail: Detail | None = None,
    filename: str | None = None,
    cache: CacheMark | None = None,
) -> Media:
    """Media from a web URL or a data URL. `media_type` is what the context says of it."""
    comma = url.find(",") if url.startswith("data:") else -1
    if comma < 0:
        return Media(media_type, url=url, detail=detail, filename=filename, cache=cache)
    header, data = url[5:comma], url[comma + 1 :]
    if not header.endswith(";base64"):
        from urllib.parse import unquote_to_bytes  # slow to import, and rarely needed

        data = to_base64(unquote_to_bytes(data))
    return Media(header.removesuffix(";base64") or media_type, data, detail=detail, filename=filename, cache=cache)


def from_file_data(
    data: str, filename: str | None, cache: CacheMark | None = None, media_type: str = DOCUMENT
) -> Media:
    """Media from a field such as OpenAI's `file_data`, which may hold a data URL, bare base64 or a web URL."""
    if ":" in data[:10]:
        return from_url(data, media_type, filename=filename, cache=cache)
    return Media(media_type, data, filename=filename, cache=cache)


def from_extension(extension: str, kind: str) -> str:
    """The type of a format such as `mp3`, given its kind, such as `audio`."""
    known = TYPES.get(extension, "")
    return known if known and kind in ("application", kind_of(known)) else f"{kind}/{extension}"


def to_url(media: Media) -> str:
    return media.url or f"data:{media.media_type};base64,{media.data}"


def extension_of(media: Media) -> str:
    return EXTENSIONS.get(media.media_type) or media.media_type.partition("/")[2]


def filename_of(media: Media) -> str:
    return media.filename or f"document.{EXTENSIONS.get(media.media_type, 'bin')}"


def kind_of(media_type: str) -> str:
    return media_type.partition("/")[0]


def to_base64(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def standard_base64(data: str) -> str:
    """Google's clients write the URL-safe alphabet, and others break lines or omit the padding."""
    if "-" in data or "_" in data:
        data = data.replace("-", "+").replace("_", "/")
    if "\n" in data:
        data = "".join(data.split())
    return data + "=" * (-len(data) % 4)


def from_base64(data: str) -> bytes | None:
    try:
        return binascii.a2b_base64(standard_base64(data), strict_mode=True)
    except ValueError:
        return None
