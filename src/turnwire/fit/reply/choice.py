"""Fit one choice of a reply to a client of another format, a part at a time. Whole replies and streams share it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...codec.values import dumps, quote
from ...mapping.hints import LEGACY
from ...mapping.registry import NEUTRAL
from ...mapping.replies import NO_FINISH
from ...mapping.writing import Writing, parse_arguments
from ...model.neutral import (
    Citation,
    Context,
    Finish,
    Media,
    Opaque,
    Part,
    Reasoning,
    Signature,
    Text,
    ToolCall,
    Usage,
)
from ...model.signatures import CARRIER
from ..extras import fit_opaque, report_carried
from ..request.media.normalise import normalised
from ..request.media.support import is_among
from ..request.messages.parts import FREEFORM_KEY, fit_citations, report_phase, wrap_freeform
from ..request.tools.names import new_id
from ..signatures.carry import Carrying
from ..signatures.reasoning_parts import is_intact
from .originals import distinct_id, has_other_arguments, original_of, with_own_arguments
from .spans import cited_apart

UNKNOWN_MODEL = "unknown"
STOP, TOOL_CALLS, CUT_OFF = Finish("stop"), Finish("tool_calls"), Finish("length")
CUTS = ("length", "content_filter", "failed")
"""The endings that may come inside a call."""
MALFORMED = Finish("failed", "malformed arguments")


class Reply(Struct, gc=False):
    """One choice of a reply, as far as it has been fitted."""

    writing: Writing
    context: Context
    renamed: str | None
    """The name under which the caller shows the model to the client."""
    seed: str = ""
    unnamed: bool = False
    """The source gave the reply no id."""
    offers_freeform: bool = True
    ids: set[str] = set()
    text_length: int = 0
    refused: bool = False
    dropped_call: bool = False
    carrying: Carrying | None = None
    sources: list[Citation] | None = None
    """The pages cited so far, if the model's search stands in for the client's."""

    def part(self, part: Part, cut_off: bool = False) -> Sequence[Part]:
        """What the client gets in this part's place. `cut_off` means that the reply was cut inside it."""
        writing = self.writing
        fitted: Any
        if type(part) is Text:
            self.text_length += len(part.text)
            if not (part.citations or part.phase or part.refusal or part.signature or part.provider_options):
                return [part] if part.text else []
            fitted = self.text(part)
        elif type(part) is ToolCall:
            fitted = self._whole_call(part, cut_off)
        elif type(part) is Media:
            fitted = part if self._at_home else self._media(part)
        elif type(part) is Opaque:
            fitted = fit_opaque(part, writing)
            return self.part(fitted) if type(fitted) is Text else [fitted] if fitted else []
        elif type(part) is Reasoning:
            fitted = part
        else:
            raise writing.error("a reply cannot hold a tool_result part", writing.places.of(part))
        if fitted is None:
            return []
        if part.provider_options:
            report_carried(part, writing)
        if self.context.tools and type(part) is ToolCall and self._is_built_in(part):
            return self._as_item(fitted)
        if type(part) is Text and fitted.citations and fitted.text and writing.format.cites_blocks:
            return [signed for text in cited_apart(fitted, writing) for signed in self.signed(text)]
        if fitted.signature is None and not (self.carrying and type(fitted) is ToolCall):
            return [fitted] if type(fitted) is ToolCall or type(fitted) is Media or fitted.text else []
        return self.signed(fitted)

    def _is_built_in(self, call: ToolCall) -> bool:
        return (original := original_of(call, self.context.tools)) is not None and original.built_in

    def _as_item(self, call: ToolCall) -> Sequence[Part]:
        """The client's format has a kind of call for this tool alone."""
        format = self.writing.format
        if (item := format.vendor_tools.call(call, self.seed)) is None:
            return self.signed(call)
        return [*self.signed(call)[:-1], Opaque(format.home, item)]

    def search_steps(self) -> list[Opaque]:
        """The search behind the citations, as the client's own vendor would have shown it."""
        format = self.writing.format
        steps = format.vendor_tools.search_steps(self.sources, self.seed) if self.sources else ()
        return [Opaque(format.home, step) for step in steps]

    def text(self, part: Text) -> Text:
        writing = self.writing
        if writing.web_search and part.citations and not self._at_home:
            self.sources = self.sources or []
            self.sources += [citation for citation in part.citations if citation.url]
        self.refused = self.refused or part.refusal
        if part.phase and not writing.rules.phases:
            report_phase(part, writing)
        return fit_citations(part, writing, portable=writing.rules.citations) if part.citations else part

    def _media(self, part: Media) -> Media | None:
        writing, rules = self.writing, self.writing.rules
        part = normalised(part, writing)
        is_speech = part.media_type.startswith("audio/")
        linked = part.url and rules.reply_urls and (not is_speech or is_among(part.media_type, rules.url_media))
        reachable = part.data is not None or linked
        if reachable and not part.file_id and is_among(part.media_type, rules.reply_media):
            return part
        reason = f"a reply in {writing.format.name} cannot hold this {part.media_type:.60}"
        writing.report(part, "media_dropped", "content", reason)
        return None

    @property
    def _at_home(self) -> bool:
        return self.writing.reading.format.home == self.writing.format.home

    def call(self, call: ToolCall) -> ToolCall:
        """With the name that the client gave the tool, and an id that it can answer."""
        writing = self.writing
        if self.context.tools and (original := original_of(call, self.context.tools)):
            call = writing.changed(call, name=original.name, namespace=original.namespace)
            if original.legacy and writing.format.flat_messages:
                if call.signature:
                    writing.report(call, "signature_dropped", "behaviour", "a `function_call` has no place for it")
                call = writing.changed(call, signature=None, provider_options={writing.format.home: {LEGACY: True}})
        if self.unnamed and (id := distinct_id(call.id, self.seed, len(self.ids))) != call.id:
            call = writing.changed(call, id=id)
        if call.namespace and not writing.rules.namespaces:
            writing.report(call, "unsupported", "info", f"{writing.format.name} has no namespaces")
        if call.id in self.ids or not writing.target.is_call_id(call.id):
            if call.id:
                writing.report(
                    call,
                    "id_rewritten",
                    "info",
                    f"the id {quote(call.id)} is repeated, or not one that the client takes",
                )
            call = writing.changed(call, id=new_id(self.seed + call.id, len(self.ids), writing.rules.call_id_length))
        self.ids.add(call.id)
        return call

    def is_reshaped(self, call: ToolCall) -> bool:
        """Whether the arguments must be whole before any of them can be passed on."""
        if original_of(call, self.context.tools) is None:
            return self._changes_form(call)
        return (
            has_other_arguments(call, self.context.tools)
            or self._changes_form(call)
            or self._is_built_in(call)
            or self._is_legacy(call)
        )

    def _is_legacy(self, call: ToolCall) -> bool:
        original = original_of(call, self.context.tools)
        return original is not None and original.legacy and self.writing.format.flat_messages

    def _changes_form(self, call: ToolCall) -> bool:
        """Whether raw text must become JSON, or the reverse."""
        declared = bool(
            self.context.tools and (original := original_of(call, self.context.tools)) and original.freeform
        )
        wanted = (declared or (call.freeform and self.offers_freeform)) and self.writing.rules.freeform_tools
        return wanted != call.freeform

    def _whole_call(self, call: ToolCall, cut_off: bool) -> ToolCall | None:
        if self.ids and self.context.tools and self._is_legacy(call):
            self.writing.report(call, "part_dropped", "content", "a client of `functions` takes one call in a reply")
            return None
        if call.name and (shaped := self._shaped(call, cut_off)):
            return self.call(shaped)
        self.dropped_call = True
        self.report_broken(call)
        return None

    def report_broken(self, call: ToolCall) -> None:
        reason = f"the call of {quote(call.name)} is cut off or malformed"
        self.writing.report(call, "arguments_invalid", "content", reason)

    def _shaped(self, call: ToolCall, cut_off: bool) -> ToolCall | None:
        """With its arguments in the form that the client takes, if they can be put in it."""
        if self.context.tools and not (cut_off and not call.arguments):
            if (restored := with_own_arguments(call, self.context.tools)) is None:
                return None
            call = call if restored is call else self.writing.derived(restored, call)
        writing, arguments, reshaped = self.writing, call.arguments, self._changes_form(call)
        if call.freeform:
            return call if not reshaped else None if cut_off else wrap_freeform(call, writing)
        parsed: Any = arguments
        if type(arguments) is str:
            if cut_off and not arguments.strip():
                return None
            if writing.rules.arguments != "object" and not reshaped:
                if arguments.startswith('"') and (parsed := parse_arguments(arguments)):  # encoded twice
                    return writing.changed(call, arguments=dumps(parsed))
                return call if arguments.strip() else writing.changed(call, arguments="{}")
            if (parsed := parse_arguments(arguments)) is None:
                return None
        if reshaped:
            text = parsed.get(FREEFORM_KEY)
            return writing.changed(call, freeform=True, arguments=text) if type(text) is str else None
        return call if parsed is arguments else writing.changed(call, arguments=parsed)

    def signed(self, part: Any) -> Sequence[Part]:
        """The part, and a carrier beside it if its signature needs one."""
        parts = [part] if part.signature is None else self._with_signature(part)
        if self.carrying and self.carrying.step and type(part) is ToolCall:
            return [self.carrying.with_step(parts[-1])]
        return parts

    def _with_signature(self, part: Any) -> list[Any]:
        writing, kind = self.writing, type(part)
        has_text = kind is Text or kind is Reasoning
        if writing.reading.format.name == NEUTRAL and part.signature.issuer != CARRIER and not is_intact(part):
            writing.report(part, "signature_dropped", "behaviour", "the text is no longer what was signed")
            own, carrier = None, None
        else:
            own, carrier = self.signature(part.signature, part, len(part.text) if has_text else 0)
        if own is not part.signature:
            part = writing.changed(part, signature=own)
        kept = [part] if own or not has_text or part.text else []
        return kept if carrier is None else [carrier, *kept] if kind is ToolCall else [*kept, carrier]

    def signature(
        self, signature: Signature, part: Part, length: int, packed: bool = False
    ) -> tuple[Signature | None, Reasoning | None]:
        """See `Carrying.signature`."""
        self.carrying = self.carrying or Carrying(self.writing, self.context, self.renamed)
        place = self.text_length, len(self.ids) - (type(part) is ToolCall)
        return self.carrying.signature(signature, part, length, place, packed)

    def before_text(self) -> Reasoning | None:
        """What tells that the next text followed a call."""
        return self.carrying.place_of_text((self.text_length, len(self.ids))) if self.carrying and self.ids else None

    def finish(self, finish: Finish | None) -> Finish:
        """Clients run tools on the tool reason alone, and take a normal stop to mean a whole answer."""
        writing = self.writing
        reason = finish.reason if finish else "stop"
        if finish is None:
            writing.report_setting("finish", "finish_changed", "info", NO_FINISH)
        elif finish.stop_sequence and "stop_sequence" not in writing.format.paths:
            lacks = f"{writing.format.name} has no counterpart of '/stop_sequence'"
            writing.report_setting("stop_sequence", "unsupported", "info", lacks)
        if finish and reason != "stop" and finish is not MALFORMED and self._at_home:
            return finish
        if reason == "stop" or reason == "tool_calls":
            if self.ids:
                return finish if finish and reason == "tool_calls" else TOOL_CALLS
            if self.refused and not writing.rules.refusals:
                return Finish("content_filter")
            if not self.dropped_call:
                return finish if finish and reason == "stop" else STOP
            finish = MALFORMED
        assert finish is not None
        if finish.reason in ("failed", "other"):
            writing.report_setting(
                "finish", "finish_changed", "behaviour", f"the reply ended with {quote(finish.raw or finish.reason)}"
            )
        return finish if finish.reason in writing.format.endings else CUT_OFF


def report_lifetimes(usage: Usage | None, writing: Writing) -> None:
    if usage and usage.hour_cache_write_tokens and not writing.format.cache_lifetimes:
        writing.report_at(
            "/usage", "unsupported", "info", f"{writing.format.name} does not count cache writes by lifetime"
        )
