"""Which steps of a translated request can be left out of the next one, and spliced into its output.

A step is a reply and all that follows it until the next. It can be reused if it neither bears on the rest of the
request nor depends on it, but for what `setting_of` gives.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ...fit.request.media.documents import holds_document
from ...fit.request.survey import Survey, survey
from ...fit.request.tools.names import new_id
from ...mapping.reading import Reading
from ...mapping.writing import Writing
from ...model.neutral import Message, Request, ToolCall, ToolResult

# By the roles' initials.
_MID_TURN, _LAST_OF_TURN = re.compile("at+u*s*").fullmatch, re.compile("au+").fullmatch
# What the survey may see in a step. Whatever it learns to see later rules reuse out, until it is listed here.
_LOCAL = {"unusual", "calls", "paired", "late_system", "carriers", "media"}
_wider_causes = attrgetter(*(name for name in Survey.__struct_fields__ if name not in _LOCAL))


class Step(Struct, gc=False):
    start: int
    """The position of its first item in the input."""
    read: list[Message]
    fitted: list[Message]
    output: list[Any]
    is_apart: bool
    """What comes before it would be the same with any other step in its place."""
    is_closed: bool
    """The same for what comes after it."""

    def is_reusable(self, writing: Writing, declared: frozenset[Any]) -> bool:
        read = survey(self.read)
        fitted = read if self.fitted == self.read else survey(self.fitted)
        if any(_wider_causes(read)) or any(_wider_causes(fitted)) or len(read.calls) != len(fitted.calls):
            return False
        if (read.media or fitted.media) and any(map(holds_document, self.read + self.fitted)):
            return False  # its name must differ from all others
        if any(message.role == "system" and message.provider_options for message in self.read):
            return False  # they may change the request's settings
        length = writing.rules.call_id_length
        return all(
            (new.namespace, new.name) in declared
            and new.id == (old.id if writing.target.is_call_id(old.id) else new_id(old.id, 0, length))
            for old, new in zip(read.calls, fitted.calls, strict=True)
        )


def call_ids(*histories: Sequence[Message]) -> set[str]:
    return {
        part.id for messages in histories for message in messages for part in message.parts if type(part) is ToolCall
    }


def setting_of(declared: frozenset[Any], writing: Writing) -> tuple[Any, ...]:
    """All that the translation of a reusable step depends on. The first is the tools that it may call."""
    switches = [pair for pair in writing.own(writing.document).items() if type(pair[1]) is bool]
    return declared, writing.tool_names, writing.model, writing.reading.model, writing.looked_back, switches


def steps_of(fitted: Request, written: list[Any], writing: Writing, before: dict[int, int]) -> list[Step]:
    """None at all unless each one's output is its own. `before` is what `starts_of` gave."""
    read: Any = writing.document.messages
    as_read = writing.places.as_read
    after = {id(as_read(message)): at for at, message in reversed(_replies(fitted.messages))}
    edges = [(start, at, after[id(read[at])]) for start, at in before.items() if id(read[at]) in after]
    steps: list[Step] = []
    apart = writing.fresh()
    for (start, first, new_first), (_, last, new_last) in pairwise([*edges, (0, len(read), len(fitted.messages))]):
        own, messages = read[first:last], list(fitted.messages[new_first:new_last])
        items = writing.format.messages.write(messages, apart)
        roles = "".join([message.role[0] for message in own])
        is_apart = (
            steps[-1].is_closed if steps else _ends_turn(read[first - 1], fitted.messages[new_first - 1], writing)
        )
        is_closed = bool(_MID_TURN(roles) or (_LAST_OF_TURN(roles) and _ends_turn(own[-1], messages[-1], writing)))
        steps.append(Step(start, own, messages, items, is_apart, is_closed))
    output = [item for step in steps for item in step.output]
    return steps if output == written[len(written) - len(output) :] else []


def _ends_turn(read: Message, fitted: Message, writing: Writing) -> bool:
    """Whether it is the user's, is still there, and no repair cares where turns start."""
    return read.role == "user" and writing.places.as_read(fitted) is read and not writing.looked_back


def starts_of(messages: Sequence[Message], reading: Reading) -> dict[int, int]:
    """Where each reply stands among the messages as they were read, by its position in the input."""
    at, positions = reading.format.paths["messages"], {}
    for made, source, parent, where in reversed(reading.source_map):
        if parent is None and where == at and type(source) is list:
            positions = {id(one[0] if type(one) is list and one else one): n for n, one in enumerate(made)}
            break
    starts = {}
    for index, message in _replies(messages):
        first = message if id(message) in positions or not message.parts else message.parts[0]
        if id(first) in positions:
            starts[positions[id(first)]] = index
    return starts


def _replies(messages: Sequence[Message]) -> list[tuple[int, Message]]:
    """The assistant's messages that follow another role's."""
    return [
        (n, new) for n, new in enumerate(messages) if new.role == "assistant" and n and messages[n - 1].role != new.role
    ]


def are_paired_apart(messages: Sequence[Message], by_name: bool) -> bool:
    """No id repeats, and each result answers a call of its own step.

    Where results may find their calls `by_name`, calls that got none would claim those of a later step.
    """
    steps: dict[str, int] = {}
    step, role, is_waiting = 0, "", False
    for message in messages:
        step += message.role == "assistant" != role
        role = message.role
        for part in message.parts:
            if type(part) is ToolCall:
                if part.id in steps:
                    return False
                steps[part.id], is_waiting = step, by_name
            elif type(part) is ToolResult:
                if steps.get(part.tool_call_id) != step:
                    return False
                is_waiting = False
        if is_waiting and role not in ("assistant", "tool"):
            return False
    return True
