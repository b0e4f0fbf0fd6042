"""The official SDKs' types, as just enough JSON Schema to compare. A recursive type becomes a cyclic dict."""

from collections.abc import Iterable, Sequence
from enum import Enum
from types import UnionType
from typing import Annotated, Any, Literal, Required, Union, get_args, get_origin

import botocore.session
import cohere
import ollama
from anthropic import types as anthropic
from google.genai import interactions
from google.genai import types as genai
from openai import types as openai
from openai.types import chat, responses
from pydantic import BaseModel
from typing_extensions import TypeAliasType, TypedDict, get_type_hints, is_typeddict

from codegen.schemas import Schema

# Members that never travel in a body of the API that we describe.
NOT_ON_THE_WIRE = {"sdkHttpResponse", "automaticFunctionCallingHistory", "parsed", "user_profile_id", "workspace_id"}
NOT_ON_THE_WIRE |= {"request_options", "return"}  # of Cohere's method, which has no type for its request
VERTEX_ONLY = "not supported in Gemini API"

PYTHON_TYPES: dict[str, dict[str, Any]] = {
    "openai-chat": {
        "Request": chat.completion_create_params.CompletionCreateParamsStreaming,
        "Response": chat.ChatCompletion,
        "Event": chat.ChatCompletionChunk,
        "Error": openai.ErrorObject,
    },
    "openai-responses": {
        "Request": responses.response_create_params.ResponseCreateParamsStreaming,
        "Response": responses.Response,
        "Event": responses.ResponseStreamEvent,
        "Error": openai.ErrorObject,
    },
    "anthropic": {
        "Request": anthropic.message_create_params.MessageCreateParamsStreaming,
        "Response": anthropic.Message,
        "Event": anthropic.RawMessageStreamEvent,
        "ErrorBody": anthropic.ErrorResponse,
    },
    "gemini": {
        "Content": genai.Content,
        "Tool": genai.Tool,
        "ToolConfig": genai.ToolConfig,
        "GenerationConfig": genai.GenerationConfig,
        "Response": genai.GenerateContentResponse,
    },
    "gemini-interactions": {
        "Request": interactions.CreateModelInteraction | interactions.CreateAgentInteraction,
        "Response": interactions.Interaction,
        "Event": interactions.InteractionSSEEvent,
    },
    "ollama": {"Request": ollama._types.ChatRequest, "Response": ollama.ChatResponse},
    "cohere": {
        "Request": TypedDict("CohereRequest", get_type_hints(cohere.ClientV2.chat)),  # type: ignore[operator]
        "Response": cohere.V2ChatResponse,
        "Event": cohere.V2ChatStreamResponse,
    },
}


def described() -> dict[str, dict[str, Schema]]:
    """For each format, the SDK's counterparts of our definitions."""
    known: dict[Any, Schema] = {}
    service = botocore.session.get_session().get_service_model("bedrock-runtime")
    whole, streamed = service.operation_model("Converse"), service.operation_model("ConverseStream")
    bedrock = {
        "Request": whole.input_shape,
        "Response": whole.output_shape,
        "Event": streamed.get_event_stream_output(),
    }
    return {
        format: {name: from_annotation(annotation, known) for name, annotation in roots.items()}
        for format, roots in PYTHON_TYPES.items()
    } | {"bedrock": {name: from_shape(shape, known) for name, shape in bedrock.items()}}


def from_annotation(annotation: Any, known: dict[Any, Schema]) -> Schema:
    if isinstance(annotation, TypeAliasType):
        return from_annotation(annotation.__value__, known)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Required):
        return from_annotation(arguments[0], known)
    if origin in (Union, UnionType):
        return {"anyOf": [from_annotation(argument, known) for argument in arguments if _is_sent(argument)]}
    if origin in (list, Iterable, Sequence):
        return {"items": from_annotation(arguments[0], known)}
    if origin is Literal:
        return {"enum": list(arguments)}
    if isinstance(annotation, type(Enum)):
        return {"enum": [name for name in annotation.__members__ if not name.endswith("UNSPECIFIED")]}
    if not (members := _members(annotation)):
        return {}
    if annotation not in known:
        schema = known[annotation] = {}
        schema["properties"] = {
            name: from_annotation(member, known) for name, member in members.items() if name not in NOT_ON_THE_WIRE
        }
    return known[annotation]


def _is_sent(annotation: Any) -> bool:
    """Google's unions each have a stand-in for the types that the SDK does not know."""
    return "is_unknown" not in getattr(annotation, "model_fields", ())


def _members(annotation: Any) -> dict[str, Any]:
    if is_typeddict(annotation):
        return get_type_hints(annotation)
    if not isinstance(annotation, type(BaseModel)):
        return {}
    annotation.model_rebuild()  # the SDKs put off resolving their forward references
    fields = annotation.model_fields.items()
    return {
        field.alias or name: field.annotation for name, field in fields if VERTEX_ONLY not in (field.description or "")
    }


def from_shape(shape: Any, known: dict[Any, Schema]) -> Schema:
    if shape.type_name == "list":
        return {"items": from_shape(shape.member, known)}
    if shape.type_name != "structure":
        return {"enum": shape.metadata["enum"]} if "enum" in shape.metadata else {}
    if shape.name not in known:
        schema = known[shape.name] = {}
        schema["properties"] = {name: from_shape(member, known) for name, member in shape.members.items()}
    return known[shape.name]
