"""The tools that Google runs."""

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...mapping.opaque import add_options, checked, members, report_rest
from ...mapping.vendor_tools import VendorTools
from ...mapping.writing import Writing
from ...model.neutral import Function, Opaque, Request, Tool, WebSearch
from .._shared.google import for_other_api

SEARCHES = ("googleSearch", "google_search", "googleSearchRetrieval", "google_search_retrieval")


class GoogleTools(VendorTools):
    search_field = SEARCHES[0]
    choice_forces_search = False

    def tool(self, tool: Opaque, writing: Writing) -> list[Tool] | None:
        return for_other_api(tool, writing)

    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        key = next((key for key in SEARCHES if tool.value.get(key) is not None), None)
        if key is None:
            return None
        for other in tool.value.keys() - set(SEARCHES):
            if tool.value[other] is not None:
                writing.report(tool, "tool_dropped", "behaviour", f"only {tool.format} has {other!r:.60}")
        settings = members(tool.value[key])
        report_rest(tool, settings, "excludeDomains exclude_domains", writing)
        blocked = settings.get("excludeDomains") or settings.get("exclude_domains")
        return checked({"blocked_domains": blocked}, WebSearch, tool, writing)

    def write_search(self, search: WebSearch) -> Json:
        return {SEARCHES[0]: {}}

    def settle(self, request: Request, writing: Writing) -> None:
        if not (writing.web_search and Opaque in map(type, request.tools or ())):
            return
        choice = request.tool_choice
        if Function in map(type, request.tools or ()):
            add_options(request, "toolConfig", {"includeServerSideToolInvocations": True}, writing)
            if choice is None or choice.mode != "auto" or choice.names:
                return
        # A choice speaks of functions alone, and AUTO is refused beside a search.
        force_setattr(request, "tool_choice", None)
