"""Every format keeps the same promises, on what it writes itself and on its golden inputs. So does one from outside."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

import turnwire as tw
from turnwire.formats import anthropic, pawan
from turnwire.mapping import FieldCoverage
from turnwire.mapping.registry import FORMATS
from turnwire_types import anthropic as wire
from turnwire_types import pawan as pawan_wire

from . import golden, samples

CASES = [case for case in map(golden.load, golden.PATHS) if "body" in case["input"] and "neutral" in case]
DATA_SETS = [name for name in tw.FORMAT_NAMES if FORMATS[name].read_only or FORMATS[name].has_columns]


def _is_plain(case):
    return "options" not in case or case["source"] in DATA_SETS


def inputs(format, kind):
    """Those that can go to every target of their case."""
    cases = [case for case in CASES if (case["source"], case["kind"]) == (format, kind) and _is_plain(case)]
    return [case["input"]["body"] for case in cases if not any("error" in target for target in case["targets"])]


@pytest.fixture
def register():
    before = set(FORMATS) | set(tw.FORMAT_NAMES)
    yield tw.register_format
    for name in set(FORMATS) - before:
        del FORMATS[name]


@pytest.mark.parametrize("format", tw.FORMAT_NAMES)
def test_a_format_conforms(format):
    assert tw.check_format(format, requests=inputs(format, "request"), responses=inputs(format, "response")) == []


def test_the_suite_finds_a_format_that_loses_keys(register):
    def read(body, reading):
        return tw.Request([pawan._read(message, reading) for message in body.messages])

    register(pawan.FORMAT.extend("careless", request=replace(pawan.FORMAT.request, read=read)))
    assert "request 0: an unknown key at /messages/3/unheard_of vanishes on the way to openai-chat" in tw.check_format(
        "careless"
    )


def test_the_suite_finds_a_format_that_claims_a_field_and_ignores_it(register):
    def read(body, reading):
        return replace(anthropic.FORMAT.request.read(body, reading), temperature=None)

    register(anthropic.FORMAT.extend("forgetful", request=replace(anthropic.FORMAT.request, read=read)))
    faults = tw.check_format("forgetful", requests=[samples.request("anthropic", temperature=0.25)])
    assert faults == ["request 0: the value at /temperature vanishes on the way to openai-chat"]


def test_a_dialect_of_any_format_has_its_parents_ways(register):
    register(anthropic.FORMAT.extend("claude-proxy", rules={"url_media": ()}))
    assert tw.check_format("claude-proxy") == []
    image = {"type": "image_url", "image_url": {"url": "https://example.com/boat.png"}}
    body = samples.request("openai-chat", [{"role": "user", "content": [image]}], temperature=0.5, top_p=0.5)
    result = tw.translate_request(body, "openai-chat", "claude-proxy", model="claude-sonnet-4-5")
    assert sorted(loss.code for loss in result.losses) == ["media_dropped", "unsupported"]
    assert (result.path, result.headers) == ("/messages", {"anthropic-version": "2023-06-01"})
    assert result.kwargs["extra_body"] == {"temperature": 0.5}


def test_a_name_is_taken_once(register):
    with pytest.raises(tw.TurnwireError, match="already"):
        register(pawan.FORMAT.extend("gemini"))


def test_a_read_only_format_is_not_written(register):
    register(pawan.FORMAT.extend("pawan-log", read_only=True))
    body = samples.tool_loop("pawan")
    assert tw.check_format("pawan-log", requests=[body]) == []
    with pytest.raises(tw.TurnwireError, match="can be read, but not written"):
        tw.translate_request(body, "pawan", "pawan-log")


def test_a_package_offers_a_format_through_its_entry_point(tmp_path):
    (tmp_path / "harbour.py").write_text("from turnwire.formats import pawan\nFORMAT = pawan.FORMAT.extend('harbour')")
    (info := tmp_path / "harbour-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: harbour\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[turnwire.formats]\nharbour = harbour:FORMAT\n")
    command = [sys.executable, "-m", "turnwire", "convert", "--to", "harbour"]
    output = subprocess.check_output(command, input=json.dumps([samples.QUESTION]), text=True, cwd=tmp_path)
    assert json.loads(output) == [samples.QUESTION]


@pytest.mark.parametrize(
    ("types", "table", "complaint"),
    [
        (wire, {wire.Metadata: "user_idd"}, "Metadata has no field 'user_idd'"),
        (pawan_wire, {pawan_wire.Message: "role tool_calls"}, r"ToolCall \(in Message.tool_calls\)"),
    ],
)
def test_a_faulty_table_of_fields_fails_at_once(types, table, complaint):
    with pytest.raises(ValueError, match=complaint):
        FieldCoverage(types, table)


@pytest.mark.parametrize(
    ("target", "model", "stream", "path"),
    [
        ("mistral", "mistral-large", True, "/chat/completions"),
        ("gemini", "models/gemini-3-pro", True, "/models/gemini-3-pro:streamGenerateContent?alt=sse"),
        ("bedrock", "arn:aws:bedrock:eu/claude?x", False, "/model/arn:aws:bedrock:eu%2Fclaude%3Fx/converse"),
    ],
)
def test_a_request_knows_its_endpoint(target, model, stream, path):
    assert (
        tw.translate_request(samples.request("openai-chat", stream=stream), "openai-chat", target, model=model).path
        == path
    )
