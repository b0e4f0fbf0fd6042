"""Time loading, preparing and saving a long history, beside LangChain."""

import gc
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from langchain_core.messages import convert_to_messages, messages_from_dict, messages_to_dict, trim_messages
from langchain_core.messages.utils import count_tokens_approximately

import turnwire as tw
from turnwire import Message
from turnwire.history import Conversation

SIZES = (10_000, 100_000)
ROUNDS = 3
WINDOW = 100_000
WORDS = ["tide", "harbour", "the", "wind", "of", "chart", "north", "and", "depth", "anchor", "at", "current"]

Job = Callable[[], object]


def agent_history(size: int) -> list[Message]:
    """Turns of up to three calls. One result in eight is long."""
    rng = random.Random(size)
    prose = " ".join(rng.choices(WORDS, k=2000))

    def text(least: int, most: int) -> str:
        return prose[: rng.randint(least, most)]

    messages = [Message.system(text(500, 500))]
    while len(messages) < size:
        messages.append(Message.user(text(20, 300)))
        for _ in range(rng.randint(0, 3)):
            call = {"id": f"call_{len(messages)}", "name": "search", "arguments": {"query": text(10, 60)}}
            output = text(2000, 6000) if rng.random() < 1 / 8 else text(20, 600)
            messages += [Message.assistant(None, [call]), Message.tool_result(call["id"], output)]
        messages.append(Message.assistant(text(50, 600)))
    return messages[:size]


def jobs(size: int, folder: Path) -> Iterator[tuple[str, Job, Job]]:
    """Each title, with turnwire's way to do it and LangChain's."""
    ours = Conversation(agent_history(size))
    theirs = convert_to_messages(tw.translate_messages(ours.messages, "turnwire", "openai-chat").data)
    their_file = folder / "langchain.json"

    def save_theirs() -> None:
        their_file.write_text(json.dumps(messages_to_dict(theirs)))

    def load_theirs() -> object:
        return messages_from_dict(json.loads(their_file.read_bytes()))

    def trim(budget: int) -> object:
        return trim_messages(
            theirs, max_tokens=budget, token_counter=count_tokens_approximately, include_system=True, start_on="human"
        )

    for kind, file in (("document", folder / "ours.json"), ("log", folder / "ours.jsonl")):
        yield f"save a {kind}", lambda file=file: ours.save(file), save_theirs
        yield f"load a {kind}", lambda file=file: Conversation.load(file), load_theirs
    total = ours.prepare().tokens
    budgets = {f"{WINDOW:,} tokens": WINDOW, "half of its tokens": total // 2, "a budget that it fits": total * 2}
    for title, budget in budgets.items():
        yield f"prepare for {title}", lambda budget=budget: ours.prepare(budget), lambda budget=budget: trim(budget)


def seconds(job: Job) -> float:
    gc.collect()
    gc.freeze()  # or a collection would walk the other contestant's messages
    start = time.process_time()
    job()
    elapsed = time.process_time() - start
    gc.unfreeze()
    return elapsed


def main() -> None:
    print(f"{'history, ms of processor time':34}{'messages':>9}{'turnwire':>10}{'langchain':>11}{'ratio':>7}")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            for title, *contestants in jobs(size, Path(folder)):
                rounds = [[seconds(job) for job in contestants] for _ in range(ROUNDS)]
                ours, theirs = map(min, zip(*rounds, strict=True))
                print(f"{title:34}{size:9,}{ours * 1e3:10,.1f}{theirs * 1e3:11,.1f}{theirs / ours:7.1f}")


if __name__ == "__main__":
    main()
