"""Reasoning and `top_k`, which each family of models takes in a spelling of its own."""

from typing import Any

from msgspec import UNSET

from turnwire_types import bedrock as wire

from ...codec.values import Json
from ...mapping.tables import given, optional
from ...mapping.writing import Writing
from ...model.neutral import ReasoningSettings, Request
from .._shared import claude, openai

KEYS = ("thinking", "reasoning_config", "reasoningConfig", "reasoning_effort", "reasoning")


def read_reasoning(fields: wire.ModelFields, effort: Any) -> ReasoningSettings | None:
    """`effort` is the one that an output config gives."""
    config = fields.reasoning_config
    if nova := fields.nova_reasoning:
        return ReasoningSettings(nova.type == "enabled", given(nova.max_reasoning_effort))
    if fields.reasoning:
        return openai.read_effort(fields.reasoning.effort, fields.reasoning.summary)
    if word := fields.reasoning_effort or (isinstance(config, str) and config):
        return openai.read_effort(word)
    return claude.read_reasoning(fields.thinking or config, effort)


def read_top_k(fields: wire.ModelFields) -> Any:
    return given(fields.inference_config.top_k if fields.inference_config and not fields.top_k else fields.top_k)


def write(request: Request, writing: Writing) -> Any:
    field, nests_top_k = writing.rules.reasoning_field, writing.rules.top_k_field == "inferenceConfig"
    if writing.trusts_the_source and (own := writing.reading.root.additional_model_request_fields):
        field, nests_top_k = _reasoning_field(own), not own.top_k
    fields = _write_reasoning(request.reasoning, field) if request.reasoning else {}
    if request.top_k is not None and nests_top_k:
        fields["inference_config"] = wire.ModelInferenceConfig(top_k=request.top_k)
    elif request.top_k is not None:
        fields["top_k"] = request.top_k
    return wire.ModelFields(**fields) if fields else UNSET


def _reasoning_field(fields: wire.ModelFields) -> Any:
    spellings = {
        "reasoningConfig": fields.nova_reasoning,
        "reasoning": fields.reasoning,
        "reasoning_effort": fields.reasoning_effort,
        "reasoning_config": isinstance(fields.reasoning_config, str),
    }
    return next((key for key, value in spellings.items() if value), None)


def _write_reasoning(settings: ReasoningSettings, field: str | None) -> Json:
    effort = optional(settings.effort)
    if field == "reasoningConfig":
        return {"nova_reasoning": wire.NovaReasoning(type="enabled", max_reasoning_effort=effort)} if effort else {}
    if field == "reasoning":
        summary = UNSET if settings.summary in (None, "none") else optional(settings.summary)
        return {field: wire.ReasoningConfig(effort=optional(openai.write_effort(settings)), summary=summary)}
    if field in ("reasoning_effort", "reasoning_config"):  # without it, these models reason as little as they can
        return {field: effort} if effort else {}
    config = wire.ModelOutputConfig(effort=effort) if effort else UNSET
    return {"thinking": claude.write_thinking(settings, wire.Thinking), "output_config": config}
