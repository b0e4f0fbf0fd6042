"""Steps. A run of the model's is one message, and so is a run of results."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr

from turnwire_types import gemini_interactions as wire

from ...codec.values import INVALID, dumps
from ...mapping.calls import Calls
from ...mapping.hints import AS_LIST, HAD_PLACEHOLDER, IN_CONTENT, NATIVE_ITEM, OUTER
from ...mapping.reading import Reading
from ...mapping.results import json_output, note_call, read_output
from ...mapping.tables import optional
from ...mapping.writing import Writing
from ...model.neutral import Media, Message, Opaque, Part, Reasoning, Role, Text, ToolCall, ToolResult
from ...model.signatures import GOOGLE, sign
from .content import KINDS, read_block, write_block


def read(steps: list[Any], reading: Reading, at: str = "") -> list[Message]:
    messages: list[Message] = []
    parts: list[Part] = []
    speaker: Role | None = None
    for step, made in zip(steps, reading.each(steps, read_step, None, at), strict=True):
        if type(made) is Message:
            messages += _split(made) if reading.mixed else [made]
            speaker = None
            continue
        is_block = type(step) is wire.Text or type(step) in KINDS
        role: Role = "tool" if type(made) is ToolResult else "user" if is_block else "assistant"
        if role != speaker:
            message = Message(speaker := role, parts := [])
            messages.append(reading.hint(message, AS_LIST) if is_block else message)
        parts += made if type(made) is list else [made]
    return messages


def read_step(step: Any, reading: Reading) -> Any:
    """A message, a part, or the parts of the model's output."""
    if type(step) is wire.UserInput:
        return Message("user", _read_content(step, reading))
    if type(step) is wire.ModelOutput:
        return reading.hint(_read_content(step, reading, _read_model_block) or [Text("")], NATIVE_ITEM)
    if type(step) is wire.FunctionCall:
        id = _calls(reading).call_id(step.name, step.id)
        call = ToolCall(id, step.name, step.arguments or {}, None, sign(GOOGLE, step.signature or None))
        return reading.hint(call, NATIVE_ITEM) if step.signature else call
    if type(step) is wire.FunctionResult:
        return _read_result(step, reading)
    if type(step) is wire.Thought:
        return _read_thought(step, reading)
    if type(step) is wire.SystemInput:
        return reading.hint(Message("system", _read_content(step, reading, read_block)), NATIVE_ITEM)
    return read_block(step, reading)


def _read_model_block(block: Any, reading: Reading) -> Part:
    part = read_block(block, reading)
    return reading.hint(part, IN_CONTENT) if type(part) is Opaque else part


def _read_user_block(block: Any, reading: Reading) -> Part:
    if type(block) is not wire.FunctionResult:
        return read_block(block, reading)
    reading.mixed = True  # as the first version of the API had it
    return reading.hint(_read_result(block, reading), IN_CONTENT)


def _read_content(step: Any, reading: Reading, read: Any = _read_user_block) -> list[Part]:
    content = step.content
    return [Text(content)] if type(content) is str else reading.each(content or [], read, step, "/content")


def _split(message: Message) -> list[Message]:
    if not (results := [part for part in message.parts if type(part) is ToolResult]):
        return [message]
    others = [part for part in message.parts if type(part) is not ToolResult]
    force_setattr(message, "role", "tool")
    force_setattr(message, "parts", results)
    return [message, Message("user", others)] if others else [message]


def _calls(reading: Reading) -> Calls:
    calls: Calls = reading.scratch or Calls(getattr(reading.root, "id", None) or "")
    reading.scratch = calls
    return calls


def _read_thought(step: wire.Thought, reading: Reading) -> Reasoning:
    blocks = step.summary or ()
    text = "".join([block.text for block in blocks if type(block) is wire.Text])
    thought = Reasoning(text, sign(GOOGLE, step.signature or None, text))
    if any(type(block) is not wire.Text for block in blocks):
        reading.carry(thought, {"summary": reading.plain(step)["summary"]})
    return reading.hint(thought, HAD_PLACEHOLDER) if step.signature and not thought.signature else thought


def _read_result(step: wire.FunctionResult, reading: Reading) -> ToolResult:
    calls, value, failed = _calls(reading), step.result, bool(step.is_error)
    id = step.call_id or calls.result_id(step.name or calls.name_for(None), None)
    output: Any = value or ""
    if type(value) is list:
        output = read_output(value, read_block, reading, step, "/result")
    elif value is not UNSET and type(value) is not str:
        kind: Any = "error-json" if failed else "json"
        return ToolResult(id, dumps(value), tool_name=step.name or None, output_type=kind)
    return ToolResult(id, output, failed, tool_name=step.name or None)


def write(messages: Sequence[Message], writing: Writing) -> list[Any]:
    steps: list[Any] = []
    for message in messages:
        role, parts = message.role, message.parts
        if role == "assistant":
            steps += write_answer(parts, writing)
        elif _stand_alone(message, writing) if writing.verbatim else role == "tool":
            steps += writing.each(parts, write_step)
        else:
            kind = wire.SystemInput if role == "system" else wire.UserInput
            steps.append(writing.restore(kind(content=writing.each(parts, write_step)), message))
    return steps


def _stand_alone(message: Message, writing: Writing) -> bool:
    """Whether its parts came with no step around them."""
    if message.role == "tool":
        return not (message.parts and IN_CONTENT in writing.own(message.parts[0]))
    return AS_LIST in writing.own(message)


def write_answer(parts: Sequence[Part], writing: Writing) -> list[Any]:
    """A signature that `generateContent` puts on a call or a text belongs here to the thought ahead of it."""
    runs: list[Any] = []
    start = 0  # of the parts that no signature covers yet
    for part in parts:
        signature = getattr(part, "signature", None)
        if signature and type(part) is not Reasoning and NATIVE_ITEM not in writing.own(part):
            if start < len(runs) and type(thought := runs[start]) is Reasoning:
                runs[start] = writing.changed(thought, signature=signature)
            else:
                runs.insert(start, Reasoning("", signature))
        if not (
            type(part) is Text or type(part) is Media or (type(part) is Opaque and IN_CONTENT in writing.own(part))
        ):
            runs.append(part)
        elif runs and type(runs[-1]) is list and OUTER not in writing.own(part):
            runs[-1].append(part)
        else:
            runs.append([part])
        if signature or type(part) is Opaque:
            start = len(runs)
    return [
        writing.restore_outer(wire.ModelOutput(content=writing.each(run, write_block)), run[0])
        if type(run) is list
        else writing.restore(write_step(run, writing), run)
        for run in runs
    ]


def write_step(part: Part, writing: Writing) -> Any:
    if type(part) is ToolCall:
        note_call(part, writing)
        call = wire.FunctionCall(id=part.id, name=part.name, arguments=writing.arguments(part))
        if part.signature and NATIVE_ITEM in writing.own(part):
            call.signature = part.signature.value
        return call
    if type(part) is ToolResult:
        return _write_result(part, writing)
    if type(part) is Reasoning:
        summary: Any = [wire.Text(text=part.text)] if part.text else UNSET
        return wire.Thought(signature=part.signature.value if part.signature else UNSET, summary=summary)
    return write_block(part, writing)


def _write_result(result: ToolResult, writing: Writing) -> wire.FunctionResult:
    output: Any = result.output
    if type(output) is not str:
        output = writing.each(output, write_block)
    elif (value := json_output(result)) is not INVALID and type(value) is dict:
        output = value
    name = (writing.call_names or {}).get(result.tool_call_id) or result.tool_name
    return wire.FunctionResult(
        call_id=result.tool_call_id, name=optional(name), result=output, is_error=result.is_error or UNSET
    )
