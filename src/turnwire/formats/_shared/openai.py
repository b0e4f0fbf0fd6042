"""What OpenAI's two formats have in common."""

from typing import Any

from ...mapping.failures import own_code, worded
from ...mapping.format import Http
from ...mapping.hints import ALONE, DEVELOPER
from ...mapping.reading import Reading
from ...mapping.writing import Writing
from ...model.neutral import (
    Error,
    ErrorKind,
    Function,
    Grammar,
    Message,
    Opaque,
    OutputFormat,
    ReasoningSettings,
    Request,
    Rules,
    ToolChoice,
)
from ...model.signatures import OPENAI

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
SHARED_FIELDS = frozenset(
    (
        "metadata",
        "store",
        "prompt_cache_key",
        "prompt_cache_retention",
        "prompt_cache_options",
        "service_tier",
        "moderation",
    )
)
CACHE_FIELDS = frozenset(("prompt_cache_key", "prompt_cache_retention"))
DEFAULTS: dict[str, tuple[Any, ...]] = {"service_tier": ("auto", "default", "on_demand", ""), "store": (False,)}
INFO = "user metadata store service_tier prompt_cache_key prompt_cache_retention prompt_cache_options"
KEYWORDS = (
    "model stream stream_options tools tool_choice parallel_tool_calls temperature top_p top_logprobs metadata store"
    " service_tier user safety_identifier prompt_cache_key"
)
"""The arguments that both of the SDK's calls take."""
OUTPUT_NAME = "response"

RULES = Rules(
    user_id=".{1,64}",
    developer_role=True,
    freeform_tools=True,
    arguments="text",
    object_schemas="if_given",
    tool_subsets=("auto", "required"),
    strict_schemas="openai",
    complete_schemas=True,
    plain_patterns=True,
    json_needs_mention=True,
    object_output=True,
    refusals=True,
    citations=True,
    reply_logprobs=True,
    system="anywhere",
    file_owner=OPENAI,
    named_media=("application/*", "text/*"),
    cache_ttls=("30m", "12h"),
    efforts=("minimal", "low", "medium", "high", "xhigh", "max"),
)

OVERFLOW_CODE = "context_length_exceeded"
ERRORS: dict[ErrorKind, tuple[str, str | None]] = {
    "invalid_request": ("invalid_request_error", None),
    "context_length": ("invalid_request_error", OVERFLOW_CODE),
    "authentication": ("authentication_error", "invalid_api_key"),
    "billing": ("insufficient_quota", "insufficient_quota"),
    "permission": ("permission_error", None),
    "not_found": ("invalid_request_error", "not_found"),
    "too_large": ("invalid_request_error", "request_too_large"),
    "rate_limit": ("rate_limit_error", "rate_limit_exceeded"),
    "timeout": ("server_error", "timeout"),
    "overloaded": ("server_error", "overloaded"),
    "server": ("server_error", None),
}


def write_error(error: Error, cls: Any) -> Any:
    """`cls` is the format's struct."""
    kind, code = ERRORS[error.kind]
    if error.kind not in ("context_length", "authentication", "billing", "rate_limit"):  # clients act on these codes
        code = own_code(error) or code
    message = worded(error, "Your input exceeds the context window of this model")
    return cls(message=message, type=kind, param=error.param, code=code)


def note_developer(message: Any, reading: Reading) -> Any:
    """Both formats tell `developer` from `system`, so the hint is left for both."""
    for format in ("openai-chat", "openai-responses"):
        reading.carry(message, {DEVELOPER: True}, format)
    return message


def role_of(message: Message, writing: Writing) -> Any:
    """For a system or user message that carries options."""
    developer = DEVELOPER in writing.own(message) and (writing.rules.developer_role or writing.verbatim)
    return "developer" if developer else message.role


def freeform_names(request: Request) -> set[str]:
    return {tool.name for tool in request.tools or () if type(tool) is Function and tool.freeform}


def with_both_users(request: Request, body: Any, reading: Reading) -> Request:
    """The neutral form has one id of the end user, and the newer field wins."""
    if body.user and body.user != request.user:
        reading.carry(request, {"user": body.user})
    return request


def read_choice(mode: Any, names: list[str], others: list[Opaque]) -> ToolChoice:
    match names, [other.value for other in others]:
        case [], [{"type": "auto" | "none" | "required" | "any" as word}]:  # as clients of Anthropic's API spell a mode
            return ToolChoice("required" if word == "any" else word)
    return ToolChoice(mode, names if names or not others else None, others or None)


def is_forced_alone(choice: ToolChoice, writing: Writing) -> bool:
    """Whether it needs no list of allowed tools. Not each of OpenAI's own tools can stand without one."""
    if choice.others:
        return (
            not choice.names
            and len(choice.others) == 1
            and choice.mode == "required"
            and ALONE in writing.own(choice.others[0])
        )
    return choice.mode == "required" and len(choice.names or ()) == 1


def read_grammar(spec: Any) -> Grammar | None:
    return Grammar(spec.syntax or "", spec.definition) if spec and spec.definition else None


def read_effort(effort: Any, summary: Any = None) -> ReasoningSettings:
    if effort == "none":
        return ReasoningSettings(False, summary=summary or None)
    return ReasoningSettings(True if effort else None, effort or None, summary=summary or None)


def write_effort(settings: ReasoningSettings) -> Any:
    return "none" if settings.enabled is False else settings.effort


def read_format(kind: str, spec: Any) -> OutputFormat | None:
    if kind == "json_schema" and spec:
        schema = spec.schema if type(spec.schema) is dict else {}
        return OutputFormat(
            schema, spec.name or None, spec.description or None, spec.strict if type(spec.strict) is bool else None
        )
    return None if kind == "text" else OutputFormat()


def _model(model: str) -> dict[str, object]:
    return {"id": model, "object": "model", "created": 0, "owned_by": "turnwire"}


HTTP = Http(
    path="",
    version="/v1",
    flag_headers=("openai-beta",),
    descriptions={"/models": lambda model: {"object": "list", "data": [_model(model)]}, "/models/{model}": _model},
)
