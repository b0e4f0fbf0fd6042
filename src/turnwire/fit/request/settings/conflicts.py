"""What reasoning rules out, or is ruled out by."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import force_setattr, replace

from ....mapping.tables import set_fields
from ....mapping.writing import Writing
from ....model.neutral import Message, Reasoning, ReasoningSettings, Request
from ..tools.choice import unforce
from .generation import drop
from .reasoning import OFF, is_active, report

_bounds_of = set_fields({name: name for name in ("max_output_tokens", "temperature", "top_p", "top_k")})


def reconcile(request: Request, writing: Writing) -> None:
    rules, settings = writing.rules, request.reasoning
    forced = request.tool_choice is not None and request.tool_choice.mode == "required"
    if settings and settings.budget_tokens and rules.signed_tool_loops:
        force_setattr(request, "reasoning", _fit_budget(settings, request, forced, writing))
    if request.tools and not rules.tools_with_reasoning:
        if rules.reasoning_default == "always":
            raise writing.error("this model takes tools only through openai-responses", writing.places.setting("tools"))
        if (settings and settings.effort) or (is_active(settings, rules) and not rules.tools_with_default_reasoning):
            why = "with tools, this model reasons only through openai-responses"
            writing.report_setting("reasoning" if settings else "tools", "setting_changed", "behaviour", why)
            force_setattr(request, "reasoning", OFF)
    if settings and rules.open_ended_effort and settings.effort == rules.open_ended_effort:
        drop(_bounds_of(request), f"the model takes none at the effort `{settings.effort}`", request, writing)
    if forced and (
        rules.forced_tool == "never" or (rules.forced_tool == "without_reasoning" and is_active(settings, rules))
    ):
        unforce(request, writing)


def _fit_budget(
    settings: ReasoningSettings, request: Request, forced: bool, writing: Writing
) -> ReasoningSettings | None:
    rules, limit = writing.rules, request.max_output_tokens
    if limit is None or limit < 0:  # the limit that will be supplied stays under the ceiling
        limit = rules.max_output_tokens
    least = rules.budget[0] if rules.budget else 1
    if forced and rules.forced_tool == "without_budget":
        why = "it cannot be combined with a forced tool"
    elif not writing.transcript and _continues_unsigned(request.messages, writing):
        why = "the open turn does not start with the model's own reasoning"
    elif limit is None or (settings.budget_tokens or 0) < limit:
        return settings
    elif limit <= least:
        why = f"the least budget, {least}, does not fit the output limit"
    else:
        report("the budget must be under the output limit, and got half of it", writing)
        return replace(settings, budget_tokens=max(least, limit // 2))
    report(f"reasoning is off for this request: {why}", writing)
    return ReasoningSettings(effort=settings.effort) if settings.effort else None


def _continues_unsigned(messages: Sequence[Message], writing: Writing) -> bool:
    """Whether the model must go on with a turn that does not start with its own signed reasoning."""
    first, after_user, writing.looked_back = None, False, True
    for role, run in groupby(reversed(messages), lambda message: message.role):
        if after_user and role != "tool":  # user text after results shares their turn, and ends nothing
            break
        after_user = role == "user"
        if role == "assistant":
            *_, first = run
    return first is not None and Reasoning not in map(type, first.parts[:1])
