"""ShareGPT's rows, as LLaMA-Factory and Axolotl train on them."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from turnwire_types import sharegpt as wire

from ...codec.values import dumps, loads, quote
from ...mapping import BodyMapping, Codec, FieldCoverage, Format, Reading, Writing, optional
from ...mapping.hints import NATIVE
from ...mapping.think_tags import join_think
from ...model.message import flat_text
from ...model.neutral import Media, Message, Request, ToolResult
from .._shared import row_media, row_tools, rows

SPEAKERS: dict[str, Any] = {"system": "system", "user": "human", "assistant": "gpt", "tool": "observation"}
Columns = dict[str, list[str]]

# Trainers learn this text as it stands, and models write JSON with spaces.
_spaced = json.JSONEncoder(ensure_ascii=False).encode


def _read_request(row: wire.Request, reading: Reading) -> Request:
    messages = reading.each(row.conversations, _read_turn, None, "/conversations")
    return rows.read_row(row, messages + rows.read_answer(row.chosen, _read_turn, reading, "/chosen"), reading)


def _read_turn(turn: wire.Message, reading: Reading) -> Message:
    if turn.from_ not in rows.ROLES:
        raise reading.error(f"{quote(reading.plain(turn).get('from'))} is not a role of this format", turn, "/from")
    role, value = rows.ROLES[turn.from_], turn.value
    if type(value) in (dict, list) and role != "tool" and turn.from_ not in rows.CALLS:
        raise reading.error("expected text", turn, "/value")
    text = value if isinstance(value, str) else "" if value is None else dumps(value)
    if role == "tool":
        return Message(role, [ToolResult("", text, tool_name=turn.name or None)])
    message = Message(role, rows.read_said(turn.from_, text, turn, reading), name=turn.name or None)
    return reading.hint(message, NATIVE) if role == "system" else message  # so that it stays a turn


def _write_request(request: Request, writing: Writing) -> wire.Request:
    messages = rows.joined(request.messages, writing, ("system",))
    system, columns = _leading_system(messages, writing), Columns()
    turns = _write(messages[system is not None :], writing, columns)
    tools = row_tools.write(request.tools, writing, wrapped=False)
    beside: dict[str, Any] = columns
    return wire.Request(
        conversations=turns, system=optional(system), tools=_spaced(tools) if tools else UNSET, **beside
    )


def _leading_system(messages: Sequence[Message], writing: Writing) -> str | None:
    """A system prompt that its column can hold."""
    first = messages[0] if messages else None
    if first is None or first.role != "system" or first.name or writing.own(first) or Media in map(type, first.parts):
        return None
    return flat_text("system", first.parts)


def _write(messages: Sequence[Message], writing: Writing, columns: Columns | None = None) -> list[Any]:
    """Trainers skip a row unless its turns alternate, so the results of one step share a turn."""
    messages = rows.joined(messages, writing, ("system", "user"))
    turns: list[Message] = []
    for is_tool, group in groupby(messages, lambda message: message.role == "tool" and not writing.verbatim):
        run = list(group)
        turns += [replace(run[0], parts=[part for message in run for part in message.parts])] if is_tool else run
    return writing.each(turns, partial(_write_turn, columns=columns))


def _write_turn(message: Message, writing: Writing, columns: Columns | None) -> wire.Message:
    if message.role == "tool":
        return wire.Message(from_="observation", value=_write_results(message.results))
    speaker, text = SPEAKERS[message.role], _write_text(message, writing, columns)
    if calls := [{"name": call.name, "arguments": writing.arguments(call)} for call in message.tool_calls or ()]:
        speaker, spelled = "function_call", _spaced(calls if len(calls) > 1 else calls[0])
        text = f"{text}\n<tool_call>{spelled}</tool_call>" if text else spelled
    return wire.Message(from_=speaker, value=join_think(message.reasoning, text), name=optional(message.name))


def _write_text(message: Message, writing: Writing, columns: Columns | None) -> str:
    pieces = []
    for is_media, group in groupby(message.parts, lambda part: type(part) is Media):
        parts: list[Any] = list(group)
        if not is_media:
            pieces.append(flat_text(message.role, parts))
        elif columns is not None:
            pieces += [f"<{row_media.add(part, columns)}>" for part in parts]
        else:
            for part in parts:
                writing.report(part, "media_dropped", "content", "a bare list of turns has no column for media")
    return "".join(pieces)


def _write_results(results: Sequence[ToolResult]) -> str:
    """Several are a JSON list, in which an object stays as it was spelled."""
    texts = [output if isinstance(output := result.output, str) else flat_text("tool", output) for result in results]
    if len(texts) == 1:
        return texts[0]
    return f"[{', '.join(text if type(loads(text)) in (dict, list) else _spaced(text) for text in texts)}]"


FORMAT = Format(
    name="sharegpt",
    rules=rows.RULES,
    coverage=FieldCoverage(
        wire,
        {wire.Request: f"conversations chosen {rows.BESIDE}", wire.Message: "from_ value name"},
        defaults=rows.ALWAYS_TAKEN,
        content="rejected",
    ),
    request=BodyMapping(Codec(wire.Request), _read_request, _write_request),
    messages=BodyMapping(
        Codec(list[wire.Message]), lambda turns, reading: rows.pair(reading.each(turns, _read_turn, None, "")), _write
    ),
    paths={"messages": "/conversations", "tools": "/tools"},
    holds={"messages", "tools"},
    weights=rows.WEIGHTS,
    has_columns=True,
)
