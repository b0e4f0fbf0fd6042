"""No input ends in a traceback, and what is written is JSON."""

import copy
import json
import random

import pytest
from click.testing import CliRunner

import turnwire as tw
from turnwire.cli import main

from .samples import ASK, CHUNKS, PROVIDERS, REPLY, TOOL_LOOP, TRAINING, lines, sse
from .test_batches import OUTCOMES, request_line

FILES = [
    [{"id": 1, **TRAINING}, TOOL_LOOP, REPLY, [ASK]],
    [{"request": TRAINING, "response": REPLY}, {"error": {"message": "No."}}],
    [request_line(format) for format in PROVIDERS],
    OUTCOMES,
    [
        {
            "custom_id": "a",
            "result": {"type": "errored", "error": {"type": "error", "error": {"type": "x", "message": ""}}},
        }
    ],
    [{"key": "a", "error": {"code": 429, "message": ""}}, {"recordId": "a", "error": {"errorMessage": "No."}}],
    CHUNKS,
    [ASK, ASK],
    [{"version": 1, "messages": []}, {"role": "user", "parts": [{"type": "text", "text": "Hi"}]}],
]
VALUES = [None, True, 0, -1.5, float("nan"), 10**30, "", "\ud83d\x1b", [], [None], [[]], {}, {"type": []}, [{}], ASK]
KEYS = ["messages", "contents", "input", "choices", "error", "body", "result", "key", "model", "type", "role", "\udc00"]


def slots(value):
    for key in value if type(value) is dict else range(len(value)) if type(value) is list else ():
        yield value, key
        yield from slots(value[key])


def damaged(dice):
    records = copy.deepcopy(dice.choice(FILES))
    for _ in range(dice.randint(1, 2)):
        parent, key = dice.choice(list(slots(records)))
        key = dice.choice([key, key, dice.choice(KEYS)]) if type(parent) is dict else key
        parent[key] = copy.deepcopy(dice.choice(VALUES))
    layouts = [lines(*records), lines(records[0]), json.dumps(records, indent=1), sse(*records)]
    data = dice.choices(layouts, [4, 1, 1, 1])[0].encode()
    cut = dice.randrange(len(data))
    return data if dice.random() < 0.8 else data[:cut] + dice.choice([b"", b"\xff", b"\n", b'"']) + data[cut + 1 :]


@pytest.mark.parametrize("command", ["convert", "validate", "show"])
def test_damaged_input(tmp_path, command, rounds=200):
    dice, path = random.Random(command), tmp_path / "in"
    for _ in range(rounds):
        path.write_bytes(data := damaged(dice))
        options = ["--to", dice.choice(tw.FORMAT_NAMES)] if command == "convert" else []
        options += dice.choice([[], [], ["--from", dice.choice(tw.FORMAT_NAMES)], ["--column", "request"]])
        result = CliRunner().invoke(main, [command, str(path), *options], catch_exceptions=False)
        assert result.exit_code in (0, 1, 2, 3), data
        if command == "convert" and result.exit_code == 0 and result.stdout.startswith(("{", "[")):
            json.JSONDecoder().raw_decode(result.stdout)
