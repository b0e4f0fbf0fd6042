"""Every golden file follows its schemas, gives what it expects, and returns to its own format unchanged."""

import json

import pytest
from jsonschema import Draft202012Validator

import turnwire as tw

from . import golden
from .support import WRITABLE, resolve, validator

CASE_SCHEMA = Draft202012Validator(golden.load(golden.FOLDER / "case.schema.json"))
CASES = {f"{path.parent.name}/{path.stem}": golden.load(path) for path in golden.PATHS}
STORED = {f"{path.parent.name}/{path.stem}": json.loads(path.read_bytes()) for path in golden.PATHS}
READABLE = [name for name, case in CASES.items() if "neutral" in case and case["kind"] not in ("stream", "error")]


def documents(case):
    outputs = [target["output"] for target in case["targets"] if "output" in target]
    return [case["input"], *([case["neutral"]] if "neutral" in case else []), *outputs]


@pytest.mark.parametrize("name", CASES)
def test_case_follows_its_schemas(name):
    case = STORED[name]
    CASE_SCHEMA.validate(case)
    for document in documents(case):
        if "text" not in document:
            values = document["items"] if "items" in document else [document["body"]]
            errors = [error.message for value in values for error in validator(document["schema"]).iter_errors(value)]
            assert (not errors) == document.get("conforms", True), errors
    for target in case["targets"]:
        for loss in target.get("losses", ()):
            validator("loss").validate(loss)


@pytest.mark.parametrize("name", CASES)
def test_case_gives_what_it_expects(name):
    fresh = golden.rerun(CASES[name])
    assert fresh == CASES[name]
    assert golden.private.set_apart(fresh) == STORED[name], "run `make golden`"


def test_what_is_private_stands_apart_and_returns():
    call = {
        "functionCall": {"name": "tides", "args": {"$list": "deadbeef01", "origin": "Cork"}},
        "thoughtSignature": "c2ln",
    }
    body = {"candidates": [{"content": {"role": "model", "parts": [call]}, "finishReason": "STOP", "index": 0}]}
    case = golden.rerun(
        {"kind": "response", "source": "gemini", "input": {"body": body}, "targets": [{"format": "anthropic"}]}
    )
    apart = golden.private.set_apart(case)
    assert golden.private.put_back(apart) == case
    assert "/neutral/body/origin" in apart["private"]["hints"]
    assert "origin" not in apart["neutral"]["body"]
    [part] = apart["neutral"]["body"]["choices"][0]["message"]["parts"]
    carrier, used = apart["targets"][0]["output"]["body"]["content"]
    assert part["arguments"] == used["input"] == call["functionCall"]["args"]
    assert {part["id"], used["id"], carrier["signature"]} <= apart["private"]["made"].keys()


@pytest.mark.parametrize("name", READABLE)
def test_losses_point_into_the_input(name):
    case = CASES[name]
    for target in case["targets"]:
        for loss in target.get("losses", ()):
            assert loss["path"]
            resolve(golden.content(case["input"]), loss["path"])


@pytest.mark.parametrize("name", [name for name in READABLE if CASES[name]["source"] in WRITABLE])
def test_input_returns_from_its_saved_neutral_form(name):
    case = CASES[name]
    translate = getattr(tw, f"translate_{case['kind']}")
    given, source = golden.content(case["input"]), case["source"]
    assert translate(given, source=source, target=source).data == given
    assert translate(golden.content(case["neutral"]), source="turnwire", target=source).data == given


def test_every_format_is_a_source_and_a_target():
    assert {case["source"] for case in CASES.values()} == set(tw.FORMAT_NAMES)
    targets = {target["format"] for case in CASES.values() for target in case["targets"]}
    assert targets | {"turnwire"} == set(WRITABLE)  # every `neutral` is an output of that target
