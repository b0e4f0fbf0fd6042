"""The order of a request's repairs."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..mapping.writing import Writing
from ..neutral import Message, ReasoningSettings, Request, Tool, ToolCall, ToolChoice
from ..values import Json
from . import order, settings, thinking
from .cache import fit_cache, holds_mark, mark_the_end
from .carried import adopt_shared, report_carried
from .choice import fit_choice, fit_output_format, unforced
from .names import rewrite_ids
from .pairing import join_split_turns, pair
from .parts import fit_messages
from .placement import holds_media, move_media, name_documents
from .reasoning import sign_calls
from .recover import recover_all
from .survey import survey
from .tools import declare_used, fit_tools


class History(Struct, gc=False):
    messages: Sequence[Message]
    calls: Sequence[ToolCall]
    late_system: bool
    has_marks: bool


def fit_request(request: Request, model: str | None, writing: Writing, *, bare: bool = False) -> Request:
    """`bare` means that only the messages will be written."""
    changes: Json = {"model": model}
    if request.provider_options:
        _fit_options(request, changes, writing)
    if unsupported := writing.target.unsupported(request):
        settings.drop(unsupported, "the target has no such setting", changes, writing)
    if writing.verbatim:
        return replace(request, **changes)
    messages, automatic, rules = request.messages, request.cache, writing.rules
    if automatic and "request" not in rules.cache_places:
        messages, automatic, changes["cache"] = mark_the_end(messages, automatic, writing), None, None
    history = _fit_history(messages, writing)
    messages = history.messages
    tools: list[Tool] = []
    choice = None
    if request.tools or request.tool_choice or history.calls:
        messages, tools, choice = _fit_tool_use(request, history, bare, writing)
    if not tools and request.parallel_tool_calls is not None:
        changes["parallel_tool_calls"] = None
    if request.output_format and messages:
        changes["output_format"], messages = _fit_format(request, messages, tools, choice, writing)
    messages = _fit_order(messages, history.late_system, bare, writing)
    if history.has_marks or automatic or (tools and any(getattr(tool, "cache", None) for tool in tools)):
        tools, messages, changes["cache"] = fit_cache(tools, messages, automatic, writing)
    reasoning = request.reasoning and thinking.fit_thinking(request.reasoning, writing)
    if reasoning or tools:
        reasoning, choice = _reconcile(reasoning, choice, request, messages, tools, writing)
    changes["reasoning"] = reasoning
    if (
        request.temperature is not None
        or request.top_p is not None
        or request.top_k is not None
        or request.frequency_penalty
        or request.presence_penalty
    ):
        settings.fit_sampling(request, changes, writing)
    if request.stop and "stop" not in changes:
        settings.fit_stop(request, changes, writing)
    limit = request.max_output_tokens
    if (limit is None or limit < rules.min_output_tokens) and "max_output_tokens" not in changes:
        changes["max_output_tokens"] = settings.output_limit(
            limit, (reasoning and reasoning.budget_tokens) or 0, writing
        )
    return replace(request, messages=messages, tools=tools, tool_choice=choice, **changes)


def _fit_options(request: Request, changes: Json, writing: Writing) -> None:
    if writing.format.shared_fields and request.provider_options:
        changes["provider_options"] = adopt_shared(request.provider_options, writing)
        request = writing.document = replace(request, provider_options=changes["provider_options"])
    report_carried(request, writing)


def _fit_history(messages: Sequence[Message], writing: Writing) -> History:
    rules, found = writing.rules, survey(messages)
    has_media = has_marks = False
    if found.unusual and not rules.stores and any(messages[index].compressed for index in found.unusual):
        found = survey(messages := [message for message in messages if not message.compressed])
    if found.neighbours and len(joined := join_split_turns(messages, writing)) < len(messages):
        found = survey(messages := joined)
    if found.unusual:
        messages = recover_all(messages, found.unusual, writing)
        unusual = [messages[index] for index in found.unusual]
        has_media, has_marks = any(map(holds_media, unusual)), any(map(holds_mark, unusual))
        messages = fit_messages(messages, found.unusual, writing)
    if not found.paired:
        messages = pair(messages, writing)
    if found.calls or not found.paired:
        ids = {call.id for call in found.calls}
        if len(ids) < len(found.calls) or not found.paired or not all(map(writing.target.is_call_id, ids)):
            messages = rewrite_ids(messages, writing)
        if rules.call_signatures:
            messages = sign_calls(messages, writing)
    if has_media:
        messages = move_media(messages, writing)
        if rules.max_documents:
            messages = name_documents(messages, rules.max_documents, writing)
    return History(messages, found.calls, found.late_system or (has_media and not found.paired), has_marks)


def _fit_tool_use(
    request: Request, history: History, bare: bool, writing: Writing
) -> tuple[Sequence[Message], list[Tool], ToolChoice | None]:
    offered, choice = request.tools or (), request.tool_choice
    if offered and not writing.rules.settings:
        writing.report_setting(
            "tools", "unsupported", "behaviour", f"{writing.format.name} holds messages and no tools"
        )
        offered = ()
    tools, messages, names = fit_tools(offered, history.messages, history.calls, writing)
    if choice:
        choice, tools = fit_choice(choice, tools, names, bool(history.calls), writing)
    if history.calls and not tools and writing.rules.declared_tools and not bare:
        tools = declare_used(messages, writing)
    return messages, tools, choice


def _fit_format(
    request: Request, messages: Sequence[Message], tools: list[Tool], choice: ToolChoice | None, writing: Writing
) -> tuple[object, Sequence[Message]]:
    if request.output_format and writing.rules.settings:
        return fit_output_format(request.output_format, messages, tools, choice, writing)
    writing.report_setting(
        "output_format", "unsupported", "behaviour", f"{writing.format.name} holds messages and no settings"
    )
    return None, messages


def _fit_order(messages: Sequence[Message], late_system: bool, bare: bool, writing: Writing) -> Sequence[Message]:
    rules = writing.rules
    if not messages:
        own = writing.own(writing.document)
        if (
            writing.transcript
            or not rules.settings
            or any(own.get(key) for key in writing.format.unmapped.stands_for_messages)
        ):
            return messages
        raise writing.error("the request holds no message to send", writing.places.setting("messages"))
    if rules.system != "anywhere" and (
        late_system
        or (
            messages[0].role == "system"
            and (bare or messages[-1].role == "system" or rules.system in ("single", "never"))
        )
    ):
        messages = order.place_system(messages, writing, has_slot=not bare)
    if not rules.user_after_tool:
        messages = order.separate_results(messages, writing)
    if writing.transcript:
        return messages
    if rules.first_turn != "any" and messages[0].role != "user":
        messages = order.open_with_user(messages, writing)
    return order.fit_prefill(messages, writing) if messages[-1].role == "assistant" else messages


def _reconcile(
    reasoning: ReasoningSettings | None,
    choice: ToolChoice | None,
    request: Request,
    messages: Sequence[Message],
    tools: list[Tool],
    writing: Writing,
) -> tuple[ReasoningSettings | None, ToolChoice | None]:
    """Settle what reasoning rules out, or is ruled out by."""
    rules, forced = writing.rules, choice is not None and choice.mode == "required"
    if reasoning and reasoning.budget_tokens and rules.signed_tool_loops:
        if forced and rules.forced_tool == "without_budget":
            reasoning = thinking.without_budget(reasoning, "it cannot be combined with a forced tool", writing)
        elif not writing.transcript and thinking.continues_unsigned(messages):
            reasoning = thinking.without_budget(
                reasoning, "the open turn does not start with the model's own reasoning", writing
            )
        elif request.max_output_tokens is not None:
            reasoning = thinking.within_limit(reasoning, request.max_output_tokens, writing)
    if tools and not rules.tools_with_reasoning:
        if rules.reasoning_default == "always":
            raise writing.error("this model takes tools only through openai-responses", writing.places.setting("tools"))
        if reasoning and reasoning.effort:
            thinking.report("with tools, this model reasons only through openai-responses", writing)
            reasoning = thinking.OFF
    if forced and (
        rules.forced_tool == "never"
        or (rules.forced_tool == "without_reasoning" and thinking.is_active(reasoning, rules))
    ):
        choice = unforced(writing)
    return reasoning, choice
