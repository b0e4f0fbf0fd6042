"""Decode a body of any accepted kind into one generated type."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import DecodeError, StructMeta, ValidationError, convert, json, msgpack

from ..errors import ProtocolError
from .lenient import Findings, Lenient, Mends
from .plain import TEXT_TYPES, dump, pack, parse, to_plain
from .protobuf import as_written, respelled
from .shapes import Slot, slot_of


class Decoded(NamedTuple):
    """What `Codec.decode` gives. It takes one too, as a body that needs no more decoding."""

    root: Any
    findings: Findings | None


class Codec:
    """`protobuf` forgives what Google's parser does. `foreign` holds the words that give another format away.

    `mends` run only on an object that does not fit its struct.
    """

    def __init__(
        self, annotation: Any, *, protobuf: bool = False, foreign: Collection[str] = (), mends: Mends | None = None
    ) -> None:
        self._mends = mends or {}
        self.annotation = annotation
        self.protobuf = protobuf
        self._foreign = foreign
        # `convert` caches what it learns of a class, but would study a union or a list anew on each call.
        self._direct = dict if isinstance(annotation, StructMeta) else None

    # A program uses few of a format's codecs, and msgspec takes milliseconds to study a type.
    @cached_property
    def _from_json(self) -> Callable[[Any], Any]:
        return json.Decoder(self.annotation).decode

    @cached_property
    def _unpack(self) -> Callable[[bytes], Any]:
        return msgpack.Decoder(self.annotation).decode

    @cached_property
    def slot(self) -> Slot:
        return slot_of(self.annotation, snake_case_too=self.protobuf)

    def dump(self, item: Any) -> Any:
        """A message as plain values, if it is an object that only this format knows how to dump."""
        return item

    def decode(self, body: Any) -> tuple[Any, Findings | None]:
        """The struct, and no findings if the body took the fast path."""
        kind, packed = type(body), None
        try:
            if kind is bytes or (kind is not dict and isinstance(body, TEXT_TYPES)):
                return self._from_json(body), None
            if kind is Decoded:
                return body.root, body.findings
            if kind is not dict and hasattr(body, "model_dump"):
                kind = type(body := dump(body))
            if packed := pack(body):
                return convert(body, self.annotation) if kind is self._direct else self._unpack(packed), None
        except (DecodeError, UnicodeError):
            pass
        if packed and kind is dict:
            try:
                return self._leniently(body, [])
            except ProtocolError:  # it may only hold what is not yet plain, such as boto3's bytes
                pass
        repaired: list[str] = []
        return self._leniently((parse if isinstance(body, TEXT_TYPES) else to_plain)(body, repaired), repaired)

    def _leniently(self, document: Any, repaired: list[str]) -> tuple[Any, Findings]:
        findings = Findings(document, {}, repaired)
        if self.protobuf and (usual := respelled(document, self.slot)) is not document:
            findings.document, findings.written = usual, document
            with suppress(ValidationError):
                return convert(usual, self.annotation), findings
        try:
            return Lenient(findings, self._foreign, self._mends).decode(self.annotation, self.slot), findings
        except ProtocolError as error:
            if findings.written is None:
                raise
            raise ProtocolError(error.message, as_written(error.path, document), error.argument) from None
