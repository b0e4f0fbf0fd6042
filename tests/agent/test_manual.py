"""The manual's agent, on the official SDKs and under both type checkers."""

import doctest
import json
import re
import subprocess
import sys
from importlib import import_module

import pytest

import turnwire as tw

from ..sdk.clients import MODELS, clients, framed
from ..test_docs import ROOT, examples
from .test_read_stream import events_of

BLOCKS = examples(ROOT / "docs/agent.md")
TYPED = """
from typing import assert_type
from mcp.types import Tool

def typed(reply: tw.Message, tool: Tool, anything: tw.Result) -> None:
    request = tw.Request([reply], tools=[*map(tw.Function.of, [tool]), tw.Function.of(Answer)], tool_choice="required")
    assert_type(request.tool_choice, tw.ToolChoice | None)
    assert_type(tw.encode_request(request, "gemini").data, tw.Json)
    assert_type(tw.translate_messages([], "gemini", "anthropic").data, list[tw.Json])
    assert_type(reply.parse(list[Answer]), list[Answer])
    for call in reply.tool_calls:
        assert_type(call.parse(Answer), Answer)
    tw.Mesage  # wrong
    tw.encode_request(request, "gemini", modle="x")  # wrong
    tw.encode_request(request, "gemini", allow=["tool_droped"])  # wrong
    tw.encode_request(request, "gemini").data.append(1)  # wrong
    tw.Request([reply], tool_choice="requird")  # wrong
    tw.Message.user(b"bytes")  # wrong
    reply.parse(Answer).bote  # wrong
"""


def test_the_agent_moves_through_the_official_sdks(tmp_path):
    namespace = {"__name__": __name__}
    exec(BLOCKS[0], namespace)
    for api in ("anthropic", "openai-responses", "gemini", "openai-chat"):
        calls = [tw.ToolCall(f"{api}{n}", "high_tide", {"port": "Brest", "day": day}) for n, day in enumerate((1, "x"))]
        replies = [tw.Message.assistant(None, calls), tw.Message.assistant('{"boat": "yawl", "leave_at": "07:12"}')]

        def send(api=api, replies=replies, **kwargs):
            clients().expect(framed(events_of(api, replies.pop(0)), api), headers={"content-type": "text/event-stream"})
            return clients().method(api, stream=True)(**kwargs)

        assert namespace["run"](tmp_path / "a.json", tw.Message.user("When?"), api, MODELS[api], send).boat == "yawl"
    sent = json.dumps(clients().exchange.body)
    assert sent.count("Expected `int`, got `str` (at /day)") == 4 and sent.count("yawl") == 3


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_type_checkers_pass_the_page_and_catch_mistakes(checker, tmp_path):
    program = "\n".join([*BLOCKS, TYPED])
    (path := tmp_path / "agent.py").write_text(program)
    # mypy shares the cache of `make lint`, which knows the libraries already.
    options = {"mypy": ["--strict"], "pyright": ["--pythonpath", sys.executable]}[checker]
    command = [sys.executable, "-m", checker, *options, path]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(program.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"agent\.py:(\d+).* error:", output))) == wrong, output


@pytest.mark.parametrize(
    "name", ["model.declarations", "model.tool_call", "model.message", "api.translate", "api.streams.reader"]
)
def test_the_examples_in_docstrings(name):
    results = doctest.testmod(import_module(f"turnwire.{name}"))
    assert results.attempted and not results.failed
