"""The source schemas, and the standalone files that are made of them."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from codegen.schemas import DRAFT, load, subschemas, target
from tests.support import validator

ROOT = Path(__file__).parents[2]
SOURCES = sorted([*ROOT.glob("schemas/core/*.json"), *ROOT.glob("schemas/providers/*.json")])
STANDALONE = sorted((ROOT / "generated/turnwire_types/schemas").glob("*.json"))
# Users' pipelines refer to these, so none may go or be renamed.
PUBLISHED = {
    *["conversation", "error", "event", "loss", "message", "messages", "profiles", "request", "response"],
    *(f"{format}.{document}" for format in ("ai-sdk", "bamboo", "pawan") for document in ("message", "request")),
    *(
        f"{format}.{document}"
        for format in ("anthropic", "bedrock", "gemini", "openai-chat", "openai-responses")
        for document in ("error", "event", "request", "response")
    ),
    *(f"{dialect}.request" for dialect in ("deepseek", "mistral", "openrouter", "vllm")),
    *(f"anthropic-{cloud}.request" for cloud in ("bedrock", "vertex")),
}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_a_source_is_valid_and_describes_each_definition(path):
    schema = json.loads(path.read_bytes())
    assert schema["$schema"] == DRAFT
    Draft202012Validator.check_schema(schema)
    assert [name for name, definition in schema["$defs"].items() if not definition.get("description")] == []


@pytest.mark.parametrize("module", load(ROOT / "schemas"), ids=lambda module: module.name)
def test_each_definitions_examples_are_valid(module):
    for name, definition in module.definitions.items():
        for example in definition.get("examples", ()):
            Draft202012Validator({"$defs": module.definitions, "$ref": f"#/$defs/{name}"}).validate(example)


def test_every_published_schema_is_still_there():
    assert {path.stem for path in STANDALONE} >= PUBLISHED


@pytest.mark.parametrize("path", STANDALONE, ids=lambda path: path.stem)
def test_a_standalone_file_has_its_id_its_examples_and_all_that_it_refers_to(path):
    schema = json.loads(path.read_bytes())
    assert schema["$id"] == f"urn:turnwire:schema:v1:{path.stem}"
    references = [node for node in subschemas(schema) if "$ref" in node]
    assert all(node["$ref"].startswith("#/$defs/") for node in references)
    assert set(map(target, references)) == schema["$defs"].keys()
    assert schema["examples"]
    for example in schema["examples"]:
        validator(path.stem).validate(example)


@pytest.mark.parametrize("path", [path for path in STANDALONE if "." in path.stem], ids=lambda path: path.stem)
def test_a_providers_schema_names_its_source_and_date(path):
    assert re.fullmatch(r"Source: .{10,}\d{4}-\d\d-\d\d.*", json.loads(path.read_bytes()).get("$comment", ""))


@pytest.mark.parametrize("path", sorted(ROOT.glob("src/turnwire/fit/profiles/*.json")), ids=lambda path: path.stem)
def test_the_model_profiles_are_valid(path):
    validator("profiles").validate(json.loads(path.read_bytes()))


TEXT = {"type": "text", "text": "Hi"}
CALL = {"type": "tool_call", "id": "call_1", "name": "tides", "arguments": {}}
RESULT = {"type": "tool_result", "tool_call_id": "call_1", "output": "06:12"}
MEDIA = {"type": "media", "media_type": "image/png"}


def said(role, part):
    return {"role": role, "parts": [part]}


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("message", said("tool", RESULT), said("tool", {"type": "tool_result", "output": "06:12"})),
        ("message", said("tool", RESULT), said("tool", RESULT | {"output_type": "xml"})),
        ("message", said("tool", RESULT), said("assistant", RESULT)),
        ("message", said("user", TEXT), said("tool", TEXT)),
        ("message", said("user", TEXT), said("narrator", TEXT)),
        ("message", said("user", TEXT), {"role": "user", "content": "Hi"}),
        ("message", said("assistant", CALL), said("user", CALL)),
        ("message", {"parts": [TEXT]}, {"parts": [CALL]}),
        ("message", said("user", MEDIA | {"data": "abcd"}), said("user", MEDIA)),
        ("conversation", {"version": 1, "messages": []}, {"version": 2, "messages": []}),
        *(
            (name, {"role": "tool", "content": "06:12", "tool_call_id": "call_1"}, {"role": "tool", "content": "06:12"})
            for name in ("openai-chat.request#/$defs/Message", "bamboo.message", "pawan.message")
        ),
    ],
)
def test_a_wrong_message_fails(name, right, wrong):
    validator(name).validate(right)
    assert not validator(name).is_valid(wrong)
