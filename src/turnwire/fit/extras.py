"""Report the fields and blocks that belong to another format."""

from functools import reduce
from operator import getitem
from typing import Any

from msgspec.structs import force_setattr, replace

from ..codec.values import Json, pointer, quote, steps
from ..mapping.coverage import FieldCoverage
from ..mapping.hints import OUTER
from ..mapping.registry import FORMATS, NEUTRAL, is_format, is_sdk_namespace
from ..mapping.writing import Writing
from ..model.neutral import Citation, Function, Opaque, Request, Response, Severity, Text


def _coverage(format_name: str) -> FieldCoverage:
    return FORMATS[format_name if is_format(format_name) else NEUTRAL].coverage


def _is_kept(name: str, options: Json, kind: type) -> bool:
    """By a store, which has a place for options on messages and parts."""
    return not is_format(name) or (kind not in (Request, Function, Citation) and is_sdk_namespace(name, options))


def report_carried(thing: Any, writing: Writing, field: str = "provider_options", place: str = "") -> None:
    kind, source, target = type(thing), writing.reading.format, writing.format.home
    usual: Severity = "info" if writing.is_reply else "behaviour"
    for name, options in getattr(thing, field).items():
        if name == target or not options or (writing.format.keeps_options and _is_kept(name, options, kind)):
            continue
        as_read = name == source.home  # or else the input is neutral
        coverage = source.coverage if as_read else _coverage(name)
        if lost := coverage.losses(options, usual, kind is Response):
            path = "" if kind is Request or kind is Response else place or writing.places.of(thing)
            if not as_read:
                path += pointer([field, name])
            elif field != "provider_options":
                path += "/output"
            for at, severity in lost:
                if kind is Request and at[1:] in coverage.server_state:
                    raise _held_on_server(at[1:], path + at, writing)
                if kind is Request and thing.tools and _is_unread_choice(name, options, at):
                    raise writing.error("this tool choice is unknown, and may forbid calls", path + at)
                writing.report_unsupported(path, at, severity)
        if OUTER in options and type(outer := options[OUTER]) is dict:
            for at, severity in coverage.losses(outer, usual):
                places = writing.places
                path = places.outer(thing) if as_read else places.of(thing) + pointer([field, name, OUTER])
                writing.report_unsupported(path, at, severity)


def _is_unread_choice(format_name: str, options: Any, at: str) -> bool:
    """Whether the field is the very word of a tool choice. Without it, the model could call any tool."""
    choices = FORMATS[format_name].paths.get("tool_choice", "").split() if is_format(format_name) else ()
    if at.removesuffix("/type").removesuffix("/mode") not in choices:
        return False
    word = reduce(getitem, steps(at), options)
    return type(word) is str and not word.upper().endswith("UNSPECIFIED")  # protobuf's word for an absent one


def fit_options(request: Request, writing: Writing) -> None:
    """Move the options that OpenAI's formats share to the target's name, and report the other foreign ones."""
    shared, target = writing.format.shared_fields, writing.format.home
    options = request.provider_options or {}
    for name, fields in options.items() if shared else ():
        if name != target and not shared.isdisjoint(fields) and is_format(name) and FORMATS[name].shared_fields:
            moved: Json = {}
            left: Json = {}
            for key, value in fields.items():
                (moved if key in shared and _is_portable(key, value, writing) else left)[key] = value
            options = {**options, name: left, target: {**moved, **options.get(target, {})}}
            force_setattr(request, "provider_options", options)
            writing.document = replace(writing.document, provider_options=options)
    if writing.format.lacked_fields and target in options and not writing.verbatim:
        _drop_lacked(request, writing)
    report_carried(request, writing)


def _drop_lacked(request: Request, writing: Writing) -> None:
    format, own, source = writing.format, writing.own(request), writing.reading.format
    lacked = {key: value for key, value in own.items() if key in format.lacked_fields}
    if lacked and (request.origin.format if request.origin else source.name) not in (format.name, NEUTRAL):
        path = "" if source.home == format.home else pointer(["provider_options", format.home])
        moved = format.http and format.http.flags_field
        if moved and type(lacked.get(moved)) is list:
            writing.flags = [flag for flag in map(str, lacked.pop(moved)) if flag.isascii() and flag.isprintable()]
        for at, severity in format.coverage.losses(lacked, "behaviour"):
            writing.report_unsupported(path, at, severity)
        left = {key: value for key, value in own.items() if key not in format.lacked_fields}
        force_setattr(request, "provider_options", {**(request.provider_options or {}), format.home: left})


def _is_portable(key: str, value: Any, writing: Writing) -> bool:
    if key in writing.rules.without_settings:
        return False
    return key != "service_tier" or value in ("auto", "default", "flex", "scale", "priority", "fast")


def fit_opaque(part: Opaque, writing: Writing) -> Opaque | Text | None:
    if part.format == writing.format.home:
        return part
    kind = kind_of(part)
    if (is_hosted := writing.format.hosted_blocks.get(part.format)) and is_hosted(kind):
        return part
    if kind in _coverage(part.format).server_state and not writing.is_reply:
        raise _held_on_server(kind, writing.places.of(part), writing)
    if part.text:
        writing.report(
            part, "part_dropped", "info", f"only the text of a {quote(kind)} block can go to {writing.format.name}"
        )
        return writing.derived(Text(part.text), part)
    searched = writing.web_search and writing.is_reply  # its findings are in the text and the citations
    severity = _coverage(part.format).block_severity(kind) or ("info" if searched else "content")
    writing.report(part, "part_dropped", severity, f"only {part.format:.40} understands a {quote(kind)} block")
    return None


def kind_of(part: Opaque) -> str:
    label = part.value.get("type") or part.value.get(_coverage(part.format).kind_key)
    return str(label or next((key for key in part.value if not key.lower().endswith("signature")), ""))


def _held_on_server(what: str, path: str, writing: Writing) -> Exception:
    message = f"`{what}` stands for history that only its vendor can read: send the whole conversation instead"
    return writing.error(message, path)
