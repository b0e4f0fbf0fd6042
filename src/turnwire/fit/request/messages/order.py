"""Where system messages stand, and how a conversation begins and ends."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ....mapping.turns import count_leading_system
from ....mapping.writing import Writing
from ....model.neutral import Message, Opaque, Reasoning, Text, ToolCall

OPENING = "(The conversation starts here.)"
ACKNOWLEDGEMENT = "(Tool results received.)"
CONTINUE = "Continue from exactly where you stopped, without repeating anything."


def place_system(messages: Sequence[Message], writing: Writing, *, has_slot: bool = True) -> list[Message]:
    """A late system message is never hoisted: that would change the prefix that caches and signatures cover.

    Without `has_slot`, the output is a bare list, and a format's separate field for the system prompt is not there.
    """
    where = writing.rules.system
    if where == "anywhere":
        return list(messages)
    runs = [(role, list(run)) for role, run in groupby(messages, lambda message: message.role)]
    in_list = bool(writing.format.flat_messages)
    placed: list[Message] = []
    for index, (role, run) in enumerate(runs):
        if role != "system":
            stays = True
        elif index == 0:
            stays = where != "never" and (in_list or (has_slot and len(runs) > 1))
            if stays and where == "single":
                run = [_merged(run, writing)]
        else:
            before_assistant = index + 1 == len(runs) or runs[index + 1][0] == "assistant"
            stays = where == "before_assistant" and runs[index - 1][0] != "assistant" and before_assistant
        placed += run if stays else [_as_user(message, writing) for message in run]
    return placed


def _merged(run: list[Message], writing: Writing) -> Message:
    for message in run[1:]:
        writing.report(message, "message_moved", "info", "the target takes a single system message")
    if len(run) == 1 and len(run[0].parts) == 1:
        return run[0]
    texts = [part.text for message in run for part in message.parts if type(part) is Text]
    others = [part for message in run for part in message.parts if type(part) is not Text]
    return writing.changed(run[0], parts=[Text("\n\n".join(texts)), *others])


def _as_user(message: Message, writing: Writing) -> Message:
    writing.report(message, "system_as_user", "behaviour", "the target takes no system message here")
    parts = [writing.changed(p, text=f"<system>\n{p.text}\n</system>") if type(p) is Text else p for p in message.parts]
    return writing.changed(message, role="user", parts=parts, provider_options=None)


def open_with_user(messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    start = count_leading_system(messages)
    if start == len(messages) or messages[start].role != "assistant":
        return messages
    if writing.rules.first_turn == "no_call":
        _, turn = next(groupby(messages[start:], lambda message: message.role))
        if not any(ToolCall in map(type, message.parts) for message in turn):
            return messages
    writing.report(messages[start], "text_added", "info", "the target wants a user turn first")
    return [*messages[:start], Message("user", [Text(OPENING)]), *messages[start:]]


def separate_results(messages: Sequence[Message], writing: Writing) -> list[Message]:
    separated: list[Message] = []
    for message in messages:
        if message.role == "user" and separated and separated[-1].role == "tool":
            path = writing.places.of(message, separated[-1])
            writing.report_at(path, "text_added", "info", "the target takes no user message directly after a result")
            separated.append(Message("assistant", [Text(ACKNOWLEDGEMENT)]))
        separated.append(message)
    return separated


def fit_prefill(messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    """For a conversation that ends on the assistant's message."""
    *earlier, message = messages
    how, last = writing.rules.prefill, message.parts[-1]
    asked = writing.document.messages[-1].prefix
    if type(last) is Opaque:  # a paused turn of the vendor's own goes back as it is
        return messages
    if how == "never" or (how == "trimmed" and type(last) is Reasoning):
        writing.report(
            message, "prefill_changed", "behaviour", "the model takes no prefill, so a user turn asks it to go on"
        )
        return [*messages, Message("user", [Text(CONTINUE)])]
    if how == "flagged":
        if not asked:
            writing.report(message, "prefill_changed", "info", "the last message is flagged as the start of the reply")
        return [*earlier, writing.changed(message, prefix=True)]
    if how == "trimmed" and type(last) is Text and last.text[-1:].isspace():
        writing.report(last, "prefill_changed", "info", "a prefill may not end in whitespace")
        parts: list[Any] = [*message.parts[:-1], writing.changed(last, text=last.text.rstrip())]
        return [*earlier, writing.changed(message, parts=parts)]
    if asked and how == "always" and not writing.rules.stores:
        writing.report(
            message, "prefill_changed", "behaviour", "the target cannot be made to start its reply with this"
        )
    return messages
