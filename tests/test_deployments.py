"""Models under the names that their owners give them."""

import pytest

import turnwire as tw

ASK = {"messages": [{"role": "user", "content": "Tide?"}], "max_tokens": 50_000, "reasoning_effort": "high"}


def sent(target, model, body=ASK, source="openai-chat"):
    data = tw.translate_request(body, source, target, model=model).data
    return {key: value for key, value in data.items() if key != "model"}


@pytest.mark.parametrize(
    ("target", "name", "model"),
    [
        ("openai-chat", "eastus2-gpt-5", "gpt-5"),
        ("openai-chat", "gpt5-prod", "gpt-5"),
        ("openai-chat", "prod_gpt4o", "gpt-4o"),
        ("openai-chat", "gpt-4-1-mini", "gpt-4.1-mini"),
        ("openai-chat", "gpt-41", "gpt-4.1"),
        ("openai-chat", "dev-o3-mini", "o3-mini"),
        ("anthropic", "team1-claude-sonnet-4-5", "claude-sonnet-4-5"),
        ("anthropic", "qwen3.5-27b-claude-4.6-opus-distilled", "qwen3.5-27b"),
        ("bedrock", "arn:aws:bedrock:us-east-1:0:application-inference-profile/o3glm7", "unknown"),
    ],
)
def test_a_name_is_read_for_the_model_in_it(target, name, model):
    assert sent(target, name) == sent(target, model)


@pytest.mark.parametrize(
    ("model", "field"),
    [("prod", "max_completion_tokens"), ("kimi-k2.6", "max_tokens"), ("smollm2:135m", "max_tokens")],
)
def test_what_may_be_an_azure_deployment_gets_the_limit_that_openai_takes(model, field):
    body = {"max_tokens": 50, "messages": ASK["messages"]}
    assert sent("openai-chat", model, body, "anthropic")[field] == 50


def test_claudes_short_names_keep_its_tools():
    tools = [{"type": "web_search_20250305", "name": "web_search"}]
    body = {"max_tokens": 50, "messages": ASK["messages"], "tools": tools}
    assert sent("anthropic", "sonnet", body, "anthropic")["tools"] == tools


@pytest.mark.parametrize(
    "fields",
    [
        {"thinking": {"type": "enabled", "budget_tokens": 2000}, "top_k": 4},
        {"reasoning_config": "high"},
        {"reasoningConfig": {"type": "enabled", "maxReasoningEffort": "low"}, "inferenceConfig": {"topK": 3}},
        {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}},
        {"reasoning_effort": "low", "novel": 1},
    ],
)
def test_an_arn_keeps_the_fields_that_were_written_for_it(fields):
    body = {"messages": [{"role": "user", "content": [{"text": "Tide?"}]}], "additionalModelRequestFields": fields}
    arn = "arn:aws:bedrock:us-east-1:0:application-inference-profile/tides"
    assert tw.translate_request(body, "bedrock", "bedrock", model=arn, strict=True).data == body
    translator = tw.Translator("bedrock", "bedrock", model=arn)
    assert [translator.request(body).data for _ in range(3)] == [body] * 3
