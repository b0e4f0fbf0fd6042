"""Rows as `apply_chat_template` and TRL take them."""

from typing import Any

from msgspec import UNSET

from turnwire_types import huggingface as wire

from ...mapping import BodyMapping, Codec, FieldCoverage, Format, Reading, Writing
from ...model.neutral import Message, Request, Text
from .._shared import row_tools, rows
from . import messages


def _read(row: wire.Request, reading: Reading) -> Request:
    """The columns that make up the conversation are read in turn. The others are the user's own."""
    columns = {key: value for key in ("prompt", "completion", "chosen") if (value := getattr(row, key))}
    key = "completion" if "completion" in columns else "chosen"
    answer, said = columns.get(key), []
    is_whole = type(answer) is list and answer[0].role in ("system", "user") and type(row.prompt) is not list
    if row.messages is not UNSET:
        said = reading.each(row.messages, messages.read, None, "/messages")
        answer = None if is_whole or type(answer) is str else answer
    elif type(row.prompt) is list:
        said = reading.each(columns.pop("prompt", []), messages.read, None, "/prompt")
    elif row.prompt and not is_whole:
        said = [reading.place(Message("user", [Text(columns.pop("prompt"))]), "/prompt")]
    elif not is_whole:
        raise reading.error("a row needs `messages` or a `prompt`", row, "/messages")
    if answer:
        said += rows.read_answer(columns.pop(key), messages.read, reading, "/" + key)
    request = rows.read_row(row, said, reading)
    if request.tools and any(turn.role == "user" and turn.tool_calls is None for turn in _opening(row)):
        row_tools.unpad_arguments(request)
    if columns:
        reading.carry(request, {key: reading.plain(row)[key] for key in columns})
    return request


def _opening(row: wire.Request) -> list[wire.Message]:
    return row.messages or (row.prompt if type(row.prompt) is list else [])


def _write(request: Request, writing: Writing) -> wire.Request:
    columns: dict[str, Any] = {}
    written = messages.write(request.messages, writing, columns)
    tools: Any = row_tools.write(request.tools, writing, wrapped=True)
    return wire.Request(messages=written, tools=tools or UNSET, **columns)


COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: f"messages prompt completion chosen {rows.BESIDE}",
        wire.Message: "role content reasoning_content thinking reasoning tool_calls tool_call_id name",
        wire.Part: "type text url path base64 image video audio image_url",
        wire.ToolCall: "id type +function name arguments",
        wire.FunctionCall: "name arguments",
    },
    quiet="index",
    defaults=rows.ALWAYS_TAKEN,
    content="rejected",
)

FORMAT = Format(
    name="huggingface",
    rules=rows.RULES,
    coverage=COVERAGE,
    request=BodyMapping(Codec(wire.Request, foreign=messages.FOREIGN), _read, _write),
    messages=BodyMapping(
        Codec(list[wire.Message], foreign=messages.FOREIGN),
        lambda turns, reading: rows.pair(reading.each(turns, messages.read, None, "")),
        messages.write,
    ),
    paths={"messages": "/messages", "tools": "/tools"},
    holds={"messages", "tools"},
    weights=rows.WEIGHTS,
    has_columns=True,
)
