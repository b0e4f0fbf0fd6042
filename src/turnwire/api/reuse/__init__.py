"""Translate an agent's requests, and pay mostly for what is new in each.

The steps that an earlier request held are taken out, the rest goes the usual way, and their output is put back. Where
that might differ from translating the whole, the whole is translated.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple

from ...codec.decoding import Codec, Decoded
from ...codec.shelf import Shelf
from ...codec.values import Json, decode, encode
from ...errors import TurnwireError
from ...fit.profiles import key_of
from ...mapping.format import Format
from ...mapping.registry import FORMATS
from ...mapping.tables import member, set_member
from ...model.names import AnyFormat
from ...model.neutral import LossCode, Profile
from .. import pipeline
from ..origin import may_return
from ..result import Result
from ..route import Route
from .abridged import Abridged
from .outline import Outliner
from .steps import call_ids, setting_of
from .tools import Tools, member_decoder, offer_of, tools_in

LEAST_BYTES = 20_000  # a shorter request takes less time to translate than to compare


class _Spliced(Result[Json]):
    @property
    def data(self) -> Json:
        data: Json = decode(self.json)
        return data


class Translator:
    """`translate_request` with its options settled once, for requests that mostly repeat earlier ones.

    It remembers tools and completed steps, of any number of conversations, in about `max_bytes` at most. Threads may
    share it. Requests are quickest as bytes.

        translator = Translator("anthropic", "openai-responses", model="gpt-5")
        sent = translator.request(body).json
    """

    def __init__(
        self,
        source: AnyFormat,
        target: AnyFormat,
        *,
        model: str | None = None,
        source_model: str | None = None,
        strict: bool = False,
        allow: Collection[LossCode] = (),
        profiles: Sequence[Profile] = (),
        transcript: bool = False,
        stream: bool | None = None,
        cache: bool | None = None,
        max_output_tokens: int | None = None,
        max_bytes: int = 32 * 2**20,
    ) -> None:
        key = key_of(profiles) if profiles else b""
        self._route = Route(source, target, model, source_model, key, transcript, stream, cache, max_output_tokens)
        self._allow = tuple(allow) if strict else None
        self._shelf: Shelf[Any] = Shelf(max_bytes)
        origin, to = FORMATS[source], FORMATS[target]
        self._codec: Codec = origin.request.codec
        self._at, self._written_at = origin.paths["messages"], to.paths["messages"]
        self._tools_key, self._written_tools = _tools_route(origin)[0], _tools_route(to)
        self._outliner = Outliner(self._at[1:], self._tools_key, self._shelf)
        # A body that may go home is compared with its own spelling as a whole.
        self._reuses = bool(origin.http and to.http) and not (transcript or may_return(source, target))

    def request(self, body: Any) -> Result[Json]:
        """The same bytes, losses and errors as `translate_request` gives."""
        result = None
        if self._reuses and (text := _as_text(body)):
            with suppress(TurnwireError, msgspec.DecodeError, UnicodeError, RecursionError):  # the whole says it better
                result = self._reuse(text)
        result = result or self._route.translate(body)[0]
        if self._allow is not None:
            pipeline.enforce(result.losses, self._allow)
        return result

    def _reuse(self, text: bytes) -> Result[Json] | None:
        members, tools_text, items = self._outliner.split(text)
        field, decode_tools = member_decoder(self._codec.annotation, self._tools_key)
        tools = tools_in(tools_text, decode_tools, self._shelf) if tools_text else None
        if tools and tools.decoded:
            del members[self._tools_key]
        elif tools:
            members[self._tools_key], tools = Raw(tools_text), None
        for shelf in (self._shelf, None):
            abridged = Abridged(items, self._at, shelf)
            root, findings = self._codec.decode(text := encode(members | {self._at[1:]: abridged.items()}))
            if tools:
                setattr(root, field, tools.decoded)
            if result := self._translate(Decoded(root, findings), text, abridged, tools):
                return result
        return None

    def _translate(self, body: Decoded, text: bytes, abridged: Abridged, tools: Tools | None) -> Result[Json] | None:
        """None if a run that was left out does not belong here."""
        result, fitted, writing = self._route.translate(
            body, tools.kept if tools else None, partial(abridged.note, text)
        )
        steps = abridged.steps(fitted, written := member(result._body, self._written_at[1:]), writing)
        *outer, key = self._written_tools
        holder = reduce(member, outer, result._body)
        if tools and fitted.tools and (nodes := member(holder, key)):
            offer = tools.offer(fitted.tools, writing.target, nodes)
        else:
            offer = offer_of(fitted.tools or (), writing.target)
        setting, losses = setting_of(offer.names, writing), abridged.losses(result.losses)
        if abridged.runs and not abridged.has_room(
            steps, setting, call_ids(writing.document.messages, fitted.messages)
        ):
            for run in abridged.runs.values():
                self._shelf.discard(run.key)
            return None
        for run in abridged.grown_runs(steps, losses, setting, writing):
            self._shelf.put(run.key, run, run.size)
        if abridged.runs:
            output, result.losses = abridged.splice(steps, written, losses)
            set_member(result._body, self._written_at[1:], output)
            result._turn += sum([run.messages for run in abridged.runs.values()])
        if offer.text:
            set_member(holder, key, offer.text)
        return _Spliced(*astuple(result))


def _tools_route(format: Format) -> list[str]:
    return format.paths.get("tools", "/").split()[0].split("/")[1:]


def _as_text(body: Any) -> bytes | None:
    """None unless reuse pays. Plain values count only if their JSON says exactly the same."""
    kind = type(body)
    try:
        text = body if kind is bytes else body.encode() if kind is str else encode(body) if kind is dict else b""
        return text if len(text) >= LEAST_BYTES and (kind is not dict or decode(text) == body) else None
    except (TypeError, OverflowError, ValueError, RecursionError):
        return None
