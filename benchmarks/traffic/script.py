"""What the generated conversations say, before any format spells it."""

import base64
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

Json = dict[str, Any]

LANDMARK = "Lisbon"
"""Stands in the last text of every input, so that an output without it is known to be incomplete."""

_SENTENCE = 'The parser in "src/app.py" drops the last line — which is why the report for March comes out short. '
_LISTING = 'def load(path):\n    with open(path, encoding="utf-8") as file:\n        return file.readlines()[:-1]\n\n'
_PARAMETERS = {
    "type": "object",
    "properties": {
        "path": {"type": "string", "description": "Relative to the root of the repository."},
        "limit": {"type": "integer", "description": "The most lines to return."},
        "mode": {"type": "string", "enum": ["text", "outline"]},
        "patterns": {"type": "array", "items": {"type": "string"}},
    },
    "required": ["path"],
}
TOOLS = [
    {"name": f"{verb}_{noun}", "description": f"{verb.title()} a {noun} of the project.", "parameters": _PARAMETERS}
    for verb in ("read", "search", "check", "list")
    for noun in ("file", "folder")
]


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: Json
    result: str | None
    """None where the run was interrupted before the tool answered."""

    @property
    def arguments_text(self) -> str:
        return json.dumps(self.arguments)


@dataclass(frozen=True)
class User:
    text: str
    image: str | None = None


@dataclass(frozen=True)
class Assistant:
    id: str
    text: str
    calls: Sequence[Call] = ()
    reasoning: str = ""
    signature: str = ""

    @property
    def answered(self) -> list[Call]:
        return [call for call in self.calls if call.result is not None]


@dataclass(frozen=True)
class Script:
    turns: Sequence[User | Assistant]
    system: str = ""
    tools: Sequence[Json] = ()
    reasons: bool = False


def noise(size: int, seed: int = 0) -> str:
    return base64.b64encode(random.Random(seed).randbytes(size)).decode()


def _id(seed: int) -> str:
    return random.Random(seed).randbytes(12).hex()


def pieces(text: str) -> list[str]:
    """Cut as a model streams it, a word or so at a time, and never inside the landmark."""
    words = text.split(" ")
    return [words[0], *(f" {word}" for word in words[1:])]


def answer(sentences: int, seed: int = 0) -> Assistant:
    return Assistant(_id(seed), f"{_SENTENCE * sentences}That is all for {LANDMARK}.")


def step(calls: int, seed: int = 0, *, signed: bool = False, patterns: int = 2) -> Assistant:
    arguments = {"path": f"src/module_{seed}.py", "limit": 200, "patterns": ["def load"] * patterns}
    made = [Call(_id(seed * 100 + n + 50), TOOLS[n]["name"], arguments, _LISTING * 6) for n in range(calls)]
    turn = Assistant(_id(seed), f"I will look at the {LANDMARK} files first.", made)
    return replace(turn, reasoning=_SENTENCE * 4, signature=noise(600, seed)) if signed else turn


def one_line() -> Script:
    return Script([User(f"What time is it in {LANDMARK}?")])


def chat(exchanges: int) -> Script:
    turns = [turn for n in range(exchanges) for turn in (User(_SENTENCE), answer(4, n))]
    return Script([*turns, *one_line().turns], "Be brief.")


def picture(size: int) -> Script:
    png = base64.b64encode(b"\x89PNG\r\n\x1a\n\0").decode()
    return Script([User(f"Is this {LANDMARK}?", png + noise(size))])


def agent(tasks: int, *, signed: bool = False, interrupted: bool = False) -> Script:
    """Each task is ten messages of Chat Completions: a question, three steps with five results, and an answer."""
    turns: list[User | Assistant] = []
    for task in range(tasks):
        steps = [step(calls, task * 4 + n, signed=signed) for n, calls in enumerate((2, 1, 2))]
        if interrupted:
            done, pending = steps[-1].calls
            steps[-1] = replace(steps[-1], calls=[done, replace(pending, result=None)])
        turns += [User(_SENTENCE * 2), *steps, *([] if interrupted else [answer(3, task * 4 + 3)])]
    return Script([*turns, *one_line().turns], "You are a careful programmer. " * 40, TOOLS, signed)


def run(steps: int) -> list[Script]:
    """One task as it grows, for an agent with 24 tools of 2 KB each and a system prompt of 6 KB."""
    options = {f"option_{n}": {"type": "string", "description": _SENTENCE} for n in range(4)}
    parameters = _PARAMETERS | {"properties": _PARAMETERS["properties"] | options}
    more = [{"name": f"tool_{n}", "description": "", "parameters": parameters} for n in range(24 - len(TOOLS))]
    tools = [tool | {"description": tool["description"] + _SENTENCE * 10} for tool in (*TOOLS, *more)]
    turns = [*one_line().turns, *(step(1 + (n % 3 == 0), n, signed=True) for n in range(steps - 1))]
    return [Script(turns[:count], "You are a careful programmer. " * 200, tools, True) for count in range(1, steps + 1)]
