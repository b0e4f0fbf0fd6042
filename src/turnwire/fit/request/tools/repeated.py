"""Fit once the tools that request after request repeats."""

from collections.abc import Callable, Sequence
from operator import is_
from typing import Any, TypeVar

from msgspec import Struct

from ....mapping.format import Target
from ....mapping.kept import KeptTools
from ....mapping.writing import Writing
from ....model.neutral import Loss, OriginalTool, Tool

Rest = TypeVar("Rest")


class _Fitted(Struct):
    """What the repairs were given, what they gave, and every trace that they left in the `Writing`."""

    target: Target
    tools: Sequence[Tool]
    origins: list[Any]
    earlier_names: dict[str, OriginalTool]
    outcome: tuple[Sequence[Tool], Any]
    names: dict[str, OriginalTool]
    losses: list[Loss]
    derived: dict[int, tuple[Any, Any]]

    def is_for(self, tools: Sequence[Tool], writing: Writing) -> bool:
        """An emulated tool is a new object each time, so it counts if it is equal and was made from the same."""
        return (
            self.target is writing.target
            and self.earlier_names == (writing.tool_names or {})
            and self.tools == tools
            and (all(map(is_, self.tools, tools)) or all(map(is_, self.origins, map(writing.places.as_read, tools))))
        )


def fit_once(
    fit: Callable[[Sequence[Tool], Writing], tuple[Sequence[Tool], Rest]],
    tools: Sequence[Tool],
    kept: KeptTools,
    writing: Writing,
) -> tuple[Sequence[Tool], Rest]:
    """`fit` may depend only on the tools, the target and `tool_names`. What it gives is shared."""
    places, known = writing.places, kept.fitted
    if known and known.is_for(tools, writing):
        writing.losses += known.losses
        writing.tool_names = dict(known.names) or None
        places.derived |= known.derived
        outcome: tuple[Sequence[Tool], Rest] = known.outcome
        return outcome
    count, earlier, origins = len(writing.losses), dict(writing.tool_names or {}), list(map(places.as_read, tools))
    outcome = fit(tools, writing)
    # A tool from the history or from a setting has no place in the next request's source map.
    if {id(tool) for read, _ in list(kept.read.values()) for tool in read}.issuperset(map(id, origins)):
        derived = {id(tool): (tool, origin) for tool in outcome[0] if (origin := places.as_read(tool)) is not tool}
        names, losses = dict(writing.tool_names or {}), writing.losses[count:]
        kept.fitted = _Fitted(writing.target, list(tools), origins, earlier, outcome, names, losses, derived)
    return outcome
