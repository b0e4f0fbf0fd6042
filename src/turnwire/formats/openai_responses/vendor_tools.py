"""The tools that OpenAI defines and the client runs, tools that the input declares, agents' messages, and search."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from ...codec.values import Json, dumps
from ...mapping.opaque import checked, is_at_home, members, present, read_location, report_rest, reread, write_location
from ...mapping.vendor_tools import Meaning, VendorTools
from ...mapping.writing import Writing, parse_arguments
from ...model.ids import mint
from ...model.neutral import Function, Opaque, OriginalTool, Request, Tool, ToolCall, ToolResult, WebSearch
from ...model.signatures import OPENAI
from .._shared.client_tools import STRING, STRINGS, WHOLE, described, parameters

CIPHERTEXT = "gAAAAA"  # how all that OpenAI encrypts begins


class BuiltIn(Struct, frozen=True):
    """A tool whose calls are items of their own type."""

    field: str
    """Where such an item holds the arguments."""
    id_prefix: str
    description: str = ""
    parameters: Json | None = None


BUILT_IN = {
    "tool_search": BuiltIn("arguments", "tsc"),
    "apply_patch": BuiltIn(
        "operation",
        "apc",
        "Create, update or delete one file.",
        parameters(
            "type path",
            type={"type": "string", "enum": ["create_file", "update_file", "delete_file"]},
            path=STRING,
            diff=described(
                STRING,
                "To create: every line of the file, after a `+`. To update: hunks that each start with a line `@@`,"
                " whose lines start with a space (unchanged), `-` or `+`. Give no line numbers and no file header.",
            ),
        ),
    ),
    "shell": BuiltIn(
        "action",
        "sh",
        "Run shell commands, in order.",
        parameters("commands", commands=STRINGS, timeout_ms=WHOLE, max_output_length=WHOLE),
    ),
    "local_shell": BuiltIn(
        "action",
        "lsh",
        "Run a program, given with its arguments.",
        parameters("command", command=STRINGS, working_directory=STRING, timeout_ms=WHOLE),
    ),
}
IMPLIED: dict[str, Json] = {
    "shell": {"timeout_ms": None, "max_output_length": None},
    "local_shell": {"type": "exec", "env": {}},
}
STEPS = {f"{name}{end}": name for name in BUILT_IN for end in ("_call", "_call_output", "_output")}


def _is_understood(thing: Opaque, name: str, writing: Writing) -> bool:
    rules = writing.rules
    return is_at_home(thing, writing) and (rules.tool_search if name == "tool_search" else rules.own_tools)


def _reaches_openai(thing: Opaque, writing: Writing) -> bool:
    """It may, behind a name that no profile knows."""
    return is_at_home(thing, writing) and writing.rules.vendor == OPENAI


def _is_hosted(value: Mapping[str, Any]) -> bool:
    if str(value.get("type")).startswith("tool_search"):
        return value.get("execution") != "client"
    return members(value.get("environment")).get("type") not in (None, "local")


class ResponsesTools(VendorTools):
    def tool(self, tool: Opaque, writing: Writing) -> Sequence[Tool] | None:
        value, name = tool.value, str(tool.value.get("type"))
        if name not in BUILT_IN or _is_understood(tool, name, writing):
            return None
        if _is_hosted(value):
            if name != "tool_search":
                return None
            writing.report(tool, "tool_dropped", "info", "every tool is offered at once, so none has to be found")
            return []
        known = BUILT_IN[name]
        fields = {
            "description": value.get("description") or known.description or None,
            "parameters": value.get("parameters") or known.parameters,
        }
        writing.tool_names = {**(writing.tool_names or {}), name: OriginalTool(name, built_in=True)}
        writing.report(tool, "tool_wrapped", "info", f"`{name}` became a function")
        return [checked({"type": "function", "name": name, **fields}, Function, tool, writing)]

    def part(self, part: Opaque, writing: Writing) -> Meaning | None:
        value, kind = part.value, str(part.value.get("type"))
        if _is_understood(part, STEPS.get(kind, ""), writing):
            return None
        if kind == "additional_tools":
            return Meaning(tools=_declared(part, writing))
        if kind == "agent_message":
            return _agent_message(part, writing)
        if kind == "compaction_trigger" and not (writing.transcript or _reaches_openai(part, writing)):
            message = "only OpenAI's Responses can compact a conversation: ask the model for a summary instead"
            raise writing.error(message, writing.places.of(part))
        if (name := STEPS.get(kind)) is None:
            return None
        if _is_hosted(value):
            return _hosted_search(part, writing) if name == "tool_search" else None
        id = str(value.get("call_id") or value.get("id") or "")
        if kind.endswith("_call"):
            arguments = value.get(BUILT_IN[name].field)
            return Meaning([ToolCall(id, name, arguments if type(arguments) is str else members(arguments))])
        if name == "tool_search":
            tools = _declared(part, writing)
            return Meaning([ToolResult(id, _found(tools))], tools=tools)
        output = value.get("output") or value.get("status") or ""
        text = output if type(output) is str else dumps(output)
        return Meaning([ToolResult(id, text, value.get("status") == "failed")])

    def call(self, call: ToolCall, seed: str) -> Json | None:
        arguments = parse_arguments(call.arguments) if isinstance(call.arguments, str) else call.arguments
        if arguments is None or (known := BUILT_IN.get(call.name)) is None:
            return None
        item = {"type": f"{call.name}_call", "id": mint(known.id_prefix, seed + call.id, 0), "call_id": call.id}
        where = {"execution": "client"} if call.name == "tool_search" else {}
        return {**item, **where, "status": "completed", known.field: {**IMPLIED.get(call.name, {}), **arguments}}

    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        value = tool.value
        # A search of OpenAI's cache alone may not become one of the live web.
        if not str(value.get("type")).startswith("web_search") or (
            value.get("external_web_access") is False and not is_at_home(tool, writing)
        ):
            return None
        filters = members(value.get("filters"))
        report_rest(tool, value, "type filters search_context_size user_location external_web_access", writing)
        report_rest(tool, filters, "allowed_domains blocked_domains excluded_domains", writing)
        fields = {
            "allowed_domains": filters.get("allowed_domains"),
            "blocked_domains": filters.get("blocked_domains") or filters.get("excluded_domains"),
            "context_size": value.get("search_context_size"),
            "location": read_location(value.get("user_location")),
        }
        return checked(fields, WebSearch, tool, writing)

    def write_search(self, search: WebSearch) -> Json:
        return present(
            type="web_search",
            filters=present(allowed_domains=search.allowed_domains),
            search_context_size=search.context_size,
            user_location=write_location(search),
        )


def _declared(item: Opaque, writing: Writing) -> Sequence[Tool]:
    """An item's tools, which are in sight from now on."""
    return reread({"input": [], "tools": _in_sight(item.value.get("tools"))}, item, writing).tools or ()


def _in_sight(tools: Any) -> Any:
    if type(tools) is not list:
        return tools
    return [
        {key: _in_sight(value) if key == "tools" else value for key, value in tool.items() if key != "defer_loading"}
        if type(tool) is dict
        else tool
        for tool in tools
    ]


def _found(tools: Sequence[Tool]) -> str:
    names = [f"{t.namespace}__{t.name}" if t.namespace else t.name for t in tools if type(t) is Function]
    return f"These tools can now be called: {', '.join(names)}" if names else "No tool was found."


def _hosted_search(item: Opaque, writing: Writing) -> Meaning:
    writing.report(item, "part_dropped", "info", "a search for tools was left out, and what it found is offered")
    return Meaning(tools=_declared(item, writing))


def _agent_message(item: Opaque, writing: Writing) -> Meaning | None:
    """Codex passes on as `encrypted_content` whatever a model wrote for another agent. Only OpenAI's encrypt it."""
    content = item.value.get("content")
    pieces = [*content] if type(content) is list else [{"type": "input_text", "text": content}]
    for index, piece in enumerate(pieces):
        if type(text := members(piece).get("encrypted_content")) is str:
            if not text.startswith(CIPHERTEXT):
                pieces[index] = {"type": "input_text", "text": text}
            elif writing.transcript or _reaches_openai(item, writing):
                return None
            else:
                raise writing.error("only OpenAI can read this agent's encrypted message", writing.places.of(item))
    if (author := item.value.get("author")) and not any(str(author) in str(members(p).get("text")) for p in pieces):
        pieces.insert(0, {"type": "input_text", "text": f"Message from the agent {author}:\n"})
    return Meaning(reread({"input": [{"role": "user", "content": pieces}]}, item, writing).messages[0].parts, "user")
