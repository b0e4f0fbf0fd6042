"""Media with standard base64, and with the type that its bytes, or else its name, show."""

from ....mapping.writing import Writing
from ....model import media
from ....model.neutral import Media

ALIASES = {"image/jpg": "image/jpeg", "audio/mp3": "audio/mpeg", "audio/x-wav": "audio/wav", "audio/wave": "audio/wav"}
RAW_AUDIO = ("audio/l16", "audio/pcm")
"""They have no header, so only their type's parameters tell the rate."""
UNTYPED = "application/octet-stream"
GUESSES = {"image/*": "image/jpeg", "application/*": "application/pdf", "video/*": "video/mp4"}


def normalised(part: Media, writing: Writing) -> Media:
    if (given := part.data or part.url or "").startswith("data:"):
        inline = media.from_url(given, part.media_type)
        part = writing.changed(part, media_type=inline.media_type, data=inline.data, url=inline.url)
    data, takes_open_types = part.data, writing.rules.file_owner == "*"
    if data is None and takes_open_types:
        return part
    stated = part.media_type.partition(";")[0].strip().lower()
    stated = found = ALIASES.get(stated, stated)
    if data is not None:
        data = media.standard_base64(data) if _may_be_irregular(data, writing) else data
        found = media.sniff(data, stated) or stated
    if "*" in found or found == UNTYPED:
        found = _guess(part, found, writing)
    if "*" in found and data is not None and not takes_open_types:
        found = "text/plain" if media.is_text(data) else UNTYPED
    elif found != stated and "*" not in stated:
        writing.report(part, "media_changed", "info", f"the data is {found}, not {stated:.60}")
    if found in RAW_AUDIO and (writing.is_reply or "audio/*" in writing.rules.url_media):
        found = part.media_type
    return (
        part if found == part.media_type and data == part.data else writing.changed(part, media_type=found, data=data)
    )


def _guess(part: Media, vague: str, writing: Writing) -> str:
    named = media.type_by_name(part.filename or (part.url or "").partition("?")[0])
    if named and (vague != media.IMAGE or named.startswith("image/")):
        return named
    return GUESSES.get(vague, vague) if part.url and not writing.own(part) else vague


def _may_be_irregular(data: str, writing: Writing) -> bool:
    """Data for an API that refuses the URL-safe alphabet is judged by its start, and not read whole."""
    source = writing.reading.format
    if writing.rules.url_safe_base64:
        return "\n" in data[:4096]
    if source.rules.url_safe_base64 or source.http is None or len(data) % 4:
        return True
    start = data[:4096]
    return "-" in start or "_" in start or "\n" in start
