"""One request, reply, error or list of messages, and the columns that stand beside its fields."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw, Struct

from ..codec.members import Members, members_of
from ..codec.values import encode, pointer
from ..errors import ProtocolError
from .shapes import Kind, columns_beside, fields_of

_FLAGS = {"model": "--model", "source": "--from"}


class Keys(NamedTuple):
    """A document's keys, sorted out."""

    fields: tuple[str, ...] = ()
    leading: tuple[str, ...] = ()
    """The columns before the first field."""
    trailing: tuple[str, ...] = ()


class Document(Struct, gc=False):
    kind: Kind
    text: bytes | Raw
    members: Members
    formats: Sequence[str]
    """What it can be in, by its keys and its wrapper."""
    at: str = ""
    """Its pointer in the record."""
    has_columns: bool = False
    """Keys that its format does not define are the user's columns, and not fields for the provider."""
    status: int | None = None
    is_named: bool = False
    """The user or a batch line's endpoint gave its format."""
    turns_at: str = ""
    """The pointer of a request's messages."""
    moved: Callable[[str], str] | None = None
    """Where the record has what a pointer leads to, if the document was put together from several columns."""

    def in_record(self, path: str) -> str:
        return self.at + (self.moved(path) if self.moved else path)

    @property
    def turns(self) -> bytes | Raw | None:
        return self.text if self.kind == "messages" else self.members.get(self.turns_at[1:]) if self.turns_at else None

    def locate(self, error: ProtocolError) -> ProtocolError:
        """The error with its pointer into the record, and with options as the command line spells them."""
        name = error.argument
        message = error.message.replace(f"`{name}`", _FLAGS[name]) if name in _FLAGS else error.message
        return ProtocolError(message, self.in_record(error.path))

    def keys(self, format: str) -> Keys:
        return _sort_out(tuple(self.members), format, self.kind, self.turns_at) if self.has_columns else Keys()

    def body(self, format: str) -> bytes:
        """Without its columns."""
        fields, leading, trailing = self.keys(format)
        return self._only(fields) if leading or trailing else bytes(self.text)

    def with_columns(self, translated: bytes, keys: Keys, target: str) -> bytes:
        _, leading, trailing = keys
        if not (leading or trailing):
            return translated
        if not fields_of(target, self.kind).isdisjoint(leading + trailing):
            written = members_of(translated)
            for key in leading + trailing:
                if written.get(key, self.members[key]) != self.members[key]:
                    raise collision(key)
            leading, trailing = (tuple(key for key in side if key not in written) for side in (leading, trailing))
        objects = (self._only(leading), translated, self._only(trailing))
        return b"{%b}" % b",".join([memoryview(text)[1:-1] for text in objects if text != b"{}"])

    def _only(self, keys: Sequence[str]) -> bytes:
        return encode({key: self.members[key] for key in keys})


def collision(column: str) -> ProtocolError:
    return ProtocolError("the translation has a field of this column's name: rename the column", pointer([column]))


@lru_cache(maxsize=256)
def _sort_out(keys: tuple[str, ...], format: str, kind: Kind, at: str) -> Keys:
    common = columns_beside(at) if kind == "transcript" else ()
    fields = tuple(key for key in keys if key in fields_of(format, kind) and key not in common)
    first = keys.index(fields[0]) if fields else 0
    return Keys(fields, keys[:first], tuple(key for key in keys[first:] if key not in fields))
