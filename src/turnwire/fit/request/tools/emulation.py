"""Give a target that lacks a format's own tools and items the plain functions, calls and messages that they mean."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, get_args

from msgspec.structs import force_setattr, replace

from ....codec.values import quote
from ....mapping.hints import OUTER
from ....mapping.opaque import members
from ....mapping.registry import FORMATS, is_format
from ....mapping.vendor_tools import Meaning, VendorTools
from ....mapping.writing import Writing
from ....model.neutral import (
    Effort,
    Function,
    Message,
    Opaque,
    ReasoningSettings,
    Request,
    Role,
    Tool,
    ToolCall,
    ToolResult,
)

DEFERRED = "defer_loading"
UNKNOWN = VendorTools()
ROLES: dict[type, Role] = {ToolCall: "assistant", ToolResult: "tool"}


def vendor_of(thing: Opaque) -> VendorTools:
    return FORMATS[thing.format].vendor_tools if is_format(thing.format) else UNKNOWN


def asks_for_more(options: Mapping[str, Any]) -> bool:
    """Whether a request's carried fields hold a command, or ask for a search."""
    for name, fields in options.items():
        if is_format(name) and not FORMATS[name].vendor_tools.asking_fields.isdisjoint(fields):
            return True
    return False


def refuse_commands(request: Request, writing: Writing) -> None:
    for name, fields in (request.provider_options or {}).items() if not writing.transcript else ():
        if is_format(name) and not (name == writing.format.home and writing.rules.own_tools):
            for key in filter(fields.get, FORMATS[name].vendor_tools.commands.split()):
                message = f"the model cannot do what `{key}` asks, and would answer as in any other turn"
                raise writing.error(message, field_path(name, key, writing))


def field_path(format_name: str, key: str, writing: Writing) -> str:
    return f"/{key}" if format_name == writing.reading.format.home else f"/provider_options/{format_name}/{key}"


def emulate_tools(request: Request, writing: Writing) -> None:
    tools: list[Tool] = []
    for tool in request.tools or ():
        if type(tool) is not Opaque:
            tools.append(tool)
        elif writing.format.vendor_tools.adopts(tool, request, writing):
            tools.append(writing.changed(tool, format=writing.format.home))
        elif (meant := vendor_of(tool).tool(tool, writing)) is None:
            tools.append(tool)
        else:
            tools += [writing.derived(new, tool) for new in meant]
    force_setattr(request, "tools", tools)


def in_sight(tool: Function, writing: Writing) -> Function:
    """For a model that has no way to load a deferred tool."""
    if DEFERRED not in (own := writing.own(tool)):
        return tool
    writing.report(tool, "setting_changed", "info", "the tool is offered at once, and not deferred")
    return writing.changed(
        tool, provider_options={writing.format.home: {k: v for k, v in own.items() if k != DEFERRED}}
    )


def with_namespace_description(tool: Function, writing: Writing) -> Function:
    """The first tool of a namespace carries its description, and says it for a target that has no namespaces."""
    for name, options in (tool.provider_options or {}).items():
        if type(about := members(options.get(OUTER)).get("description")) is str and about:
            outer = {key: value for key, value in options[OUTER].items() if key != "description"}
            text = f"{tool.description or ''}\n\nAbout all tools whose names begin like this one's: {about}".lstrip()
            return writing.changed(tool, description=text, provider_options={name: {**options, OUTER: outer}})
    return tool


def take_efforts(request: Request, messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    """A system message may set the effort from there on. Elsewhere the last such effort is the request's."""
    fitted = list(messages)
    for index, message in enumerate(messages):
        for name, options in (message.provider_options or {}).items() if message.role == "system" else ():
            key = FORMATS[name].vendor_tools.effort_field if is_format(name) and name != writing.format.home else ""
            if key and members(options.get(key)).keys() == {"effort"} and options[key]["effort"] in get_args(Effort):
                asked = request.reasoning or ReasoningSettings()
                force_setattr(request, "reasoning", replace(asked, effort=options[key]["effort"]))
                rest = {other: value for other, value in options.items() if other != key}
                fitted[index] = writing.changed(message, provider_options={name: rest})
    return fitted


def emulate_items(request: Request, messages: Sequence[Message], bare: bool, writing: Writing) -> Sequence[Message]:
    """The same list if no opaque part had another meaning. The tools that parts declare join the request's."""
    meanings: list[tuple[Opaque, Meaning]] = []
    fitted: list[Message] = []
    for message in messages:
        before = len(meanings)
        said = [] if message.compressed else _said(message.parts, message.role, meanings, writing)
        if len(meanings) == before:
            fitted.append(message)
            continue
        for role, run in groupby(said, lambda pair: pair[0]):
            fitted.append(writing.changed(message, role=role, parts=[part for _, part in run]))
    if bare:
        for holder in (holder for holder, meaning in meanings if meaning.tools):
            writing.report(holder, "tool_dropped", "behaviour", "a list of messages has no place for these tools")
    elif any(meaning.tools or meaning.withdrawn for _, meaning in meanings):
        force_setattr(request, "tools", _on_offer(request.tools or (), meanings, writing))
    return fitted if meanings else messages


def _said(
    parts: Sequence[Any], role: Role, meanings: list[tuple[Opaque, Meaning]], writing: Writing
) -> list[tuple[Role, Any]]:
    said: list[tuple[Role, Any]] = []
    for part in parts:
        if type(part) is Opaque and (meaning := vendor_of(part).part(part, writing)):
            meanings.append((part, meaning))
            said += [(ROLES.get(type(new), meaning.role or role), writing.derived(new, part)) for new in meaning.parts]
        elif type(part) is ToolResult and Opaque in map(type, part.output_content or ()):
            output = [inner for _, inner in _said(part.output, role, meanings, writing)]
            said.append((role, writing.changed(part, output=output)))
        else:
            said.append((role, part))
    return said


def _on_offer(declared: Sequence[Tool], meanings: list[tuple[Opaque, Meaning]], writing: Writing) -> list[Tool]:
    """New tools go last, so that those before them stay cached. A later definition replaces an earlier one."""
    tools = list(declared)
    positions = {(t.namespace, t.name): index for index, t in enumerate(tools) if type(t) is Function}
    withdrawn: dict[str, Opaque] = {}
    for holder, meaning in meanings:
        for tool in meaning.tools:
            key = (tool.namespace, tool.name) if type(tool) is Function else (None, repr(tool))
            index = positions.setdefault(key, len(tools))
            tools[index : index + 1] = [writing.derived(tool, holder)]
        withdrawn |= dict.fromkeys(meaning.withdrawn, holder)
        for name in meaning.restored:
            withdrawn.pop(name, None)
    for name, holder in withdrawn.items():
        writing.report(holder, "tool_dropped", "info", f"{quote(name)} was withdrawn, so it is not offered")
    return [tool for tool in tools if _name(tool) not in withdrawn]


def _name(tool: Tool) -> str:
    return tool.name if isinstance(tool, Function) else str(tool.value.get("name"))
