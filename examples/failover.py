"""A stored tool loop that goes on with Gemini, then OpenAI, while Claude is down, and returns when it is back.

Set ANTHROPIC_API_KEY, GEMINI_API_KEY and OPENAI_API_KEY, then:

    python examples/failover.py tides.json "When is high tide in Brest?"
"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anthropic
import httpx2
import openai
from google import genai
from google.genai.errors import APIError as GeminiError

import turnwire as tw

MAX_STEPS = 10
FAILURES = (anthropic.APIError, openai.APIError, GeminiError, httpx2.TransportError, tw.ProviderError)
HIGH_TIDES = {"Brest": "06:12", "Cork": "05:40", "Vigo": "04:55"}


def high_tide(port: str) -> str:
    """The time of today's first high tide."""
    return HIGH_TIDES.get(port, "No such port.")


class Provider(NamedTuple):
    format: tw.FormatName
    model: str
    call: Callable[..., Any]


def in_order(claude: anthropic.Anthropic, gemini: genai.Client, gpt: openai.OpenAI) -> list[Provider]:
    return [
        Provider("anthropic", "claude-sonnet-4-5", claude.messages.create),
        Provider("gemini", "gemini-3-pro-preview", gemini.models.generate_content),
        Provider("openai-responses", "gpt-5", gpt.responses.create),
    ]


def ask(providers: Sequence[Provider], history: Sequence[tw.Message]) -> tw.Message:
    """The next turn, from the first provider that gives one."""
    request = tw.Request(
        history, tools=[tw.Function.of(high_tide)], reasoning=tw.ReasoningSettings(enabled=True, effort="low")
    )
    failures = []
    for provider in providers:
        translated = tw.encode_request(request, provider.format, model=provider.model)
        try:
            reply = provider.call(**translated.kwargs)
            return tw.decode_response(reply, provider.format, context=translated.context).message
        except FAILURES as failure:
            print(f"{provider.model} failed: {failure}", file=sys.stderr)
            failures.append(failure)
    raise ExceptionGroup("every provider failed", failures)


def answer(call: tw.ToolCall) -> tw.Message:
    try:
        return tw.Message.tool_result(call.id, high_tide(**call.parse(high_tide)))
    except tw.ProtocolError as error:
        return tw.Message.tool_result(call.id, str(error), is_error=True)


def run(providers: Sequence[Provider], path: Path, question: str) -> str:
    """Add a question to the conversation at `path`, and save it after each step until there is an answer."""
    chat = (tw.Conversation.load(path) if path.exists() else tw.Conversation()).extended(tw.Message.user(question))
    for _ in range(MAX_STEPS):
        turn = ask(providers, chat.messages)
        chat = chat.extended([turn, *map(answer, turn.tool_calls)])
        chat.save(path)
        if not turn.tool_calls:
            return turn.content
    raise RuntimeError(f"no answer after {MAX_STEPS} steps")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    claude, gemini, gpt = anthropic.Anthropic(), genai.Client(), openai.OpenAI()
    print(run(in_order(claude, gemini, gpt), Path(sys.argv[1]), sys.argv[2]))
