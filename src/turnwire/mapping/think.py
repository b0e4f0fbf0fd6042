"""Reasoning that stands at the start of a text, between `<think>` tags."""

OPEN, CLOSE = "<think>", "</think>"


def split_think(text: str) -> tuple[str, str]:
    """The reasoning and the rest. A block that never closes is all reasoning."""
    if not (start := text.lstrip()).startswith(OPEN):
        return "", text
    thought, _, rest = start[len(OPEN) :].partition(CLOSE)
    return thought.strip("\n") if thought.strip() else "", rest.lstrip()


def join_think(thought: str | None, text: str) -> str:
    return f"{OPEN}\n{thought}\n{CLOSE}\n\n{text}" if thought else text
