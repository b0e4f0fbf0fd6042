"""Claude's own tools, the blocks that load and withdraw tools, and search."""

from collections.abc import Sequence

from ...codec.values import Json
from ...mapping.opaque import checked, is_at_home, members, present, read_location, report_rest, reread, write_location
from ...mapping.vendor_tools import Meaning, VendorTools
from ...mapping.writing import Writing
from ...model.ids import is_minted, mint
from ...model.neutral import Citation, Opaque, Request, Text, Tool, WebSearch
from .._shared.client_tools import as_function, undated

SEARCH = "web_search"


class ClaudeTools(VendorTools):
    effort_field = "output_config"
    commands = "compaction"

    def tool(self, tool: Opaque, writing: Writing) -> Sequence[Tool] | None:
        if undated(tool).startswith("tool_search_tool") and not (
            is_at_home(tool, writing) and writing.rules.tool_search
        ):
            writing.report(tool, "tool_dropped", "info", "every tool is offered at once, so none has to be found")
            return []
        if (is_at_home(tool, writing) and writing.rules.own_tools) or (function := as_function(tool)) is None:
            return None
        writing.report(tool, "tool_wrapped", "info", f"`{undated(tool)}` became a function")
        report_rest(tool, tool.value, "type name", writing)
        return [function]

    def part(self, part: Opaque, writing: Writing) -> Meaning | None:
        value, kind = part.value, part.value.get("type")
        if is_minted(str(value.get("tool_use_id") or value.get("id"))):  # `search_steps` made it, for the client alone
            return Meaning()
        if is_at_home(part, writing) and writing.rules.tool_search:
            return None
        if kind == "tool_reference":
            return Meaning([Text(f"The tool {value.get('tool_name')} can now be called.\n")])
        if kind == "tool_search_tool_result" or (
            kind == "server_tool_use" and str(value.get("name")).startswith("tool_search_tool")
        ):
            writing.report(part, "part_dropped", "info", "a search for tools was left out, and every tool is offered")
            return Meaning()
        return _tool_change(part, writing) if kind == "tool_addition" or kind == "tool_removal" else None

    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        value = tool.value
        if undated(tool) != SEARCH:
            return None
        fields = {key: value.get(key) for key in ("allowed_domains", "blocked_domains", "max_uses")}
        report_rest(tool, value, f"type name user_location allowed_callers {' '.join(fields)}", writing)
        # Claude Code runs each search as a request of its own: one question, this tool alone, and a budget for it.
        questions = sum(message.role != "system" for message in request.messages)
        required = bool(value.get("max_uses")) and questions == len(request.tools or ()) == 1
        location = read_location(value.get("user_location"))
        return checked({**fields, "location": location, "required": required}, WebSearch, tool, writing)

    def write_search(self, search: WebSearch) -> Json:
        return present(
            type=f"{SEARCH}_20250305",
            name=SEARCH,
            allowed_domains=search.allowed_domains,
            blocked_domains=search.blocked_domains,
            max_uses=search.max_uses,
            user_location=write_location(search),
        )

    def search_steps(self, sources: Sequence[Citation], seed: str) -> Sequence[Json]:
        id = mint("srvtoolu", seed, 0)
        pages = [
            {"type": "web_search_result", "url": url, "title": title or url, "encrypted_content": ""}
            for url, title in {source.url: source.title for source in sources}.items()
        ]
        return [
            {"type": "server_tool_use", "id": id, "name": SEARCH, "input": {}},
            {"type": "web_search_tool_result", "tool_use_id": id, "content": pages},
        ]


def _tool_change(block: Opaque, writing: Writing) -> Meaning | None:
    tool = members(block.value.get("tool"))
    definition = members(tool.get("definition"))
    if "server_name" in tool or type(name := tool.get("name") or definition.get("name")) is not str:
        return None
    if block.value["type"] == "tool_removal":
        return Meaning([Text(f"The tool {name} can no longer be called.")], withdrawn=[name])
    tools = reread({"messages": [], "tools": [definition]}, block, writing).tools if definition else None
    return Meaning([Text(f"The tool {name} can now be called.")], tools=tools or (), restored=[name])
