"""Claude's own settings, which Bedrock passes on in Anthropic's spelling."""

from typing import Any

from msgspec import UNSET

from ...mapping.replies import Endings
from ...mapping.tables import given
from ...model.neutral import Finish, ReasoningSettings

_SUMMARIES: dict[Any, Any] = {"summarized": "auto", "omitted": "none", "updates": "auto", "titles": "concise"}
_SHARED_WORDS = {("stop", "stop_sequence"), ("length", "model_context_window_exceeded")}


def read_reasoning(thinking: Any, effort: Any) -> ReasoningSettings | None:
    if not thinking:
        return ReasoningSettings(effort=effort) if effort else None
    mode, budget, summary = thinking.type, given(thinking.budget_tokens), _SUMMARIES.get(thinking.display)
    return ReasoningSettings(mode != "disabled", effort or None, budget, summary, mode == "between_tools")


def write_thinking(settings: ReasoningSettings | None, thinking: Any) -> Any:
    """`thinking` is the format's struct."""
    if settings is None or settings.enabled is None:
        return UNSET
    if not settings.enabled:
        return thinking(type="disabled")
    display = {None: UNSET, "none": "omitted"}.get(settings.summary, "summarized")
    if settings.budget_tokens is not None:
        return thinking(type="enabled", budget_tokens=settings.budget_tokens, display=display)
    return thinking(type="between_tools" if settings.between_tools else "adaptive", display=display)


def write_ending(finish: Finish | None, endings: Endings) -> str | None:
    if finish and finish.stop_sequence and finish.reason == "stop":
        return "stop_sequence"
    return finish.raw if finish and (finish.reason, finish.raw) in _SHARED_WORDS else endings.write(finish)
