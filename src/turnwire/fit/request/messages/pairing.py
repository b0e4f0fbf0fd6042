"""Each call is answered directly after its turn, and each result answers a call."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from ....codec.values import quote
from ....mapping.writing import Writing
from ....model.ids import is_minted
from ....model.neutral import Message, Opaque, Part, Text, ToolCall, ToolResult

NO_RESULT = "Error: no result was recorded for this call."


def join_split_turns(messages: Sequence[Message], writing: Writing) -> list[Message]:
    """A reply stored as several messages has its calls apart from their results, or its reasoning apart."""
    joined: list[Message] = []
    for is_assistant, group in groupby(messages, lambda message: message.role == "assistant"):
        run = list(group)
        calls_early = is_assistant and any(message.tool_calls for message in run[:-1])
        if not (calls_early or (is_assistant and len(run) > 1 and any(m.reasoning is not None for m in run))):
            joined += run
            continue
        for message in run[1:]:
            writing.report(
                message, "message_moved", "info", "the message was joined to the assistant message before it"
            )
        parts = [_in_phase(part, message, writing) for message in run for part in message.parts]
        joined.append(writing.changed(run[0], parts=parts, phase=None, prefix=run[-1].prefix))
    return joined


def _in_phase(part: Part, message: Message, writing: Writing) -> Part:
    return (
        writing.changed(part, phase=message.phase) if type(part) is Text and message.phase and not part.phase else part
    )


class _Step(Struct, gc=False):
    """An assistant message's calls, and all that comes before the next such message."""

    head: list[Message]
    calls: Sequence[ToolCall]
    answers: dict[int, ToolResult]
    results: list[Message]
    later: list[Message]


class _Pairing:
    """A result counts until the model answers a later user turn, so that no turn changes once it is complete."""

    def __init__(self, writing: Writing) -> None:
        find = writing.format.calls_held_elsewhere
        self.writing = writing
        self.held_elsewhere = find(writing.document) if find else ()
        self.in_place = writing.rules.results == "anywhere"
        self.steps = [_Step([], (), {}, [], [])]
        # The open calls, by id and by name. The latest step's are at the end, and its first call last.
        self.open: defaultdict[object, list[tuple[_Step, int]]] = defaultdict(list)

    def add_turn(self, message: Message) -> None:
        if not self.in_place and (later := self.steps[-1].later) and any(other.role == "user" for other in later):
            self.open.clear()
        self.steps.append(step := _Step([message], message.tool_calls, {}, [], []))
        for position in reversed(range(len(step.calls))):
            call, place = step.calls[position], (step, position)
            self.open[call.id].append(place)
            self.open["name", call.name].append(place)
            self.open["name", None].append(place)

    def add_results(self, message: Message) -> None:
        writing, current = self.writing, self.steps[-1]
        here: list[Part] = []
        orphans: list[Part] = []
        for part in message.parts:
            if type(part) is not ToolResult:
                here.append(part)
            elif found := self._call_of(part):
                step, position = found
                id = step.calls[position].id
                step.answers[position] = answer = (
                    part if id == part.tool_call_id else writing.changed(part, tool_call_id=id)
                )
                if not self.in_place and (step is not current or step.later):
                    writing.report(part, "message_moved", "info", "the result was moved up to follow its call")
                if self.in_place or step is current:
                    here.append(answer)
                else:
                    step.results.append(Message("tool", [answer]))
            elif part.tool_call_id in self.held_elsewhere:
                here.append(part)
            else:
                orphans += _as_user_content(part, writing)
        if here:
            stays = current.later and (self.in_place or not current.calls)
            kept = message if here == message.parts else writing.changed(message, parts=here)
            (current.later if stays else current.results).append(kept)
        if orphans:
            current.later.append(writing.derived(Message("user", orphans), message))

    def _call_of(self, result: ToolResult) -> tuple[_Step, int] | None:
        found = self._claim(id := result.tool_call_id)
        # Where the source had no ids, the name must do.
        return found or (self._claim(("name", result.tool_name)) if not id or is_minted(id) else None)

    def _claim(self, key: object) -> tuple[_Step, int] | None:
        places = self.open[key]
        while places:
            step, position = place = places.pop()
            if position not in step.answers:
                return place
        return None

    def close(self, step: _Step) -> list[Message]:
        writing, answers = self.writing, step.answers
        if len(answers) < len(step.calls) and not (writing.transcript and step is self.steps[-1] and not step.later):
            step.results.append(Message("tool", self._answer_the_rest(step)))
        if writing.rules.results == "ordered" and len(answers) > 1 and list(answers) != sorted(answers):
            step.results = [Message("tool", [answers[position] for position in sorted(answers)])]
        return step.head + step.results + step.later

    def _answer_the_rest(self, step: _Step) -> list[ToolResult]:
        writing, added = self.writing, []
        for position, call in enumerate(step.calls):
            if position not in step.answers:
                writing.report(call, "result_added", "content", f"the call of {quote(call.name)} has no result")
                step.answers[position] = ToolResult(call.id, NO_RESULT, writing.rules.error_flag, None, call.name)
                added.append(step.answers[position])
        return added


def pair(messages: Sequence[Message], writing: Writing) -> list[Message]:
    pairing = _Pairing(writing)
    at_start = writing.transcript  # a transcript may begin with results, and end with calls
    for message in messages:
        at_start = at_start and message.role == "tool"
        if message.role == "tool" and not at_start:
            pairing.add_results(message)
        elif message.role == "assistant" and not all(type(part) is Opaque for part in message.parts):
            pairing.add_turn(message)
        else:
            pairing.steps[-1].later.append(message)
    return [message for step in pairing.steps for message in pairing.close(step)]


def _as_user_content(result: ToolResult, writing: Writing) -> list[Any]:
    writing.report(result, "result_orphaned", "behaviour", "a result with no open call became user text")
    tool = f" of {result.tool_name}" if result.tool_name else ""
    heading = f"[{'Error' if result.is_error else 'Result'} from an earlier call{tool}]"
    if isinstance(result.output, str):
        return [writing.derived(Text(f"{heading}\n{result.output}".strip(), result.cache), result)]
    return [Text(heading), *(part for part in result.output if type(part) is not Opaque)]
