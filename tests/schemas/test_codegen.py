"""`make generate`, on copies of the schemas."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from codegen.__main__ import ROOT, build
from codegen.schemas import SchemaError

GENERATED = ROOT / "generated/turnwire_types"
TRY_THE_FIELD = """
import json, msgspec, turnwire
from turnwire.formats.anthropic import FORMAT
from turnwire_types import anthropic

block = {"type": "text", "text": "Hi", "tide": "high"}
body = {"model": "claude-haiku-4-5", "max_tokens": 9, "messages": [{"role": "user", "content": [block]}]}
assert msgspec.convert(body, anthropic.Request).messages[0].content[0].tide == "high"
assert FORMAT.request.codec.decode(json.dumps(body))[1] is None, "not the fast path"
home = turnwire.encode_request(turnwire.decode_request(body, "anthropic"), "anthropic")
assert (home.data, home.losses) == (body, [])
away = turnwire.translate_request(body, "anthropic", "openai-chat", model="gpt-5")
assert b"tide" not in away.json
print(*(loss.path for loss in away.losses))
"""


def contents(package):
    paths = (path for path in package.rglob("*.*") if "__pycache__" not in path.parts)
    return {path.relative_to(package): path.read_bytes() for path in paths}


def with_property(folder, provider, definition, name, schema):
    """The core and one provider's schema, with one more property."""
    shutil.copytree(ROOT / "schemas/core", folder / "core")
    source = json.loads((ROOT / f"schemas/providers/{provider}.json").read_bytes())
    source["$defs"][definition]["properties"][name] = schema
    (folder / "providers").mkdir()
    (folder / f"providers/{provider}.json").write_text(json.dumps(source))
    return folder


def test_generating_again_gives_the_committed_bytes(tmp_path):
    build(ROOT / "schemas", tmp_path / "turnwire_types")
    fresh, committed = contents(tmp_path / "turnwire_types"), contents(GENERATED)
    assert [name for name in {*fresh, *committed} if fresh.get(name) != committed.get(name)] == [], "run make generate"


@pytest.mark.parametrize(
    ("schema", "complaint"),
    [
        ({"anyOf": [{"$ref": "#/$defs/Usage"}, {"$ref": "#/$defs/Error"}]}, "msgspec cannot decode Tool:"),
        ({"$ref": "#/$defs/Missing"}, "Tool refers to Missing"),
    ],
)
def test_an_unusable_schema_fails_naming_the_definition(tmp_path, schema, complaint):
    with pytest.raises(SchemaError, match=complaint):
        build(with_property(tmp_path / "schemas", "anthropic", "Tool", "tide", schema), tmp_path / "turnwire_types")


def test_a_field_added_to_a_provider_schema_works_with_no_other_change(tmp_path):
    source = with_property(tmp_path / "schemas", "anthropic", "TextBlock", "tide", {"type": "string"})
    build(source, tmp_path / "built")
    shutil.copytree(GENERATED, tmp_path / "turnwire_types")
    shutil.copy(tmp_path / "built/anthropic.py", tmp_path / "turnwire_types")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    reported = subprocess.check_output([sys.executable, "-c", TRY_THE_FIELD], env=environment, text=True)
    assert reported.split() == ["/messages/0/content/0/tide"]


def test_a_description_reaches_the_struct_and_a_rare_field_only_the_schema(tmp_path):
    source = with_property(tmp_path / "schemas", "ollama", "Tool", "tide", {"type": "string", "x-rare": True})
    build(source, tmp_path / "built")
    structs = (tmp_path / "built/ollama.py").read_text()
    assert '"""A factor, so 1 is no penalty."""' in structs
    assert "tide:" not in structs
    schema = json.loads((tmp_path / "built/schemas/ollama.request.json").read_bytes())
    assert schema["$defs"]["Tool"]["properties"]["tide"] == {"type": "string"}


def run_with(source, tmp_path, code):
    build(source, tmp_path / "turnwire_types")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True, cwd=ROOT)


def test_the_order_of_a_providers_properties_means_nothing(tmp_path):
    source = shutil.copytree(ROOT / "schemas", tmp_path / "schemas")
    for path in source.glob("providers/*.json"):
        schema = json.loads(path.read_bytes())
        for definition in schema["$defs"].values():
            if properties := list(definition.get("properties", {}).items()):
                properties.insert(len(properties) // 2, ("inserted", {"type": "integer"}))
                definition["properties"] = dict(reversed(properties))
        path.write_text(json.dumps(schema))
    code = """
from tests import golden
from turnwire_types import anthropic

assert "inserted" in anthropic.Usage.__struct_fields__
for path in golden.PATHS:
    case = golden.load(path)
    for old, new in zip(case["targets"], golden.rerun(case)["targets"]):
        for target in (old, new):
            target.get("losses", []).sort(key=str)
        if old != new:
            print(path.name)
"""
    assert run_with(source, tmp_path, code) == ""


def test_a_new_neutral_setting_that_no_format_maps_is_reported(tmp_path):
    source = shutil.copytree(ROOT / "schemas", tmp_path / "schemas")
    schema = json.loads((source / "core/request.json").read_bytes())
    for name in ("Request", "ReasoningSettings"):
        schema["$defs"][name]["properties"]["haste"] = {"type": "boolean", "default": False}
    (source / "core/request.json").write_text(json.dumps(schema))
    code = """
import turnwire as tw
for fields in ({}, {"haste": True}, {"reasoning": tw.ReasoningSettings(haste=True)}):
    losses = tw.encode_request(tw.Request([tw.Message.user("Hi")], **fields), "gemini").losses
    print(*(loss.path for loss in losses), end=";")
"""
    assert run_with(source, tmp_path, code) == ";/haste;/reasoning;"
