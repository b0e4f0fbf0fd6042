"""Decode a body of any accepted kind into one generated type."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import msgspec

from .lenient import Findings, Lenient
from .plain import TEXT_TYPES, pack, parse, to_plain


class Codec:
    def __init__(self, annotation: Any, *, protobuf: bool = False, foreign: Collection[str] = ()) -> None:
        self.annotation = annotation
        self._protobuf = protobuf
        self._foreign = foreign
        self._from_json = msgspec.json.Decoder(annotation).decode
        # `convert` caches what it learns of a class, but would study a union or a list anew on each call.
        self._is_class = isinstance(annotation, msgspec.StructMeta)

    @cached_property
    def _unpack(self) -> Any:
        return msgspec.msgpack.Decoder(self.annotation).decode

    def decode(self, body: Any) -> tuple[Any, Findings | None]:
        """The struct, and no findings if the body took the fast path."""
        try:
            if isinstance(body, TEXT_TYPES):
                return self._from_json(body), None
            if packed := pack(body):
                direct = self._is_class and type(body) is dict
                return msgspec.convert(body, self.annotation) if direct else self._unpack(packed), None
        except (msgspec.DecodeError, UnicodeError):
            pass
        findings = Findings(None)
        findings.document = (parse if isinstance(body, TEXT_TYPES) else to_plain)(body, findings.repaired)
        return Lenient(findings, self._protobuf, self._foreign).decode(self.annotation), findings
