"""Reasoning settings: budgets and efforts converted into each other, and what they rule out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from ....mapping.writing import Writing
from ....model.neutral import Effort, ReasoningSettings, Rules

LEVELS: tuple[Effort, ...] = get_args(Effort)
BUDGETS: dict[Effort, int] = {"minimal": 1024, "low": 2048, "medium": 6144, "high": 12288, "xhigh": 24576, "max": 32768}
OFF, UNSAID = ReasoningSettings(False), ReasoningSettings()


def is_active(settings: ReasoningSettings | None, rules: Rules) -> bool:
    if settings is None or settings.enabled is None:
        return rules.reasoning_default != "off"
    return settings.enabled


def room_to_reason(settings: ReasoningSettings | None, rules: Rules) -> int:
    """The tokens that reasoning may need. An effort is no bound, so it gets twice its budget."""
    if not is_active(settings, rules):
        return 0
    return (settings and settings.budget_tokens) or 2 * BUDGETS[(settings and settings.effort) or "high"]


def report(message: str, writing: Writing) -> None:
    writing.report_setting("reasoning", "setting_changed", "behaviour", message)


def fit_thinking(asked: ReasoningSettings, writing: Writing) -> ReasoningSettings | None:
    rules = writing.rules
    if not (rules.efforts or rules.budget or rules.adaptive):
        if asked.enabled or asked.effort:
            writing.report_setting("reasoning", "unsupported", "behaviour", "the model has no reasoning settings")
        return None
    if asked.between_tools and not rules.between_tools:
        report("the model cannot be told to reason only between tool calls", writing)
        asked = replace(asked, between_tools=False)
    if asked.enabled is False:
        settings = _switched_off(asked, writing)
    elif asked.enabled is None and not asked.budget_tokens and (rules.independent_effort or not asked.effort):
        settings = replace(asked, effort=asked.effort and _nearest(asked.effort, rules.efforts, writing))
    elif asked.enabled is None and asked.effort and not rules.efforts and rules.reasoning_default == "off":
        writing.report_setting("reasoning", "unsupported", "behaviour", "the model takes no effort without reasoning")
        return None
    else:
        settings = _switched_on(asked, writing)
    if settings.summary and "summary" not in rules.settings:
        if settings.summary != "none":
            writing.report_setting(
                "reasoning", "unsupported", "info", "the target cannot be asked to show its reasoning"
            )
        settings = replace(settings, summary=None)
    elif settings.summary and settings.enabled is None and rules.adaptive and rules.independent_effort:
        settings = replace(settings, enabled=is_active(None, rules) or None)  # Claude's display belongs to its switch
    return None if settings == UNSAID else settings


def _switched_off(asked: ReasoningSettings, writing: Writing) -> ReasoningSettings:
    rules = writing.rules
    if rules.reasoning_default == "always":
        report("the model always reasons, so it does so as little as it can", writing)
        if rules.efforts:
            return ReasoningSettings(None, asked.effort if asked.effort in rules.efforts else rules.efforts[0])
        return ReasoningSettings(True, None, rules.budget[0] if rules.budget else None)
    if asked.effort and (ceiling := rules.max_effort_without_reasoning):
        allowed = [level for level in rules.efforts if LEVELS.index(level) <= LEVELS.index(ceiling)]
        return ReasoningSettings(False, _nearest(asked.effort, allowed, writing))
    if asked.effort:
        report("the model takes no effort without reasoning", writing)
    return OFF


def _switched_on(asked: ReasoningSettings, writing: Writing) -> ReasoningSettings:
    rules, effort, budget = writing.rules, asked.effort, asked.budget_tokens
    if budget and not rules.budget:
        effort = effort or _effort_for(budget)
        writing.report_setting("reasoning", "setting_changed", "info", "the model takes an effort, and no budget")
        effort, budget = _closest(effort, rules.efforts) if rules.efforts else None, None
    elif not budget and rules.budget and not (rules.adaptive and (rules.efforts or not effort)):
        writing.report_setting("reasoning", "setting_changed", "info", "the model takes a budget, and no effort")
        budget = BUDGETS[effort or "medium"]
    elif not (effort or budget or rules.adaptive):
        if rules.reasoning_default != "off":
            return replace(asked, enabled=None)
        report("the model reasons only when it is given an effort", writing)
        effort = _closest("medium", rules.efforts)
    if budget and rules.budget and not rules.budget[0] <= budget <= rules.budget[-1]:
        report(f"the budget must be between {rules.budget[0]} and {rules.budget[-1]}", writing)
        budget = min(max(budget, rules.budget[0]), rules.budget[-1])
    if effort and budget and not rules.independent_effort:
        if asked.budget_tokens:
            report("the model takes a budget or an effort, and not both", writing)
        effort = None
    effort = effort and _nearest(effort, rules.efforts, writing)
    return ReasoningSettings(True, effort, budget, asked.summary, asked.between_tools)


@lru_cache(maxsize=256)
def _effort_for(budget: int) -> Effort:
    return min(LEVELS, key=lambda level: abs(BUDGETS[level] - budget))


def _closest(effort: Effort, allowed: Sequence[Effort]) -> Effort:
    """Of two that are as close, `high`, which is most models' default."""
    if effort in allowed:
        return effort
    return min(allowed, key=lambda level: (abs(LEVELS.index(level) - LEVELS.index(effort)), level != "high"))


def _nearest(effort: Effort, allowed: Sequence[Effort], writing: Writing) -> Effort | None:
    if effort in allowed:
        return effort
    nearest = _closest(effort, allowed) if allowed else None
    report(f"the model has no effort `{effort}`" + (f", and got `{nearest}`" if nearest else ""), writing)
    return nearest
