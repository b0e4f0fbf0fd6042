"""The JSON in a reply's text."""

from collections.abc import Sequence
from typing import Any

from turnwire_types.core import Part, Text, ToolCall

from ..codec.plain import parse
from ..codec.values import INVALID, loads
from ..errors import TOO_DEEP, ProtocolError


def value_in(parts: Sequence[Part]) -> Any:
    texts = [part for part in parts if type(part) is Text]
    if refusal := "".join([part.text for part in texts if part.refusal]):
        raise ProtocolError(f"the model refused: {refusal!r:.300}")
    text = "".join([part.text for part in texts if part.phase != "commentary"])
    if not text.strip():
        has_calls = any(isinstance(part, ToolCall) for part in parts)
        raise ProtocolError("the message holds tool calls and no answer" if has_calls else "the text is empty")
    try:
        if (value := loads(text)) is not INVALID:
            return value
        fenced = text.partition("```")[2].rpartition("```")[0].removeprefix("json")
        return parse(fenced or text, [])
    except RecursionError:
        raise ProtocolError(TOO_DEEP) from None
