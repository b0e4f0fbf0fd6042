"""Pydantic AI's `ModelMessage`."""

import sys
from typing import Any

from msgspec.structs import replace

from turnwire_types import pydantic_ai as wire

from ...errors import ProtocolError
from ...mapping import FieldCoverage
from .._shared import frameworks
from .._shared.item_ids import RESPONSES
from .read import read
from .write import write


class _Codec(frameworks.ObjectCodec):
    def dump(self, item: Any) -> Any:
        """Whoever holds such an object has imported the module that knows its JSON."""
        module = sys.modules.get("pydantic_ai.messages")
        if module is None or not isinstance(item, module.ModelRequest | module.ModelResponse):
            return item
        try:
            return module.ModelMessagesTypeAdapter.dump_python([item], mode="json")[0]
        except ValueError as error:
            raise ProtocolError(f"a message is not serialisable as JSON: {error}") from None


RULES = replace(
    frameworks.RULES,
    namespaces=True,
    error_flag=True,
    denials=True,
    phases=True,
    result_media=("*",),
    url_safe_base64=True,
    image_details=("auto", "low", "high", "original"),
    cache_marks=1_000_000,
    cache_ttls=("5m", "1h"),
    cache_places=("user",),
)

COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages",
        wire.Message: "kind parts instructions",
        wire.Part: "part_kind content tool_name tool_call_id args outcome id signature provider_name +provider_details",
        wire.Details: "thought_signature namespace phase",
        wire.Item: "kind data url content file_id provider_name ttl media_type",
    },
    quiet="timestamp request_timestamp duration run_id conversation_id state usage finish_reason metadata"
    " model_name model_id provider_name provider_url pricing_provider canonical_system provider_response_id"
    " provider_details vendor_id vendor_details workspace_ref history_digest failed_attempts"
    " id dynamic_ref context_id scope tool_kind ui_visibility answered_by retry content_file_digests"
    " identifier force_download ttl",
    info="instructions citations vendor_metadata instruction-baseline tool-availability-delta capability-load-delta"
    " model-settings-delta",
    kind_key="part_kind",
)

FORMAT = frameworks.history_format("pydantic-ai", wire, RULES, COVERAGE, read, write, _Codec, keeps_ids_of=(RESPONSES,))
