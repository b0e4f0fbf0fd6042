"""Report the fields and blocks that belong to another format."""

from collections.abc import Mapping
from typing import Any

from ..formats import FORMAT_NAMES, FORMATS, NEUTRAL
from ..mapping.reading import OUTER
from ..mapping.unmapped import Unmapped
from ..mapping.writing import Writing
from ..neutral import Opaque, ProviderOptions, Request, Response, Severity, Text
from ..values import pointer, quote


def _unmapped(format_name: str) -> Unmapped:
    return FORMATS[format_name if format_name in FORMAT_NAMES else NEUTRAL].unmapped


def report_carried(thing: Any, writing: Writing, field: str = "provider_options") -> None:
    is_reply = writing.is_reply
    usual: Severity = "info" if is_reply else "behaviour"
    is_root = type(thing) is Request or type(thing) is Response
    for name, options in getattr(thing, field).items():
        if name == writing.format.name:
            continue
        unmapped = _unmapped(name)
        if is_root and is_reply and unmapped.echoed:
            options = {key: value for key, value in options.items() if key not in unmapped.echoed}
        for at, severity in unmapped.losses(options, usual):
            path = ("" if is_root else writing.places.of(thing)) + _holder(field, name, writing)
            if is_root and at[1:] in unmapped.server_state:
                raise _held_on_server(at[1:], path + at, writing)
            writing.report_unsupported(path, at, severity)
        if type(outer := options.get(OUTER)) is dict:
            for at, severity in unmapped.losses(outer, usual):
                inside = _holder(field, name, writing)
                path = writing.places.of(thing) + inside + "/" + OUTER if inside else writing.places.outer(thing)
                writing.report_unsupported(path, at, severity)


def _holder(field: str, format_name: str, writing: Writing) -> str:
    """Where the options stand within their object in the input."""
    if writing.reading.format.name == NEUTRAL and format_name != NEUTRAL:
        return pointer([field, format_name])
    return "" if field == "provider_options" else "/output"


def adopt_shared(options: ProviderOptions, writing: Writing) -> ProviderOptions:
    """A request's options, with those that OpenAI's formats share moved to the target's name."""
    shared, target = writing.format.shared_fields, writing.format.name
    adopted: dict[str, Mapping[str, Any]] = dict(options)
    for name, fields in options.items():
        is_kin = name != target and name in FORMAT_NAMES and FORMATS[name].shared_fields
        moved = {key: value for key, value in fields.items() if is_kin and key in shared and _is_portable(key, value)}
        if moved:
            adopted[name] = {key: value for key, value in fields.items() if key not in moved}
            adopted[target] = moved | dict(adopted.get(target, {}))
    return adopted


def _is_portable(key: str, value: Any) -> bool:
    return key != "service_tier" or value in ("auto", "default", "flex", "scale", "priority", "fast")


def fit_opaque(part: Opaque, writing: Writing) -> Opaque | Text | None:
    if part.format == writing.format.name:
        return part
    kind = kind_of(part)
    if kind in _unmapped(part.format).server_state and not writing.is_reply:
        raise _held_on_server(kind, writing.places.of(part), writing)
    if part.text:
        writing.report(
            part, "part_dropped", "info", f"only the text of a {quote(kind)} block can go to {writing.format.name}"
        )
        return writing.derived(Text(part.text), part)
    writing.report(part, "part_dropped", "content", f"only {part.format:.40} understands a {quote(kind)} block")
    return None


def kind_of(part: Opaque) -> str:
    return str(part.value.get("type") or next((key for key in part.value if "ignature" not in key), ""))


def _held_on_server(what: str, path: str, writing: Writing) -> Exception:
    message = f"`{what}` stands for history that only its vendor can read: send the whole conversation instead"
    return writing.error(message, path)
