"""Each call is answered directly after its turn, and each result answers a call."""

from collections import defaultdict, deque
from collections.abc import Container, Sequence
from itertools import groupby
from typing import Any

from ..ids import is_minted
from ..mapping.writing import Writing
from ..neutral import Message, Opaque, Part, Text, ToolCall, ToolResult
from ..values import quote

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


class _Step:
    """One assistant turn's calls, and all that comes before the next assistant turn."""

    def __init__(self, calls: Sequence[ToolCall], writing: Writing) -> None:
        self.writing = writing
        self.calls = calls
        self.open: defaultdict[str, deque[int]] = defaultdict(deque)
        for position, call in enumerate(calls):
            self.open[call.id].append(position)
        self.answers: dict[int, ToolResult] = {}
        self.results: list[Message] = []
        self.later: list[Message] = []

    def add_results(self, message: Message, held_elsewhere: Container[str]) -> None:
        parts: list[Part] = []
        orphans: list[Part] = []
        for part in message.parts:
            if type(part) is not ToolResult:
                parts.append(part)
            elif answer := self._answer(part):
                parts.append(answer)
            elif part.tool_call_id in held_elsewhere:
                parts.append(part)
            else:
                orphans += _as_user_content(part, self.writing)
        if (
            parts
            and any(later.role != "assistant" for later in self.later)
            and ToolResult in map(type, parts)
            and self.answers
        ):
            self.writing.report(message, "message_moved", "info", "the results were moved up to follow their calls")
        if parts:
            same = parts == message.parts
            (self.results if self.calls or not self.later else self.later).append(
                message if same else self.writing.changed(message, parts=parts)
            )
        if orphans:
            self.later.append(self.writing.derived(Message("user", orphans), message))

    def _answer(self, result: ToolResult) -> ToolResult | None:
        id = result.tool_call_id
        if not self.open[id] and (not id or is_minted(id)):  # the source had no ids, so the name must do
            named = (call.id for call in self.calls if self.open[call.id] and result.tool_name in (None, call.name))
            if (id := next(named, id)) != result.tool_call_id:
                result = self.writing.changed(result, tool_call_id=id)
        if not self.open[id]:
            return None
        self.answers[self.open[id].popleft()] = result
        return result

    def close(self, *, answer: bool) -> list[Message]:
        added = []
        for position, call in enumerate(self.calls):
            if position not in self.answers and answer:
                self.writing.report(call, "result_added", "content", f"the call of {quote(call.name)} has no result")
                self.answers[position] = ToolResult(call.id, NO_RESULT, self.writing.rules.error_flag, None, call.name)
                added.append(self.answers[position])
        if self.writing.rules.ordered_results and list(self.answers) != sorted(self.answers):
            self.results = [Message("tool", [self.answers[position] for position in sorted(self.answers)])]
        elif added:
            self.results.append(Message("tool", added))
        return [*self.results, *self.later]


def pair(messages: Sequence[Message], writing: Writing) -> list[Message]:
    """A result counts until the next assistant turn, so that nothing later changes how a step is written."""
    find = writing.format.calls_held_elsewhere
    held_elsewhere = find(writing.document) if find else ()
    paired: list[Message] = []
    step = _Step((), writing)
    at_start = writing.transcript  # a transcript may begin with results, and end with calls
    for message in messages:
        at_start = at_start and message.role == "tool"
        if at_start:
            paired.append(message)
        elif message.role == "tool":
            step.add_results(message, held_elsewhere)
        elif message.role != "assistant" or all(type(part) is Opaque for part in message.parts):
            step.later.append(message)
        else:
            paired += [*step.close(answer=True), message]
            step = _Step(message.tool_calls or (), writing)
    return paired + step.close(answer=not writing.transcript or bool(step.later))


def _as_user_content(result: ToolResult, writing: Writing) -> list[Any]:
    writing.report(result, "result_orphaned", "behaviour", "a result with no open call became user text")
    tool = f" of {result.tool_name}" if result.tool_name else ""
    heading = f"[{'Error' if result.is_error else 'Result'} from an earlier call{tool}]"
    if isinstance(result.output, str):
        return [writing.derived(Text(f"{heading}\n{result.output}".strip(), result.cache), result)]
    return [Text(heading), *(part for part in result.output if type(part) is not Opaque)]
