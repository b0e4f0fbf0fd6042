"""Sampling, stop sequences and limits. Each function sets the fields of the repairs' own copy of the request."""

from typing import Any

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...mapping.tables import set_fields
from ...mapping.writing import Writing
from ...model.neutral import Request
from .reasoning_settings import is_active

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
RANGES = {"top_p": (0, 1), "frequency_penalty": (-2, 2), "presence_penalty": (-2, 2)}
_sampling_of = set_fields({name: name for name in ("temperature", "top_k", *RANGES)})


def drop(settings: Json, why: str, request: Request, writing: Writing) -> None:
    for name, value in settings.items():
        if "." not in name:  # a member of a setting stays, and no writer reads it
            force_setattr(request, name, None)
        if value != DEFAULTS.get(name):
            writing.report_setting(
                name.partition(".")[0], "unsupported", "info" if name == "user" else "behaviour", f"{name}: {why}"
            )


def fit_sampling(request: Request, writing: Writing) -> None:
    rules, given = writing.rules, _sampling_of(request)
    if rules.sampling == "never" or (rules.sampling != "always" and is_active(request.reasoning, rules)):
        why = "the model takes only its default" + ("" if rules.sampling == "never" else " while it reasons")
        drop(given, why, request, writing)
        return
    if "temperature" in given and "top_p" in given and not rules.temperature_with_top_p:
        name = "temperature" if given["temperature"] == 1 != given["top_p"] else "top_p"
        drop({name: given.pop(name)}, "the model takes temperature or top_p, and not both", request, writing)
    if given.pop("top_k", 1) < 1:  # some servers spell "no limit" so
        force_setattr(request, "top_k", None)
    for name, value in given.items():
        low, high = RANGES.get(name, (0, rules.max_temperature))
        if not low <= value <= high:
            force_setattr(request, name, min(max(value, low), high))
            writing.report_setting(name, "setting_changed", "behaviour", f"{name} must be between {low} and {high}")


def fit_stop(request: Request, writing: Writing) -> None:
    rules, asked = writing.rules, request.stop or ()
    usable = [stop for stop in asked if stop and (rules.blank_text or not stop.isspace())]
    if len(kept := usable[: rules.max_stops]) < len(asked):
        why = "no blank stop sequence" if len(kept) == len(usable) else f"at most {rules.max_stops} stop sequences"
        writing.report_setting("stop", "setting_changed", "behaviour", f"the model takes {why}")
        force_setattr(request, "stop", kept or None)


def fit_limit(request: Request, writing: Writing) -> None:
    """For an output limit that is missing, or too low. A negative one means no limit to some servers."""
    rules, limit = writing.rules, request.max_output_tokens
    if limit is not None:
        message = f"the least output limit is {rules.min_output_tokens}"
        writing.report_setting("max_output_tokens", "setting_changed", "behaviour", message)
        limit = rules.min_output_tokens if limit >= 0 else None
    if limit is None and rules.default_output_tokens and not writing.transcript:
        limit = rules.default_output_tokens + ((request.reasoning.budget_tokens or 0) if request.reasoning else 0)
    force_setattr(request, "max_output_tokens", limit)
