"""The two halves of every translation: a body into the neutral form, and that out to a target."""

from collections.abc import Collection
from typing import Any, get_args

from msgspec import ValidationError, convert, to_builtins

from .error_bodies import read_error
from .errors import LossError, ProtocolError, ProviderError, TurnwireError
from .fit.profiles import Target, issuer_of, target_for
from .formats import NEUTRAL
from .mapping import spelling
from .mapping.format import Document, Format
from .mapping.reading import Reading
from .mapping.writing import Writing
from .neutral import Context, Loss, LossCode, Response
from .values import pointer, quote
from .wire.plain import REPAIRED


def read(
    format: Format,
    document: Document[Any],
    body: Any,
    exact: bool,
    model: str | None,
    profiles: bytes = b"",
    transcript: bool = False,
) -> tuple[Any, Reading]:
    """`model` is who signed. With `exact`, all that it takes to write the same body again is kept."""
    root, findings = document.codec.decode(body)
    takers = format.unmapped.everything if exact else format.unmapped.reportable
    if findings is not None:
        takers = format.unmapped.with_findings(takers, findings)
    own_model = getattr(root, "model", None) or None
    signer = own_model or model if document is format.response else model or own_model
    reading = Reading(format, root, findings, exact, takers, [], issuer_of, signer, profiles, transcript)
    neutral = document.read(root, reading)
    if type(root) is not list and (take := takers[type(root)]) and (options := take(root)):
        reading.carry(neutral, options)
    if exact and (format.name != NEUTRAL or findings is not None):
        _keep_spelling(neutral, document, reading)
    return neutral, reading


def _keep_spelling(neutral: Any, document: Document[Any], reading: Reading) -> None:
    original = reading.findings.document if reading.findings else to_builtins(reading.root)
    writing = start_writing(reading, target_for(reading.format.name, None), neutral, verbatim=True)
    written = to_builtins(write(neutral, document, writing))
    if written == original:
        return
    places = writing.places
    owners = {"": neutral} if type(neutral) is not list else {}
    for made in places.everything():
        if type(made) is list or hasattr(made, "provider_options"):
            owners.setdefault(places.canonical(made), made)
    if reading.format.parent:  # a chat message of the role `tool` is its result
        owners |= {path: made.parts[0] for path, made in owners.items() if getattr(made, "role", None) == "tool"}
    hints: dict[str, list[Any]] = {}
    for steps, hint in spelling.differences(original, written):
        path = home = pointer(steps)
        while home and (home := home.rpartition("/")[0]) not in owners:
            pass
        if home in owners:
            hints.setdefault(home, []).append({"at": path[len(home) :], **hint})
    for home, found in hints.items():
        reading.carry(owners[home], {spelling.KEY: found})


def start_writing(
    reading: Reading, target: Target, neutral: Any, verbatim: bool = False, transcript: bool = False
) -> Writing:
    writing = Writing(reading, target, target.format, target.rules, neutral, verbatim, transcript, [])
    for path in reading.findings.repaired if reading.findings else ():
        writing.losses.append(Loss(path, "text_repaired", "content", REPAIRED))
    return writing


def write(neutral: Any, document: Document[Any], writing: Writing) -> Any:
    body = document.write(neutral, writing)
    return body if type(neutral) is list or neutral.provider_options is None else writing.restore(body, neutral)


def enforce(losses: list[Loss], allow: Collection[LossCode]) -> None:
    if unknown := set(allow).difference(get_args(LossCode)):
        raise TurnwireError(f"{quote(min(unknown))} is not a loss code")
    if refused := [loss for loss in losses if loss.severity != "info" and loss.code not in allow]:
        raise LossError(refused)


def read_context(context: Any) -> Context:
    try:
        return convert(context, Context)
    except ValidationError as error:
        raise TurnwireError(f"`context` is not one that a request's translation gave: {error}") from None


def read_response(format: Format, body: Any, exact: bool, model: str | None) -> tuple[Response, Reading]:
    if format.response is None:
        raise TurnwireError(f"{format.name} holds messages, and has no responses")
    try:
        return read(format, format.response, body, exact, model)
    except ProviderError:
        raise
    except ProtocolError as refusal:
        try:
            error = read_error(format, body, None)
        except TurnwireError:
            error = None
        raise (ProviderError(error, "") if error else refusal) from None
