"""Nova's search, and Claude's tools that the client runs, which stand among the model's own fields."""

from msgspec.structs import force_setattr

from ...codec.values import Json
from ...mapping.opaque import add_options, members
from ...mapping.vendor_tools import VendorTools
from ...mapping.writing import Writing
from ...model.neutral import Function, Opaque, Request, WebSearch
from .._shared.client_tools import BETAS, CLAUDE_TOOLS, undated

GROUNDING = "nova_grounding"
MODEL_FIELDS = "additionalModelRequestFields"
FILLER = Function("do_nothing", "Never call this.", {"type": "object", "properties": {}})  # calls need a `toolConfig`


class BedrockTools(VendorTools):
    def read_search(self, tool: Opaque, request: Request, writing: Writing) -> WebSearch | None:
        return WebSearch() if members(tool.value.get("systemTool")).get("name") == GROUNDING else None

    def write_search(self, search: WebSearch) -> Json:
        return {"systemTool": {"name": GROUNDING}}

    def adopts(self, tool: Opaque, request: Request, writing: Writing) -> bool:
        """A tool choice can name only what is in `toolConfig`, so under one they become functions, if they can."""
        choice, kind = request.tool_choice, undated(tool)
        free = choice is None or (choice.mode == "auto" and not choice.names)
        return writing.rules.own_tools and (kind == "computer" or (free and kind in CLAUDE_TOOLS))

    def settle(self, request: Request, writing: Writing) -> None:
        claudes = [tool for tool in request.tools or () if type(tool) is Opaque and undated(tool)]
        if claudes:
            given = members(writing.own(request).get(MODEL_FIELDS))
            betas = [BETAS[kind] for tool in claudes if (kind := str(tool.value["type"])) in BETAS]
            fields = {"tools": [*given.get("tools", ()), *(tool.value for tool in claudes)]}
            if betas:
                fields["anthropic_beta"] = sorted({*given.get("anthropic_beta", ()), *betas})
            add_options(request, MODEL_FIELDS, fields, writing)
            left = [tool for tool in request.tools or () if tool not in claudes]
            has_calls = any(message.tool_calls for message in writing.document.messages)
            force_setattr(request, "tools", left or ([FILLER] if has_calls else []))
        if (claudes or writing.web_search) and Function not in map(type, request.tools or ()):
            force_setattr(request, "tool_choice", None)
