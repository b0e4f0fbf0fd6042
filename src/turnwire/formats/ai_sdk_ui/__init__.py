"""The Vercel AI SDK's `UIMessage`, which `useChat` keeps."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from turnwire_types import ai_sdk_ui as wire

from ...codec.lenient import Findings, Original
from ...mapping import Codec, FieldCoverage
from .._shared import frameworks, sdk_options
from .._shared.item_ids import RESPONSES
from .read import read
from .write import write

KNOWN = ("text", "reasoning", "file", "step-start", "dynamic-tool", "tool-", "data-", "source", "custom")


class _Codec(Codec):
    """A part's type can hold a name, so its struct takes any. One that is new to us counts as unknown all the same."""

    def decode(self, body: Any) -> Any:
        root, findings = super().decode(body)
        items = root if type(root) is list else root.messages
        if all(part.type.startswith(KNOWN) for item in items for part in item.parts):
            return root, findings
        findings = findings or Findings(to_builtins(root), {}, [])
        plain = findings.document if root is items else findings.document["messages"]
        for item, given in zip(items, plain, strict=True):
            for part, value in zip(item.parts, given["parts"], strict=True):
                if not part.type.startswith(KNOWN):
                    findings.originals[id(part)] = Original(part, value, value)
        return root, findings


RULES = replace(
    frameworks.RULES,
    namespaces=True,
    error_flag=True,
    denials=True,
    phases=True,
    named_media=("*",),
    image_details=("auto", "low", "high", "original"),
    cache_marks=1_000_000,
    cache_ttls=("5m", "1h"),
    cache_places=("system", "user", "assistant", "call"),
)

COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages",
        wire.Message: "id role parts +experimental_attachments",
        wire.Part: "type text state media_type filename url provider_reference tool_call_id tool_name input raw_input"
        " output error_text +approval +provider_metadata +call_provider_metadata"
        " mime_type data reasoning +details +tool_invocation",
        wire.Approval: "approved reason",
        wire.Invocation: "state tool_call_id tool_name args result",
        wire.Detail: "type text signature data",
        wire.Attachment: "url name content_type",
        **sdk_options.coverage(wire),
    },
    quiet="id state step createdAt metadata content reasoning toolInvocations details toolMetadata"
    " resultProviderMetadata",
    defaults={"caller": ({"type": "direct"},)},
    info="data-* source source-* citations title preliminary approval",
)

FORMAT = frameworks.history_format("ai-sdk-ui", wire, RULES, COVERAGE, read, write, _Codec, keeps_ids_of=(RESPONSES,))
