"""A text's sources: web pages, and passages of the request's documents and search results."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr

from turnwire_types import bedrock as wire

from ...mapping.hints import NATIVE
from ...mapping.reading import Reading
from ...mapping.tables import given, optional
from ...mapping.writing import Writing
from ...model.neutral import Citation, Part, Passage, Text

LOCATIONS: dict[Any, str] = {
    "character": "document_char",
    "page": "document_page",
    "block": "document_chunk",
    "result": "search_result_location",
}


def read_cited(block: wire.Block, cited: wire.CitationsContent, reading: Reading) -> Text:
    sources = reading.each(cited.citations or [], read_citation, block, "/citationsContent/citations")
    return Text("\n".join([piece.text or "" for piece in cited.content or ()]), citations=sources or None)


def join_trailing(parts: list[Part]) -> list[Part]:
    """Give the citations that stand in a block with no text to the text before them."""
    kept: list[Part] = []
    for part in parts:
        if type(part) is Text and part.citations and not part.text and kept and type(last := kept[-1]) is Text:
            cited = last.citations if type(last.citations) is list else []
            cited += part.citations
            force_setattr(last, "citations", cited)
        else:
            kept.append(part)
    return kept


def read_citation(citation: wire.Citation, reading: Reading) -> Citation:
    location, passage = citation.location or wire.Location(), None
    for unit, name in LOCATIONS.items():
        if found := getattr(location, name):
            index = found.document_index or found.search_result_index or 0
            passage = Passage(unit, index, found.start or 0, found.end or 0, given(citation.source))
    url, quote = location.web and location.web.url, "".join([one.text or "" for one in citation.source_content or ()])
    return reading.hint(Citation(url or None, citation.title or None, quote=quote or None, passage=passage), NATIVE)


def write_cited(part: Text, cited: Sequence[Citation], writing: Writing) -> list[wire.Block]:
    """Bare links follow their text, as Nova's do, so a client that knows no citations still finds it."""
    sources = writing.each(cited, write_citation)
    if any(citation.quote or citation.passage for citation in cited):
        content = [wire.PlainText(text=part.text)]
        return [wire.Block(citations_content=wire.CitationsContent(content=content, citations=sources))]
    links = [wire.Block(citations_content=wire.CitationsContent(citations=[source])) for source in sources]
    return [wire.Block(text=part.text), *links] if part.text else links


def write_citation(citation: Citation, writing: Writing) -> wire.Citation:
    node = wire.Citation(title=optional(citation.title))
    if citation.quote:
        node.source_content = [wire.PlainText(text=citation.quote)]
    if passage := citation.passage:
        stretch = wire.Stretch(start=passage.start, end=passage.end)
        setattr(stretch, "search_result_index" if passage.unit == "result" else "document_index", passage.index)
        node.source, node.location = optional(passage.source), wire.Location()
        setattr(node.location, LOCATIONS[passage.unit], stretch)
    elif citation.url:
        host = re.match(r"\w+://(?:www\.)?([^/:?#]+)", citation.url)
        node.location = wire.Location(web=wire.WebPage(url=citation.url, domain=host[1] if host else UNSET))
    return node
