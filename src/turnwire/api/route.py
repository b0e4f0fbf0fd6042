"""One request's way from its format to another."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..codec.values import Json
from ..errors import TOO_DEEP, ProtocolError
from ..fit.profiles import target_for
from ..fit.request import fit_request
from ..mapping.kept import KeptTools
from ..mapping.registry import FORMATS, NEUTRAL
from ..mapping.writing import Writing
from ..model.neutral import Request
from . import pipeline
from .origin import is_going_home, is_sendable, may_return, note_origin
from .overrides import override
from .result import Result


class Route(Struct, frozen=True, gc=False):
    """The options of `translate_request`."""

    source: str
    target: str
    model: str | None
    source_model: str | None
    profiles: bytes
    transcript: bool
    stream: bool | None
    cache: bool | None
    max_output_tokens: int | None

    def translate(
        self, body: Any, kept: KeptTools | None = None, prepare: Callable[[Writing], None] | None = None
    ) -> tuple[Result[Json], Request, Writing]:
        """The result, the fitted request that it spells, and how that was written. `prepare` precedes the repairs."""
        source, target, transcript = self.source, self.target, self.transcript
        origin = FORMATS[source]
        try:
            request, reading = pipeline.read(
                origin,
                origin.request,
                body,
                may_return(source, target),
                self.source_model,
                self.profiles,
                transcript,
                kept,
            )
            verbatim = self.model is None and self._is_going_home(request)
            if self.stream is not None or self.cache is not None or self.max_output_tokens is not None:
                request = override(request, self.stream, self.cache, self.max_output_tokens)
            model = self.model or request.model or self.source_model
            to = target_for(target, None if verbatim else model, self.profiles)
            writing = pipeline.start_writing(reading, to, request, verbatim, transcript)
            if prepare:
                prepare(writing)
            if target == NEUTRAL:
                note_origin([request], source)
                fitted = request if model == request.model else replace(request, model=model)
            elif model is None and to.format.needs_model and not (verbatim or transcript):
                message = f"{target} needs a model, and the request names none: pass `model`"
                raise ProtocolError(message, argument="model")
            else:
                fitted = fit_request(request, request.model if verbatim else model, writing, False, self.cache)
            written = pipeline.write(fitted, to.format.request, writing)
        except RecursionError:
            raise ProtocolError(TOO_DEEP) from None
        if len(losses := writing.losses) > 1:
            at = origin.paths["messages"]
            losses.sort(key=lambda loss: position_of(loss.path, at))
        stream, turn = request.stream or False, len(request.messages)
        result: Result[Json] = Result(
            written,
            "request",
            target,
            losses,
            model,
            stream,
            writing.tool_names,
            turn,
            writing.web_search,
            writing.flags,
        )
        return result, fitted, writing

    def _is_going_home(self, request: Request) -> bool:
        """An option that the request must be repaired for makes it a translation."""
        if self.max_output_tokens is not None or not is_going_home(request, self.source, self.target):
            return False
        to = self.cache and target_for(self.target, request.model or self.source_model, self.profiles)
        return not (to and to.rules.caches_on_request) and is_sendable(request.messages, self.target)


def position_of(path: str, messages_at: str) -> int:
    """That of the item of the list of messages into which a pointer leads, or -1."""
    if not path.startswith(messages_at):
        return -1
    step = path[len(messages_at) + 1 :].partition("/")[0]
    return int(step) if step.isdecimal() and path[len(messages_at)] == "/" else -1
