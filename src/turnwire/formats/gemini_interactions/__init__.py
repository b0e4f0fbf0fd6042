"""Google's Interactions API."""

from turnwire_types import gemini_interactions as wire

from ...codec.decoding import Codec
from ...mapping.coverage import FieldCoverage
from ...mapping.format import BodyMapping, Errors, Format, Http
from ...mapping.sdk import split
from ...mapping.signs import foreign_to
from ...model.media import TYPES
from ...model.neutral import Rules
from ...model.signatures import GOOGLE
from . import outputs, request, response, steps
from .mends import MENDS
from .vendor_tools import InteractionTools

MEDIA = ("image/*", "audio/*", "video/*", *(TYPES[name] for name in ("pdf", "csv", "doc", "docx", "xls", "xlsx")))
FOREIGN = foreign_to("gemini-interactions", "/messages", ":message")
KEYWORDS = frozenset(wire.Request.__struct_fields__)

RULES = Rules(
    vendor=GOOGLE,
    settings=(*request.SETTINGS.paths, *outputs.SETTINGS, "stream", "summary"),
    tool_name="[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}",
    tool_subsets=("auto", "required"),
    tools_with_output_format="unforced",
    object_schemas="no",
    strict_schemas="any",
    error_flag=True,
    results="ordered",
    citations=True,
    first_turn="no_call",
    inline_media=MEDIA,
    url_media=MEDIA,
    result_media=("image/*",),
    assistant_media=("*",),
    reply_media=("*",),
    reply_urls=True,
    url_safe_base64=True,
    file_owner=GOOGLE,
    signatures="own",
    call_signatures=True,
    efforts=("minimal", "low", "medium", "high", "xhigh"),
    reasoning_default="always",
    max_stops=5,
    max_seed=2**31 - 1,
    choice_of_functions=True,
    own_tools=True,
    web_search="always",
    output_media=("image", "audio"),
    refused_spellings=("input", "content", "signature", "call_id", "id", "tool_choice"),
)

_MEDIA = "data uri mime_type"
COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "input model system_instruction tools +generation_config +response_format stream"
        " response_modalities response_mime_type",
        wire.UserInput: "content",
        wire.SystemInput: "content",
        wire.ModelOutput: "content",
        wire.Thought: "signature +summary",
        wire.FunctionCall: "id name arguments signature",
        wire.FunctionResult: "call_id name result is_error",
        wire.Text: "text annotations",
        wire.Image: _MEDIA,
        wire.Audio: _MEDIA,
        wire.Video: _MEDIA,
        wire.Document: _MEDIA,
        wire.Annotation: "url title start_index end_index",
        wire.Tool: "type name description parameters",
        wire.GenerationConfig: f"{request.SETTINGS.fields} thinking_level thinking_summaries +tool_choice",
        wire.ToolChoice: "+allowed_tools",
        wire.AllowedTools: "mode tools",
        wire.ResponseFormat: f"type mime_type schema {outputs.IMAGE.fields}",
        wire.Response: "steps status id object role model created +usage",
        wire.Usage: "total_input_tokens total_output_tokens total_thought_tokens total_cached_tokens total_tokens",
    },
    quiet="updated raw_prompt_token initial_input_tokens total_tool_use_tokens stream_function_call_arguments",
    echoed="input tools system_instruction generation_config response_format response_mime_type response_modalities"
    " previous_interaction_id labels safety_settings output_text output_image output_audio output_video",
    defaults={"type": ("url_citation",), "service_tier": ("standard",)},
    info="store labels service_tier",
    content="added_tools removed_tools",
    server_state="previous_interaction_id cached_content continuation_token",
)

FORMAT = Format(
    name="gemini-interactions",
    rules=RULES,
    coverage=COVERAGE,
    request=BodyMapping(Codec(wire.Request, foreign=FOREIGN, mends=MENDS), request.read, request.write),
    messages=BodyMapping(Codec(list[wire.Item], foreign=FOREIGN, mends=MENDS), steps.read, steps.write),
    response=BodyMapping(Codec(wire.Response, foreign=FOREIGN | {"/output"}), response.read, response.write),
    errors=Errors(Codec(wire.ErrorBody), response.write_error),
    stream=f"{__name__}.stream",
    http=Http(
        path="/interactions",
        version="/v1beta",
        key_header="x-goog-api-key",
        key_prefix="",
        sdk_arguments=lambda body: split(body, KEYWORDS),
    ),
    paths=request.PATHS | {"finish": "/status"},
    needs_model=True,
    profiles_as=("gemini",),
    issuers=(GOOGLE,),
    endings=response.ENDINGS.words,
    vendor_tools=InteractionTools(),
    calls_held_elsewhere=request.stored_calls,
)
