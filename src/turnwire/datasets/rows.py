"""Find the documents in one record: the record itself, a batch line's contents, or some of its columns."""

from typing import Any, Literal, Self, cast

from msgspec import Struct

from ..codec.members import Members, members_of, opening, split
from ..codec.values import encode, pointer, quote
from ..errors import ProtocolError
from ..mapping.batch import Content
from . import batches, branches, shapes
from .branches import Branches
from .documents import Document
from .inputs import Place

_LIMITS = frozenset({"max_tokens", "max_completion_tokens", "max_output_tokens", "stream"})
_SETTINGS = _LIMITS | {"generationConfig", "generation_config", "inferenceConfig"}
_SPREAD = {shapes.PROMPT, *shapes.ANSWERS}


class Row(Struct, gc=False):
    documents: list[Document]
    wrapper: Members | None = None
    """The keys around the documents, unless the record is itself one."""
    id_key: str | None = None
    """Set for a line of a batch file."""
    branches: Branches | None = None
    """Set where the documents are a prompt with each of its answers."""


class RowReader(Struct, frozen=True):
    source: str | None
    kind: Literal["request", "transcript", "response"] | None
    columns: tuple[str, ...]
    """The columns that hold the documents."""
    in_data_set: bool
    has_model: bool = False

    @classmethod
    def of(cls, place: Place, source: str | None, kind: Any, columns: tuple[str, ...], has_model: bool = False) -> Self:
        return cls(source or place.log_format, kind, columns, place.layout != "document", has_model)

    def read(self, text: bytes) -> Row:
        members = split(text)
        if isinstance(members, list):
            return Row([self._messages(text, "")])
        shape = shapes.shape_of(members, self.source)
        if (shape is None or opening(members[shape.key]) == '"') and (parsed := branches.parsed_columns(members)):
            return self.read(encode(members | parsed))
        if not _SPREAD.isdisjoint(members) and (row := self._spread(members, shape)):
            return row
        if self.columns:
            if missing := set(self.columns) - members.keys():
                raise ProtocolError(f"there is no column {quote(min(missing))}")
            return Row([self._inner(Content(members[key], pointer([key]))) for key in self.columns], members)
        if moved := branches.relocated(members, shape, self.source):
            return Row([moved])
        if (shape is None or shape.kind == "error") and (row := self._unwrap(members)):
            return row
        if shape is None:
            raise shapes.refusal(members, self.source)
        document = self._document(Content(text, ""), members, shape, self._kind(shape, members))
        document.has_columns = self.in_data_set or document.kind == "transcript"
        return Row([document])

    def _spread(self, members: Members, shape: shapes.Shared | None) -> Row | None:
        """A prompt with its answers. Other columns that the user names are each converted alone."""
        if self.columns and not {shapes.PROMPT} <= set(self.columns) <= _SPREAD.intersection(members):
            return None
        if (found := branches.find(members, shape, self.source)) is None:
            return None
        documents = list(found.answers.values()) or [cast(Document, found.stem)]
        as_one_list = self.kind is not None and found.answers.keys() <= {"completion"}
        return Row(documents, branches=None if as_one_list else found)

    def _document(self, content: Content, members: Members, shape: shapes.Shared, kind: shapes.Kind) -> Document:
        named = (self.source,) if self.source else content.formats
        at = "/" + shape.key if shape.kind == "request" else ""
        return Document(
            kind, content.text, members, named or shape.formats, content.at, is_named=bool(named), turns_at=at
        )

    def _unwrap(self, members: Members) -> Row | None:
        if id_key := batches.id_key_of(members):
            contents, rest = batches.unwrap(members)
            return Row([self._inner(content, True) for content in contents], rest, id_key) if contents else None
        keys = [key for key in batches.content_keys() if members_of(members.get(key))]
        keys = keys or shapes.holding_keys(members)
        return Row([self._inner(Content(members[key], "/" + key)) for key in keys], members) if keys else None

    def _messages(self, text: bytes, at: str) -> Document:
        formats = (self.source,) if self.source else shapes.list_formats()
        return Document("messages", text, {}, formats, at, is_named=bool(self.source))

    def _inner(self, content: Content, in_batch: bool = False) -> Document:
        members = members_of(content.text)
        if not members and bytes(content.text).startswith(b"["):
            return self._messages(bytes(content.text), content.at)
        if content.is_error:  # errors come in the batch API's own format, whatever --from says of the replies
            shape = shapes.shape_of(members)
            formats = content.formats or (
                shape.formats if shape and shape.kind == "error" else shapes.error_formats()[:1]
            )
            return Document("error", content.text, members, formats, content.at, False, content.status)
        if (shape := shapes.shape_of(members, self.source or next(iter(content.formats), None))) is None:
            refusal = shapes.refusal(members, self.source or next(iter(content.formats), None))
            raise ProtocolError(refusal.message, content.at + refusal.path)
        document = self._document(content, members, shape, shape.kind if in_batch else self._kind(shape, members))
        document.has_columns = document.kind == "transcript" and shapes.holds_only_records(shape.formats)
        return document

    def _kind(self, shape: shapes.Shared, members: Members) -> shapes.Kind:
        """A request is to be sent, and so must be completed and end on the user. A transcript stays as it is."""
        if shape.kind != "request":
            return shape.kind
        if self.kind in ("request", "transcript"):
            return self.kind
        names_model = "model" in members
        if shape.key != "messages" and shapes.holds_only_records(shape.formats):
            return "transcript"
        if self.in_data_set and not (names_model or self.has_model) and _SETTINGS.isdisjoint(members):
            return "transcript"
        is_prefill = not _LIMITS.isdisjoint(members) or (names_model and not self.in_data_set)
        return "transcript" if not is_prefill and shapes.ends_on_reply(members[shape.key]) else "request"
