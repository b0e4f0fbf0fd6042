"""Bad input, and what a failed run leaves behind."""

import gzip
import json
import os
from pathlib import Path

import pytest

from .samples import CHAT, lines, rows

GOOD = lines(CHAT)
BAD_ROLE = lines({"messages": [{"role": "pirate", "content": "Arr"}]})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GOOD + "\n" + BAD_ROLE, "in:3: /messages/0/role: 'pirate' is not a role"),
        (GOOD + '{"messages": [\n' + GOOD, "in:2: malformed JSON: Expecting value at column 15"),
        ('{"messages": [\n' + GOOD * 2, "in:1: malformed JSON"),
        ('{\n "messages": [\n  oops\n ]\n}', "in:3: malformed JSON: Expecting value at column 3"),
        (json.dumps([CHAT, {"messages": 1}]), "in: /1/messages: expected `array`"),
        (GOOD + "7\n", "in:2: expected a JSON object or array"),
        (GOOD + '{"text": "x"}\n', "in:2: found no request, reply or list of messages"),
        (GOOD.encode() + b'{"id": "\xe9", "messages": []}', "in:2: malformed JSON: the text is not UTF-8"),
        (GOOD.encode("utf-16"), "in: the input is not UTF-8 text"),
        (GOOD + '{"messages":' + "[" * 100_000, "in:2: the input is nested too deeply"),
        (gzip.compress(GOOD.encode() * 9)[:-9], "in: damaged gzip data"),
        ("\ufeff\n \n", "in: the input is empty"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_fault_is_located_and_leaves_the_old_output(run, content, message):
    Path("out").write_text("old")
    assert f"error: {message}" in run("convert in --to gemini -o out", content, status=1).stderr
    assert Path("out").read_text() == "old"
    assert sorted(os.listdir()) == ["in", "out"]


def test_a_wrong_source_is_no_empty_success(run):
    result = run("convert in --from openai-responses --to gemini", GOOD * 2, status=1)
    assert "in:1: /messages: `messages` belongs to another format" in result.stderr


def test_a_missing_model_names_the_option(run):
    assert (
        "pass --model"
        in run("convert in --to anthropic", '{"contents": [{"parts": [{"text": "Hi"}]}]}', status=1).stderr
    )


def test_rejects_keeps_bad_lines_as_they_were_and_goes_on(run):
    result = run("convert in --to gemini -o out --rejects bad", "{oops\n" + GOOD + BAD_ROLE + GOOD, status=3)
    assert Path("bad").read_text() == "{oops\n" + BAD_ROLE
    assert len(rows(Path("out").read_text())) == 2
    assert "in:3: /messages/0/role" in result.stderr and "rejected 2" in result.stderr
    run("convert in --to gemini -o out --rejects bad", GOOD)
    assert Path("bad").read_text() == ""


def test_a_run_that_rejects_everything_leaves_the_old_output(run):
    Path("out").write_text("old")
    run("convert in --to gemini -o out --rejects bad", BAD_ROLE * 2, status=1)
    assert (Path("out").read_text(), Path("bad").read_text()) == ("old", BAD_ROLE * 2)


@pytest.mark.parametrize("options", ["-o in", "-o link", "--rejects ./in", "-o out --rejects ./out"])
def test_no_file_has_two_roles(run, options):
    os.symlink("in", "link")
    assert "are the same file" in run(f"convert in --to gemini {options}", GOOD, status=2).stderr
    assert Path("in").read_text() == GOOD


def test_an_existing_output_keeps_its_permissions_and_links(run):
    Path("out").touch(0o600)
    os.symlink("out", "link")
    run("convert in --to gemini -o link", GOOD)
    assert Path("link").is_symlink() and Path("out").stat().st_mode & 0o777 == 0o600
    assert "contents" in Path("out").read_text()


def test_missing_paths_are_named(run):
    assert run("convert nowhere --to gemini", status=1).stderr == "error: nowhere: No such file or directory\n"
    assert "no/out: No such file" in run("convert in --to gemini -o no/out", GOOD, status=1).stderr


def test_a_stray_file_name_is_made_harmless_too(run):
    assert "\\u202e" in run("convert in \u202e --to gemini", GOOD, status=1).stderr


@pytest.mark.parametrize("command", ["convert {} --to anthropic -v", "validate {}", "show {}"])
def test_control_characters_reach_no_terminal(run, command):
    nasty = "\x1b[2J\x9b\u202e\r\x07"
    request = {"model": nasty, "messages": [{"role": "user", "content": nasty, "name": nasty, nasty: 1}]}
    result = run(command.format(f"'{nasty}'"), lines(request), name=nasty, status=command.startswith("validate"))
    read = result.stderr if command.startswith("convert") else result.output
    assert "\\u001b[2J\\u009b\\u202e" in read
    assert not set(read) & set("\x1b\x9b\u202e\r\x07")
