"""Fit a whole reply to a client of another format."""

from ...codec.values import fingerprint
from ...mapping.registry import FORMATS
from ...mapping.writing import Writing
from ...model.ids import mint
from ...model.neutral import (
    Choice,
    Context,
    Message,
    Part,
    Response,
    Text,
)
from ..extras import report_carried
from ..request.messages.parts import report_phase
from ..signatures.carry import is_a_guest
from .choice import CUTS, UNKNOWN_MODEL, Reply, report_lifetimes
from .originals import seed_of


def fit_response(
    response: Response, model: str | None, renamed: str | None, context: Context, writing: Writing
) -> Response:
    """`model` is the name that the client sees, and `renamed` the same if the caller chose it."""
    if response.provider_options:
        report_carried(response, writing)
    if not response.choices:
        raise writing.error("the response holds no reply", "/choices")
    choices, id, writing.web_search = response.choices, response.id, context.web_search
    if writing.verbatim and not (context.tools or is_a_guest(writing.format, context.model)):
        return response
    if len(choices) > 1 and "choice_count" not in writing.rules.settings:
        for choice in choices[1:]:
            writing.report(choice, "choice_dropped", "content", f"a reply in {writing.format.name} holds one choice")
        choices = choices[:1]
    report_lifetimes(response.usage, writing)
    seed = id or f"{seed_of(context)}{fingerprint(choices)}"
    fitted = []
    for choice in choices:
        fitted.append(_fit_choice(choice, Reply(writing, context, renamed, seed, not id)))
    if FORMATS[writing.format.family].needs_model:  # a dialect's replies are its parent's
        id, model = id or mint("msg", seed, 0), model or UNKNOWN_MODEL
    return Response(fitted, id, model, response.usage, response.created, response.provider_options)


def _fit_choice(choice: Choice, reply: Reply) -> Choice:
    writing, message = reply.writing, choice.message
    if choice.provider_options:
        report_carried(choice, writing)
    if message.provider_options:
        report_carried(message, writing)
    if message.phase and not writing.rules.phases:
        report_phase(message, writing)
    cut = message.parts[-1] if message.parts and choice.finish and choice.finish.reason in CUTS else None
    parts: list[Part] = []
    for part in message.parts:
        if reply.ids and type(part) is Text and part.text and (place := reply.before_text()):
            parts.append(place)
        parts += reply.part(part, part is cut)
    if reply.sources:
        parts[:0] = reply.search_steps()
    message = Message("assistant", parts, message.provider_options, None, None, message.phase)
    if choice.logprobs and not writing.rules.reply_logprobs:
        writing.report(choice, "unsupported", "info", f"a reply in {writing.format.name} holds no log probabilities")
        choice = writing.changed(choice, logprobs=None)
    return Choice(message, reply.finish(choice.finish), choice.provider_options, choice.logprobs)
