"""LangChain's messages: as objects, or as `messages_to_dict`, `model_dump` or `dumpd` give them."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from turnwire_types import langchain as wire

from ...mapping import FieldCoverage
from .._shared import frameworks
from .._shared.item_ids import RESPONSES
from .blocks import VENDORS_BLOCKS
from .read import read
from .write import write


class _Codec(frameworks.ObjectCodec):
    def dump(self, item: Any) -> Any:
        if type(item) is tuple and len(item) == 2:
            return {"role": item[0], "content": item[1]}
        if not hasattr(item, "additional_kwargs"):
            return item
        fields = item.model_dump(warnings=False)
        for key in fields.keys() & {"artifact", "response_metadata", "additional_kwargs"}:  # these may hold any object
            fields[key] = to_builtins(fields[key], enc_hook=repr, str_keys=True)
        return {"type": item.type, "data": fields}


RULES = replace(
    frameworks.RULES,
    namespaces=True,
    error_flag=True,
    phases=True,
    refusals=True,
    message_names=True,
    result_media=("*",),
    named_media=("*",),
    text_documents=True,
    document_context=True,
    image_details=("auto", "low", "high", "original"),
    cache_marks=1_000_000,
    cache_ttls=("5m", "1h"),
    cache_places=("system", "user", "result_content"),
)

FIELDS = "type id content role name tool_call_id status +tool_calls +invalid_tool_calls +additional_kwargs"
COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages",
        wire.Message: f"{FIELDS} +data +kwargs",
        wire.Fields: FIELDS,
        wire.Call: "type id name args",
        wire.Additions: "reasoning_content reasoning refusal tool_calls function_call call_signatures item_ids",
        wire.Block: "type id text refusal phase reasoning thinking summary content signature thought_signature"
        " encrypted_content url base64 data file_id file_uri mime_type camel_mime_type source_type filename title"
        " context name call_id args input arguments partial_json namespace tool_use_id is_error value"
        " +image_url +source +file +input_audio +reasoning_content +extras +metadata +cache_control",
        wire.Detail: "type url data media_type format file_data file_id filename text signature redacted_content"
        " encrypted_content item_id namespace detail phase +cache_control",
        wire.CacheMark: "type ttl",
    },
    quiet="lc id index status error response_metadata usage_metadata tool_call_chunks chunk_position example parsed"
    " source_type partial_json function_call __openai_role__ __openai_function_call_ids__"
    " __gemini_function_call_thought_signatures__",
    defaults={"caller": ({"type": "direct"},)},
    info="artifact annotations citations cachePoint",
)

FORMAT = frameworks.history_format(
    "langchain", wire, RULES, COVERAGE, read, write, _Codec, keeps_ids_of=(RESPONSES,), hosted_blocks=VENDORS_BLOCKS
)
