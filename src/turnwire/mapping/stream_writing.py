"""One stream on its way to a target, and its losses."""

from typing import Any

from msgspec import field

from ..model.neutral import Loss, LossCode, Severity
from .places import Places
from .writing import Writing


class _NoPlaces(Places):
    def of(self, *candidates: Any) -> str:
        return ""

    def outer(self, first: Any) -> str:
        return ""

    def setting(self, name: str) -> str:
        return ""


class StreamWriting(Writing):
    """Earlier events are not kept, so a loss points to the event that was being read, by its number."""

    number: int = -1
    reported: set[str] = field(default_factory=set)

    @property
    def places(self) -> Places:
        return _NoPlaces(self.reading)

    def report_unsupported(self, holder: str, at: str, severity: Severity) -> None:
        """A field is reported once, whether it is found alone or within the object that holds it."""
        if (name := at.rpartition("/")[2] + severity) not in self.reported:
            self.reported.add(name)
            super().report_unsupported(holder, at, severity)

    def report_at(self, path: str, code: LossCode, severity: Severity, message: str) -> None:
        if code not in ("unsupported", "choice_dropped") or message not in self.reported:  # these recur on every event
            self.reported.add(message)
            self.losses.append(Loss(f"/{max(self.number, 0)}", code, severity, message))
