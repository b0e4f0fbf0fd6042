"""The blocks of a step's content: text, with its citations, and media."""

from typing import Any

from msgspec import UNSET

from turnwire_types import gemini_interactions as wire

from ...mapping.reading import Reading
from ...mapping.tables import invert, optional
from ...mapping.writing import Writing
from ...model import media
from ...model.neutral import Citation, Media, Opaque, Part, Text
from ...model.signatures import GOOGLE
from .._shared.google import UPLOADS
from .._shared.spans import in_bytes, in_characters

BLOCKS: dict[str, Any] = {"image": wire.Image, "audio": wire.Audio, "video": wire.Video, "application": wire.Document}
KINDS = invert(BLOCKS)


def read_block(block: Any, reading: Reading) -> Part:
    if type(block) is wire.Text:
        if not block.annotations:
            return Text(block.text)
        encoded = block.text.encode()
        spans = [(note.start_index or 0, note.end_index or len(encoded)) for note in block.annotations]
        return Text(block.text, citations=read_citations(block, in_characters(spans, encoded), reading))
    if type(block) not in KINDS or not (block.data or block.uri):
        return reading.opaque(block)
    media_type = block.mime_type or f"{KINDS[type(block)]}/*"
    if block.data:
        return Media(media_type, block.data)
    if block.uri.startswith(UPLOADS):
        return Media(media_type, file_id=block.uri, file_owner=GOOGLE)
    return Media(media_type, url=block.uri)


def read_citations(holder: Any, spans: list[Any], reading: Reading) -> list[Citation]:
    each_span = iter(spans)

    def read(note: wire.Annotation, reading: Reading) -> Citation:
        return Citation(note.url or None, note.title or note.name or note.file_name or None, *next(each_span))

    return reading.each(holder.annotations, read, holder, "/annotations")


def write_block(part: Part, writing: Writing) -> Any:
    if type(part) is Text:
        return wire.Text(text=part.text, annotations=write_citations(part, writing) if part.citations else UNSET)
    if type(part) is Opaque:
        return part.value
    assert type(part) is Media
    return BLOCKS.get(media.kind_of(part.media_type), wire.Document)(
        data=optional(part.data),
        uri=part.file_id or part.url or UNSET,
        mime_type=UNSET if "*" in part.media_type else part.media_type,
    )


def write_citations(part: Text, writing: Writing) -> list[Any]:
    citations = part.citations or ()
    spans = [(cited.start or 0, len(part.text) if cited.end is None else cited.end) for cited in citations]
    each_span = iter(in_bytes(spans, part.text))

    def write(cited: Citation, writing: Writing) -> wire.Annotation:
        kind, (start, end) = writing.own(cited).get("type", "url_citation"), next(each_span)
        title = optional(cited.title) if kind == "url_citation" else UNSET
        return wire.Annotation(type=kind, url=optional(cited.url), title=title, start_index=start, end_index=end)

    return writing.each(citations, write)
