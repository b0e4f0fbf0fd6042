"""What the top-level keys of an object tell: its kind, the formats that it can be in, and which keys are columns."""

from collections.abc import Set
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Raw

from ..errors import ProtocolError
from ..formats import FORMATS, NEUTRAL, FormatName
from ..neutral import Error
from ..values import snake_case
from ..wire.codec import Codec
from .members import Members, members_of, opening, split, text_of

Kind = Literal["request", "transcript", "messages", "response", "error"]
Formats = tuple[FormatName, ...]


class Shape(NamedTuple):
    key: str
    openings: str | None
    """How the key's value can start, where the key alone is too common a name for a column."""
    kind: Kind
    formats: Formats
    """In order of preference, for a document that means the same in several."""
    beside: frozenset[str] = frozenset()
    """One of these keys must be there too."""


WITH_MESSAGES: Formats = ("openai-chat", "anthropic", "bedrock", "turnwire", "ai-sdk", "bamboo", "pawan")
LIST_FORMATS: Formats = (*WITH_MESSAGES[:3], "openai-responses", "gemini", *WITH_MESSAGES[3:])
_RESPONSES: Formats = ("openai-responses",)
_MODEL = frozenset({"model"})

SHAPES = (
    Shape("messages", None, "request", WITH_MESSAGES),
    Shape("contents", None, "request", ("gemini",)),
    Shape("choices", "[", "response", ("openai-chat", "turnwire")),
    *(Shape(key, "[{", "response", ("gemini",)) for key in ("candidates", "promptFeedback", "prompt_feedback")),
    Shape("input", "[", "request", _RESPONSES),
    Shape("output", "[", "response", _RESPONSES),
    Shape("output", "{", "response", ("bedrock",)),
    Shape("content", "[", "response", ("anthropic",), frozenset({"stop_reason", "usage"})),
    Shape("input", None, "request", _RESPONSES, frozenset({"model", "instructions"})),
    *(Shape(key, '"{', "request", _RESPONSES, _MODEL) for key in ("previous_response_id", "conversation")),
    Shape("prompt", "{", "request", _RESPONSES),
    Shape("promptVariables", "{", "request", ("bedrock",)),
    Shape("error", '"{', "error", ("openai-chat", "anthropic", "gemini", "openai-responses")),
    Shape("Error", "{", "error", ("bedrock",)),
)
# Tried only for a format that the user named.
_VAGUE_SHAPES = (
    Shape("input", None, "request", _RESPONSES),
    Shape("content", "[", "response", ("anthropic",)),
    Shape("usageMetadata", "{", "response", ("gemini",)),
    Shape("message", '"', "error", ("bedrock", "openai-chat")),
)

# Request fields whose names data sets use for their own ends.
COMMON_COLUMNS = frozenset(
    {"metadata", "user", "prompt", "text", "reasoning", "thinking", "conversation", "provider", "labels", "audio"}
    | {"seed", "n", "models", "prediction", "moderation", "logprobs", "background"}
)
_BEDROCK_EVENTS = {"messageStart", "contentBlockStart", "contentBlockDelta"}


@cache
def family(format: FormatName) -> str:
    return FORMATS[format].parent or format


def shape_of(members: Members, source: FormatName | None = None) -> Shape | None:
    for shape in (*SHAPES, *_VAGUE_SHAPES) if source else SHAPES:
        if (
            shape.key in members
            and (not source or family(source) in shape.formats)
            and (not shape.openings or opening(members[shape.key]) in shape.openings)
            and (not shape.beside or not shape.beside.isdisjoint(members))
        ):
            return shape
    return None


def codec_of(format: FormatName, kind: Kind) -> Codec:
    codec: Codec = getattr(FORMATS[format], {"transcript": "request", "error": "errors"}.get(kind, kind)).codec
    return codec


@cache
def fields_of(format: FormatName, kind: Kind) -> Set[str]:
    """The top-level keys that the format defines."""
    if kind == "error" and format == NEUTRAL:
        return frozenset(Error.__struct_encode_fields__)
    struct = codec_of(format, kind).annotation
    fields = {*struct.__struct_encode_fields__, struct.__struct_config__.tag_field} - {None}
    if format == "gemini":
        fields |= set(map(snake_case, fields))
    return fields


def ends_on_reply(messages: Raw) -> bool:
    if opening(messages) != "[" or type(items := split(messages)) is not list or not items:
        return False
    return text_of(members_of(items[-1]).get("role")) in ("assistant", "model")


def is_message(members: Members) -> bool:
    return ("role" in members or "parts" in members or "call_id" in members) and shape_of(members) is None


def is_turn(line: bytes) -> bool:
    return line.startswith(b"[") or is_message(members_of(line))


def is_record(item: Raw) -> bool:
    """Whether the first item of an array shows it to be a data set or a stream, and not a list of messages."""
    members = members_of(item)
    if is_message(members):
        return False
    if opening(item) == "[" or shape_of(members) or stream_format(members):
        return True
    return "type" not in members and any(opening(value) in "[{" for value in members.values())


def stream_format(event: Members) -> FormatName | None:
    """The format of the stream that this event opens."""
    tag = text_of(event.get("type")) or ""
    if tag == "message_start":
        return "anthropic"
    if tag.startswith("response."):
        return "openai-responses"
    if tag == "start":
        return "turnwire"
    if not _BEDROCK_EVENTS.isdisjoint(event):
        return "bedrock"
    choice = _first(event, "choices")
    is_prelude = "prompt_filter_results" in event and not choice  # Azure's
    if "delta" in choice or is_prelude or text_of(event.get("object")) == "chat.completion.chunk":
        return "openai-chat"
    candidate = _first(event, "candidates")  # a chunk of Gemini's is a reply that has not finished
    return "gemini" if candidate and not {"finishReason", "finish_reason"} & candidate.keys() else None


def _first(members: Members, key: str) -> Members:
    items = split(members[key]) if opening(members.get(key)) == "[" else None
    return members_of(items[0]) if items and type(items) is list else {}


def refusal(members: Members, source: FormatName | None) -> ProtocolError:
    """Why an object has no shape."""
    if shape := shape_of(members):
        return ProtocolError(f"`{shape.key}` belongs to another format than {source}", f"/{shape.key}")
    return ProtocolError("found no request, reply or list of messages: if a column holds one, name it with --column")
