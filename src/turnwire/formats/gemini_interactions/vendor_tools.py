"""The tools that Google runs."""

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...mapping.opaque import report_rest
from ...mapping.vendor_tools import VendorTools
from ...mapping.writing import Writing
from ...model.neutral import Function, Opaque, Request, Tool, WebSearch
from .._shared.google import for_other_api

SEARCH = "google_search"


class InteractionTools(VendorTools):
    commands = "agent"

    def tool(self, tool: Opaque, writing: Writing) -> list[Tool] | None:
        return for_other_api(tool, writing)

    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        if tool.value.get("type") != SEARCH:
            return None
        report_rest(tool, tool.value, "type", writing)
        return WebSearch()

    def write_search(self, search: WebSearch) -> Json:
        return {"type": SEARCH}

    def settle(self, request: Request, writing: Writing) -> None:
        if writing.web_search and Function not in map(type, request.tools or ()):
            force_setattr(request, "tool_choice", None)  # it speaks of functions alone
