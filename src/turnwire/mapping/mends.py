"""Content in an odd shape, as several formats meet it. Each function gives the members to read in its place."""

from collections.abc import Callable

from ..codec.values import Json, dumps, loads


def as_text(*keys: str) -> Callable[[Json], Json]:
    """An object stands where its JSON text should."""
    return lambda holder: {key: dumps(holder[key]) for key in keys if type(holder.get(key)) is dict}


def as_object(key: str) -> Callable[[Json], Json]:
    """A call's arguments are absent, or JSON text stands where their object should."""

    def mend(holder: Json) -> Json:
        given = holder.get(key)
        parsed = {} if given in (None, "") else loads(given) if type(given) is str else None
        return {key: parsed} if type(parsed) is dict else {}

    return mend


def wrapped(key: str, inner: str, **others: str) -> Callable[[Json], Json]:
    """A bare string stands where an object should hold it as `inner`."""
    return lambda holder: {key: {inner: holder[key], **others}} if type(holder.get(key)) is str else {}


def lone_content(holder: Json, *, may_be_data: bool) -> Json:
    """`content` is an object: one text without its list or, if it `may_be_data`, a structured answer or result."""
    if type(content := holder.get("content")) is not dict:
        return {}
    if content.get("type") in ("text", "input_text", "output_text") and type(content.get("text")) is str:
        return {"content": [content]}
    return {"content": dumps(content)} if may_be_data else {}
