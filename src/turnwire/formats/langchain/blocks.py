"""Read a block of content: a standard one, or one of Anthropic's, Bedrock's, Google's or OpenAI's."""

import re
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from turnwire_types import langchain as wire

from ...codec.values import loads
from ...mapping import Reading
from ...mapping.reading import read_mark
from ...model import media
from ...model.neutral import Media, Opaque, Part, Reasoning, Text
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI, sign
from .._shared import frameworks
from .._shared.item_ids import RESPONSES, keep_item_id

NOTHING = wire.Detail()
TEXTS = ("text", "input_text", "output_text", UNSET)
THOUGHTS = ("reasoning", "thinking", "redacted_thinking", "reasoning_content")
CALLS = ("tool_call", "tool_call_chunk", "invalid_tool_call", "tool_use", "function_call")
MEDIA: dict[Any, str] = {
    **dict.fromkeys(("image", "image_url"), media.IMAGE),
    **dict.fromkeys(("audio", "input_audio"), "audio/*"),
    **dict.fromkeys(("file", "document"), media.DOCUMENT),
    "video": media.VIDEO,
    "text-plain": "text/plain",
    "media": "*/*",
}
VENDORS_BLOCKS = {
    "anthropic": re.compile(r"(server|mcp)_tool_use|(?!server_)\w+_tool_result").fullmatch,
    RESPONSES: re.compile(r"((web|file)_search|code_interpreter|image_generation|mcp)_call|mcp_list_tools").fullmatch,
}
"""The tools that a vendor ran, whose blocks LangChain keeps as they came, so that they can go back there."""


def read_content(block: wire.Block, reading: Reading) -> Text | Media | Opaque:
    extras = block.extras or block.metadata or NOTHING
    mark = read_mark(block.cache_control or extras.cache_control)
    thought = block.thought_signature or extras.signature or None
    text = block.refusal if block.type == "refusal" else block.text if block.type in TEXTS else None
    if type(text) is str:
        phase = block.phase or extras.phase or None
        made = Text(text, mark, sign(GOOGLE, thought, text), refusal=block.type == "refusal", phase=phase)
        return keep_item_id(made, block.id if (block.id or "").startswith("msg_") else None, reading)
    if block.type in MEDIA and (file := _read_media(block)):
        name = block.filename or block.title or extras.filename or (block.file or NOTHING).filename or None
        detail = getattr(block.image_url, "detail", None) or extras.detail or None
        signature, context = sign(GOOGLE, thought), block.context or None
        return replace(file, filename=name, detail=detail, cache=mark, signature=signature, context=context)
    return reading.opaque(block)


def _read_media(block: wire.Block) -> Media | None:
    inner = block.source or block.file or block.input_audio or block.image_url or NOTHING
    inner = wire.Detail(url=inner) if isinstance(inner, str) else inner
    media_type = block.mime_type or block.camel_mime_type or inner.media_type or MEDIA[block.type]
    if inner.format:
        media_type = media.from_extension(inner.format, media.kind_of(media_type))
    if text := block.text or (inner.type == "text" and inner.data):
        return Media("text/plain" if media_type.endswith("*") else media_type, text=text)
    if url := block.url or block.file_uri or inner.url:
        return media.from_url(url, media_type)
    if type(data := block.base64 or block.data or inner.data or inner.file_data) is str:
        return media.from_file_data(data, None, None, media_type)
    if id := block.file_id or inner.file_id or (block.source_type == "id" and block.id):
        return frameworks.upload(media_type, id)
    return None


def read_reasoning(block: wire.Block, issuer: str) -> Reasoning:
    inner = block.reasoning_content or block.extras or NOTHING
    text = block.reasoning or block.thinking or block.text or inner.text or summary(block.summary or block.content)
    encrypted, id = block.encrypted_content or inner.encrypted_content or None, block.id or ""
    if encrypted or id.startswith("rs_"):
        return Reasoning(text, sign(issuer or OPENAI, encrypted, text, id=id or None))
    if type(redacted := block.data or inner.redacted_content) is str:
        blob = media.from_base64(redacted) if inner.redacted_content else None  # Bedrock's is bytes
        value = blob.decode(errors="replace") if blob else redacted
        return Reasoning(text, sign(issuer or ANTHROPIC, value, text, redacted=True))
    signature = block.signature or block.thought_signature or inner.signature or None
    return Reasoning(text, sign(GOOGLE if block.thought_signature else issuer or ANTHROPIC, signature, text))


def summary(pieces: Any) -> str:
    texts = [piece.get("text") for piece in pieces if type(piece) is dict] if type(pieces) is list else []
    return "\n\n".join([text for text in texts if type(text) is str])


def read_unmapped(block: wire.Block, reading: Reading) -> Part:
    """A block of the model's that is neither text, reasoning nor a call."""
    value = block.value or reading.plain(block)
    kind = str(value.get("type"))
    if kind == "redacted_thinking" and type(value.get("data")) is str:
        return Reasoning("", sign(ANTHROPIC, value["data"], redacted=True))
    for format, is_its_own in VENDORS_BLOCKS.items():
        if is_its_own(kind):
            whole = {key: item for key, item in value.items() if key not in ("index", "partial_json")}
            if type(streamed := loads(str(value.get("partial_json")))) is dict:
                whole["input"] = streamed
            return Opaque(format, whole)
    said = value.get("content") if kind == "compaction" else None
    return reading.opaque(block, said if type(said) is str else None)
