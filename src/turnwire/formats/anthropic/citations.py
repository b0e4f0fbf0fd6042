"""A text's sources: web pages, and passages of the request's documents and search results."""

from typing import Any

from msgspec import UNSET

from turnwire_types import anthropic as wire

from ...mapping.reading import Reading
from ...mapping.tables import given, optional
from ...mapping.writing import Writing
from ...model.neutral import Citation, Passage

WEB_PAGE = "web_search_result_location"
# For each type, the passage's unit and the fields of its index, start and end.
UNITS: dict[str, tuple[Any, str, str, str]] = {
    "char_location": ("character", "document_index", "start_char_index", "end_char_index"),
    "page_location": ("page", "document_index", "start_page_number", "end_page_number"),
    "content_block_location": ("block", "document_index", "start_block_index", "end_block_index"),
    "search_result_location": ("result", "search_result_index", "start_block_index", "end_block_index"),
}
TYPES = {unit: kind for kind, (unit, *_) in UNITS.items()}


def read_citation(citation: wire.Citation, reading: Reading) -> Citation:
    passage = None
    if citation.type in UNITS:
        unit, *names = UNITS[citation.type]
        index, start, end = (getattr(citation, name) or 0 for name in names)
        passage = Passage(unit, index, start, end, given(citation.source))
    title = citation.title or citation.document_title or None
    return Citation(citation.url or None, title, quote=citation.cited_text or None, passage=passage)


def write_citation(citation: Citation, writing: Writing) -> wire.Citation:
    """Anthropic's own citations carry their type. Another vendor's get here in replies alone."""
    own, passage = writing.own(citation), citation.passage
    kind = own.get("type") or (TYPES[passage.unit] if passage else WEB_PAGE)
    fields: dict[str, Any] = {"type": kind, "url": optional(citation.url)}
    for name, value in (
        ("cited_text", citation.quote or ""),
        ("title" if kind in (WEB_PAGE, TYPES["result"]) else "document_title", citation.title),
    ):
        fields[name] = UNSET if name in own else value  # the first release stored them among the options
    if passage:
        fields |= zip(UNITS[TYPES[passage.unit]][1:], (passage.index, passage.start, passage.end), strict=True)
        fields["source"] = passage.source or "" if passage.unit == "result" else UNSET
    elif "type" not in own:
        fields["encrypted_index"] = ""
    return wire.Citation(**fields)
