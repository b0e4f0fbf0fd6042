"""The session logs of Codex, under `~/.codex/sessions`."""

from typing import Any

from turnwire_types import codex as wire

from ...codec.values import Json
from ...mapping import Reading
from ...mapping.agent_logs import Said, log_format

# Snapshots of the workspace, and summaries of turns that the log still holds.
BOOKKEEPING = ("ghost_snapshot", "compaction", "compaction_summary", "context_compaction")
INSTRUCTING = ("system", "developer")
OLD_ITEMS = ("message", "reasoning", "function_call", "function_call_output", "local_shell_call")


def _select(lines: list[wire.Message], reading: Reading) -> list[Said]:
    said: list[Said] = []
    turns: list[int] = []  # where each of the user's turns starts
    model = None
    for index, line in enumerate(lines):
        payload: Any = line.payload if type(line.payload) is dict else {}
        if line.type == "response_item" and payload.get("type") not in BOOKKEEPING:
            _add(Said(_item(payload), f"/{index}/payload", model), said, turns)
        elif line.type in OLD_ITEMS:
            _add(Said(_item(reading.plain(line)), f"/{index}", model), said, turns)
        elif line.type == "session_meta" and not said and (text := _instructions(payload)):
            item = {"role": "system", "content": [{"type": "input_text", "text": text}]}
            said.append(Said(item, f"/{index}/payload", model))
        elif line.type == "turn_context" and type(payload.get("model")) is str:
            model = payload["model"]
        elif payload.get("type") == "thread_rolled_back" and type(count := payload.get("num_turns")) is int:
            kept = max(0, len(turns) - count)
            del said[min(turns[kept:], default=len(said)) :], turns[kept:]
    return [] if all(one.item.get("role") in INSTRUCTING for one in said) else said


def _item(payload: Json) -> Json:
    item = {key: value for key, value in payload.items() if value is not None and not key.startswith("internal_")}
    if type(output := item.get("output")) is dict and "content" in output:
        item["output"] = output["content"]
    return item


def _instructions(session: Json) -> Any:
    given = session.get("base_instructions")
    return given.get("text") if type(given) is dict else given


def _add(new: Said, said: list[Said], turns: list[int]) -> None:
    """Instructions that follow each other are one system prompt."""
    if said and _is_instruction(new.item) and _is_instruction(last := said[-1].item):
        more = [part for part in new.item["content"] if part != last["content"][0]]  # it may repeat the session's own
        said[-1] = said[-1]._replace(item=last | {"content": last["content"] + more})
        return
    if len(said) == 1 and not turns and new.item.get("type") == "additional_tools":
        said.insert(0, new)
        return
    if new.item.get("role") == "user" and not (said and said[-1].item.get("role") == "user"):
        turns.append(len(said))
    said.append(new)


def _is_instruction(item: Json) -> bool:
    return item.get("role") in INSTRUCTING and type(item.get("content")) is list and bool(item["content"])


FORMAT = log_format("codex", wire, "openai-responses", _select)
