"""The order of the repairs to a request's messages."""

from collections.abc import Sequence

from ....mapping.writing import Writing
from ....model.neutral import Message, ToolCall
from ...signatures.recover import recover_all
from ...signatures.signed_calls import sign_calls
from ..media.documents import fit_documents
from ..media.placement import move_media
from ..survey import Survey
from ..tools.names import rewrite_ids
from . import order
from .denials import denials_as_results
from .pairing import join_split_turns, pair
from .parts import fit_messages


def regroup(messages: Sequence[Message], found: Survey, writing: Writing) -> Sequence[Message]:
    """The repairs that change which messages there are. After them, the survey must be taken again."""
    if found.compressed and not writing.rules.stores:
        messages = [message for message in messages if not message.compressed]
    return join_split_turns(messages, writing)


def fit_history(messages: Sequence[Message], found: Survey, writing: Writing) -> Sequence[Message]:
    rules = writing.rules
    if found.carriers:
        messages = recover_all(messages, writing)
    if found.opaque and not found.paired:
        messages = denials_as_results(messages, writing)
    if found.unusual:
        messages = fit_messages(messages, found.unusual, writing)
    if not found.paired:
        messages = pair(messages, writing)
    unseen = found.carriers or (writing.transcript and not found.paired)  # ids that the survey did not see
    if unseen or (found.calls and not _have_good_ids(found.calls, writing)):
        messages = rewrite_ids(messages, writing)
    if found.calls and rules.call_signatures:
        messages = sign_calls(messages, writing)
    if found.media:
        messages = move_media(messages, writing)
        if rules.max_documents or rules.plain_document_names:
            messages = fit_documents(messages, writing)
    return messages


def _have_good_ids(calls: Sequence[ToolCall], writing: Writing) -> bool:
    seen, is_call_id = set(), writing.target.is_call_id
    for call in calls:
        if call.id in seen or not is_call_id(call.id):
            return False
        seen.add(call.id)
    return True


def fit_order(messages: Sequence[Message], late_system: bool, bare: bool, writing: Writing) -> Sequence[Message]:
    rules, opening = writing.rules, messages[0].role
    if late_system or (
        opening == "system" and (bare or messages[-1].role == opening or rules.system in ("single", "never"))
    ):
        messages = order.place_system(messages, writing, has_slot=not bare)
    if not rules.user_after_tool:
        messages = order.separate_results(messages, writing)
    if writing.transcript or not messages[-1].parts:
        return messages
    if opening != "user" and rules.first_turn != "any":
        messages = order.open_with_user(messages, writing)
    return order.fit_prefill(messages, writing) if messages[-1].role == "assistant" else messages
