"""For a format's `VendorTools`: look into opaque values, which no schema has checked."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import ValidationError, convert
from msgspec.structs import force_setattr, replace

from ..codec.values import Json
from ..errors import ProtocolError
from ..model.neutral import Opaque, Request, WebSearch
from .registry import FORMATS
from .writing import Writing

Thing = TypeVar("Thing")


def is_at_home(thing: Opaque, writing: Writing) -> bool:
    return FORMATS[thing.format].family == writing.format.family


def reread(body: Json, holder: Opaque, writing: Writing) -> Request:
    """Read a small request of the holder's format, made of what it holds."""
    format = FORMATS[holder.format]
    try:
        root, findings = format.request.codec.decode(body)
        known = format.coverage.reportable
        extractors = format.coverage.with_findings(known, findings) if findings else known
        fresh: Json = {
            "findings": findings,
            "extractors": extractors,
            "source_map": [],
            "keep_spelling": False,
            "kept": None,
        }
        return format.request.read(root, replace(writing.reading, format=format, root=root, transcript=True, **fresh))
    except ProtocolError as error:
        raise writing.error(error.message, writing.places.of(holder)) from None


def checked(fields: Mapping[str, Any], cls: type[Thing], holder: Opaque, writing: Writing) -> Thing:
    """A neutral struct of what the holder says. Nulls count as absent."""
    try:
        return convert({key: value for key, value in fields.items() if value is not None}, cls)
    except ValidationError as error:
        raise writing.error(str(error), writing.places.of(holder)) from None


def members(value: Any) -> Json:
    return value if type(value) is dict else {}


def read_location(location: Any) -> Json | None:
    return {key: value for key, value in members(location).items() if value and key != "type"} or None


def write_location(search: WebSearch) -> Json | None:
    return {"type": "approximate", **search.location} if search.location else None


def present(**fields: Any) -> Json:
    return {key: value for key, value in fields.items() if value}


def report_rest(tool: Opaque, fields: Mapping[str, Any], mapped: str, writing: Writing) -> None:
    """Report those of a tool's `fields` that are not among the keys in `mapped`."""
    for key, value in fields.items():
        if value and key not in mapped.split():
            writing.report(tool, "unsupported", "behaviour", f"{writing.format.name} has no counterpart of {key!r:.60}")


def add_options(request: Request, key: str, value: Any, writing: Writing) -> None:
    """Have a field written that has no neutral counterpart. An object adds to the one that is there."""
    own = writing.own(request)
    merged = {**own[key], **value} if type(own.get(key)) is dict and type(value) is dict else value
    options = {**(request.provider_options or {}), writing.format.home: {**own, key: merged}}
    force_setattr(request, "provider_options", options)
