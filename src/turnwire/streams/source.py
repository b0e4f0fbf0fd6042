"""One incoming stream: its events decoded and read, and its losses."""

from importlib import import_module
from types import ModuleType
from typing import Any

from ..errors import ProtocolError, TurnwireError
from ..fit.profiles import issuer_of, target_for
from ..formats import FORMATS, NEUTRAL
from ..mapping.failures import failure
from ..mapping.places import Places
from ..mapping.reading import Reading
from ..mapping.stream import StreamReader
from ..mapping.writing import Writing
from ..neutral import Loss, LossCode, Severity
from ..result import TOO_DEEP
from ..wire.lenient import Findings
from ..wire.sse import DONE


def stream_module(format_name: str) -> ModuleType:
    format = FORMATS[format_name]
    if format.response is None:
        raise TurnwireError(f"{format_name} holds messages, and has no streams")
    return import_module(f"..formats.{(format.parent or format_name).replace('-', '_')}.stream", __package__)


class _NoPlaces(Places):
    def derive(self, new: Any, old: Any) -> None:
        pass

    def of(self, *candidates: Any) -> str:
        return ""

    def outer(self, first: Any) -> str:
        return ""

    def setting(self, name: str) -> str:
        return ""


class StreamWriting(Writing):
    """Earlier events are not kept, so a loss points to the event that was being read, by its number."""

    number: int = -1
    reported: set[str] | None = None

    def report_at(self, path: str, code: LossCode, severity: Severity, message: str) -> None:
        self.reported = self.reported or set()
        if (
            code not in ("unsupported", "choice_dropped") or message not in self.reported
        ):  # a field may be on every event
            self.reported.add(message)
            self.losses.append(Loss(f"/{max(self.number, 0)}", code, severity, message))


class Source:
    def __init__(self, source: str, target: str, signer: str | None) -> None:
        format, to, exact = FORMATS[source], target_for(target, None), target in (source, NEUTRAL)
        self._takers = format.unmapped.everything if exact else format.unmapped.reportable
        self.reading = Reading(format, None, None, exact, self._takers, [], issuer_of, signer, b"")
        self.writing = StreamWriting(
            self.reading, to, to.format, to.rules, None, False, False, [], None, None, _NoPlaces(self.reading)
        )
        self.reader: StreamReader = stream_module(source).Reader(self.reading, self.writing)
        self._decode = self.reader.codec.decode

    def read(self, event: Any) -> Any:
        """Read one event into `reader.events`, and return it as a struct. After a bad one, the stream has failed."""
        reading, reader = self.reading, self.reader
        self.writing.number += 1
        try:
            root, findings = self._decode(event)
            reading.root = root
            if findings is not None or reading.findings is not None:
                self._use(findings)
            reader.read(root)
        except (ProtocolError, RecursionError) as error:
            if isinstance(event, bytes | str) and event.strip() in (DONE, DONE.decode()):
                reader.end()
                return None
            message, path = (error.message, error.path) if isinstance(error, ProtocolError) else (TOO_DEEP, "")
            reader.fail(failure(f"the stream holds a bad event: {message}", 502))
            raise ProtocolError(message, f"/{self.writing.number}{path}") from None
        if reading.trail:
            reading.trail.clear()
        return root

    def _use(self, findings: Findings | None) -> None:
        reading = self.reading
        reading.findings = findings
        reading.takers = reading.format.unmapped.with_findings(self._takers, findings) if findings else self._takers
        if findings is None:
            return
        if findings.repaired:
            self.writing.report_at("", "text_repaired", "content", "half of a surrogate pair became U+FFFD")
        for original in findings.originals.values():
            # An unknown block becomes an opaque part, which is reported as one.
            if original.aside is not original.value and reading.format is not self.writing.format:
                for at, severity in reading.format.unmapped.losses(original.aside, "info"):
                    self.writing.report_unsupported("", at, severity)
