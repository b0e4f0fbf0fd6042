"""A log is a tree. The conversation is the way from its root to the last turn, with the siblings that belong to it."""

from typing import Any

from turnwire_types import claude_code as wire

from ...codec.values import Json

TURNS = ("user", "assistant")


def message_of(line: wire.Message) -> Json:
    return line.message if line.type in TURNS and type(line.message) is dict else {}


def blocks_of(line: wire.Message) -> list[Any]:
    content = message_of(line).get("content")
    return content if type(content) is list else [{"type": "text", "text": content}] if content else []


def reply_of(line: wire.Message) -> str | None:
    """What the lines of one reply share."""
    id = message_of(line).get("id") if line.type == "assistant" else None
    return f"{id} {line.request_id}" if id else None


def own_lines(lines: list[wire.Message]) -> dict[int, wire.Message]:
    """By position, all but the sub-agents'. In a sub-agent's own log, that agent is the main one."""
    is_side = all(line.is_sidechain for line in lines if line.type in TURNS)
    return {index: line for index, line in enumerate(lines) if is_side or not line.is_sidechain}


def main_thread(lines: list[wire.Message]) -> list[int]:
    """The positions of its lines, in order."""
    own = own_lines(lines)
    if not (nodes := [index for index, line in own.items() if line.uuid]):
        return list(own)
    path = _path(lines, nodes)
    replies = {reply_of(lines[index]) for index in path} - {None}
    answered = {id for index in path for id in _ids(lines[index], "tool_use_id")}
    kept: dict[Any, int] = {}
    unanswered: set[str] = set()
    for index in nodes:
        line, results = lines[index], _ids(lines[index], "tool_use_id")
        if line.uuid not in kept and (index in path or reply_of(line) in replies or results & unanswered):
            kept[line.uuid] = index
            unanswered |= _ids(line, "id") - answered
            unanswered -= results
    return list(kept.values())


def _path(lines: list[wire.Message], nodes: list[int]) -> set[int]:
    """Back from the last turn. Where a parent is missing from the file, the line before stands in."""
    by_id = {lines[index].uuid: index for index in reversed(nodes)}
    before = dict(zip(nodes[1:], nodes, strict=False))
    path: set[int] = set()
    index = max((index for index in by_id.values() if lines[index].type in TURNS), default=None)
    while index is not None and index not in path:
        path.add(index)
        parent = lines[index].parent_uuid or lines[index].logical_parent_uuid
        index = by_id.get(parent, before.get(index)) if parent else None
    return path


def _ids(line: wire.Message, key: str) -> set[str]:
    return {block[key] for block in blocks_of(line) if type(block) is dict and type(block.get(key)) is str}
