"""What the top-level keys of an object tell: its kind, the formats that it can be in, and which keys are columns."""

from collections import defaultdict
from collections.abc import Iterable, Set
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Raw

from ..codec.decoding import Codec
from ..codec.members import Members, members_of, opening, split, text_of
from ..codec.values import snake_case, steps
from ..errors import ProtocolError
from ..mapping.registry import FORMATS, NEUTRAL, all_signs
from ..mapping.signs import Events, Shape
from ..model.neutral import Error
from .lookalikes import lookalike
from .schemas import declared_fields

Kind = Literal["request", "transcript", "messages", "response", "error"]
Formats = tuple[str, ...]


class Shared(NamedTuple):
    """A shape, and the formats that have it: in order of preference, for a document that means the same in several."""

    key: str
    kind: Kind
    shape: Shape
    formats: Formats


# Request fields whose names data sets use for their own ends.
COMMON_COLUMNS = frozenset(
    {"metadata", "user", "prompt", "text", "reasoning", "thinking", "conversation", "provider", "labels", "audio"}
    | {"seed", "n", "models", "prediction", "moderation", "logprobs", "background"}
)

LOG_OPENING = 8
PROMPT, ANSWERS = "prompt", ("completion", "chosen", "rejected")

signs = cache(all_signs)


@cache
def columns_beside(at: str) -> frozenset[str]:
    """The keys that are the user's own in a row whose conversation stands at this pointer."""
    return COMMON_COLUMNS.union(ANSWERS) if at == "/messages" else COMMON_COLUMNS - {at[1:]}


def log_format(lines: Iterable[bytes | Raw], source: str | None = None) -> str | None:
    """The format of the log that begins with these lines. The first may be bookkeeping of a kind that is new to us."""
    logs = tuple(name for name, found in signs().items() if found.is_log and source in (None, name))
    for members in map(members_of, islice(lines, LOG_OPENING)):
        if shape_of(members) or is_message(members):
            return None
        if found := with_turn(logs, tuple(members)) or (logs if source and members else ()):
            return found[0]
        if not may_be_bookkeeping(members):
            return None
    return None


def may_be_bookkeeping(line: Members) -> bool:
    return "type" in line and not (shape_of(line) or is_message(line) or stream_format(line))


@cache
def family(format: str) -> str:
    return FORMATS[format].family


@cache
def _shapes() -> list[Shared]:
    formats: defaultdict[Shape, Formats] = defaultdict(tuple)
    for name, found in signs().items():
        for shape in found.shapes:
            formats[shape] += (name,)
    return [Shared(shape.key, shape.kind, shape, formats[shape]) for shape in sorted(formats, key=attrgetter("rank"))]


@cache
def list_formats() -> Formats:
    return tuple(name for name, found in signs().items() if found.lists)


def error_formats() -> Formats:
    return next(shared.formats for shared in _shapes() if shared.kind == "error")


def shape_of(members: Members, source: str | None = None) -> Shared | None:
    for shared in _shapes():
        if (
            shared.key in members
            and (family(source) in shared.formats if source else not shared.shape.named_only)
            and (not shared.shape.opens or opening(members[shared.key]) in shared.shape.opens)
            and (not shared.shape.beside or not members.keys().isdisjoint(shared.shape.beside))
        ):
            return shared
    return None


def codec_of(format: str, kind: Kind) -> Codec:
    codec: Codec = getattr(FORMATS[format], {"transcript": "request", "error": "errors"}.get(kind, kind)).codec
    return codec


@cache
def fields_of(format: str, kind: Kind) -> Set[str]:
    """The top-level keys that the format defines."""
    if kind == "error" and format == NEUTRAL:
        return frozenset(Error.__struct_encode_fields__)
    struct = codec_of(format, kind).annotation
    fields = {*struct.__struct_encode_fields__, struct.__struct_config__.tag_field} - {None}
    if codec_of(format, kind).protobuf:
        fields |= set(map(snake_case, fields))
    return fields


def has_field(format: str, kind: Kind, key: str) -> bool:
    """As `fields_of` says, but by the format's schema where it has one, so that it need not be loaded."""
    declared = declared_fields(format, "request" if kind == "transcript" else kind)
    return key in (fields_of(format, kind) if declared is None else declared)


def first_item(items: bytes | Raw | None) -> Members:
    """The members of the first object in a list."""
    listed = split(items) if items and bytes(memoryview(items)[:64]).lstrip()[:1] == b"[" else None
    return members_of(listed[0]) if type(listed) is list and listed else {}


@lru_cache(maxsize=256)
def with_turn(formats: Formats, keys: tuple[str, ...]) -> Formats:
    """The formats whose first message can have these keys."""
    return tuple(name for name in formats if any(set(turn.split()) <= set(keys) for turn in signs()[name].turn_keys))


def ends_on_reply(messages: Raw) -> bool:
    if opening(messages) != "[" or type(items := split(messages)) is not list or not items:
        return False
    return text_of(members_of(items[-1]).get("role")) in ("assistant", "model")


@cache
def holds_only_records(formats: Formats) -> bool:
    """None of them is a live API's, or the neutral form, so such a document is no request that waits to be sent."""
    return all(signs()[name].is_log or signs()[name].inside or FORMATS[name].has_columns for name in formats)


def holding_keys(members: Members) -> list[str]:
    """The keys under which this record holds a request, as a span does under its attributes."""
    return [
        key for name, found in signs().items() for key in found.inside if shape_of(members_of(members.get(key)), name)
    ]


def is_message(members: Members) -> bool:
    has_speaker = (
        "role" in members or "parts" in members or "call_id" in members or ("from" in members and "value" in members)
    )
    return (has_speaker or is_among(members, _speakerless())) and shape_of(members) is None


@cache
def _speakerless() -> Events:
    return tuple(kind for found in signs().values() for kind in found.messages)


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


def stream_format(event: Members) -> str | None:
    """The format of the stream that this event opens."""
    return next((name for name, found in signs().items() if is_among(event, found.first_events)), None)


def is_among(event: Members, kinds: Events) -> bool:
    return any(all(_matches(event, *test) for test in kind.items()) for kind in kinds)


def _matches(event: Members, path: str, glob: str | None) -> bool:
    first, *rest = steps(path)
    value = event.get(first)
    for step in rest:
        inside = split(value) if value and opening(value) in "[{" else {}
        value = (inside if isinstance(inside, dict) else {str(n): item for n, item in enumerate(inside)}).get(step)
    if value is None or opening(value) == "n" or glob is None:
        return opening(value) == "n" and glob is None
    return glob == "*" or fnmatchcase(text_of(value) or bytes(value).decode().strip('"'), glob)


def refusal(members: Members, source: str | None) -> ProtocolError:
    """Why an object has no shape."""
    if shape := shape_of(members):
        return ProtocolError(f"`{shape.key}` belongs to another format than {source}", f"/{shape.key}")
    if empty := next((s.key for s in _shapes() if s.kind == "request" and members.get(s.key) == Raw(b"null")), None):
        return ProtocolError("it is null, so the record holds no conversation", f"/{empty}")
    advice = "if a column holds one, name it with --column"
    return lookalike([members]) or ProtocolError(f"found no request, reply or list of messages: {advice}")
