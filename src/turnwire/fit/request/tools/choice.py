"""The tool choice. It is never widened: where the target cannot say it, only the allowed tools are offered."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import force_setattr, replace

from ....mapping.writing import Writing
from ....model.neutral import Function, Opaque, Request, Severity, Tool, ToolChoice
from ...extras import kind_of

NONE = ToolChoice("none")


def _changed(message: str, writing: Writing, severity: Severity = "behaviour") -> None:
    writing.report_setting("tool_choice", "setting_changed", severity, message)


def fit_choice(choice: ToolChoice, tools: list[Tool], writing: Writing) -> tuple[ToolChoice | None, list[Tool]]:
    """`tools` are those that the target will see. The choice may know them as they were before their repairs."""
    if not tools:
        if choice.mode == "required":
            _changed("a tool must be called, but none is left to call", writing)
        elif choice.names or choice.others:
            _changed("none of the tools that it names is on offer", writing, "info")
        return None, tools
    if choice.mode == "none":
        return _forbid(tools, writing)
    if choice.names is None and not choice.others:
        return choice, tools
    allowed, missing = _allowed(choice, tools, writing)
    if missing:
        _changed(
            "the choice names a tool that is not on offer" + ("" if allowed else ", so none may be called"), writing
        )
    if not allowed:
        return _offer_none(writing)
    if said := _said(choice, tools, allowed, writing):
        return said, _without_free(tools, allowed, writing)
    return ToolChoice(choice.mode), _only(allowed + _spared(tools, writing), tools, writing)


def unforce(request: Request, writing: Writing) -> None:
    """The model may call what it had to call, and still nothing else."""
    assert request.tool_choice is not None
    _changed("the model cannot be made to call a tool here", writing)
    choice, tools = fit_choice(replace(request.tool_choice, mode="auto"), list(request.tools or ()), writing)
    force_setattr(request, "tool_choice", choice)
    force_setattr(request, "tools", tools)


def _forbid(tools: list[Tool], writing: Writing) -> tuple[ToolChoice | None, list[Tool]]:
    if not writing.rules.tool_choice_none:
        _changed("the target cannot forbid calls, so it is offered no tools", writing)
        return _offer_none(writing)
    tools = _without_free(tools, [], writing)
    return NONE if tools else None, tools


def _offer_none(writing: Writing) -> tuple[None, list[Tool]]:
    writing.report_setting("tools", "tool_dropped", "info", "no tool may be called, so none is offered")
    return None, []


def _allowed(choice: ToolChoice, tools: list[Tool], writing: Writing) -> tuple[list[Tool], bool]:
    """The tools that the choice allows, and whether it names any that is not there."""
    forms = _forms(tools, writing)
    named: dict[tuple[str, int], list[Tool]] = {}
    for tool, form in forms:  # a name means a plain function, or else one in a namespace, or else a vendor's tool
        named.setdefault((_name(form), bool(form.namespace) if isinstance(form, Function) else 2), []).append(tool)
    found = [named.get((name, 0)) or named.get((name, 1)) or named.get((name, 2), []) for name in choice.names or ()]
    if choice.others:
        owners: defaultdict[int, list[Tool]] = defaultdict(list)
        for tool, form in forms:
            owners[id(form)].append(tool)
        meant = _meant(choice.others, [form for _, form in forms])
        found += [[tool for form in some for tool in owners[id(form)]] for some in meant]
    chosen = {id(tool) for some in found for tool in some}
    return [tool for tool in tools if id(tool) in chosen], not all(found)


def _forms(tools: list[Tool], writing: Writing) -> list[tuple[Tool, Tool]]:
    """Each tool beside itself, and beside all that it was before."""
    forms, derived = [], writing.places.derived
    for tool in tools:
        forms.append((tool, tool))
        while (made := derived.get(id(forms[-1][1]))) and isinstance(made[1], Function | Opaque):
            forms.append((tool, made[1]))
    return forms


def _name(tool: Tool) -> str:
    return tool.name if isinstance(tool, Function) else str(tool.value.get("name") or kind_of(tool))


def _meant(others: Sequence[Opaque], tools: Sequence[Tool]) -> list[list[Tool]]:
    """The tools that each entry refers to. Only those under its label are compared with it."""
    labelled: defaultdict[Any, list[Tool]] = defaultdict(list)
    for tool in tools:
        keys: list[Any] = (
            [_label(tool), Opaque] if isinstance(tool, Opaque) else [tool.namespace or "", (tool.namespace, tool.name)]
        )
        for key in keys:
            labelled[key].append(tool)
    meant = []
    for other in others:
        label, namespace = _label(other), other.value.get("namespace")
        keys = [None, label, (namespace and str(namespace), label)] if label else [Opaque]
        meant.append([tool for key in keys for tool in labelled[key] if _refers(other, tool)])
    return meant


def _label(thing: Opaque) -> str | None:
    return str(thing.value.get("server_label") or thing.value.get("name") or "") or None


def _refers(other: Opaque, tool: Tool) -> bool:
    said = other.value
    if isinstance(tool, Opaque):
        same_kind = tool.format == other.format and kind_of(tool).startswith(kind_of(other))  # it may have a date
        return same_kind and all(tool.value.get(key, value) == value for key, value in said.items() if key != "type")
    if kind_of(other) == "namespace":
        return tool.namespace is not None and said.get("name") == tool.namespace
    return "server_label" not in said and (said.get("namespace"), said.get("name")) == (tool.namespace, tool.name)


def _said(choice: ToolChoice, tools: list[Tool], allowed: list[Tool], writing: Writing) -> ToolChoice | None:
    """The choice of just these tools, if the target can say it."""
    rules = writing.rules
    if rules.max_tools and len(tools) > rules.max_tools:
        return None
    is_forced = choice.mode == "required" and len(allowed) == 1 and rules.named_tool_choice
    if not (is_forced or choice.mode in rules.tool_subsets):
        return None
    others, left = _own_entries(choice.others, allowed, writing) if choice.others else ([], allowed)
    named = set(choice.names or ())
    for tool in left:
        if type(tool) is Opaque and str(tool.value.get("name")) not in named:
            return None
    return ToolChoice(choice.mode, list(dict.fromkeys(map(_name, left))) or None, others or None)


def _own_entries(entries: Sequence[Opaque], allowed: list[Tool], writing: Writing) -> tuple[list[Opaque], list[Tool]]:
    """The entries that the target reads as they are, and the tools that those leave to be named."""
    special = [tool for tool in allowed if isinstance(tool, Opaque) or tool.namespace]
    own = [other for other in entries if other.format == writing.format.home]
    others = [other for other, some in zip(own, _meant(own, special), strict=True) if some]
    said = {id(tool) for some in _meant(others, allowed) for tool in some}
    return others, [tool for tool in allowed if id(tool) not in said]


def _spared(tools: list[Tool], writing: Writing) -> list[Tool]:
    """The vendor's own tools, where the choice was made in a format whose choice does not speak of them."""
    origin = writing.document.origin
    at_home = (origin.format if origin else writing.reading.format.home) == writing.format.home
    return [tool for tool in tools if type(tool) is Opaque] if at_home and writing.rules.choice_of_functions else []


def _without_free(tools: list[Tool], allowed: list[Tool], writing: Writing) -> list[Tool]:
    """Without the tools that the target's choice would not hold back."""
    if not writing.rules.choice_of_functions:
        return tools
    functions = [tool for tool in tools if isinstance(tool, Function)]
    return _only([*allowed, *functions, *_spared(tools, writing)], tools, writing)


def _only(kept: Sequence[Tool], tools: list[Tool], writing: Writing) -> list[Tool]:
    ids = set(map(id, kept))
    offered = [tool for tool in tools if id(tool) in ids]
    if len(offered) < len(tools):
        _changed("only the tools that may be called are offered", writing, "info")
    return offered
