import json
from importlib.resources import files
from pathlib import Path

SHIPPED = {path.name: path.read_bytes() for path in (files("turnwire_types") / "schemas").iterdir()}


def test_list(run):
    assert {line.split()[0] + ".json" for line in run("schema").stdout.splitlines()} == SHIPPED.keys()


def test_print(run):
    assert json.loads(run("schema anthropic.request").stdout)["title"] == "anthropic.request"
    assert "there is no schema" in run("schema ../core", status=2).stderr


def test_export(run):
    run("schema --export all")
    assert {path.name: path.read_bytes() for path in Path("all").iterdir()} == SHIPPED
    run("schema message --export some/where")
    assert [path.name for path in Path("some/where").iterdir()] == ["message.json"]
