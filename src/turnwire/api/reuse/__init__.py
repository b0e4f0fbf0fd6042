"""Translate an agent's requests, and pay mostly for what is new in each.

The steps that an earlier request held are taken out, the rest goes the usual way, and their output is put back. Where
that might differ from translating the whole, the whole is translated.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple, fields, replace

from ...codec.decoding import Codec, Decoded
from ...codec.shelf import Shelf
from ...codec.values import Json, decode, encode
from ...errors import TurnwireError
from ...fit.profiles import key_of
from ...mapping.registry import FORMATS
from ...model.names import AnyFormat
from ...model.neutral import LossCode, Profile
from .. import pipeline
from ..origin import may_return
from ..result import Result
from ..route import Route
from .runs import Abridged
from .steps import call_ids, setting_of, steps_of

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_items = msgspec.json.Decoder(list[Raw]).decode
_DECODED = 8  # how many times the size of its text decoded JSON takes, about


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
        self._tools_key = origin.paths.get("tools", "/").split()[0].split("/")[1]
        for field in fields(self._codec.annotation):
            if field.encode_name == self._tools_key:
                self._tools_field, self._decode_tools = field.name, msgspec.json.Decoder(field.type).decode
        # A body that may go home is compared with its own spelling as a whole.
        self._reuses = bool(origin.http and to.http) and not (transcript or may_return(source, target))

    def request(self, body: Any) -> Result[Json]:
        """The same bytes, losses and errors as `translate_request` gives."""
        result = None
        with suppress(TurnwireError, msgspec.DecodeError, UnicodeError, RecursionError):  # the whole says it better
            if self._reuses and (text := _as_text(body)):
                result = self._reuse(text)
        result = result or self._route.translate(body)[0]
        if self._allow is not None:
            pipeline.enforce(result.losses, self._allow)
        return result

    def _reuse(self, text: bytes) -> Result[Json] | None:
        members = _members(text)
        items = _items(members.get(self._at[1:], b""))
        return self._translate(members, Abridged(items, self._at, self._shelf)) or self._translate(
            members, Abridged(items, self._at, None)
        )

    def _translate(self, members: dict[str, Raw], abridged: Abridged) -> Result[Json] | None:
        """None if a run that was left out does not belong here."""
        text, decoded = self._decode(members | {self._at[1:]: abridged.items()})
        result, fitted, writing = self._route.translate(decoded)
        body, key = result._body, self._written_at[1:]
        written: Any = body.get(key) if type(body) is dict else getattr(body, key)
        steps = steps_of(fitted, written, writing, text) if type(written) is list else []
        setting, losses = setting_of(fitted, writing), abridged.losses(result.losses)
        if abridged.runs and not abridged.has_room(
            steps, setting, call_ids(writing.document.messages, fitted.messages)
        ):
            for run in abridged.runs.values():
                self._shelf.discard(run.key)
            return None
        for run in abridged.grown_runs(steps, losses, setting, writing):
            self._shelf.put(run.key, run, run.size)
        if not abridged.runs:
            return result
        output, result.losses = abridged.splice(steps, written, losses)
        result._body = body | {key: output} if type(body) is dict else replace(body, **{key: output})
        result._turn += sum([run.messages for run in abridged.runs.values()])
        return _Spliced(*astuple(result))

    def _decode(self, members: dict[str, Any]) -> tuple[bytes, Decoded]:
        """With the tools as they were decoded before, which nothing changes."""
        tools = self._tools(bytes(members[self._tools_key])) if self._tools_key in members else None
        if tools:
            del members[self._tools_key]
        root, findings = self._codec.decode(text := encode(members))
        if tools:
            setattr(root, self._tools_field, tools)
        return text, Decoded(root, findings)

    def _tools(self, text: bytes) -> Any:
        """None if the schema does not know all of them."""
        key = len(text), text[:256], text[-256:]  # hashing all would take as long as translating a step
        if (known := self._shelf.get(key)) is None or known[0] != text:
            try:
                known = text, self._decode_tools(text)
            except msgspec.ValidationError:
                known = text, None
            self._shelf.put(key, known, _DECODED * len(text))
        return known[1]


def _as_text(body: Any) -> bytes | None:
    """Plain values count only if their JSON says exactly the same."""
    if type(body) is not dict:
        return body if type(body) is bytes else body.encode() if type(body) is str else None
    with suppress(TypeError, OverflowError, ValueError):
        return text if decode(text := encode(body)) == body else None
    return None
