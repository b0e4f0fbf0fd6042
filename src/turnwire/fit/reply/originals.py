"""Turn a call of a tool as the model saw it into a call of the tool as the client declared it."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from ...codec.values import dumps, rekeyed
from ...mapping.writing import parse_arguments
from ...model.ids import is_minted, mint
from ...model.neutral import (
    Context,
    Event,
    OriginalTool,
    PartDelta,
    PartEnd,
    PartStart,
    Response,
    StreamEnd,
    StreamError,
    ToolCall,
)
from ..request.messages.parts import FREEFORM_KEY
from ..request.tools.names import context_key

Originals = Mapping[str, OriginalTool]


def original_of(call: ToolCall, tools: Originals) -> OriginalTool | None:
    return tools.get(context_key(call)) if tools else None


def has_other_arguments(call: ToolCall, tools: Originals) -> bool:
    """Whether the model saw other parameters than the client declared."""
    tool = original_of(call, tools)
    return tool is not None and bool(tool.properties or tool.optional or tool.bundle)


def with_own_arguments(call: ToolCall, tools: Originals) -> ToolCall | None:
    """A whole call, out of its bundle and with the client's parameters. None if its arguments are malformed."""
    if not has_other_arguments(call, tools):
        return call
    tool, arguments = tools[context_key(call)], _parsed(call)
    if arguments is None:
        return None
    if not tool.bundle:
        return replace(call, arguments=rekeyed(arguments, tool.properties, set(tool.optional)))
    match {"arguments": {}, **arguments}:
        case {"name": str(name), "arguments": dict(inner) | str(inner)} if name in tool.bundle:
            return with_own_arguments(replace(call, name=name, arguments=inner), tools)
    return None


def _parsed(call: ToolCall) -> Any:
    return parse_arguments(call.arguments) if isinstance(call.arguments, str) else call.arguments


def distinct_id(id: str, seed: str, number: int) -> str:
    """A reader's made-up id knows nothing of the conversation, and would come again in the next turn."""
    return mint("call", seed + id, number) if is_minted(id) else id


def seed_of(context: Context) -> str:
    return f"{context.turn}{context.checksum or ''}"


def _named(call: ToolCall, context: Context, number: int) -> ToolCall:
    tool = original_of(call, context.tools) or call
    id = distinct_id(call.id or mint("call", call.name, number), seed_of(context), number)
    return replace(call, id=id, name=tool.name, namespace=tool.namespace)


def _restored(call: ToolCall, context: Context, number: int) -> ToolCall:
    """For the neutral form, which keeps malformed arguments as they came."""
    call = with_own_arguments(call, context.tools) or call
    if _is_wrapped(call, context.tools) and type(text := (_parsed(call) or {}).get(FREEFORM_KEY)) is str:
        call = replace(call, freeform=True, arguments=text)
    return _named(call, context, number)


def _is_wrapped(call: ToolCall, tools: Originals) -> bool:
    return not call.freeform and (tool := original_of(call, tools)) is not None and tool.freeform


def restore_response(response: Response, context: Context) -> Response:
    """A neutral reply with the client's tools."""
    if not (context.tools or context.checksum) or not any(choice.message.tool_calls for choice in response.choices):
        return response
    choices = []
    for choice in response.choices:
        parts = [
            _restored(part, context, number) if type(part) is ToolCall else part
            for number, part in enumerate(choice.message.parts)
        ]
        choices.append(replace(choice, message=replace(choice.message, parts=parts)))
    return replace(response, choices=choices)


def restore_events(emit: Callable[[Event], None], context: Context) -> Callable[[Event], None]:
    """`emit`, behind a step that gives neutral events the client's tools."""
    return _Restoring(emit, context).take if context.tools or context.checksum else emit


class _Restoring:
    """While a call is open whose arguments must be whole to be restored, all events wait, and so keep their order."""

    def __init__(self, emit: Callable[[Event], None], context: Context) -> None:
        self._emit, self._context = emit, context
        self._waiting: list[Event] = []
        self._pieces: dict[int, list[str]] = {}
        self._open: set[int] = set()

    def take(self, event: Event) -> None:
        if type(event) is PartStart and type(call := event.part) is ToolCall:
            if has_other_arguments(call, self._context.tools) or _is_wrapped(call, self._context.tools):
                self._pieces[event.index] = []
                self._open.add(event.index)
            else:
                event = PartStart(event.index, _named(call, self._context, event.index))
        if not self._open:
            self._emit(event)
        elif type(event) is PartDelta and event.index in self._open:
            self._pieces[event.index].append(event.text)
        else:
            self._waiting.append(event)
            if type(event) is PartEnd:
                self._open.discard(event.index)
            if not self._open or isinstance(event, StreamEnd | StreamError):
                self._release()

    def _release(self) -> None:
        for event in self._waiting:
            if type(event) is PartStart and type(call := event.part) is ToolCall and event.index in self._pieces:
                call = replace(call, arguments="".join(self._pieces.pop(event.index)))
                call = _restored(call, self._context, event.index)
                self._emit(PartStart(event.index, replace(call, arguments="")))
                event = PartDelta(event.index, text if isinstance(text := call.arguments, str) else dumps(text))
            self._emit(event)
        self._waiting.clear()
        self._open.clear()
