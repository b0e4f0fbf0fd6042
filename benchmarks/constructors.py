"""`Message`'s constructors beside LangChain's. Ours also mint an id and a time, which LangChain's leave empty."""

from collections.abc import Iterator

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage

from turnwire import Message

from .case import OURS, Case
from .traffic.script import LANDMARK

_URL = "https://example.com/tram.png"
_CONSTRUCTORS = {
    "system": (Message.system, SystemMessage),
    "user": (Message.user, HumanMessage),
    "assistant": (Message.assistant, AIMessage),
    "user with an image": (
        lambda text: Message.user_with_parts(text, [_URL]),
        lambda text: HumanMessage([{"type": "text", "text": text}, {"type": "image", "url": _URL}]),
    ),
    "assistant with a call": (
        lambda text: Message.assistant(text, [{"id": "call_1", "name": "weather", "arguments": {"days": 2}}]),
        lambda text: AIMessage(text, tool_calls=[{"id": "call_1", "name": "weather", "args": {"days": 2}}]),
    ),
    "tool result": (
        lambda text: Message.tool_result("call_1", text),
        lambda text: ToolMessage(text, tool_call_id="call_1"),
    ),
}


def constructors() -> Iterator[Case]:
    for name, (ours, theirs) in _CONSTRUCTORS.items():
        yield Case(
            "constructors", name, lambda: f"It rains in {LANDMARK}.", {OURS: ours, "langchain": theirs}, LANDMARK
        )
