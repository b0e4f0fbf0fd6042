"""What a conversion has to tell, gathered in bounded memory."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from ..model.neutral import Loss
from .inputs import Place

_SEVERITIES = ("content", "behaviour", "info")
_MAX_COLUMNS = 20


class Report(Struct):
    converted: int = 0
    rejected: int = 0
    sources: set[str] = set()
    columns: dict[str, None] = {}
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By severity and code."""
    examples: dict[tuple[str, str], str] = {}
    guess: str | None = None
    """About the first record whose format was in doubt."""
    broken: str | None = None
    """About a stream that failed or was cut."""

    def count(self, losses: Sequence[Loss], place: Place, number: int) -> None:
        for loss in losses:
            key = loss.severity, loss.code
            self.losses[key] += 1
            if key not in self.examples:
                self.examples[key] = f"{place.of(number, loss.path)}: {loss.message}"

    def add(self, later: "Report") -> None:
        self.converted += later.converted
        self.rejected += later.rejected
        self.sources |= later.sources
        if len(self.columns) <= _MAX_COLUMNS:
            self.columns |= later.columns
        self.losses += later.losses
        self.examples = later.examples | self.examples
        self.guess = self.guess or later.guess

    def lines(self, target: str) -> Iterator[str]:
        yield from (f"warning: {warning}" for warning in (self.guess, self.broken) if warning)
        route = f" from {', '.join(sorted(self.sources))} to {target}" if self.sources else ""
        rejected = f", rejected {self.rejected:,}" if self.rejected else ""
        losses = counted(self.losses.total(), "loss", "es")
        yield f"Converted {counted(self.converted, 'record')}{route}{rejected}: {losses}"
        for key in sorted(self.losses, key=lambda key: (_SEVERITIES.index(key[0]), -self.losses[key], key[1])):
            yield f"{self.losses[key]:>9,}  {key[1]} ({key[0]}), first at {self.examples[key]}"
        if names := list(self.columns):
            yield f"Kept as columns: {', '.join(names[:_MAX_COLUMNS])}{', ...' * (len(names) > _MAX_COLUMNS)}"


def counted(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{plural * (number != 1)}"


def describe(loss: Loss, place: Place, number: int) -> str:
    return f"{place.of(number, loss.path)}: {loss.code} ({loss.severity}): {loss.message}"
