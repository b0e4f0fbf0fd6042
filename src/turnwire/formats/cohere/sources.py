"""Documents, and the citations that point to them. Other formats get as text what they have no place for."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr

from turnwire_types import cohere as wire

from ...codec.values import Json, dumps
from ...mapping.hints import AS_PLAN
from ...mapping.reading import Reading
from ...mapping.tables import given
from ...mapping.writing import Writing
from ...model.neutral import Citation, Opaque, Part, Text

DOCUMENT, SOURCES = "document", "sources"


def as_text(document: Json) -> str:
    data, id = document.get("data", document), document.get("id")
    fields = data.items() if type(data) is dict else ()
    lines = [f"{key}: {value if type(value) is str else dumps(value)}" for key, value in fields]
    return "\n".join([f"[document {id}]" if id else "[document]", *(lines or [str(data)])])


def read_citation(citation: wire.Citation, reading: Reading) -> Citation:
    cited = [source.document or source.tool_output or {} for source in citation.sources or ()]
    fields = next((fields for fields in cited if _text(fields, "url")), cited[0] if cited else {})
    span = () if citation.type == "THINKING_CONTENT" else (given(citation.start), given(citation.end))
    return Citation(_text(fields, "url"), _text(fields, "title"), *span)


def _text(fields: Json, key: str) -> str | None:
    return value if type(value := fields.get(key)) is str and value else None


def attach(item: wire.Message, blocks: Sequence[Part], plan: Text | None, reading: Reading) -> Text | None:
    """Give each citation to the text that it names, or else to the first. Returns a new text, if there was none."""
    texts = {index: block for index, block in enumerate(blocks) if type(block) is Text}
    blank = None if texts or plan else Text("")
    first = next(iter(texts.values()), plan or blank)
    items = item.citations or []
    for source, citation in zip(items, reading.each(items, read_citation, item, "/citations"), strict=True):
        text: Any = (source.type == "PLAN" and plan) or texts.get(source.content_index or 0, first)
        if text.citations is None:
            force_setattr(text, "citations", [])
        text.citations.append(citation)
    return blank


def listed(citations: Sequence[wire.Citation], reading: Reading) -> list[Opaque]:
    """A list of the cited documents that have no URL, by which alone other formats cite."""
    spans: dict[str, list[str]] = {}
    for citation in citations:
        for source in citation.sources or ():
            if source.type == DOCUMENT and not _text(fields := source.document or {}, "url"):
                name = _text(fields, "title") or source.id or DOCUMENT
                spans.setdefault(name, []).append(f'"{citation.text or ""}"')
    lines = "".join(f"\n- {name}: {', '.join(quotes)}" for name, quotes in spans.items())
    return [Opaque(reading.format.home, {"type": SOURCES}, "\n\nSources:" + lines)] if lines else []


def write_citations(part: Text, index: int, writing: Writing) -> list[Any]:
    """`index` is that of the text's block."""

    def write(citation: Citation, writing: Writing) -> wire.Citation:
        start, end = citation.start or 0, len(part.text) if citation.end is None else citation.end
        kind = "PLAN" if AS_PLAN in writing.own(part) else "TEXT_CONTENT"
        item = wire.Citation(start=start, end=end, text=part.text[start:end], type=kind, content_index=index or UNSET)
        if SOURCES not in writing.own(citation) and citation.url:
            fields = {"id": citation.url, "url": citation.url} | ({"title": citation.title} if citation.title else {})
            item.sources = [wire.Source(type=DOCUMENT, id=citation.url, document=fields)]
        return item

    return writing.each(part.citations or (), write)
