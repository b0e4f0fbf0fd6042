"""What gives a format away. It is data, in each folder's `signs.json`, so that detection loads no format."""

from functools import cache
from typing import Literal

from msgspec import Struct, convert

from turnwire_types.formats import SIGNS

Events = tuple[dict[str, str | None], ...]
"""Kinds of event: for each pointer, a glob that the value matches, or null where there must be none."""


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A top-level key that shows what kind of document an object is."""

    key: str
    kind: Literal["request", "response", "error"]
    rank: int
    """Where an object has several shapes, the lowest counts."""
    opens: str | None = None
    """The characters with which the value can start, where the key alone is too common a name for a column."""
    beside: tuple[str, ...] = ()
    """One of these keys must be there too."""
    named_only: bool = False
    """Too vague to count unless the user named the format."""


class Signs(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """How a document is told to be in a format. A format with none is read only when it is named."""

    rank: int = 1000
    """Of several formats that read a document alike, the lowest is chosen."""
    telltales: str = ""
    """Keys of a message or block, top-level `/key`s and `:type`s. Other formats refuse those that they lack."""
    shapes: tuple[Shape, ...] = ()
    inside: tuple[str, ...] = ()
    """The keys under which a record may hold its request among other things."""
    lists: bool = False
    """A bare list of messages may be in it."""
    turn_keys: tuple[str, ...] = ("",)
    """Its first message has all the keys of one of these. Otherwise the format is not even loaded."""
    messages: Events = ()
    """What shows an object to be one of its messages, where no key names a speaker."""
    open_blocks: bool = False
    """It allows blocks of any type, so an unknown one is no sign of another format."""
    is_log: bool = False
    """A file holds one conversation, and each line counts as one of its messages."""
    claims: str | None = None
    """A regular expression. Where a document's JSON text holds it, the format is tried before the preferred ones."""
    claimed_only: bool = False
    """That settles it, and without that it is not tried at all."""
    told_by_model: bool = False
    """Its request fields are names of columns too. They count only beside a model, one of `models` if it lists any."""
    first_events: Events = ()
    """How its stream opens."""
    sole_events: Events = ()
    """A stream has one of these, so another starts a second stream."""
    last_events: Events = ()
    """After one of these, one of the `content_events` starts a second stream."""
    content_events: Events = ()
    stream_id: str | None = None
    """The key under which each event repeats its reply's id."""
    models: tuple[str, ...] = ()
    """How the ids of its vendor's models start, which settles a doubt."""
    rival_with: str | None = None
    """A request with this key and no leading system message is as likely its own as a preferred format's."""
    batch_id: str | None = None
    """The key that names a line of its batch files."""


@cache
def built_in_signs() -> dict[str, Signs]:
    return convert(SIGNS, dict[str, Signs])


def foreign_to(format_name: str, *more: str) -> frozenset[str]:
    """The other formats' telltales, and `more`."""
    words = {name: set(signs.telltales.split()) for name, signs in built_in_signs().items()}
    own = words.pop(format_name, ())
    return frozenset(more).union(*words.values()).difference(own)
