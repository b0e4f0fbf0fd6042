"""Convert a block of records. This is all that a worker process does."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Raw, Struct
from msgspec.structs import replace

from ..api.error_bodies import translate_error
from ..api.pipeline import enforce
from ..api.result import ErrorResult, Result
from ..api.translate import translate_messages, translate_request, translate_response
from ..codec.members import members_of, text_of
from ..codec.plain import parse
from ..codec.values import Json, encode, quote, steps
from ..errors import ProtocolError, ProviderError, TurnwireError
from ..mapping.registry import FORMATS
from ..model.neutral import Loss, LossCode, Profile
from . import batches, branches
from .branches import Branches
from .detect import by_model, detect
from .documents import Document, Keys
from .inputs import Block, Place
from .report import Report, describe
from .rows import Row, RowReader
from .shapes import fields_of, first_item

_STRANDING = ("unsupported", "media_dropped")


class Translation(Struct, gc=False):
    source: str
    result: Result
    json: bytes
    """With its columns."""
    columns: Sequence[str]
    doubt: str | None = None


class Converted(NamedTuple):
    texts: list[bytes]
    rejects: list[bytes]
    faults: list[str]
    remarks: list[str]
    report: Report


class Options(Struct, frozen=True):
    target: str
    model: str | None
    source_model: str | None
    strict: bool
    allow: Sequence[LossCode]
    profiles: Sequence[Profile]
    verbose: bool


class Converter(Struct, frozen=True):
    place: Place
    reader: RowReader
    options: Options
    goes_on: bool
    id_prefix: str = "request-"
    """With its number, it names a batch line that has no id."""

    def __call__(self, block: Block) -> Converted:
        done = Converted([], [], [], [], Report())
        for number, text in block.records():
            try:
                row = self.reader.read(text)
                translations = [self._detect_and_translate(document) for document in row.documents]
                if self.place.layout == "log" and self._is_empty(translations[0]):
                    done.remarks.append(f"warning: {self.place.name}: the log holds no conversation")
                    continue
                if row.branches:
                    done.texts.append(self._join(text, row.branches, translations))
                else:
                    done.texts.append(self._assemble(row, translations, number, done))
            except TurnwireError as error:
                done.faults.append(f"error: {self.place.fault(number, error)}")
                done.rejects.append(text)
                if self.goes_on:
                    continue
                break
            for document, translation in zip(row.documents, translations, strict=True):
                self._note(translation, number, document.at, done)
            if losses := _losses(row, translations):
                self._count(losses, number, done)
        done.report.converted, done.report.rejected = len(done.texts), len(done.rejects)
        return done

    def _is_empty(self, translation: Translation) -> bool:
        return not first_item(members_of(translation.json).get(FORMATS[self.options.target].paths["messages"][1:]))

    def _note(self, translation: Translation, number: int, at: str, done: Converted) -> None:
        report = done.report
        if type(translation.result) is not ErrorResult:
            report.sources.add(translation.source)
        for column in translation.columns:
            report.columns[column] = None
        if translation.doubt and not report.guess:
            report.guess = f"{self.place.of(number, at)}: {translation.doubt}"

    def _count(self, losses: Sequence[Loss], number: int, done: Converted) -> None:
        done.report.count(losses, self.place, number)
        if self.options.verbose:
            done.remarks.extend(describe(loss, self.place, number) for loss in losses)

    def _detect_and_translate(self, document: Document) -> Translation:
        try:
            sources = detect(document)
            try:
                return self._choose(document, sources)
            except ProtocolError:  # another format may read what this one only decodes
                if (others := detect(document, thorough=True)) == sources:
                    raise
                return self._choose(document, others)
        except ProtocolError as error:
            raise document.locate(error) from None

    def _choose(self, document: Document, sources: Sequence[str]) -> Translation:
        """Doubt about the format matters only if it shows in the output."""
        if len(sources) == 1:
            return self._translate(document, sources[0])
        likely = by_model(document, sources)
        chosen = self._translate(document, likely or sources[0])
        with suppress(ProtocolError):
            others = [self._translate(document, source).json for source in sources if source != chosen.source]
            if all(other == chosen.json or parse(other, []) == parse(chosen.json, []) for other in others):
                return chosen
        doubt = f"this could be {' or '.join(sources)}, and the outputs differ"
        if not likely or self.options.strict:
            raise ProtocolError(f"{doubt}: pass --from")
        chosen.doubt = f"{doubt}: read as {likely} for the model's name; --from settles it"
        return chosen

    def _translate(self, document: Document, source: str) -> Translation:
        result, keys = self._call(document, document.body(source), source), document.keys(source)
        if result.losses and FORMATS[source].has_columns:
            keys = keys._replace(trailing=keys.trailing + self._stranded(document, keys, result))
        columns = keys.leading + keys.trailing
        if document.kind == "transcript" and "model" in keys.fields and not self.options.model:
            keys = keys._replace(trailing=(*keys.trailing, "model"))  # the target may have no field for it
        return Translation(source, result, document.with_columns(result.json, keys, self.options.target), columns)

    def _stranded(self, document: Document, keys: Keys, result: Result) -> tuple[str, ...]:
        """The fields of a row that the target has no place for, such as paths of images. They stay as columns."""
        lost = {
            steps(loss.path)[0] for loss in result.losses if loss.code in _STRANDING and 0 < loss.path.count("/") < 3
        }
        taken = {document.turns_at[1:], *fields_of(self.options.target, document.kind)}
        return tuple(key for key in keys.fields if key in lost and key not in taken)

    def _join(self, text: bytes, found: Branches, translations: list[Translation]) -> bytes:
        if not self.options.model and all(done.source == self.options.target for done in translations):
            return text
        answers = {name: done.json for name, done in zip(found.answers, translations, strict=False)}
        stem = self._detect_and_translate(found.stem).json if found.stem else None
        return branches.assemble(stem, answers, self.options.target)

    def _call(self, document: Document, body: bytes, source: str) -> Result:
        o = self.options
        if document.kind == "messages":
            return translate_messages(
                body, source, o.target, model=o.model, source_model=o.source_model, strict=o.strict, allow=o.allow,
                profiles=o.profiles,
            )  # fmt: skip
        if document.kind in ("request", "transcript"):
            is_column = FORMATS[source].http and "model" not in fields_of(source, document.kind)
            signer = o.source_model or (text_of(document.members.get("model")) if is_column else None)
            return translate_request(
                body, source, o.target, model=o.model, source_model=signer, strict=o.strict, allow=o.allow,
                profiles=o.profiles, transcript=document.kind == "transcript",
            )  # fmt: skip
        if document.kind == "response":
            with suppress(ProviderError):
                return translate_response(
                    body, source, o.target, model=o.model, context={"model": o.source_model}, strict=o.strict,
                    allow=o.allow,
                )  # fmt: skip
        return translate_error(body, source, o.target, status=document.status)

    def _assemble(self, row: Row, translations: list[Translation], number: int, block: Converted) -> bytes:
        if row.wrapper is None:
            return translations[0].json
        batch, pairs = FORMATS[self.options.target].batch, zip(row.documents, translations, strict=True)
        if row.id_key is None:
            return encode(row.wrapper | {steps(document.at)[0]: Raw(done.json) for document, done in pairs})
        wrapped: Json = {}
        for document, done in pairs:
            if isinstance(done.result, ErrorResult):
                wrapped |= batch.wrap_error(Raw(done.json), done.result.error, done.result.status)
            else:
                wrap = batch.wrap_reply if document.kind == "response" else batch.wrap_request
                wrapped |= wrap(Raw(done.json))
        id: object = row.wrapper.pop(row.id_key, None)
        if id is None or batch.request in wrapped:
            id = self._batch_id(id, "/" + row.id_key, number, block)
        return batches.wrap(id, wrapped, row.wrapper, batch)

    def _batch_id(self, given: Any, at: str, number: int, block: Converted) -> str:
        id = batches.fit_id(given, f"{self.id_prefix}{number}", FORMATS[self.options.target].batch)
        if given is None:
            self._count([Loss("", "id_rewritten", "info", f"the line has no id, and got {id!r}")], number, block)
        elif id != (was := text_of(given) or bytes(given).decode()):
            losses = [
                Loss(at, "id_rewritten", "behaviour", f"the target refuses the id {quote(was)}: it is now {id!r}")
            ]
            if self.options.strict:
                enforce(losses, self.options.allow)
            self._count(losses, number, block)
        return id


def _losses(row: Row, translations: list[Translation]) -> list[Loss]:
    """With pointers into the record. A loss in a prompt counts once, however many answers follow it."""
    losses = [
        replace(loss, path=document.in_record(loss.path)) if document.at or document.moved else loss
        for document, done in zip(row.documents, translations, strict=True)
        for loss in done.result.losses
    ]
    return list(dict.fromkeys(losses)) if row.branches else losses
