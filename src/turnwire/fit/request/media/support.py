"""Media that must change or cannot go. Nothing is ever fetched."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from ....mapping.writing import Writing
from ....model import media
from ....model.neutral import ImageOcr, Media, Message, Rules, Text
from ...signatures.reasoning_parts import fit_signature
from .normalise import normalised

TEXTUAL = ("text/*", "application/json", "application/*xml", "application/*yaml", "application/javascript")


def is_among(media_type: str, patterns: Sequence[str]) -> bool:
    return bool(patterns) and (media_type in patterns or _matches(media_type, tuple(patterns)))


@lru_cache(maxsize=4096)
def _matches(media_type: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(media_type, pattern) for pattern in patterns)


def fit_media(part: Media, message: Message, writing: Writing) -> Media | Text:
    rules, original = writing.rules, part
    if part.data is None and part.url is None and part.text is None and part.file_id is None:
        raise writing.error("media needs `data`, `url`, `text` or `file_id`", writing.places.of(part))
    if part.signature:
        part = fit_signature(part, writing)
    part = normalised(part, writing)
    if part.other_uploads and (id := part.other_uploads.get(rules.file_owner or "")):
        part = writing.changed(part, file_id=id, file_owner=rules.file_owner)
    if part.citable and not rules.document_citations:
        writing.report(part, "unsupported", "behaviour", "the model cannot be asked to cite a document")
        part = writing.changed(part, citable=False)
    if part.text is not None or (part.data is not None and not takes_inline(part.media_type, rules)):
        document = _fit_text_document(part, writing) or _stand_in(original, part, message, writing)
        if isinstance(document, Text):
            return document
        part = document
    elif not _can_go(part, rules):
        return _stand_in(original, part, message, writing)
    if part.detail and part.detail not in rules.image_details:
        if part.detail != "auto":
            writing.report(
                part, "unsupported", "behaviour", f"{writing.format.name} has no image detail `{part.detail}`"
            )
        part = writing.changed(part, detail=None)
    if part.context and not rules.document_context:
        writing.report(part, "unsupported", "content", f"{writing.format.name} has no place for a document's context")
    if part.filename and not is_among(part.media_type, rules.named_media):
        writing.report(part, "media_changed", "info", f"{writing.format.name} has no place for the file's name")
    return part


def takes_inline(media_type: str, rules: Rules) -> bool:
    return is_among(media_type, rules.inline_media) and not is_among(media_type, rules.without_media)


def _can_go(part: Media, rules: Rules) -> bool:
    if is_among(part.media_type, rules.without_media):
        return False
    if part.file_id is not None:
        return rules.file_owner in (part.file_owner, "*") and is_among(part.media_type, rules.file_media)
    if part.url is not None:
        unknown = part.media_type == "*/*" and rules.untyped_urls
        return part.url.partition(":")[0].lower() in rules.url_schemes and bool(
            unknown or is_among(part.media_type, rules.url_media)
        )
    return bool(part.data)


def _fit_text_document(part: Media, writing: Writing) -> Media | Text | None:
    """As a text document, as the bytes of one, or as text: whichever the target takes."""
    rules, text = writing.rules, part.text
    if text is None:
        data = media.from_base64(part.data or "") if is_among(part.media_type, TEXTUAL) else None
        try:
            text = data.decode("utf-8-sig") if data else ""
        except UnicodeError:
            return None
    if not text.strip():
        return None
    if rules.text_documents or part.citable:  # only text can be cited by position
        return part if part.text is not None else writing.changed(part, data=None, text=text)
    if takes_inline("text/plain", rules):
        media_type = part.media_type if is_among(part.media_type, rules.inline_media) else "text/plain"
        return writing.changed(part, media_type=media_type, text=None, data=media.to_base64(text.encode()))
    writing.report(part, "media_changed", "info", f"{writing.format.name} takes no text document, so it is inlined")
    heading = ": ".join(filter(None, (part.filename or "document", part.context)))
    return writing.derived(Text(f"[{heading}]\n{text}", part.cache), part)


def _stand_in(original: Media, part: Media, message: Message, writing: Writing) -> Text:
    how = "an upload to another provider" if part.file_id else "by URL" if part.url else "inline"
    writing.report(part, "media_dropped", "content", f"the target cannot take {part.media_type:.60} {how}")
    if message.image_ocr and (ocr := _recognised(message, writing).get(original.file_id or media.to_url(original))):
        text = "\n".join(["[Text recognised in an image]", *(line.text for line in ocr.lines or ())])
        return writing.derived(Text(text, part.cache), part)
    kind = media.kind_of(part.media_type)
    name = part.filename or (kind if kind in ("image", "audio", "video") else "file")
    note = f"[{name} omitted: this model cannot read it]"
    return writing.derived(Text(note, part.cache), part)


def _recognised(message: Message, writing: Writing) -> dict[str, ImageOcr]:
    if writing.recognised is None or writing.recognised[0] is not message:
        writing.recognised = message, {ocr.image_url: ocr for ocr in reversed(message.image_ocr or ()) if ocr.lines}
    return writing.recognised[1]
