"""The formats and models that the properties are tried on."""

from typing import NamedTuple

import pytest

from tests.support import validator


class Target(NamedTuple):
    format: str
    model: str | None
    issuer: str | None = None
    """Whose signatures it may get."""

    def __str__(self):
        return f"{self.format}:{self.model}"


PROVIDERS = [
    Target("openai-chat", "gpt-5"),
    Target("openai-responses", "gpt-5", "openai"),
    Target("anthropic", "claude-sonnet-4-5", "anthropic"),
    Target("gemini", "gemini-3-pro-preview", "google"),
    Target("bedrock", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", "anthropic"),
]
DIALECTS = [
    Target("deepseek", "deepseek-v4-pro"),
    Target("mistral", "mistral-large-latest"),
    Target("openrouter", "anthropic/claude-sonnet-4.5", "anthropic"),
    Target("vllm", "Qwen/Qwen3.5-32B"),
]
OTHER_MODELS = [
    Target("openai-chat", "gpt-4o"),
    Target("openai-chat", "gpt-5.6"),
    Target("openai-chat", "gemini-3-pro-preview", "google"),
    Target("openai-responses", "gpt-4.1", "openai"),
    Target("openai-responses", "gpt-5.6", "openai"),
    Target("anthropic", "claude-opus-4-6", "anthropic"),
    Target("anthropic", "claude-opus-5-5", "anthropic"),
    Target("gemini", "gemini-2.5-flash", "google"),
    Target("gemini", "gemini-3.6-flash", "google"),
    Target("bedrock", "us.anthropic.claude-opus-5-5-v1:0", "anthropic"),
    Target("bedrock", "us.amazon.nova-pro-v1:0"),
    Target("bedrock", "meta.llama3-3-70b-instruct-v1:0"),
]
APIS = PROVIDERS + DIALECTS + OTHER_MODELS
STORES = [Target("ai-sdk", None), Target("bamboo", None), Target("pawan", None)]
TARGETS = APIS + STORES
NEUTRAL = Target("turnwire", None)
CLIENTS = PROVIDERS + DIALECTS
SIGNERS = [provider for provider in PROVIDERS if provider.issuer]
SSE_PROVIDERS = [provider for provider in PROVIDERS if provider.format != "bedrock"]  # its frames are binary
SSE_CLIENTS = SSE_PROVIDERS + DIALECTS


def for_each(name, targets):
    return pytest.mark.parametrize(name, targets, ids=str)


def validate(document, target, kind):
    is_dialect = any(target.format == dialect.format for dialect in DIALECTS)
    validator(f"{'openai-chat' if is_dialect else target.format}.{kind}").validate(document)


def messages_of(request):
    return request.get("messages") or request.get("input") or request["contents"]
