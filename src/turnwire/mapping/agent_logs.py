"""An agent's session log: lines of bookkeeping, among which stand the messages that it exchanged with an API."""

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter
from types import ModuleType
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..codec.decoding import Codec
from ..codec.lenient import Findings
from ..codec.values import Json
from ..errors import ProtocolError
from ..model.neutral import Message, Request, Rules, Tool
from .coverage import FieldCoverage
from .format import BodyMapping, Format
from .reading import Reading
from .registry import FORMATS
from .stored import unwritten

KEY = "lines"


class Said(NamedTuple):
    """An item of the API's list of messages."""

    item: Json
    at: str
    """Its pointer in the list of lines."""
    model: str | None
    """The model in use, which signed any reasoning."""


class _Lines(Codec):
    """It also takes a log as it is saved, one object on each line, and a list for a request."""

    def __init__(self, annotation: Any, key: str | None = None) -> None:
        super().__init__(annotation)
        self._key = key

    def decode(self, body: Any) -> tuple[Any, Findings | None]:
        if isinstance(body, str):
            body = body.encode(errors="replace")
        if isinstance(body, bytes):
            body = body.removeprefix(b"\xef\xbb\xbf").strip()
            if body[1:].lstrip().startswith(b'"%b"' % KEY.encode()):
                return super().decode(body)
            body = b"[%b]" % b",".join(line for line in body.split(b"\n") if line.strip()) if body[:1] == b"{" else body
            return super().decode(b'{"%b":%b}' % (self._key.encode(), body) if self._key else body)
        return super().decode({self._key: body} if self._key and isinstance(body, list) else body)


def log_format(
    name: str,
    wire: ModuleType,
    api: str,
    select: Callable[[list[Any], Reading], Iterable[Said]],
    read_tools: Callable[[list[Any]], list[Tool] | None] = lambda lines: None,
) -> Format:
    """`wire` has a `Message` for a line, and a `Request` that lists them. `select` gives what `api` reads."""

    def read(lines: list[Any], reading: Reading, at: str = "") -> list[Message]:
        runs = [(model, list(run)) for model, run in groupby(select(lines, reading), attrgetter("model"))]
        reading.format = FORMATS[api]  # all that is read is the API's, and goes home there
        return [
            message
            for model, run in runs
            for message in _read_run(run, at, replace(reading, model=reading.model or model))
        ]

    def read_request(log: Any, reading: Reading) -> Request:
        if not log.lines:
            raise ProtocolError("the log is empty")
        return Request(read(log.lines, reading, "/" + KEY), tools=read_tools(log.lines))

    return Format(
        name=name,
        rules=Rules(),
        coverage=FieldCoverage(wire, {wire.Request: KEY, wire.Message: " ".join(wire.Message.__struct_fields__)}),
        request=BodyMapping(_Lines(wire.Request, KEY), read_request, unwritten),
        messages=BodyMapping(_Lines(list[wire.Message]), read, unwritten),  # type: ignore[name-defined]
        paths={"messages": "/" + KEY},
        holds={"messages", "tools"},
        read_only=True,
    )


def _read_run(run: list[Said], at: str, reading: Reading) -> list[Message]:
    """Read with the API's own mapping, and point to the lines."""
    api, start = reading.format, len(reading.source_map)
    try:
        reading.root, reading.findings = api.messages.codec.decode([said.item for said in run])
        reading.keep_spelling, reading.extractors = True, api.coverage.everything
        if reading.findings:
            reading.extractors = api.coverage.with_findings(reading.extractors, reading.findings)
        messages = list(api.messages.read(reading.root, reading))
    except ProtocolError as error:
        index, slash, inside = error.path[1:].partition("/")
        raise ProtocolError(error.message, at + run[int(index or 0)].at + slash + inside) from None
    for made, items, _, _ in reading.source_map[start:]:
        if items is reading.root:
            reading.source_map += [
                (one, item, None, at + said.at) for one, item, said in zip(made, items, run, strict=True)
            ]
    return messages
