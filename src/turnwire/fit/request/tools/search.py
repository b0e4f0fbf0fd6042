"""Web search becomes the target's own. What that cannot be told, the model is told."""

from collections.abc import Sequence

from msgspec.structs import force_setattr, replace

from ....mapping.hints import OUTER
from ....mapping.opaque import members
from ....mapping.registry import FORMATS, NEUTRAL, is_format
from ....mapping.turns import count_leading_system
from ....mapping.writing import Writing
from ....model.neutral import Function, Message, Opaque, ReasoningSettings, Request, Text, Tool, WebSearch
from .emulation import field_path, vendor_of

INSTRUCTIONS = {
    "allowed_domains": "When you search the web, use only pages from these sites: {}.",
    "blocked_domains": "When you search the web, use no page from these sites: {}.",
    "location": "The user's approximate location is {}.",
}
MUST_SEARCH = "Search the web before you answer."
CANNOT_SEARCH = "You cannot search the web here. If you answer from memory, say that you did not search."


def lift_search_field(request: Request, writing: Writing) -> None:
    """A request's field that asks for a search becomes a tool, like the other formats' searches."""
    for name, fields in (request.provider_options or {}).items():
        key = FORMATS[name].vendor_tools.search_field if is_format(name) else ""
        stays = name == writing.format.home or (key in writing.format.shared_fields and _can_search(request, writing))
        if key and type(fields.get(key)) is dict and not stays:
            tool = Opaque(name, {key: fields[key]})
            writing.reading.source_map.append((tool, None, None, field_path(name, key, writing)))
            rest = {other: value for other, value in fields.items() if other != key}
            force_setattr(request, "provider_options", {**(request.provider_options or {}), name: rest})
            force_setattr(request, "tools", [*(request.tools or ()), tool])


def lift_search_members(tools: Sequence[Tool], writing: Writing) -> list[Tool]:
    """The same for a field that stands beside functions, in the object that wraps them."""
    lifted: list[Tool] = []
    for tool in tools:
        searches = []
        for name, options in (tool.provider_options or {}).items() if type(tool) is Function else ():
            key = FORMATS[name].vendor_tools.search_field if is_format(name) and name != writing.format.home else ""
            if key and type((outer := members(options.get(OUTER))).get(key)) is dict:
                searches.append(search := Opaque(name, {key: outer[key]}))
                writing.derived(search, tool)
                rest = {other: value for other, value in outer.items() if other != key}
                tool = writing.changed(tool, provider_options={name: {**options, OUTER: rest}})
        lifted += [tool, *searches]
    return lifted


def _can_search(request: Request, writing: Writing) -> bool:
    how = writing.rules.web_search
    return how == "always" or (how == "alone" and Function not in map(type, request.tools or ()))


def fit_search(request: Request, messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    """Set the request's tools, with the target's search in the place of the first that was asked for."""
    asked, can_search = list(request.tools or ()), _can_search(request, writing)
    searches = {
        id(tool): search
        for tool in asked
        if type(tool) is Opaque and not (can_search and tool.format == writing.format.home)
        if (search := vendor_of(tool).read_search(tool, request, writing))
    }
    if not (searches or request.web_search):
        return messages
    if request.web_search:
        asked.append(own := Opaque(NEUTRAL, {}))
        writing.reading.source_map.append((own, None, None, "/web_search"))
        searches[id(own)] = request.web_search
    tools: list[Tool] = []
    notes: list[str] = []
    for tool in asked:
        if (search := searches.get(id(tool))) is None:
            tools.append(tool)
        elif not can_search:
            notes += _do_without(search, tool, len(asked) == 1, request, writing)
        elif not writing.web_search:
            notes += _add_search(search, tool, tools, len(asked) == 1, request, writing)
    force_setattr(request, "tools", tools)
    force_setattr(request, "web_search", None)
    if not notes or not messages or writing.transcript:
        return messages
    start = count_leading_system(messages)
    note = writing.derived(Message("system", [Text(" ".join(notes))]), messages[0])
    return [*messages[:start], note, *messages[start:]]


def _add_search(
    search: WebSearch, asked: Tool, tools: list[Tool], alone: bool, request: Request, writing: Writing
) -> list[str]:
    """Add the target's search to `tools`, and return what the model must be told."""
    fitted, notes = _fit_settings(search, asked, writing)
    value = writing.format.vendor_tools.write_search(fitted)
    if any(type(tool) is Function and tool.name == value.get("name") for tool in request.tools or ()):
        writing.report(asked, "tool_dropped", "behaviour", "a function has the name of the target's search")
        return []
    writing.web_search = True
    tools.append(writing.derived(Opaque(writing.format.home, value), asked))
    _raise_effort(request, writing)
    return [*notes, MUST_SEARCH] if _is_required(search, asked, alone, request) else notes


def _is_required(search: WebSearch, asked: Tool, alone: bool, request: Request) -> bool:
    can_force = type(asked) is Opaque and vendor_of(asked).choice_forces_search
    if (choice := request.tool_choice) is None or choice.mode == "auto" or not can_force:
        return search.required
    named = [*(choice.names or ()), *(str(other.value.get("type")) for other in choice.others or ())]
    only_search = bool(named) and all("web_search" in name for name in named)
    functions = {tool.name for tool in request.tools or () if type(tool) is Function}
    return choice.mode == "required" and (alone or (only_search and functions.isdisjoint(named)))


def _do_without(search: WebSearch, tool: Tool, alone: bool, request: Request, writing: Writing) -> list[str]:
    why = "the model cannot search the web" + (" beside functions" if writing.rules.web_search == "alone" else "")
    live = writing.format.http and not writing.transcript
    if live and _is_required(search, tool, alone, request):
        raise writing.error(f"the request is for a web search, and {why}", writing.places.of(tool))
    if not (live and alone) or (request.tool_choice and request.tool_choice.mode == "none"):
        writing.report(tool, "tool_dropped", "behaviour", why)
        return []
    writing.report(tool, "search_dropped", "content", why)
    return [CANNOT_SEARCH]


def _fit_settings(search: WebSearch, tool: Tool, writing: Writing) -> tuple[WebSearch, list[str]]:
    """The search without the settings that the target lacks, and the instructions that stand in for those."""
    lacking = [
        name for name in ("max_uses", "context_size", *INSTRUCTIONS) if name not in writing.rules.search_settings
    ]
    if search.allowed_domains and "blocked_domains" not in lacking:  # no search takes both lists
        lacking.append("blocked_domains")
    notes = []
    for name in lacking:
        if (value := getattr(search, name)) and name in INSTRUCTIONS:
            notes.append(INSTRUCTIONS[name].format(", ".join(value.values() if name == "location" else value)))
            writing.report(tool, "text_added", "behaviour", f"the search has no {name}, so the prompt asks for it")
        elif value and value != "medium":
            writing.report(tool, "unsupported", "info", f"the target's search has no {name}")
    return replace(search, **dict.fromkeys(lacking)), notes


def _raise_effort(request: Request, writing: Writing) -> None:
    least, asked = writing.rules.least_search_effort, request.reasoning
    if least and asked and (asked.enabled is False or asked.effort == "minimal"):
        force_setattr(request, "reasoning", ReasoningSettings(True, least, summary=asked.summary))
        writing.report_setting("reasoning", "setting_changed", "behaviour", f"a search needs the effort {least}")
