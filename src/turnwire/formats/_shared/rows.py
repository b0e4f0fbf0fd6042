"""What the rows of training data have in common: turns spelled as text, and a system prompt and tools beside them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import UNSET
from msgspec.structs import force_setattr, replace

from ...codec.members import split
from ...codec.values import dumps, loads
from ...mapping.calls import Calls
from ...mapping.reading import Reading
from ...mapping.think_tags import split_think
from ...mapping.writing import Writing
from ...model.neutral import Message, Part, Reasoning, Request, Role, Rules, Text, ToolCall, ToolResult
from . import row_media, row_tools

CALLS = ("function_call", "tool_call")
ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("human", "user"), "user"),
    **dict.fromkeys(("gpt", "assistant", "chatgpt", "bing", "bard", "model", *CALLS), "assistant"),
    **dict.fromkeys(("observation", "tool", "function", "function_response", "tool_response", "ipython"), "tool"),
}
WEIGHTS = frozenset({"weight", "loss_weight", "loss", "train"})
ALWAYS_TAKEN: dict[str, tuple[Any, ...]] = dict.fromkeys(WEIGHTS, ())
BESIDE = "system tools images videos audios image"
_MEDIA = ("image/*", "video/*", "audio/*")
RULES = Rules(
    tool_name=".+",
    object_schemas="if_given",
    system="anywhere",
    results="ordered",  # chat templates show no ids
    message_names=True,
    inline_media=_MEDIA,
    url_media=_MEDIA,
    url_schemes=("http", "https", "file"),
    plain_reasoning="any",
)
_TAGS = {tag: re.compile(f"</?{tag}>") for tag in ("tool_call", "tool_response")}


def read_said(speaker: str, text: str, item: Any, reading: Reading) -> list[Part]:
    """The parts of a turn that is one text. Calls and results have no ids yet."""
    role = ROLES[speaker]
    if role == "tool":
        return [ToolResult("", text)]
    if role != "assistant":
        return [Text(text)]
    thought, text = split_think(text) if "<think>" in text else ("", text)
    parts: list[Part] = [Reasoning(thought)] if thought else []
    if speaker in CALLS and (calls := _calls(text)):
        return parts + calls
    if "</tool_call>" in text and (tagged := _tagged_calls(text)):
        return parts + tagged
    if speaker in CALLS:
        raise reading.error("a call must be the JSON of `name` and `arguments`", item)
    return [*parts, Text(text)] if text or not parts else parts


def _calls(text: str) -> list[Part]:
    value = loads(text)
    calls: list[Part] = []
    for call in value if type(value) is list else [value]:
        if type(call) is not dict or type(call.get("name")) is not str:
            return []
        calls.append(
            ToolCall(str(call.get("id") or ""), call["name"], arguments(call.get("arguments", call.get("parameters"))))
        )
    return calls


def arguments(value: Any) -> Any:
    return value if type(value) in (dict, str) else {} if value in (None, UNSET) else dumps(value)


def _tagged_calls(text: str) -> list[Part]:
    """Text with calls between tags, as Hermes and Qwen write them. Nothing, unless each is a call."""
    parts: list[Part] = []
    for index, piece in enumerate(_TAGS["tool_call"].split(text)):
        if index % 2 and not (calls := _calls(piece)):
            return []
        parts += calls if index % 2 else [Text(piece.strip())] if piece.strip() else []
    return parts


def pair(messages: list[Message]) -> list[Message]:
    """Give calls and results their ids, and part the results that share a turn."""
    calls: Calls | None = None
    waiting, answering = 0, False
    for index, message in enumerate(messages):
        if waiting and not answering and message.role == "user" and _is_only_results(message):
            force_setattr(message, "parts", [ToolResult("", message.content)])
            force_setattr(message, "role", "tool")
        if message.role == "tool" and calls:
            is_alone = index + 1 == len(messages) or messages[index + 1].role != "tool"
            _pair_results(message, calls, waiting if is_alone and not answering else 1)
            answering = True
        elif message.role == "assistant":
            for part in message.parts:
                if type(part) is ToolCall:
                    calls = calls or Calls("".join(earlier.content for earlier in messages[:index]))
                    waiting, answering = 1 if answering else waiting + 1, False
                    force_setattr(part, "id", calls.call_id(part.name, part.id))
    return messages


def _is_only_results(message: Message) -> bool:
    """Qwen's template puts them in the user's turn, and data that it rendered has them there."""
    return (
        len(message.parts) == 1 and message.content.startswith("<tool_response>") and bool(_several(message.content, 1))
    )


def _pair_results(message: Message, calls: Calls, expected: int) -> None:
    result: Any = message.parts[0]
    if type(result.output) is str and not result.tool_call_id and (texts := _several(result.output, expected)):
        force_setattr(message, "parts", [_tagged_result(text) for text in texts])
    for result in message.results:
        name = result.tool_name or calls.name_for(result.tool_call_id)
        force_setattr(result, "tool_call_id", calls.result_id(name, result.tool_call_id))


def _several(text: str, expected: int) -> list[str]:
    """The results in one turn: between tags, or as a JSON list with one item for each call."""
    if "</tool_response>" in text:
        pieces = [piece.strip() for piece in _TAGS["tool_response"].split(text)]
        if expected == len(pieces[::2]) and not any(pieces[1::2]):  # the outer tags are left to the chat template
            return pieces[::2]
        return [] if any(pieces[::2]) else pieces[1::2]
    if expected > 1 and type(values := loads(text)) is list and len(values) == expected:
        spelled: Any = split(text.encode())
        return [
            value if type(value) is str else bytes(raw).decode() for value, raw in zip(values, spelled, strict=True)
        ]
    return []


def _tagged_result(text: str) -> ToolResult:
    """Hermes names the tool beside its output."""
    value = loads(text)
    if type(value) is dict and value.keys() == {"name", "content"} and type(value["name"]) is str:
        output = value["content"]
        return ToolResult("", output if type(output) is str else dumps(output), tool_name=value["name"])
    return ToolResult("", text)


def read_row(row: Any, messages: list[Message], reading: Reading) -> Request:
    """The conversation with what stands beside it."""
    if row.system and not (messages and messages[0].role == "system" and messages[0].content == row.system):
        messages.insert(0, Message("system", [reading.text(row.system, "/system")]))
    request = Request(pair(messages), tools=row_tools.read(row.tools, reading) if row.tools else None)
    if unused := row_media.attach(row, messages, reading):
        reading.carry(request, unused)
    return request


def read_answer(answer: Any, read: Any, reading: Reading, at: str) -> list[Message]:
    """A column that goes on from a prompt: text, one turn, or several. `read` reads a turn."""
    if type(answer) is str:
        return [reading.place(Message("assistant", read_said("assistant", answer, None, reading)), at)]
    if type(answer) is list:
        return reading.each(answer, read, None, at)
    return [reading.one(answer, read, None, at)] if answer else []


def joined(messages: Sequence[Message], writing: Writing, roles: tuple[Role, ...]) -> Sequence[Message]:
    """Neighbours in one of these roles as one turn, and so the model's words and the calls that follow them.

    Otherwise a model would learn to stop before it calls. A turn with a name or a loss weight stays apart.
    """
    if writing.verbatim:
        return messages
    turns: list[Message] = []
    for (role, is_marked), group in groupby(messages, lambda turn: (turn.role, bool(turn.name or writing.own(turn)))):
        run = list(group)
        if len(run) > 1 and not is_marked:
            if role in roles:
                run = [_as_one(run)]
            elif role == "assistant" and run[-1].tool_calls and not (run[-1].content or run[-2].tool_calls):
                run[-2:] = [_as_one(run[-2:])]
        turns += run
    return turns


def _as_one(run: list[Message]) -> Message:
    return replace(run[0], parts=[part for message in run for part in message.parts])
