"""Loss weights and the user's own keys go with a row of training data, from one format to another."""

from typing import Any

from ....mapping.format import Format
from ....mapping.hints import is_hint
from ....mapping.registry import FORMATS, is_format
from ....mapping.writing import Writing


def moved_columns(options: Any, writing: Writing) -> Any:
    """The options, with those keys under the target's name."""
    target = writing.format
    if not (target.has_columns or writing.transcript):
        return options
    for name, fields in options.items():
        if name != target.name and is_format(name):
            moved = {key: value for key, value in fields.items() if _goes_along(key, FORMATS[name], target)}
            if moved:
                left = {key: value for key, value in fields.items() if key not in moved}
                options = {**options, name: left, target.name: {**moved, **options.get(target.name, {})}}
    return options


def _goes_along(key: str, source: Format, target: Format) -> bool:
    if key in target.weights:
        return key in source.weights
    is_own = not (is_hint(key) or source.coverage.defines(key) or target.coverage.defines(key))
    return is_own and source.has_columns and target.has_columns
