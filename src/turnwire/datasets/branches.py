"""A row whose conversation is spread over columns: a prompt, and one or more answers that each go on from it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Raw

from ..codec.members import Members, members_of, opening, split, text_of
from ..codec.values import encode, pointer
from ..errors import ProtocolError
from ..mapping.registry import FORMATS
from . import shapes
from .detect import likeliest
from .documents import Document, collision
from .shapes import ANSWERS, PROMPT

STEMS = (PROMPT, "messages", "conversations", "conversation")


class Branches(NamedTuple):
    """The prompt with each answer is a whole conversation, so that calls and results pair across the columns."""

    stem: Document | None
    """The prompt alone, unless each answer repeats it."""
    answers: dict[str, Document]


def find(members: Members, shape: shapes.Shared | None, source: str | None) -> Branches | None:
    if shape and shape.kind != "request":
        return None
    listed = {key: members[key] for key in ANSWERS if _holds_turns(members.get(key))}
    stem = next((key for key in STEMS if opening(members.get(key)) == "[" and _holds_turns(members[key])), None)
    if listed and stem != PROMPT and _opens_a_conversation(next(iter(listed.values()))):
        whole = listed | ({stem: members[stem]} if stem else {})
        return Branches(None, {key: _joined(members, whole, [key], source) for key in whole})
    if stem and (listed or (stem == PROMPT and (shape is None or shape.key == PROMPT))):
        spread = {stem: members[stem]} | listed
        answers = {key: _joined(members, spread, [stem, key], source) for key in listed}
        return Branches(_joined(members, spread, [stem], source), answers)
    return _of_texts(members, shape, source) if shape and shape.key != "messages" else None


def relocated(members: Members, shape: shapes.Shared | None, source: str | None) -> Document | None:
    """A row whose messages stand under another format's key."""
    key = shape.key if shape else next((key for key in STEMS if _holds_turns(members.get(key))), None)
    if key not in STEMS or opening(members[key]) != "[" or (source and (shape or key == "messages")):
        return None
    if (
        shape and (b'"role"' in memoryview(members[key])[:16].tobytes()) and key == "messages"
    ):  # the usual row, told quickly
        return None
    first = tuple(shapes.first_item(members[key]))
    if not first or (shape and shapes.with_turn(shape.formats, first)):
        return None
    fits = shapes.with_turn((shapes.family(source),) if source else shapes.list_formats(), first)
    return _joined(members, {key: members[key]}, [key], source) if fits else None


def parsed_columns(members: Members) -> Members:
    """The columns that hold their turns as JSON text, as tables often do. A prompt alone may be about such JSON."""
    texts = {
        key: Raw(b" ".join(text.encode(errors="surrogatepass").splitlines()))
        for key in (*STEMS, *ANSWERS)
        if (text := text_of(members.get(key))) and text[0] in "[{"
    }
    parsed = {key: value for key, value in texts.items() if _is_turns(value)}
    return parsed if any(key in STEMS and key != PROMPT for key in parsed) else {}


def _is_turns(text: Raw) -> bool:
    try:
        return _holds_turns(text)
    except ProtocolError:
        return False


def _holds_turns(value: Raw | None) -> bool:
    first = shapes.first_item(value) if opening(value) == "[" else members_of(value) if opening(value) == "{" else {}
    return shapes.is_message(first) or ("type" in first and "summary" in first)


def _opens_a_conversation(value: Raw) -> bool:
    first = shapes.first_item(value)
    is_result = b'"tool_result"' in bytes(first.get("content", b""))
    return (
        bytes(first.get("role") or first.get("from") or b"") in (b'"system"', b'"user"', b'"human"') and not is_result
    )


def _joined(members: Members, spread: Members, keys: list[str], source: str | None) -> Document:
    """The row as a request of its messages' format, with the turns of these columns as its one list."""
    turns: list[Any] = []
    places: list[str] = []
    for key in keys:
        items = split(spread[key])
        turns += items if type(items) is list else [spread[key]]
        places += [f"/{key}/{index}" for index in range(len(items))] if type(items) is list else ["/" + key]
    listed = Document("messages", encode(turns), {}, shapes.list_formats(), moved=partial(_moved, "", places))
    at = FORMATS[source or likeliest(listed)].paths["messages"]
    if at[1:] in members and at[1:] not in spread:
        raise collision(at[1:])
    row = {
        at[1:] if key == keys[0] else key: value
        for key, value in members.items()
        if key not in spread or key == keys[0]
    }
    row[at[1:]] = Raw(listed.text)
    shape = shapes.shape_of({at[1:]: row[at[1:]]}, source)
    return _document(row, shape.formats if shape else (), at, source, partial(_moved, at, places))


def _of_texts(members: Members, shape: shapes.Shared, source: str | None) -> Branches | None:
    """Where the prompt or the answers are plain text, the format reads each answer in the place of `chosen`."""
    format = source or shape.formats[0]
    keys = [key for key in ANSWERS if opening(members.get(key)) in '"[{' and key in shapes.fields_of(format, "request")]
    if not keys:
        return None
    rest, at = {key: value for key, value in members.items() if key not in keys}, "/" + shape.key
    answers = {
        key: _document(rest | {"chosen": members[key]}, [format], at, format, partial(_renamed, "/chosen", "/" + key))
        for key in keys
    }
    return Branches(_document(rest, [format], at, format, None), answers)


def _document(
    row: Members, formats: Sequence[str], at: str, source: str | None, moved: Callable[[str], str] | None
) -> Document:
    formats = (source,) if source else formats
    return Document("transcript", encode(row), row, formats, "", True, None, bool(source), at, moved)


def _moved(at: str, places: list[str], path: str) -> str:
    index, slash, inside = path.removeprefix(at + "/").partition("/")
    is_turn = path.startswith(at + "/") and index.isdecimal() and int(index) < len(places)
    return places[int(index)] + slash + inside if is_turn else path


def _renamed(old: str, new: str, path: str) -> str:
    return new + path.removeprefix(old) if path.startswith(old) else path


def assemble(stem: bytes | None, answers: dict[str, bytes], target: str) -> bytes:
    """One row from the translation of each branch. The prompt is what all of them begin with."""
    key = FORMATS[target].paths["messages"][1:]
    rows = {name: members_of(text) for name, text in answers.items()}
    lists: dict[str, Any] = {name: split(row[key]) if key in row else [] for name, row in rows.items()}
    row = next(iter(rows.values())) if rows else members_of(stem)
    for name, other in rows.items():
        if differing := {
            field for field in row.keys() | other.keys() if field != key and row.get(field) != other.get(field)
        }:
            raise ProtocolError(f"the answers would need a `{min(differing)}` each, and a row has one", pointer([name]))
    if stem is not None:
        prompt: Any = split(members_of(stem).get(key, b"[]"))
        while any(turns[: len(prompt)] != prompt for turns in lists.values()):
            prompt = prompt[:-1]
        lists = _as_columns(prompt, {name: turns[len(prompt) :] for name, turns in lists.items()}, key, target)
    if taken := (row.keys() - {key}) & lists.keys():
        raise collision(min(taken))
    return encode(
        {
            name: value
            for field, given in row.items()
            for name, value in (lists if field == key else {field: given}).items()
        }
    )


def _as_columns(prompt: list[Raw], answers: dict[str, list[Raw]], key: str, target: str) -> dict[str, Any]:
    """TRL's columns, unless the target has a way of its own to hold a better and a worse answer."""
    fields = shapes.fields_of(target, "request")
    if PROMPT in fields or "chosen" not in fields:
        return {PROMPT: prompt} | answers
    others = {name: turns[0] if len(turns) == 1 else turns for name, turns in answers.items() if name != "completion"}
    return {key: prompt + answers.get("completion", [])} | others
