"""Search: a field of the request for OpenAI's search models, and a tool at OpenRouter."""

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...mapping.opaque import add_options, checked, members, present, read_location, report_rest, write_location
from ...mapping.vendor_tools import VendorTools
from ...mapping.writing import Writing
from ...model.neutral import Opaque, Request, WebSearch

ROUTER_SEARCH = "openrouter:web_search"


class ChatTools(VendorTools):
    search_field = "web_search_options"

    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        if self.search_field in tool.value:
            given = members(tool.value[self.search_field])
        elif tool.value.get("type") == ROUTER_SEARCH and tool.format != writing.format.home:
            given = members(tool.value.get("parameters"))
        else:
            return None
        report_rest(tool, given, "allowed_domains excluded_domains max_uses search_context_size user_location", writing)
        location = members(given.get("user_location"))
        fields = {
            "allowed_domains": given.get("allowed_domains"),
            "blocked_domains": given.get("excluded_domains"),
            "max_uses": given.get("max_uses"),
            "context_size": given.get("search_context_size"),
            "location": read_location(location.get("approximate", location)),
        }
        return checked(fields, WebSearch, tool, writing)

    def write_search(self, search: WebSearch) -> Json:
        location = {"type": "approximate", "approximate": search.location} if search.location else None
        return {self.search_field: present(search_context_size=search.context_size, user_location=location)}

    def settle(self, request: Request, writing: Writing) -> None:
        for tool in request.tools or ():
            if type(tool) is Opaque and self.search_field in tool.value:
                if not (request.tool_choice and request.tool_choice.mode == "none"):
                    add_options(request, self.search_field, tool.value[self.search_field], writing)
                force_setattr(request, "tools", [other for other in request.tools or () if other is not tool])
        if not request.tools:
            force_setattr(request, "tool_choice", None)


class RouterTools(ChatTools):
    def write_search(self, search: WebSearch) -> Json:
        settings = present(
            allowed_domains=search.allowed_domains,
            excluded_domains=search.blocked_domains,
            max_uses=search.max_uses,
            search_context_size=search.context_size,
            user_location=write_location(search),
        )
        return present(type=ROUTER_SEARCH, parameters=settings)
