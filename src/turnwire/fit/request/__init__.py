"""The order of a request's repairs. Each runs only where the request gives it cause."""

from collections.abc import Sequence

from msgspec.structs import force_setattr, replace

from ...mapping.writing import Writing
from ...model.neutral import Message, Opaque, Request, Tool
from ..extras import fit_options
from .cache import ask_to_cache, counts_on_a_cache, fit_cache, mark_the_end
from .messages.billing_line import without_billing_line
from .messages.columns import moved_columns
from .messages.sdk_marks import lift_marks
from .messages.sequence import fit_history, fit_order, regroup
from .settings import generation, outputs
from .settings.conflicts import reconcile
from .settings.output_format import fit_output_format
from .settings.reasoning import fit_thinking
from .survey import Survey, survey
from .tools.arguments import fit_arguments
from .tools.bundle import bundle
from .tools.choice import fit_choice
from .tools.definitions import declare_placeholder, fit_tools
from .tools.emulation import asks_for_more, emulate_items, emulate_tools, refuse_commands, take_efforts
from .tools.search import fit_search, lift_search_field, lift_search_members


def fit_request(
    asked: Request, model: str | None, writing: Writing, bare: bool = False, cache: bool | None = None
) -> Request:
    """`bare` means that only the messages will be written. `cache` is the option of `translate_request`."""
    request = replace(asked, model=model)  # this copy is the repairs' own, and they set its fields
    writing.model = model
    if request.provider_options:
        if not writing.verbatim and asks_for_more(request.provider_options):
            refuse_commands(request, writing)
            lift_search_field(request, writing)
        if writing.format.has_columns:
            force_setattr(request, "provider_options", moved_columns(request.provider_options, writing))
        fit_options(request, writing)
    if unsupported := writing.target.unsupported(request):
        if writing.verbatim or writing.trusts_the_source:
            # What its format can spell goes home, though the format's owner would not take it.
            unsupported = {name: value for name, value in unsupported.items() if name not in writing.format.paths}
        generation.drop_unsupported(unsupported, request, writing)
    if writing.verbatim:
        return request
    _fit_content(request, bare, writing)
    if cache is None and asked.provider_options and writing.rules.caches_on_request:
        cache = not writing.transcript and counts_on_a_cache(asked)
    if cache and writing.rules.caches_on_request:
        ask_to_cache(request, writing)
    _fit_settings(request, writing)
    return request


def _fit_settings(request: Request, writing: Writing) -> None:
    rules, limit = writing.rules, request.max_output_tokens
    if limit and rules.max_output_tokens and limit > rules.max_output_tokens:
        generation.lower("max_output_tokens", rules.max_output_tokens, request, writing)
    if request.reasoning and not writing.trusts_the_source:
        force_setattr(request, "reasoning", fit_thinking(request.reasoning, writing))
    if request.reasoning or request.tools:
        reconcile(request, writing)
    if request.output_modalities or request.image_aspect_ratio or request.image_size or request.voice:
        outputs.fit_modalities(request, writing)
    scored = request.logprobs is not None or request.top_logprobs is not None
    sampled = request.temperature is not None or request.top_p is not None or request.top_k is not None
    if sampled or request.frequency_penalty or request.presence_penalty or scored:
        generation.fit_sampling(request, writing)
    if scored:
        outputs.fit_logprobs(request, writing)
    if request.stop:
        generation.fit_stop(request, writing)
    if request.user and not writing.target.is_user_id(request.user):
        generation.digest_user(request, writing)
    if request.choice_count or request.seed:
        generation.fit_counts(request, writing)
    if (limit is None and rules.default_output_tokens) or (limit is not None and limit < rules.min_output_tokens):
        generation.supply_limit(request, writing)


def _fit_content(request: Request, bare: bool, writing: Writing) -> None:
    messages = request.messages
    if request.cache and "request" not in writing.rules.cache_places:
        messages = mark_the_end(request, writing)
    if messages and messages[0].role == "system" and not writing.rules.billing_line:
        messages = without_billing_line(messages, writing)
    found = survey(messages)
    if found.opaque and (plain := emulate_items(request, messages, bare, writing)) is not messages:
        found = survey(messages := plain)
    if vendors := request.web_search or (request.tools and _holds_vendors_tools(request.tools)):
        force_setattr(request, "tools", lift_search_members(request.tools or (), writing))
        emulate_tools(request, writing)
        if (told := fit_search(request, messages, writing)) is not messages:
            found = survey(messages := told)
    if found.late_system and not bare:
        messages = take_efforts(request, messages, writing)
    if found.sdk_marks:
        found = survey(messages := lift_marks(messages, writing))
    if (found.neighbours or found.compressed) and len(fewer := regroup(messages, found, writing)) < len(messages):
        found = survey(messages := fewer)
    if found.unusual or found.calls or not found.paired:
        messages = fit_history(messages, found, writing)
    if request.tools or request.tool_choice or found.calls:
        messages = _fit_tool_use(request, messages, found, bare, writing)
    if vendors:
        writing.format.vendor_tools.settle(request, writing)
    if request.parallel_tool_calls is not None and not request.tools:
        if writing.document.tools and not request.parallel_tool_calls:
            writing.report_setting("parallel_tool_calls", "unsupported", "info", "no tool is left to call")
        force_setattr(request, "parallel_tool_calls", None)
    if not messages:
        _refuse_if_empty(request, writing)
    else:
        if request.output_format:
            messages = fit_output_format(request, request.output_format, messages, writing)
        messages = fit_order(messages, found.late_system, bare, writing)
    if found.marks or request.cache:
        messages = fit_cache(request, messages, writing)
    force_setattr(request, "messages", messages)


def _holds_vendors_tools(tools: Sequence[Tool]) -> bool:
    for tool in tools:  # noqa: SIM110
        if tool.provider_options or type(tool) is Opaque:
            return True
    return False


def _fit_tool_use(
    request: Request, messages: Sequence[Message], found: Survey, bare: bool, writing: Writing
) -> Sequence[Message]:
    tools, names = fit_tools(request.tools or (), found, writing)
    if names:
        messages = names.rename_calls(messages, writing)
    if request.tool_choice:
        choice, tools = fit_choice(request.tool_choice, tools, writing)
        force_setattr(request, "tool_choice", choice)
    if (most := writing.rules.max_tools) and len(tools) > most:
        tools = bundle(tools, most, writing)
    if originals := writing.tool_names:
        messages = fit_arguments(messages, originals, writing) if found.calls else messages
        if "parallel_tool_calls" in writing.rules.settings and any(tool.legacy for tool in originals.values()):
            force_setattr(request, "parallel_tool_calls", False)  # the client can be given one call only
    if found.calls and not tools and writing.rules.declared_tools and not bare:
        tools = declare_placeholder(found.calls[0], writing)
    force_setattr(request, "tools", tools)
    return messages


def _refuse_if_empty(request: Request, writing: Writing) -> None:
    own = writing.own(request)
    held_elsewhere = any(own.get(key) for key in writing.format.coverage.stands_for_messages)
    if writing.format.http and not (writing.transcript or held_elsewhere):
        raise writing.error("the request holds no message to send", writing.places.setting("messages"))
