"""Model profiles: the built-in ones across id spellings, and the user's own."""

import json

import pytest

import turnwire as tw

from .samples import request

THINKER = request("openai-chat", reasoning_effort="high")


def thinking_type(model, **options):
    result = tw.translate_request(THINKER, source="openai-chat", target="anthropic", model=model, **options)
    return result.data.get("thinking", {}).get("type")


def keeps_temperature(target, model, **options):
    body = request("openai-chat", temperature=0.5)
    result = tw.translate_request(body, source="openai-chat", target=target, model=model, **options)
    kept = b'"temperature":0.5' in result.json
    assert [loss.path for loss in result.losses] == ([] if kept else ["/temperature"])
    return kept


@pytest.mark.parametrize(
    ("target", "spelling"),
    [
        ("anthropic", "claude-opus-4-{}"),
        ("anthropic", "claude-opus-4-{}-20260301"),
        ("anthropic", "claude-opus-4-{}@20260301"),
        ("anthropic", "claude-opus-4-{}[1m]"),
        ("bedrock", "anthropic.claude-opus-4-{}-v1"),
        ("bedrock", "us.anthropic.claude-opus-4-{}-20260301-v1:0"),
        ("bedrock", "arn:aws:bedrock:us-east-1:123456789012:inference-profile/global.anthropic.claude-opus-4-{}-v1:0"),
        ("openrouter", "anthropic/claude-opus-4.{}"),
        ("openrouter", "anthropic/claude-4.{}-opus:nitro"),
    ],
)
def test_a_version_is_found_in_every_spelling(target, spelling):
    assert keeps_temperature(target, spelling.format(6))
    assert not keeps_temperature(target, spelling.format(7))


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("claude-3-5-haiku-20241022", None),
        ("claude-3-7-sonnet-latest", "enabled"),
        ("claude-sonnet-4-20250514", "enabled"),
        ("claude-opus-4-1", "enabled"),
        ("claude-sonnet-4-6", "adaptive"),
        ("claude-opus-4-10", "adaptive"),
        ("claude-fable-5", "adaptive"),
    ],
)
def test_claude_thinks_in_the_mode_of_its_version(model, expected):
    assert thinking_type(model) == expected


@pytest.mark.parametrize(
    ("model", "kept"),
    [
        ("gpt-4o-2024-08-06", True),
        ("gpt-35-turbo", True),
        ("ft:gpt-4.1-mini-2025-04-14:acme::9x", True),
        ("gpt-oss-120b", True),
        ("gpt-5-2025-08-07", False),
        ("gpt-5.2-2025-12-11", True),
        ("gpt-5.4-pro", False),
        ("o4-mini", False),
        ("local-model", True),
    ],
)
def test_openai_samples_only_while_it_does_not_reason(model, kept):
    assert keeps_temperature("openai-chat", model) is kept


@pytest.mark.parametrize(
    ("target", "newest", "unknown"),
    [
        ("anthropic", "claude-opus-5-5", "claude-sonnet-5-6"),
        ("anthropic", "claude-opus-5-5", "claude-haiku-12"),
        ("anthropic", "claude-opus-5-5", "claude-saga"),
        ("openai-responses", "gpt-5.6", "gpt-9"),
        ("gemini", "gemini-3.8-flash", "gemini-4-argon"),
        ("gemini", "gemini-3.8-flash", "models/gemini-flash-latest"),
    ],
)
def test_an_unknown_newer_model_takes_its_familys_newest_profile(target, newest, unknown):
    messages = [{"role": "user", "content": "Tide?"}, {"role": "assistant", "content": "High"}]
    body = request("openai-chat", messages, temperature=0.5, reasoning_effort="minimal")
    expected, result = (tw.translate_request(body, "openai-chat", target, model=model) for model in (newest, unknown))
    assert result.data | {"model": None} == expected.data | {"model": None}


def test_a_users_profile_overrides_the_built_in_one_for_that_call_alone():
    profiles = [tw.Profile("opus-4-7", {"sampling": "always"})]
    assert keeps_temperature("anthropic", "claude-opus-4-7", profiles=profiles)
    assert not keeps_temperature("anthropic", "claude-opus-4-8", profiles=profiles)
    assert not keeps_temperature("anthropic", "claude-opus-4-7")


def test_a_profile_from_a_file_can_say_what_an_alias_is_like(tmp_path):
    path = tmp_path / "profiles.json"
    path.write_text('[{"match": "^house$", "like": "claude-opus-4-7"}]\n', encoding="utf-8-sig", newline="\r\n")
    assert thinking_type("house") == "enabled"
    assert thinking_type("house", profiles=tw.load_profiles(path)) == "adaptive"


@pytest.mark.parametrize(
    "profile",
    [
        {"match": "x", "rules": {"samplng": "never"}},
        {"match": "x", "rules": {"sampling": 3}},
        {"match": "x", "lke": "y"},
        {"match": "("},
        {},
    ],
    ids=str,
)
def test_a_bad_profile_is_refused(profile, tmp_path):
    path = tmp_path / "profiles.json"
    path.write_text(json.dumps([profile]))
    with pytest.raises(tw.ProtocolError):
        thinking_type("x", profiles=tw.load_profiles(path))
