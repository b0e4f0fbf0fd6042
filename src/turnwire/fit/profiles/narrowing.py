"""How a model's own limits meet a host's rules: what either refuses is refused."""

from typing import Any

from ...codec.values import Json

# From the most lenient to the strictest.
_SCALES = {
    "sampling": ("always", "without_reasoning", "never"),
    "forced_tool": ("always", "without_budget", "without_reasoning", "never"),
    "tools_with_output_format": ("always", "unforced", "never"),
    "prefill": ("always", "trimmed", "flagged", "never"),
    "system": ("anywhere", "before_assistant", "leading", "single", "never"),
    "first_turn": ("any", "no_call", "user"),
}


def narrowed(host: Json, limits: Json) -> Json:
    return host | {name: _stricter(name, host[name], limit) for name, limit in limits.items()}


def _stricter(name: str, host: Any, model: Any) -> Any:
    if name in _SCALES:
        return max(host, model, key=_SCALES[name].index)
    if name == "budget":
        return host and model and (max(host[0], model[0]), min(host[-1], model[-1]))
    if isinstance(model, bool):
        return host and model
    if isinstance(model, int | float) or model is None:
        pick = max if name.startswith("min_") else min
        return pick((bound for bound in (host, model) if bound is not None), default=None)
    if isinstance(model, str):  # it describes the model, and is no limit
        return model
    return [*host, *model] if name.startswith("without_") else [member for member in host if member in model]
