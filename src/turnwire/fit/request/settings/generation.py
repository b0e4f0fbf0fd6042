"""Sampling, stop sequences and limits. Each function sets the fields of the repairs' own copy of the request."""

from typing import Any

from msgspec.structs import force_setattr

from ....codec.values import Json
from ....mapping.tables import set_fields
from ....mapping.writing import Writing
from ....model.neutral import Request
from .reasoning import is_active, room_to_reason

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
    "logprobs": False,
    "top_logprobs": 0,
    "audio_format": "pcm16",
}
PENALTIES = ("frequency_penalty", "presence_penalty")
_sampling_of = set_fields({name: name for name in ("temperature", "top_p", "top_k", *PENALTIES)})
_logprobs_of = set_fields({name: name for name in ("logprobs", "top_logprobs")})


def drop(settings: Json, why: str, request: Request, writing: Writing) -> None:
    for name, value in settings.items():
        if "." not in name:  # a member of a setting stays, and no writer reads it
            force_setattr(request, name, None)
        if value != DEFAULTS.get(name):
            writing.report_setting(
                name.partition(".")[0], "unsupported", "info" if name == "user" else "behaviour", f"{name}: {why}"
            )


def drop_unsupported(settings: Json, request: Request, writing: Writing) -> None:
    """A body on its way home keeps all that its format has a field for."""
    if writing.verbatim:
        settings = {name: value for name, value in settings.items() if name not in writing.format.paths}
    drop(settings, "the target has no such setting", request, writing)


def fit_sampling(request: Request, writing: Writing) -> None:
    rules, given = writing.rules, _sampling_of(request)
    if rules.sampling == "never" or (rules.sampling != "always" and is_active(request.reasoning, rules)):
        why = "the model takes only its default" + ("" if rules.sampling == "never" else " while it reasons")
        drop(given | _logprobs_of(request), why, request, writing)
        return
    if "temperature" in given and "top_p" in given and not rules.temperature_with_top_p:
        name = "temperature" if given["temperature"] == 1 != given["top_p"] else "top_p"
        drop({name: given.pop(name)}, "the model takes temperature or top_p, and not both", request, writing)
    if not rules.greedy_top_p and given.get("temperature") == 0 and given.pop("top_p", 1) != 1:
        writing.report_setting("top_p", "setting_changed", "info", "top_p is refused, and idle, at a temperature of 0")
        force_setattr(request, "top_p", None)
    if (top_k := given.pop("top_k", 1)) < 1:  # some servers spell "no limit" so
        force_setattr(request, "top_k", None)
    elif "top_k" in rules.ranges and top_k > rules.ranges["top_k"][-1]:
        lower("top_k", int(rules.ranges["top_k"][-1]), request, writing)
    for name, value in given.items():
        low, high = rules.ranges.get(name) or (
            (0, rules.max_temperature)
            if name == "temperature"
            else (rules.min_top_p, 1)
            if name == "top_p"
            else (-2, 2)
        )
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


def lower(name: str, most: int, request: Request, writing: Writing) -> None:
    writing.report_setting(name, "setting_changed", "behaviour", f"{name} is at most {most} for this model")
    force_setattr(request, name, most)


def fit_counts(request: Request, writing: Writing) -> None:
    rules = writing.rules
    if rules.max_choices and (request.choice_count or 0) > rules.max_choices:
        lower("choice_count", rules.max_choices, request, writing)
    if rules.max_seed and request.seed and abs(request.seed) > rules.max_seed:
        writing.report_setting("seed", "setting_changed", "info", f"a seed is at most {rules.max_seed}, so it wrapped")
        force_setattr(request, "seed", request.seed % (rules.max_seed + 1))


def digest_user(request: Request, writing: Writing) -> None:
    """Cut short, ids with a long common start would become one."""
    from hashlib import sha256

    writing.report_setting("user", "setting_changed", "info", "the target refuses this user id, and got its digest")
    force_setattr(request, "user", sha256((request.user or "").encode()).hexdigest()[:48])


def supply_limit(request: Request, writing: Writing) -> None:
    """For an output limit that is missing, or too low. A negative one means no limit to some servers."""
    rules, limit = writing.rules, request.max_output_tokens
    if limit is not None:
        message = f"the least output limit is {rules.min_output_tokens}"
        writing.report_setting("max_output_tokens", "setting_changed", "behaviour", message)
        limit = rules.min_output_tokens if limit >= 0 else None
    if limit is None and rules.default_output_tokens and not writing.transcript:
        limit = rules.default_output_tokens + room_to_reason(request.reasoning, rules)
        if rules.max_output_tokens and limit > rules.max_output_tokens:
            limit = rules.max_output_tokens
    force_setattr(request, "max_output_tokens", limit)
