"""The session logs of Claude Code, under `~/.claude/projects`."""

from itertools import groupby
from typing import Any

from turnwire_types import claude_code as wire

from ...codec.values import Json
from ...mapping import Reading
from ...mapping.agent_logs import Said, log_format
from ...model.neutral import Function, Tool
from .thread import blocks_of, main_thread, message_of, own_lines, reply_of

LOCAL = ("<command-name>", "<local-command-", "Caveat: The messages below were generated")
"""How the lines start that record a command which the program ran by itself."""


def _select(lines: list[wire.Message], reading: Reading) -> list[Said]:
    spoken = [(index, item) for index in main_thread(lines) if (item := _item(lines[index]))]
    said: list[Said] = []
    reply, reply_at, model = None, 0, None
    for position, (index, item) in enumerate(spoken):
        line = lines[index]
        if line.is_meta and not _is_answered(position, spoken, line):
            continue
        if item["role"] == "assistant":
            if reply is not None and reply == reply_of(line):  # results may have come in between
                said[reply_at].item["content"] += item["content"]
                continue
            reply, reply_at = reply_of(line), len(said)
            model = named if type(named := message_of(line).get("model")) is str else model
        elif not _holds_results(item):
            reply = None
        said.append(Said(item, f"/{index}/{'attachment' if line.type == 'attachment' else 'message'}", model))
    return _with_results_joined(said)


def _item(line: wire.Message) -> Json | None:
    """The message that a line holds for the model, if any."""
    if line.type == "attachment":  # the user may type while the model works
        attachment = line.attachment or {}
        is_typed = attachment.get("type") == "queued_command" and attachment.get("prompt")
        return {"role": "user", "content": attachment["prompt"]} if is_typed else None
    message = message_of(line)
    if not message.get("content") or line.is_api_error_message or message.get("model") == "<synthetic>":
        return None
    if line.type == "assistant":
        return {"role": "assistant", "content": list(blocks_of(line))}
    return None if _text(message).startswith(LOCAL) else {"role": "user", "content": message["content"]}


def _text(item: Json) -> str:
    first: Any = item["content"][0] if type(item["content"]) is list else item["content"]
    return str(first.get("text", "") if type(first) is dict else first).lstrip()


def _is_answered(position: int, spoken: list[tuple[int, Json]], line: wire.Message) -> bool:
    """Whether a line that the program wrote is a prompt: a skill, a command's text, or all that precedes a reply."""
    before = spoken[position - 1][1] if position else None
    if line.source_tool_use_id or (before and _text(before).startswith("<command-message>")):
        return True
    after = spoken[position + 1][1]["role"] if position + 1 < len(spoken) else None
    return after == "assistant" and (before is None or before["role"] == "assistant")


def _holds_results(item: Json) -> bool:
    blocks = item["content"]
    return type(blocks) is list and all(type(block) is dict and "tool_use_id" in block for block in blocks)


def _with_results_joined(said: list[Said]) -> list[Said]:
    joined: list[Said] = []
    for are_results, group in groupby(said, lambda one: one.item["role"] == "user" and _holds_results(one.item)):
        run = list(group)
        if are_results:
            run = [run[0]._replace(item={"role": "user", "content": [b for one in run for b in one.item["content"]]})]
        joined += run
    return joined


def _read_tools(lines: list[wire.Message]) -> list[Tool] | None:
    """Recent logs keep snapshots of the tools on offer."""
    tools: dict[str, Tool] = {}
    for line in own_lines(lines).values():
        offered = (line.attachment or {}).get("tools")
        for tool in offered if type(offered) is list else ():
            match tool:
                case {"schema": {"name": str(name), "description": str(description), "input_schema": dict(schema)}}:
                    tools[name] = Function(name, description, schema)
    return list(tools.values()) or None


FORMAT = log_format("claude-code", wire, "anthropic", _select, _read_tools)
