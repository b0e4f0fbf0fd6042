"""Ollama's `/api/chat`."""

from turnwire_types import ollama as wire

from ...codec.decoding import Codec
from ...mapping.coverage import FieldCoverage
from ...mapping.format import BodyMapping, Errors, Format
from ...mapping.mends import as_object
from ...mapping.signs import foreign_to
from ...model.neutral import Rules
from . import endpoints, messages, request, response

FOREIGN = foreign_to("ollama")
MENDS = {wire.Message: messages.usual_role, wire.FunctionCall: as_object("arguments")}

RULES = Rules(
    settings=(*request.SETTINGS.paths, *request.LOGPROBS.paths, "stream"),
    tool_choice_none=False,
    named_tool_choice=False,
    forced_tool="never",
    tools_with_output_format="never",  # the format binds every token, so the model could write no call
    results="ordered",
    system="anywhere",
    inline_media=("image/png", "image/jpeg", "image/webp"),
    reply_logprobs=True,
    plain_reasoning="any",
    efforts=("low", "medium", "high"),
    adaptive=True,
    reasoning_default="on",
    refused_spellings=("messages", "content", "images", "stream", "think", "arguments", "num_predict"),
)

COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: "messages model tools format +options stream think logprobs top_logprobs",
        wire.Message: "role content thinking images tool_calls tool_name tool_call_id name",
        wire.ToolCall: "+function id type",
        wire.FunctionCall: "name arguments index",
        wire.Tool: "+function type",
        wire.Function: "name description parameters",
        wire.Options: request.SETTINGS.fields,
        wire.Response: "message model created_at done done_reason prompt_eval_count prompt_eval_cached_count"
        " eval_count logprobs error",
    },
    whole=(wire.TokenLogprob,),
    quiet="total_duration load_duration prompt_eval_duration eval_duration",
    info="keep_alive num_ctx num_keep num_batch num_gpu main_gpu num_thread numa low_vram f16_kv use_mmap use_mlock",
)

FORMAT = Format(
    name="ollama",
    rules=RULES,
    coverage=COVERAGE,
    request=BodyMapping(Codec(wire.Request, foreign=FOREIGN, mends=MENDS), request.read, request.write),
    messages=BodyMapping(Codec(list[wire.Message], foreign=FOREIGN, mends=MENDS), messages.read, messages.write),
    response=BodyMapping(Codec(wire.Response, foreign=FOREIGN), response.read, response.write),
    errors=Errors(Codec(wire.ErrorBody), response.write_error),
    stream=f"{__name__}.stream",
    http=endpoints.HTTP,
    paths=request.PATHS | {"finish": "/done_reason"},
    needs_model=True,
    endings={*response.ENDINGS.words, "tool_calls"},
    flat_messages=True,
    holds_signatures=False,
    clients_drop_ids=True,
    names_sdk_provider=True,
)
