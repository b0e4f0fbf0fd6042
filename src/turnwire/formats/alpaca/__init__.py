"""Rows of an instruction and its answer, as Alpaca and Dolly have them."""

from turnwire_types import alpaca as wire

from ...mapping import BodyMapping, Codec, FieldCoverage, Format, Reading
from ...mapping.stored import unwritten
from ...model.neutral import Message, Request, Text
from .._shared import rows


def _read(row: wire.Request, reading: Reading) -> Request:
    messages = []
    for index, pair in enumerate(row.history or ()):
        if len(pair) != 2:
            raise reading.error("expected a prompt and its answer", row, f"/history/{index}")
        messages.append(reading.place(Message("user", [Text(pair[0])]), f"/history/{index}/0"))
        messages += rows.read_answer(pair[1], None, reading, f"/history/{index}/1")
    asked = "\n".join(text for text in (row.instruction, row.input, row.context) if text)
    messages.append(reading.place(Message("user", [Text(asked)]), "/instruction"))
    answers = {key: text for key in ("output", "response", "chosen") if (text := getattr(row, key))}
    if key := next(iter(answers), None):
        messages += rows.read_answer(answers.pop(key), None, reading, "/" + key)
    request = rows.read_row(row, messages, reading)
    if answers:
        reading.carry(request, answers)
    return request


def _read_rows(listed: list[wire.Request], reading: Reading) -> list[Message]:
    """Rows that follow each other in one conversation."""
    return [message for row in listed for message in _read(row, reading).messages]


FORMAT = Format(
    name="alpaca",
    rules=rows.RULES,
    coverage=FieldCoverage(
        wire,
        {wire.Request: f"instruction input context output response chosen history {rows.BESIDE}"},
        content="rejected",
    ),
    request=BodyMapping(Codec(wire.Request), _read, unwritten),
    messages=BodyMapping(Codec(list[wire.Request]), _read_rows, unwritten),
    paths={"messages": "/instruction", "tools": "/tools"},
    holds={"messages", "tools"},
    read_only=True,
    has_columns=True,
)
