"""What the histories of frameworks share. They hold any vendor's turns, and one of their messages can be several."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec import UNSET

from ...codec.decoding import Codec
from ...codec.values import INVALID, dumps
from ...mapping.calls import Calls
from ...mapping.coverage import FieldCoverage
from ...mapping.format import BodyMapping, Format
from ...mapping.hints import APART, JOINED
from ...mapping.reading import Reading
from ...mapping.results import json_output
from ...mapping.turns import Joins
from ...mapping.writing import Writing, parse_arguments
from ...model.neutral import Media, Message, Part, Request, Role, Rules, ToolCall, ToolResult
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI

RULES = Rules(
    tool_name=".+",
    system="anywhere",
    inline_media=("*",),
    url_media=("*",),
    assistant_media=("*",),
    url_schemes=("http", "https", "gs", "s3"),
    untyped_urls=True,
    file_owner="*",
    ordered_cache_ttls=False,
    signatures="any",
    plain_reasoning="any",
)
APART_ALWAYS: Joins = {"system": (), "user": (), "assistant": (), "tool": ()}
# By a word in the name that a framework gives a provider.
_ISSUERS = {"anthropic": ANTHROPIC, "bedrock": ANTHROPIC, "google": GOOGLE, "openai": OPENAI, "azure": OPENAI}
AWS = "aws"
_UPLOADS = {"file_": ANTHROPIC, "files/": GOOGLE, "gs:": GOOGLE, "https://generativelanguage.": GOOGLE, "s3:": AWS}


class ObjectCodec(Codec):
    """Takes a framework's own objects, which a subclass knows how to `dump`."""

    def decode(self, body: Any) -> Any:
        if type(body) is dict and "messages" in body:
            return super().decode(body | {"messages": self._dump_all(body["messages"])})
        return super().decode(self._dump_all(body))

    def _dump_all(self, items: Any) -> Any:
        is_list = type(items) is tuple or isinstance(items, list | Iterator)
        return [item if type(item) is dict else self.dump(item) for item in items] if is_list else items


def history_format(
    name: str,
    wire: Any,
    rules: Rules,
    coverage: FieldCoverage,
    read: Callable[[Any, Reading, str], list[Message]],
    write: Callable[[Sequence[Message], Writing], list[Any]],
    codec: type[Codec] = Codec,
    **fields: Any,
) -> Format:
    """`read` takes a list of the wire's messages, and its pointer."""
    request = BodyMapping(
        codec(wire.Request),
        lambda body, reading: Request(read(body.messages, reading, "/messages")),
        lambda request, writing: wire.Request(messages=write(request.messages, writing)),
    )
    fields.setdefault("request", request)
    return Format(
        name=name,
        rules=rules,
        coverage=coverage,
        messages=BodyMapping(codec(list[wire.Message]), lambda items, reading: read(items, reading, ""), write),
        paths={"messages": "/messages"},
        holds={"messages"},
        **fields,
    )


def read_groups(
    items: Sequence[Any], read: Callable[[Any, Reading], list[Message]], reading: Reading, at: str, joins: Joins
) -> list[Message]:
    """The first of the messages that an item makes stands for it, and carries its fields."""
    messages: list[Message] = []

    def read_first(item: Any, reading: Reading) -> Message:
        first, *others = read(item, reading)
        if messages and first.role in joins[messages[-1].role]:
            reading.hint(first, APART)
        messages.extend([first, *(reading.hint(other, JOINED) for other in others)])
        return first

    reading.each(items, read_first, None, at)
    return messages


def groups(messages: Sequence[Message], writing: Writing, joins: Joins) -> list[list[Message]]:
    """The messages of each item to be written."""
    found: list[list[Message]] = []
    for message in messages:
        hints = writing.own(message)
        joinable = found and message.role in joins[found[-1][-1].role] and APART not in hints
        if joinable or (found and JOINED in hints and writing.verbatim):
            found[-1].append(message)
        else:
            found.append([message])
    return found


def split_results(role: Role, parts: list[Part], **fields: Any) -> list[Message]:
    """Results go in messages of their own. `fields` are the first message's."""
    runs = [(results, list(run)) for results, run in groupby(parts, lambda part: type(part) is ToolResult)]
    rest: Role = "user" if role == "tool" else role
    return [
        Message("tool" if results else rest, run, **({} if index else fields))
        for index, (results, run) in enumerate(runs or [(False, [])])
    ]


def calls_of(reading: Reading) -> Calls:
    calls: Calls = reading.scratch or Calls()
    reading.scratch = calls
    return calls


def answered_id(id: Any, name: Any, reading: Reading) -> str:
    """The id of the call that a result answers. Either argument may be absent."""
    calls = calls_of(reading)
    return calls.result_id(calls.name_for(id) if id or not name else name, id)


def issuer_of(provider: Any, model: Any, reading: Reading, otherwise: str = "") -> str:
    """Who signed a turn. A host serves several vendors' models, so the model's name counts first."""
    own, provider = reading.format.name, provider if type(provider) is str else ""
    hosted = next((issuer for word, issuer in _ISSUERS.items() if word in provider), provider)
    model = model if type(model) is str else None if provider else reading.model
    vendor = reading.issuer_of(own, model, reading.profiles) if model else own
    return vendor if vendor != own else hosted or otherwise


def signer_of(parts: Sequence[Part]) -> str | None:
    return next((signature.issuer for part in parts if (signature := getattr(part, "signature", None))), None)


def read_arguments(value: Any) -> Any:
    return {} if value is None or value is UNSET else value if type(value) in (dict, str) else dumps(value)


def write_arguments(call: ToolCall) -> Any:
    """An object, or else the text that spells none."""
    parsed = parse_arguments(call.arguments) if isinstance(call.arguments, str) else None
    return call.arguments if parsed is None else parsed


def read_result(id: str, value: Any, name: Any, *, failed: bool = False) -> ToolResult:
    """A result whose output is any JSON value."""
    if type(value) is str or value is UNSET:
        return ToolResult(id, value or "", failed, tool_name=name or None)
    return ToolResult(id, dumps(value), tool_name=name or None, output_type="error-json" if failed else "json")


def write_output(result: ToolResult) -> Any:
    return result.output_json if (value := json_output(result)) is INVALID else value


def upload(media_type: str, id: str, owner: str | None = None) -> Media:
    """An id that names no provider is told by its spelling."""
    guess = next((owner for start, owner in _UPLOADS.items() if id.startswith(start)), OPENAI)
    return Media(media_type, file_id=id, file_owner=owner or guess)
