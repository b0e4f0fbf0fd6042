"""Sampling, stop sequences and limits."""

from typing import Any

from ..mapping.writing import Writing
from ..neutral import Request
from ..values import Json
from .thinking import is_active

DEFAULTS: dict[str, Any] = {
    "temperature": 1,
    "top_p": 1,
    "frequency_penalty": 0,
    "presence_penalty": 0,
    "choice_count": 1,
    "parallel_tool_calls": True,
    "verbosity": "medium",
    "stream": False,
    "stop": [],
}
SAMPLING = ("temperature", "top_p", "top_k", "frequency_penalty", "presence_penalty")


def drop(settings: Json, why: str, changes: Json, writing: Writing) -> None:
    for name, value in settings.items():
        changes[name] = None
        if value != DEFAULTS.get(name):
            writing.report_setting(name, "unsupported", "info" if name == "user" else "behaviour", f"{name}: {why}")


def fit_sampling(request: Request, changes: Json, writing: Writing) -> None:
    rules = writing.rules
    given = {name: value for name in SAMPLING if (value := getattr(request, name)) is not None and name not in changes}
    if rules.sampling == "never" or (
        rules.sampling != "always" and is_active(changes.get("reasoning", request.reasoning), rules)
    ):
        why = "the model takes only its default" + ("" if rules.sampling == "never" else " while it reasons")
        drop(given, why, changes, writing)
        return
    if "temperature" in given and "top_p" in given and not rules.temperature_with_top_p:
        name = "temperature" if given["temperature"] == 1 != given["top_p"] else "top_p"
        drop({name: given.pop(name)}, "the model takes temperature or top_p, and not both", changes, writing)
    for name, value in given.items():
        low, high = (
            (0, rules.max_temperature)
            if name == "temperature"
            else (0, 1)
            if name == "top_p"
            else (1, value)
            if name == "top_k"
            else (-2, 2)
        )
        if name == "top_k" and value < 1:  # some servers spell "no limit" so
            changes[name] = None
        elif not low <= value <= high:
            changes[name] = min(max(value, low), high)
            writing.report_setting(name, "setting_changed", "behaviour", f"{name} must be between {low} and {high}")


def fit_stop(request: Request, changes: Json, writing: Writing) -> None:
    rules, asked = writing.rules, request.stop or ()
    usable = [stop for stop in asked if stop and (rules.blank_text or not stop.isspace())]
    if len(kept := usable[: rules.max_stops]) < len(asked):
        why = "no blank stop sequence" if len(kept) == len(usable) else f"at most {rules.max_stops} stop sequences"
        writing.report_setting("stop", "setting_changed", "behaviour", f"the model takes {why}")
        changes["stop"] = kept or None


def output_limit(limit: int | None, budget: int, writing: Writing) -> int | None:
    rules = writing.rules
    if limit is None:
        if writing.transcript:
            return None
        if rules.default_output_tokens:
            return rules.default_output_tokens + budget
        return (
            rules.implied_output_tokens + budget
            if rules.implied_output_tokens and budget >= rules.implied_output_tokens
            else None
        )
    if limit >= rules.min_output_tokens:
        return limit
    writing.report_setting(
        "max_output_tokens", "setting_changed", "behaviour", f"the least output limit is {rules.min_output_tokens}"
    )
    return rules.min_output_tokens if limit >= 0 else output_limit(None, budget, writing)
