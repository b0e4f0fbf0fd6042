"""Media as the wire formats spell it: URLs, data URLs and file extensions."""

import binascii
import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from typing import Literal, Self

from turnwire_types import core
from turnwire_types.core import CacheMark

from ..errors import ProtocolError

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
EXTENSION_ALIASES = {"jpg": "jpeg", "htm": "html"}
# How a file of each type starts, in base64.
MAGIC = {"iVBORw0KGg": "image/png", "/9j/": "image/jpeg", "R0lGOD": "image/gif", "JVBERi": "application/pdf"}
AUDIO_MAGIC = {
    "UklGR": "audio/wav",
    "SUQz": "audio/mpeg",
    "//": "audio/mpeg",
    "T2dnUw": "audio/ogg",
    "ZkxhQ": "audio/flac",
}


class Media(core.Media, frozen=True):
    """An image, a document, audio or video: inline, at a URL, or uploaded to a provider."""

    @classmethod
    def from_file(
        cls, path: str | os.PathLike[str], media_type: str | None = None, *, detail: Detail | None = None
    ) -> Self:
        """A file's content, inline. A document's name goes with it, and its folder does not.

        Args:
            path: The file.
            media_type: By default it is told from the first bytes, and then from the name.
            detail: How closely the model should look at an image.

        Raises:
            OSError: The file cannot be read.
            ProtocolError: It is empty, or its type cannot be told.
        """
        with open(path, "rb") as file:
            return cls.from_bytes(file.read(), media_type, filename=os.path.basename(path), detail=detail)

    @classmethod
    def from_bytes(
        cls, data: bytes, media_type: str | None = None, *, filename: str | None = None, detail: Detail | None = None
    ) -> Self:
        """`from_file` for content that is in memory, such as a screenshot."""
        if not data:
            raise ProtocolError(f"{filename or 'the data'} is empty")
        stated = media_type or type_by_name(filename or "") or "text/plain"
        if stated.startswith(("text/", "application/json")):  # providers read UTF-8 with no byte order mark
            is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
            data = data.decode("utf-16", "replace").encode() if is_wide else data.removeprefix(BOM_UTF8)
        encoded = to_base64(data)
        media_type = media_type or _type_of(encoded, filename or "")
        is_document = kind_of(media_type) not in ("image", "audio", "video")  # providers take no name for the others
        return cls(media_type, encoded, filename=filename if is_document else None, detail=detail)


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


def sniff(data: str, stated: str) -> str | None:
    if stated == "audio/*":
        return _by_start(data, AUDIO_MAGIC)
    if data.startswith("UklGR"):
        return "image/webp" if (from_base64(data[:16]) or b"")[8:] == b"WEBP" else None
    return None if stated.startswith(("audio/", "video/", "text/")) else _by_start(data, MAGIC)


def _by_start(data: str, magic: dict[str, str]) -> str | None:
    for start, media_type in magic.items():
        if data.startswith(start):
            return media_type
    return None


def is_text(data: str) -> bool:
    start = (from_base64(data[:4096]) or b"\0").decode(errors="replace")
    start = start[:-1] or start  # its last character may be cut
    return "\0" not in start and "\ufffd" not in start


def type_by_name(name: str) -> str | None:
    extension = name.rpartition(".")[2].lower()
    return TYPES.get(EXTENSION_ALIASES.get(extension, extension))


def _type_of(data: str, filename: str) -> str:
    """The content counts before the name, since providers refuse a JPEG that is declared a PNG."""
    named = type_by_name(filename)
    if found := sniff(data, named or "") or named or ("text/plain" if is_text(data) else None):
        return found
    from mimetypes import MimeTypes  # slow to import. An instance holds Python's table, and not the machine's

    if found := MimeTypes().guess_type(filename)[0]:
        return found
    raise ProtocolError(
        f"the type of {filename or 'the data'} cannot be told: pass `media_type`", argument="media_type"
    )
