"""Citations of a span, for a client whose citations support a whole text."""

from collections.abc import Sequence

from ...mapping.writing import Writing
from ...model.neutral import Citation, Text


def cited_apart(part: Text, writing: Writing) -> Sequence[Text]:
    """The text, cut so that each span is a text of its own. Spans that overlap share one."""
    length, citations = len(part.text), part.citations or ()
    if part.signature or not any(_is_partial(citation, length) for citation in citations):
        report_widened(citations, length, part, writing)
        return [part]
    runs: list[tuple[int, int, list[Citation]]] = []
    # A citation of no span supports all of the text, and so would undo the cuts. It joins the last.
    spanned = [citation for citation in citations if _is_partial(citation, length)]
    for citation in sorted(spanned, key=lambda citation: citation.start or 0):
        start, end = max(citation.start or 0, 0), min(citation.end or 0, length)
        if not runs or start >= runs[-1][1]:
            runs += [(runs[-1][1] if runs else 0, start, []), (start, end, [])]
        runs[-1] = runs[-1][0], max(end, runs[-1][1]), runs[-1][2]
        runs[-1][2].append(writing.changed(citation, start=None, end=None))
    runs = [run for run in (*runs, (runs[-1][1], length, [])) if run[0] < run[1]]
    runs[-1][2].extend(citation for citation in citations if not _is_partial(citation, length))
    return [writing.changed(part, text=part.text[start:end], citations=cited or None) for start, end, cited in runs]


def report_widened(citations: Sequence[Citation], length: int, part: Text, writing: Writing) -> None:
    """For a text that cannot be cut, since it is signed or has left."""
    if any(_is_partial(citation, length) for citation in citations):
        writing.report(
            part, "citation_dropped", "info", f"in {writing.format.name}, a citation supports all of its text"
        )


def _is_partial(citation: Citation, length: int) -> bool:
    return 0 < min(citation.end or 0, length) - max(citation.start or 0, 0) < length
