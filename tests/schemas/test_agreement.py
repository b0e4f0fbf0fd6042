"""The schemas and the generated structs give the same verdict, but for the exceptions in docs/schemas.md."""

import json
from importlib import import_module

import msgspec
import pytest

from codegen.schemas import target
from tests.support import validator
from turnwire.mapping.registry import FORMATS

from .test_sources import STANDALONE

OTHER_VALUES = (None, True, 7, 0.5, "word", [], {})
PROFILE = validator("profiles").schema["examples"][0][0]


def decodes(name, sample):
    format = name.rpartition(".")[0]
    module = import_module("turnwire_types." + (FORMATS[format].family.replace("-", "_") if format else "core"))
    try:
        msgspec.json.decode(json.dumps(sample), type=getattr(module, target(validator(name).schema)))
    except msgspec.ValidationError:
        return False
    return True


def mutations(value, at=""):
    """The value with one thing changed, each time with a note of what."""
    yield from ((f"{at} = {other!r}", other) for other in OTHER_VALUES if type(other) is not type(value))
    if isinstance(value, str):
        yield f"{at} reworded", "word"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            for note, changed in mutations(item, f"{at}/{index}"):
                yield note, [*value[:index], changed, *value[index + 1 :]]
    elif isinstance(value, dict):
        yield f"{at}/unheard_of added", value | {"unheard_of": 1}
        for key, item in value.items():
            yield f"{at}/{key} removed", {other: value[other] for other in value if other != key}
            yield from ((note, value | {key: changed}) for note, changed in mutations(item, f"{at}/{key}"))


def is_between_fields(error):
    """It comes from a rule that relates several fields, which no struct can state."""
    return "then" in error.absolute_schema_path or (error.validator == "anyOf" and "properties" in error.schema)


def is_open(name, note, errors):
    """A server may add a field, a kind or a word, but one field at least must be known."""
    if errors:
        return all(error.validator == "not" and not error.path for error in errors)
    return note.endswith(("/unheard_of added", "type reworded")) or (name, note) == (
        "openai-responses.error",
        "/error = 'word'",
    )


def is_exception(name, note, errors):
    if name.startswith("anthropic") and note in ("/max_tokens removed", "/anthropic_version removed"):
        return True
    if name.endswith((".response", ".event", ".error")) and is_open(name, note, errors):
        return True
    if name == "gemini.request" and not errors:  # one object may stand for a list
        return note.endswith(("/contents = {}", "/parts = {}"))
    if not errors and name.startswith(("claude-code", "codex")):  # a log's lines are open
        return note.endswith("/unheard_of added")
    if not errors:
        return note.endswith("/created_at reworded")
    return note.endswith("/type removed") or "/rules/" in note or all(map(is_between_fields, errors))


@pytest.mark.parametrize("name", [path.stem for path in STANDALONE])
def test_examples_and_their_mutations_get_the_same_verdict(name):
    refused, disagreements = 0, []
    for example in validator(name).schema["examples"]:
        assert decodes(name, example)
        for note, sample in mutations(example):
            errors = list(validator(name).iter_errors(sample))
            refused += bool(errors)
            if decodes(name, sample) == bool(errors) and not is_exception(name, note, errors):
                disagreements.append(note)
    assert refused
    assert disagreements == []


@pytest.mark.parametrize(
    ("name", "sample", "schema_accepts"),
    [
        ("message", {"role": "tool", "parts": [{"type": "text", "text": "06:12"}]}, False),
        ("message", {"parts": [{"type": "media", "media_type": "image/png"}]}, False),
        ("anthropic.request", {"messages": []}, False),
        ("anthropic.error", {"error": {"type": "api_error", "message": "No."}}, False),
        ("profiles", [PROFILE | {"rules": {"unheard_of": 1}}], False),
        ("message", {"created_at": "yesterday"}, True),
        ("request", {"messages": [], "max_output_tokens": 5.0}, True),
        ("ai-sdk.message", {"role": "user", "content": "Hi", "providerOptions": {"acme": {}}}, True),
        ("gemini.request", {"contents": [], "generation_config": {}}, True),
        ("anthropic.event", {"type": "ping", "unheard_of": 1}, True),
        ("openai-chat.request", {"messages": [], "top_a": 0.5}, True),
        ("mistral.request", {"messages": [], "seed": 7}, False),
    ],
)
def test_each_documented_exception_is_real(name, sample, schema_accepts):
    assert (validator(name).is_valid(sample), decodes(name, sample)) == (schema_accepts, not schema_accepts)
