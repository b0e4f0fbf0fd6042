"""What every format must do. It needs no samples, but takes any that it is given."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from ..codec.shapes import Slot
from ..codec.values import encode, leaves, pointer
from ..errors import TurnwireError
from ..mapping.registry import FORMATS, NEUTRAL
from ..mapping.replies import with_calls
from ..mapping.writing import parse_arguments
from ..model.names import AnyFormat
from ..model.neutral import (
    Choice,
    Finish,
    Function,
    Loss,
    Media,
    Message,
    OutputFormat,
    Request,
    Response,
    Text,
    ToolCall,
    ToolChoice,
    ToolResult,
    Usage,
)
from .result import Result
from .streams import StreamTranslator, fold_stream
from .translate import decode_response, translate_request, translate_response

_KEY, _VALUE, _MODEL = "unheard_of", "a value that must not vanish", "any-model"
_BOOKKEEPING = re.compile(
    r"usage|(type|role|/id|_id|[a-z]id|index|model\w*|object|created\w*|details/format|citations/text)$", re.IGNORECASE
)
_APPLICATIONS = re.compile("/messages/(metadata|image_ocr)/")  # by design, these reach no provider
_ELSEWHERE = ("openai-chat", "anthropic")
_SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}}
_TURN = Message("assistant", [Text("One moment."), ToolCall("tide00001", "tide", {"port": "Cork"})])
_REQUEST = Request(
    [
        Message("system", [Text("Be brief.")]),
        Message("user", [Text("When is high tide here?"), Media("image/png", "iVBORw0KGgo=")]),
        _TURN,
        Message("tool", [ToolResult("tide00001", "06:12")]),
    ],
    tools=[Function("tide", "The next high tide.", _SCHEMA)],
    tool_choice=ToolChoice("required", ["tide"]),
    output_format=OutputFormat(_SCHEMA),
    max_output_tokens=4000,
)
_RESPONSE = Response([Choice(_TURN, Finish("tool_calls"))], "reply_1", _MODEL, Usage(9, 4))


def check_format(name: AnyFormat, *, requests: Iterable[Any] = (), responses: Iterable[Any] = ()) -> list[str]:
    """The ways in which a format breaks turnwire's promises. For a sound one, the list is empty.

    It tries a tool loop that the format writes itself, and any `requests` and `responses`, given as plain values. Each
    must return unchanged, directly and from its neutral form, and be left as it was. An unknown key in any kind of
    object must return too. It must arrive or be reported in another format, and so must a change to any text or number
    but an id or a count. A stream must amount to the whole reply.
    """
    format = FORMATS[name]
    samples = {"request": list(requests), "response": list(responses)}
    if not format.read_only:
        samples["request"].append(translate_request(_REQUEST, NEUTRAL, name, model=_MODEL).data)
        samples["response"] += [translate_response(_RESPONSE, NEUTRAL, name).data] if format.response else []
    elif not samples["request"]:
        return [f"{name} is read only, so it needs `requests` to be tried on"]
    return [
        f"{kind} {number}: {fault}"
        for kind, bodies in samples.items()
        for number, body in enumerate(bodies)
        for fault in _Trial(name, kind).faults(body)
    ]


class _Trial:
    def __init__(self, name: str, kind: str) -> None:
        self.format, self.kind = FORMATS[name], kind
        self.elsewhere = next(other for other in _ELSEWHERE if other != self.format.family)
        self.enums: set[tuple[Any, ...]] = set()  # the paths that `objects` has seen to hold one of a few words

    def translate(self, body: Any, source: str, target: str, model: str | None = None) -> Result:
        if self.kind == "response":
            return translate_response(body, source, target)
        return translate_request(body, source, target, model=model)

    def faults(self, body: Any) -> Iterator[str]:
        name, before = self.format.name, deepcopy(body)
        if not self.returns(body):
            yield "it does not return unchanged"
        self.translate(body, name, self.elsewhere, _MODEL)
        if body != before:
            yield "the input was changed"
        if self.kind == "response" and self.format.stream and not self.streams_alike(body):
            yield "its stream does not amount to it"
        if not self.format.read_only:  # a log's bookkeeping is skipped
            places = dict(self.objects(body, getattr(self.format, self.kind).codec.slot, ()))
            yield from (fault for path in places.values() for fault in self.unknown_key_faults(body, path))
            yield from self.silent_fields(body)

    def returns(self, body: Any) -> bool:
        name = self.format.name
        stored = self.translate(body, name, NEUTRAL).json
        routes = () if self.format.read_only else ((body, name), (stored, NEUTRAL))
        return all(self.translate(given, source, name).data == body for given, source in routes)

    def streams_alike(self, body: Any) -> bool:
        name = self.format.name
        streamed = fold_stream(StreamTranslator(name, name).replay(body), name)
        return _gist(streamed) == _gist(decode_response(body, name))

    def objects(self, value: Any, slot: Slot, path: tuple[Any, ...]) -> Iterator[tuple[Any, tuple[Any, ...]]]:
        """The path of each object that the schema describes, after its struct and the key that holds it."""
        if type(value) is list and slot.item:
            for index, item in enumerate(value):
                yield from self.objects(item, slot.item, (*path, index))
        elif type(value) is dict and (shape := slot.structs.get(None) or slot.structs.get(value.get("type"))):
            yield (shape.cls, *(step for step in path if type(step) is str)), path
            self.enums.update((*path, key) for key, field in shape.fields.items() if field.slot.words)
            for key in value:
                if key in shape.fields and not self.format.coverage.is_quiet(key, self.kind == "response"):
                    yield from self.objects(value[key], shape.fields[key].slot, (*path, key))

    def unknown_key_faults(self, body: Any, path: tuple[Any, ...]) -> Iterator[str]:
        body, at = _with(body, (*path, _KEY), _VALUE), pointer([*path, _KEY])
        if not self.returns(body):
            yield f"an unknown key at {at} does not return"
        away = self.translate(body, self.format.name, self.elsewhere, _MODEL)
        reported = any(at.startswith(loss.path) or _KEY in loss.path for loss in away.losses if loss.path)
        if not reported and _VALUE.encode() not in away.json:
            yield f"an unknown key at {at} vanishes on the way to {self.elsewhere}"

    def silent_fields(self, body: Any) -> Iterator[str]:
        """Change one value at a time. If the translation stays the same, a loss must cover that value."""
        name, is_reply = self.format.name, self.kind == "response"
        before = self.translate(body, name, self.elsewhere, _MODEL)
        one_of_each = {tuple(step for step in path if type(step) is str): (path, leaf) for path, leaf in leaves(body)}
        for keys, (path, leaf) in one_of_each.items():
            quiet = any(self.format.coverage.is_quiet(key, is_reply) for key in keys)
            shape = pointer(keys)
            unsent = quiet or _BOOKKEEPING.search(shape) or _APPLICATIONS.match(shape)
            if unsent or path in self.enums or type(leaf) not in (str, int, float):
                continue
            try:
                after = self.translate(_with(body, path, _another(leaf)), name, self.elsewhere, _MODEL)
            except TurnwireError:
                continue
            at = pointer(path)
            covered = any(_covers(loss, at) for loss in after.losses)
            if (
                not covered
                and (after.json, after.losses) == (before.json, before.losses)
                and not _is_sent(leaf, before)
            ):
                yield f"the value at {at} vanishes on the way to {self.elsewhere}"


def _another(leaf: Any) -> Any:
    """Every negative limit means none, so it becomes a positive one."""
    return (leaf if type(leaf) is str else abs(leaf)) * 2 or type(leaf)(1)


def _covers(loss: Loss, at: str) -> bool:
    """A cache mark that is a block of its own is reported at the block that it marks."""
    within = bool(loss.path) and f"{at}/".startswith(f"{loss.path}/")
    return within or (loss.code == "cache_changed" and "cache" in at.lower())


def _is_sent(leaf: Any, result: Result) -> bool:
    """Whether the value arrives from another place, as the name in a result does from its call."""
    return type(leaf) is str and encode(leaf) in result.json


def _with(value: Any, path: Sequence[Any], new: Any) -> Any:
    """A copy that has `new` at the end of `path`."""
    copy = value.copy()
    copy[path[0]] = _with(value[path[0]], path[1:], new) if path[1:] else new
    return copy


def _gist(response: Response) -> object:
    """What a client acts on."""
    message, finish, usage = response.message, response.choices[0].finish, response.usage or Usage()
    finish = with_calls(finish, bool(message.tool_calls))
    calls = [(call.name, parse_arguments(a) if type(a := call.arguments) is str else a) for call in message.tool_calls]
    counts = usage.input_tokens, usage.output_tokens
    return message.content, message.reasoning or "", calls, finish and finish.reason, counts
