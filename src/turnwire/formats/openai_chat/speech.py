"""A spoken reply. It stands beside the content, with its transcript and an id that only OpenAI can look up."""

from collections.abc import Sequence

from ...codec.values import Json, fingerprint
from ...mapping.writing import Writing
from ...model import media
from ...model.ids import mint
from ...model.neutral import Media, Text

PCM = "audio/L16;codec=pcm;rate=24000"
"""What `pcm16` stands for. It has no header to tell it by, and streams have no other encoding."""


def read(audio: Json, *, streamed: bool = False) -> list[Text | Media]:
    said, data = audio.get("transcript"), audio.get("data")
    parts: list[Text | Media] = [Text(said)] if said and type(said) is str else []
    if data and type(data) is str:
        parts.append(Media(PCM if streamed else media.sniff(data, "audio/*") or PCM, data))
    return parts


def is_speech(part: Media) -> bool:
    return media.kind_of(part.media_type) == "audio"


def write(pieces: Sequence[Media], transcript: str, writing: Writing) -> Json:
    for piece in pieces:
        writing.report(piece, "media_changed", "info", f"the audio has no place for its type, {piece.media_type:.60}")
    if len(pieces) == 1:
        data = media.standard_base64(pieces[0].data or "")
    else:  # each has its own padding
        data = media.to_base64(b"".join(media.from_base64(piece.data or "") or b"" for piece in pieces))
    return {"id": mint("audio", str(fingerprint(data)), 0), "data": data, "expires_at": 0, "transcript": transcript}
