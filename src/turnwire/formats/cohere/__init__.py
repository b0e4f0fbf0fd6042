"""Cohere's Chat API, version 2."""

from turnwire_types import cohere as wire

from ...codec.decoding import Codec
from ...mapping.coverage import FieldCoverage
from ...mapping.format import BodyMapping, Errors, Format, Http
from ...mapping.signs import foreign_to
from ...model.neutral import Rules
from . import messages, request, response

IMAGES = ("image/png", "image/jpeg", "image/webp", "image/gif")
FOREIGN = foreign_to("cohere")

RULES = Rules(
    settings=tuple(request.SETTINGS.paths),
    tool_name="[a-zA-Z_][a-zA-Z0-9_]{0,63}",
    arguments="checked_text",
    named_tool_choice=False,
    tools_with_output_format="never",
    strict_schemas="any",
    object_output=True,
    blank_text=False,
    citations=True,
    system="anywhere",
    prefill="never",
    inline_media=IMAGES,
    url_media=IMAGES,
    image_details=("auto", "low", "high"),
    plain_reasoning="any",
    budget=(1, 128_000),
    adaptive=True,
    reasoning_default="on",
    max_temperature=1,
    ranges={"top_p": (0.01, 0.99), "top_k": (0, 500), "frequency_penalty": (0, 1), "presence_penalty": (0, 1)},
    max_stops=5,
    refused_spellings=("messages", "content", "arguments", "tool_plan", "tool_choice", "strict_tools"),
)

COVERAGE = FieldCoverage(
    wire,
    {
        wire.Request: f"{request.SETTINGS.fields} messages model tools tool_choice strict_tools documents"
        " +response_format +thinking",
        wire.Message: "role content tool_plan tool_calls tool_call_id citations",
        wire.TextBlock: "text",
        wire.ThinkingBlock: "thinking",
        wire.ImageBlock: "+image_url",
        wire.Image: "url detail",
        wire.ToolCall: "id type +function",
        wire.FunctionCall: "name arguments",
        wire.Citation: "start end text content_index type",
        wire.Tool: "+function type",
        wire.Function: "name description parameters",
        wire.ResponseFormat: "type json_schema schema",
        wire.Thinking: "type token_budget",
        wire.Response: "message id finish_reason +usage",
        wire.Usage: "+tokens cached_tokens",
        wire.Tokens: "input_tokens output_tokens reasoning_tokens",
        wire.ContentDelta: "index delta",
    },
    whole=(wire.ContentChange,),
    quiet="billed_units",
    defaults={"safety_mode": ("CONTEXTUAL",)},
    info="priority citation_options",
)

FORMAT = Format(
    name="cohere",
    rules=RULES,
    coverage=COVERAGE,
    request=BodyMapping(Codec(wire.Request, foreign=FOREIGN), request.read, request.write),
    messages=BodyMapping(Codec(list[wire.Message], foreign=FOREIGN), messages.read, messages.write),
    response=BodyMapping(Codec(wire.Response, foreign=FOREIGN), response.read, response.write),
    errors=Errors(Codec(wire.ErrorBody), response.write_error),
    stream=f"{__name__}.stream",
    http=Http(path="/chat", version="/v2", sdk_arguments=request.sdk_arguments),
    paths=request.PATHS | {"finish": "/finish_reason"},
    needs_model=True,
    endings=response.ENDINGS.words,
    flat_messages=True,
    holds_signatures=False,
    names_sdk_provider=True,
)
