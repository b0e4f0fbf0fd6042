"""Give a reply's signatures to a client so that they come back, and are known for whose they are."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...mapping.format import Format
from ...mapping.writing import Writing
from ...model.carriers import Entry, Header, Owner, pack, pack_step, unpack
from ...model.neutral import Context, Media, Reasoning, Signature, Text, ToolCall
from ...model.signatures import CARRIER, GOOGLE, checksum
from ..profiles import issuer_of
from ..profiles.makers import maker_of

OWNERS: dict[type, Owner] = {Reasoning: "reasoning", Text: "text", Media: "media", ToolCall: "call"}


def is_a_guest(format: Format, model: str | None) -> bool:
    """Whether the model signs in the fields that the format has for another vendor's signatures."""
    names_issuers = format.flat_messages or not format.issuers
    return not (model is None or names_issuers or issuer_of(format.name, model) in format.issuers)


def alias_of(model: str | None) -> int:
    return checksum(model) if model and maker_of(model) is None else 0


class Carrying(Struct, gc=False):
    """The signatures of one choice of a reply."""

    writing: Writing
    context: Context
    renamed: str | None
    """The name under which the caller shows the model to the client."""
    step: list[Entry] = []
    """What has been signed since the last call, for a client that keeps signatures only on calls."""
    is_signed: bool = False

    def signature(
        self, signature: Signature, part: Any, length: int, place: tuple[int, int], packed: bool
    ) -> tuple[Signature | None, Reasoning | None]:
        """The signature that the part itself holds, and a block of reasoning to carry it where the part cannot.

        `place` counts the characters of text and the calls before it. With `packed`, it needs a carrier in any case.
        """
        format, owner = self.writing.format, OWNERS[type(part)]
        self.is_signed = True
        if signature.issuer == CARRIER:  # the reply has been translated before, for a client of another format
            opened = unpack(signature.value) if owner == "reasoning" else None
            return self._carrier(opened[0], opened[1].value, part, place) if opened else signature, None
        if not packed and self._goes_bare(signature, owner, place):
            return signature, None
        if not signature.value:
            self.writing.report(part, "signature_dropped", "info", "only its issuer's server holds this reasoning")
            return None, None
        if not format.holds_signatures:
            self.writing.report(part, "signature_dropped", "behaviour", f"{format.name} has no field for a signature")
            return None, None
        id = part.id if type(part) is ToolCall else signature.id
        header = Header(signature.issuer, owner, signature.checksum, length, id, signature.redacted)
        header.alias = alias_of(self.context.model)
        carrier = self._carrier(header, signature.value, part, place)
        if owner == "reasoning":
            return carrier, None
        return None, None if owner == "call" and format.signs_calls else Reasoning("", carrier)

    def _carrier(self, header: Header, value: str, part: Any, place: tuple[int, int]) -> Signature:
        format = self.writing.format
        placed = header if header.owner == "place" else replace(header, text_before=place[0], calls_before=place[1])
        if format.signs_calls and header.owner in ("reasoning", "call"):
            self.step.append((placed, value, part.text if header.owner == "reasoning" else ""))
        return pack(placed if format.flat_messages else header, value, as_base64=format.signs_calls)

    def _goes_bare(self, signature: Signature, owner: Owner, place: tuple[int, int]) -> bool:
        """Whether the next request will be read as holding this issuer's signature, and in this place."""
        writing, format = self.writing, self.writing.format
        at_home, native = writing.reading.format is format, signature.issuer in format.issuers
        if not signature.value:
            return at_home or (native and writing.rules.linked_reasoning)
        if format.flat_messages:  # its fields name the issuer, but cannot tell where a block stood
            first = owner == "reasoning" and place == (0, 0)
            return (
                at_home or (owner == "call" and signature.issuer == GOOGLE) or (native and (first or owner == "call"))
            )
        if self.step or (self.renamed and issuer_of(format.name, self.renamed) != signature.issuer):
            return False
        if self.context.model is None:
            return native or at_home
        # The next request comes through turnwire too, and its body may name any model.
        return native and not (format.needs_model and (self.renamed or not at_home))

    def with_step(self, call: ToolCall) -> ToolCall:
        entries, self.step = self.step, []
        return self.writing.changed(call, signature=pack_step(entries))

    def place_of_text(self, place: tuple[int, int]) -> Reasoning | None:
        """For text after a call, where the client keeps the two apart. Issuers want a signed turn back unchanged."""
        if not (self.is_signed and self.writing.format.flat_messages and self.writing.format.holds_signatures):
            return None
        header = Header(CARRIER, "place", 0, text_before=place[0], calls_before=place[1])
        return Reasoning("", pack(header, "", as_base64=False))
