"""What servers send may hold more than a schema knows. What is sent to them may not, and each dialect has its own."""

import json

import pytest

import turnwire as tw
from codegen import dialects
from codegen.__main__ import ROOT
from codegen.schemas import SchemaError, load
from tests.support import validator
from turnwire.api.conformance import _REQUEST
from turnwire.datasets.checks import schema_faults, validator_for
from turnwire.mapping.registry import FORMATS

DIALECTS = [name for name in tw.FORMAT_NAMES if FORMATS[name].family != name]
ASKED = [{"role": "user", "content": "Tide?"}]
VERTEX = {"anthropic_version": "vertex-2023-10-16", "max_tokens": 9, "messages": ASKED}


def chat(**message):
    return {"choices": [{"message": {"role": "assistant", **message}}]}


def claude(block):
    return {"type": "message", "content": [block]}


def gemini(part):
    return {"candidates": [{"content": {"parts": [part]}}]}


def faults(format, kind, body):
    return [(fault.path, fault.message) for fault in schema_faults(validator_for(format, kind), body)]


@pytest.mark.parametrize(
    ("format", "kind", "body"),
    [
        ("openai-chat", "response", chat(content="Noon.", mood="calm") | {"usage": {"watts": 3}}),
        ("openai-chat", "response", chat(annotations=[{"type": "file", "file": {}}])),
        ("openai-chat", "event", {"choices": [{"delta": {"tool_calls": [{"function": {"arguments": "{"}}]}}]}),
        ("openai-chat", "error", {"error": {"message": "No.", "hint": "Later."}, "user_id": "u"}),
        ("openai-responses", "response", {"output": [{"type": "buoy_call", "name": 7}]}),
        ("openai-responses", "response", {"output": [{"role": "assistant", "content": [], "phase": "aside"}]}),
        ("openai-responses", "error", {"code": "bad-key", "error": "No."}),
        ("anthropic", "response", claude({"type": "buoy", "text": 7})),
        ("anthropic", "response", claude({"type": "fallback"})),
        ("anthropic", "event", {"type": "message_pause"}),
        ("bedrock", "event", {"messageStart": {"role": "assistant", "p": "abc"}}),
        ("gemini", "request", {"contents": {"parts": {"text": "Tide?"}}, "tools": {"google_search": {}}}),
        ("gemini", "request", {"contents": [], "toolConfig": {"functionCallingConfig": {"mode": "any"}}}),
        ("anthropic-vertex", "request", VERTEX | {"tools": [{"type": "computer_20250124", "display_width_px": 800}]}),
        ("anthropic-vertex", "transcript", {"messages": ASKED}),
        ("openai-responses", "request", {"input": [{"type": "shell_call_output", "output": [{"stdout": "ok"}]}]}),
        ("vllm", "request", {"messages": ASKED, "ignore_eos": True}),
        ("mistral", "request", {"messages": [{"role": "user", "content": [{"type": "file", "file_id": "f"}]}]}),
    ],
)
def test_it_is_accepted(format, kind, body):
    assert faults(format, kind, body) == []


@pytest.mark.parametrize(
    ("format", "kind", "body", "path", "message"),
    [
        ("anthropic", "response", claude({"type": "text", "text": 7}), "/content/0/text", "expected string, got 7"),
        ("anthropic", "response", claude({"type": "tool_use", "id": "a", "input": {}}), "/content/0", "missing `name`"),
        ("openai-chat", "response", chat(tool_calls=[{"function": {}}]), "/function", "missing `name`"),
        ("cohere", "response", {"message": {"role": "assistant", "tool_calls": [{}]}}, "/0", "missing `function`"),
        ("openai-responses", "response", {"output": [{"type": "function_call", "call_id": "a"}]}, "/0", "`name`"),
        ("gemini", "response", gemini({"functionCall": {"args": {}}}), "/functionCall", "missing `name`"),
        ("gemini", "response", gemini({"text": 7}), "/text", "expected string or null, got 7"),
        ("gemini", "response", chat(content="Noon."), "", "has no field of this kind of document"),
        ("gemini", "request", {"contents": [{"parts": [{"txet": "Tide?"}]}]}, "/txet", "unknown field"),
        ("turnwire", "response", {"choices": [], "mood": "calm"}, "/mood", "unknown field"),
        ("openai-chat", "request", {"messages": ASKED, "ignore_eos": True}, "/ignore_eos", "unknown field"),
        ("mistral", "request", {"messages": ASKED, "seed": 7}, "/seed", "unknown field"),
        ("mistral", "messages", [{"role": "assistant", "reasoning": "Hm."}], "/0/reasoning", "unknown field"),
        ("anthropic-vertex", "request", {"max_tokens": 9, "messages": ASKED}, "", "missing `anthropic_version`"),
        ("anthropic-bedrock", "request", VERTEX | {"stream": True}, "/stream", "unknown field"),
    ],
)
def test_it_is_refused_with_one_fault(format, kind, body, path, message):
    [(found_path, found_message)] = faults(format, kind, body)
    assert found_path.endswith(path)
    assert message in found_message


@pytest.mark.parametrize("name", DIALECTS)
def test_a_dialect_takes_what_is_written_for_it_and_no_typo(name):
    body, schema = tw.encode_request(_REQUEST, name, model="any").data, validator(f"{name}.request")
    schema.validate(body)
    assert not schema.is_valid(body | {"temprature": 1})
    assert FORMATS[name].lacked_fields.isdisjoint(schema.schema["$defs"]["Request"]["properties"])


def test_a_dialect_that_lists_what_its_parent_lacks_is_an_error(tmp_path):
    (tmp_path / "dialects").mkdir()
    (tmp_path / "dialects/acme.json").write_text(json.dumps({"x-extends": "ollama", "x-lacks": {"Request": ["tide"]}}))
    with pytest.raises(SchemaError, match=r"acme: x-lacks lists Request\.tide"):
        dialects.load(tmp_path, load(ROOT / "schemas"))
