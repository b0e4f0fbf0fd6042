"""Claude's own settings, which Bedrock passes on in Anthropic's spelling."""

from typing import Any

from msgspec import UNSET

from ..neutral import Finish, ReasoningSettings
from .replies import Endings
from .tables import given, optional

_SUMMARIES: dict[Any, Any] = {"summarized": "auto", "omitted": "none"}
_SHARED_WORDS = {("stop", "stop_sequence"), ("length", "model_context_window_exceeded")}


def read_reasoning(thinking: Any, effort: Any) -> ReasoningSettings | None:
    if not thinking:
        return ReasoningSettings(effort=effort) if effort else None
    enabled = thinking.type != "disabled"
    return ReasoningSettings(enabled, effort or None, given(thinking.budget_tokens), _SUMMARIES.get(thinking.display))


def write_thinking(settings: ReasoningSettings | None, thinking: Any) -> Any:
    """`thinking` is the format's struct."""
    if settings is None or settings.enabled is None:
        return UNSET
    if not settings.enabled:
        return thinking("disabled")
    display = {None: UNSET, "none": "omitted"}.get(settings.summary, "summarized")
    return thinking(
        "adaptive" if settings.budget_tokens is None else "enabled", optional(settings.budget_tokens), display
    )


def write_ending(finish: Finish | None, endings: Endings) -> str | None:
    return finish.raw if finish and (finish.reason, finish.raw) in _SHARED_WORDS else endings.write(finish)
