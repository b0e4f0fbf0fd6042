"""A model's own facts hold on every host, and a host's stay with it."""

import json
from pathlib import Path

import pytest

import turnwire as tw
from turnwire.fit import profiles
from turnwire.fit.profiles.makers import MAKERS

from .samples import request

HI = {"role": "user", "content": "Tide?"}
TOOLS = [{"type": "function", "function": {"name": "tide", "parameters": {"type": "object", "properties": {}}}}]
CALL = {"id": "c1", "type": "function", "function": {"name": "tide", "arguments": "{}"}}
FILES = sorted(Path(profiles.__file__).parent.glob("*.json"))


def send(target, model, messages=None, **fields):
    return tw.translate_request(request("openai-chat", messages, **fields), "openai-chat", target, model=model)


def sent(target, model, messages=None, **fields):
    """The neutral form of what the target gets."""
    return tw.decode_request(send(target, model, messages, **fields).data, target)


def test_every_profile_is_sound_names_its_source_and_can_be_found():
    assert {path.name for path in FILES} == {"hosts.json", *(f"{name}.json" for name in MAKERS if MAKERS[name].words)}
    assert all(profile.source for path in FILES for profile in tw.load_profiles(path))


@pytest.mark.parametrize(
    ("target", "model", "ceiling"),
    [
        ("openai-chat", "gpt-4o-mini", 16_384),
        ("openai-responses", "ft:gpt-4.1-2025-04-14:harbour::7q", 32_768),
        ("openrouter", "openai/o4-mini", 100_000),
        ("openai-chat", "anthropic/claude-haiku-4.5", 64_000),
        ("anthropic", "claude-opus-4-1@20250805", 32_000),
        ("anthropic", "claude-sonnet-4-6", 128_000),
        ("bedrock", "eu.anthropic.claude-sonnet-4-6", 64_000),
        ("openrouter", "amazon/nova-pro-v1", 10_000),
        ("bedrock", "us.meta.llama3-3-70b-instruct-v1:0", 4096),
        ("vllm", "meta-llama/Llama-3.3-70B-Instruct", 200_000),
        ("openai-chat", "gemini-2.5-flash", 65_536),
    ],
)
def test_a_limit_is_lowered_to_the_ceiling(target, model, ceiling):
    assert sent(target, model, max_tokens=200_000).max_output_tokens == ceiling
    assert [loss.path for loss in send(target, model, max_tokens=200_000).losses] == ["/max_tokens"][
        : ceiling < 200_000
    ]


@pytest.mark.parametrize(
    ("target", "model", "fields", "limit"),
    [
        ("anthropic", "claude-3-haiku-20240307", {}, 4096),
        ("bedrock", "us.anthropic.claude-sonnet-4-6", {}, 8192),
        ("anthropic", "claude-opus-5", {}, 32_768),
        ("anthropic", "claude-opus-4-8", {"reasoning_effort": "max"}, 73_728),
        ("bedrock", "us.anthropic.claude-sonnet-4-6", {"reasoning_effort": "max"}, 64_000),
        ("anthropic", "claude-opus-4-1", {"reasoning": {"max_tokens": 90_000}}, 24_192),
        ("anthropic", "claude-opus-4-1", {"reasoning": {"max_tokens": 30_000}}, 32_000),
    ],
)
def test_a_supplied_limit_leaves_room_to_reason_under_the_ceiling(target, model, fields, limit):
    found = sent(target, model, **fields)
    assert found.max_output_tokens == limit
    assert not found.reasoning or (found.reasoning.budget_tokens or 0) < limit


@pytest.mark.parametrize(
    ("target", "model", "asked", "got"),
    [
        ("openai-chat", "openai/gpt-oss-120b", "max", "high"),
        ("vllm", "openai/gpt-oss-20b", "none", "low"),
        ("bedrock", "openai.gpt-oss-20b-1:0", "xhigh", "high"),
        ("openrouter", "openai/gpt-5", "none", "minimal"),
        ("openrouter", "x-ai/grok-4.5", "none", "low"),
        ("openai-responses", "gpt-5.4-pro", "low", "medium"),
        ("openai-chat", "accounts/fireworks/models/glm-5p3", "medium", "high"),
        ("bedrock", "us.openai.gpt-5.6-sol", "max", "max"),
        ("bedrock", "qwen.qwen3-32b-v1:0", "medium", "medium"),
        ("bedrock", "us.amazon.nova-2-lite-v1:0", "minimal", "low"),
        ("gemini", "gemma-4-31b-it", "medium", "high"),
        ("openai-chat", "llama-3.3-70b-versatile", "high", None),
        ("openai-chat", "skiff", "max", "high"),
        ("openai-chat", "deepseek-v4-pro", "max", "max"),
        ("openai-chat", "qwen3-coder:30b", "high", None),
        ("openai-chat", "mistral-medium-latest", "low", "high"),
        ("mistral", "mistral-small-2506", "high", None),
    ],
)
def test_an_effort_is_one_that_the_model_has(target, model, asked, got):
    reasoning = sent(target, model, reasoning_effort=asked).reasoning
    assert (reasoning and reasoning.effort) == got


def test_a_limit_narrows_a_format_and_never_widens_it():
    mine = [tw.Profile("skiff", limits={"efforts": ["low", "max"], "max_temperature": 1.8, "max_stops": 1})]
    body = request("openai-chat", reasoning_effort="max", temperature=2, stop=["a", "b"])
    vllm, mistral = (
        tw.translate_request(body, "openai-chat", to, model="skiff", profiles=mine).data for to in ("vllm", "mistral")
    )
    assert (vllm["reasoning_effort"], vllm["temperature"], vllm["stop"]) == ("low", 1.8, ["a"])
    assert (mistral.get("reasoning_effort"), mistral["temperature"], mistral["stop"]) == (None, 1.5, ["a"])


@pytest.mark.parametrize(
    ("target", "model", "setting"),
    [
        ("bedrock", "global.openai.gpt-6-sol", {"temperature": 0.3}),
        ("openai-chat", "claude-opus-4-7", {"temperature": 0.3}),
        ("openai-chat", "kimi-k3", {"top_p": 0.3}),
        ("openrouter", "x-ai/grok-4.3", {"stop": ["END"]}),
        ("bedrock", "zai.glm-5", {"stop": ["END"]}),
        ("gemini", "gemini-2.5-pro", {"presence_penalty": 0.5}),
        ("gemini", "gemini-3.5-flash", {"logprobs": True}),
        ("openai-responses", "gpt-5", {"logprobs": True}),
    ],
)
def test_a_setting_that_the_model_refuses_is_dropped(target, model, setting):
    result = send(target, model, **setting)
    assert result.data == send(target, model).data
    assert [loss.path for loss in result.losses] == [f"/{name}" for name in setting]


@pytest.mark.parametrize(
    ("target", "model", "seen"),
    [
        ("deepseek", "deepseek-flash", True),
        ("openai-chat", "deepseek-v4-pro", False),
        ("openrouter", "openai/gpt-oss-120b", False),
        ("bedrock", "us.amazon.nova-micro-v1:0", False),
        ("vllm", "Qwen/Qwen3-Coder-30B-A3B-Instruct", False),
        ("vllm", "Qwen/Qwen3-VL-8B-Instruct", True),
        ("openai-chat", "glm-4.6v", True),
        ("openai-chat", "kimi-k2.5", True),
        ("openai-chat", "llama3.2-vision:11b", True),
    ],
)
def test_an_image_goes_only_to_a_model_that_sees(target, model, seen):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}
    assert (b"iVBORw0KGgo" in send(target, model, [{"role": "user", "content": [image]}]).json) is seen


@pytest.mark.parametrize(("model", "effort"), [("gpt-5.5", None), ("gpt-5.6-luna", "none"), ("gpt-6-sol", "none")])
def test_chat_switches_reasoning_off_where_tools_need_it(model, effort):
    assert send("openai-chat", model, tools=TOOLS).data.get("reasoning_effort") == effort


def test_kimi_gets_reasoning_with_each_call_and_its_own_switch():
    loop = [HI, {"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "tool_call_id": "c1", "content": "noon"}]
    body = send("openai-chat", "kimi-k2.5", loop, reasoning_effort="none").data
    assert body["messages"][1]["reasoning_content"] == ""
    assert (body["thinking"], body.get("reasoning_effort")) == ({"type": "disabled"}, None)


@pytest.mark.parametrize("target", ["openai-chat", "openai-responses"])
def test_an_unknown_model_gets_what_compatible_servers_take(target):
    body = {
        "input": [
            {"role": "developer", "content": "Be brief."},
            HI,
            {"type": "custom_tool_call", "call_id": "c1", "name": "patch", "input": "+a"},
            {"type": "custom_tool_call_output", "call_id": "c1", "output": "done"},
        ],
        "tools": [{"type": "custom", "name": "patch"}],
    }
    alias = [tw.Profile("skiff", like="gpt-5")]
    plain, own = (
        tw.translate_request(body, "openai-responses", target, model="skiff", profiles=mine) for mine in ([], alias)
    )
    assert b"developer" in own.json and b"custom" in own.json
    assert b"developer" not in plain.json and b"custom" not in plain.json
    assert all("type" in item for item in plain.data.get("input", ()))


@pytest.mark.parametrize("target", ["openai-chat", "openai-responses", "anthropic", "openrouter"])
def test_user_ids_fit_and_stay_apart(target):
    ids = [sent(target, "m", user=f"{'a' * 300}@{number}").user for number in (1, 2, 1)]
    assert ids[0] == ids[2] != ids[1] and len(ids[0]) <= 64
    assert sent(target, "m", user="crew-7").user == "crew-7"


def test_a_long_user_id_is_digested_within_its_own_format_too():
    for format in ("openai-chat", "openai-responses"):
        body = request(format, user="u" * 90)
        assert b"uuuu" not in (out := tw.translate_request(body, format, format, model="gpt-5").json), out
        assert json.loads(tw.translate_request(body, format, format).json) == body


def test_counts_and_ranges():
    config = send("gemini", "gemini-2.5-flash", n=12, seed=2**31 + 5).data["generationConfig"]
    assert config == {"candidateCount": 8, "seed": 5}
    assert send("vllm", "m", top_p=0).data["top_p"] > 0
    assert "top_p" not in send("mistral", "mistral-small-latest", temperature=0, top_p=0.5).data


def test_a_model_from_before_output_schemas_gets_json_mode_and_the_schema_in_its_prompt():
    shape = {"type": "json_schema", "json_schema": {"name": "tide", "schema": {"type": "object", "title": "Neap"}}}
    body = send("openai-chat", "gpt-4-turbo", response_format=shape).data
    assert body["response_format"] == {"type": "json_object"} and "Neap" in body["messages"][0]["content"]


def test_every_rule_is_described():
    rules = json.loads((Path(__file__).parent.parent / "schemas/core/profile.json").read_bytes())["$defs"]["Rules"]
    assert [name for name, rule in rules["properties"].items() if "description" not in rule] == []
