"""One request, reply, error or list of messages, and the columns that stand beside its fields."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Raw, Struct

from ..errors import ProtocolError
from ..formats import FormatName
from ..values import encode, pointer
from .members import Members, members_of
from .shapes import Kind, fields_of


class Document(Struct, gc=False):
    kind: Kind
    text: bytes | Raw
    members: Members
    formats: Sequence[FormatName]
    """What it can be in, by its keys and its wrapper."""
    at: str = ""
    """Its pointer in the record."""
    has_columns: bool = False
    """Keys that its format does not define are the user's columns, and not fields for the provider."""
    status: int | None = None

    def locate(self, error: ProtocolError) -> ProtocolError:
        """The error with its pointer into the record, and with options named as the command line spells them."""
        message = error.message.replace("pass `model`", "pass --model").replace("is `source` right", "is --from right")
        return ProtocolError(message, self.at + error.path)

    def columns(self, format: FormatName) -> Sequence[str]:
        return _columns(tuple(self.members), format, self.kind) if self.has_columns else ()

    def body(self, columns: Sequence[str]) -> bytes:
        if not columns:
            return bytes(self.text)
        return encode({key: value for key, value in self.members.items() if key not in columns})

    def with_columns(self, translated: bytes, columns: Sequence[str]) -> bytes:
        """The translation takes the place of the first field."""
        if not columns:
            return translated
        fields, row = members_of(translated), Members()
        for key, value in self.members.items():
            if key not in columns:
                row |= fields
            elif fields.get(key, value) != value:
                raise ProtocolError("the translation has a field of this column's name: rename it", pointer([key]))
            else:
                row[key] = value
        return encode(row)


@lru_cache(maxsize=256)
def _columns(keys: tuple[str, ...], format: FormatName, kind: Kind) -> Sequence[str]:
    return [key for key in keys if key not in fields_of(format, kind)]
