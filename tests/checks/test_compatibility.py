import json

import pytest
from jsonschema import Draft202012Validator

from checks import compatibility
from checks.compatibility import reordered
from tests.support import resolve

GONE = object()
NEW_PART = {"type": "object", "required": ["type"], "properties": {"type": {"const": "sketch"}}}


def frozen():
    return json.loads(compatibility.FROZEN.read_bytes())


def edited(pointer, value):
    schema = frozen()
    parent, _, key = pointer.rpartition("/")
    owner = resolve(schema["$defs"], parent)
    if isinstance(owner, list):
        index = len(owner) if key == "-" else int(key)
        owner[index : index + 1] = [] if value is GONE else [value]
    elif value is GONE:
        del owner[key]
    else:
        owner[key] = value
    Draft202012Validator.check_schema(schema)
    return schema


def test_the_current_schema_takes_stored_conversations():
    assert compatibility.main() == 0


@pytest.mark.parametrize(
    ("pointer", "value", "complaint"),
    [
        ("/Conversation/properties/version/enum", [2], "/version: refuses 1"),
        ("/Message/required", ["id"], "/messages/*/id: now required"),
        ("/Message/properties/name", GONE, "/messages/*/name: no longer allowed"),
        ("/Message/properties/name/type", "string", "/name: refuses type null"),
        ("/Message/properties/role/default", "system", "/role: the default has changed"),
        ("/Message/properties/metadata/additionalProperties", {"type": "string"}, "/metadata/*: refuses type"),
        ("/Message/allOf/-", {"required": ["role"]}, "/role: now required"),
        ("/Message/allOf/1/then/properties/parts/items/properties/type/enum/1", GONE, "/messages/*"),
        ("/Role/enum/0", GONE, "/role: refuses 'system'"),
        ("/Part/oneOf/2", GONE, "/messages/*/parts/*"),
        ("/Part/oneOf/-", {"type": "object"}, "may overlap"),
        ("/Text/properties/text/minLength", 1, "/text: `minLength`"),
        ("/Media/anyOf/1", GONE, "/messages/*/parts/*"),
        ("/Signature/properties/checksum/type", "string", "/messages/*/parts/*"),
        ("/ToolCall/properties/arguments", {"type": "object"}, "/arguments: refuses type string"),
    ],
)
def test_a_breaking_edit_is_named(pointer, value, complaint):
    assert complaint in "\n".join(compatibility.breaking_changes(frozen(), edited(pointer, value)))


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/Conversation/properties/version/enum/-", 2),
        ("/Message/description", "Other words."),
        ("/Message/properties/pinned", {"type": "boolean", "default": False}),
        ("/Message/properties/name", {"anyOf": [{"type": "string"}, {"type": "null"}], "default": None}),
        ("/Message/allOf/0", GONE),
        ("/Message/allOf/1/then/properties/parts/items/properties/type/enum/-", "sketch"),
        ("/Role/enum/-", "critic"),
        ("/Part/oneOf/-", NEW_PART),
        ("/Text/additionalProperties", GONE),
        ("/OcrLine/required/0", GONE),
        ("/OcrLine/properties/left/type", "number"),
    ],
)
def test_a_harmless_edit_passes(pointer, value):
    assert compatibility.breaking_changes(frozen(), edited(pointer, value)) == []


def test_renaming_a_definition_is_harmless():
    renamed = json.loads(compatibility.FROZEN.read_text().replace('OcrLine"', 'Line"'))
    assert compatibility.breaking_changes(frozen(), renamed) == []


def test_the_command_fails_on_a_breaking_edit(tmp_path, monkeypatch):
    monkeypatch.setattr(compatibility, "CURRENT", tmp_path / "conversation.json")
    compatibility.CURRENT.write_text(json.dumps(edited("/Message/required", ["id"])))
    assert compatibility.main() == 1


def test_a_neutral_field_may_be_added_only_at_the_end():
    assert reordered({"Finish": "reason raw"}) == []
    assert reordered({"Finish": "reason stop_sequence"}) == [
        "Finish: its fields must start with `reason stop_sequence`"
    ]
