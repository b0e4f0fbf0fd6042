"""Call ids and tool names that the target accepts. Replacements are digests, so they repeat and do not collide."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from copy import copy
from typing import Any

from msgspec.structs import replace

from ....codec.values import digest, quote
from ....mapping.format import Target
from ....mapping.writing import Writing
from ....model.neutral import Function, Message, OriginalTool, Tool, ToolCall, ToolResult
from ...walk import map_parts

MAX_NAME = 64
DEFAULT_NAMESPACE = "functions"
Key = tuple[str | None, str]


def new_id(old: str, attempt: int, length: int) -> str:
    prefix = "call_" if length > 16 else ""
    return prefix + digest(f"{attempt}:{old}", length - len(prefix))


def rewrite_ids(messages: Sequence[Message], writing: Writing) -> list[Message]:
    """Valid ids stay, unless an earlier call has the same one."""
    taken: set[str] = set()
    attempts: Counter[str] = Counter()
    waiting: defaultdict[str, deque[str]] = defaultdict(deque)

    def replacement(old: str) -> str:
        id = old
        while id in taken or not writing.target.is_call_id(id):
            if attempts[old] > len(taken):
                raise writing.error("the profile's `call_id` refuses the ids of its `call_id_length`", "")
            id = new_id(old, attempts[old], writing.rules.call_id_length)
            attempts[old] += 1
        return id

    def change(part: Any, _: object) -> Any:
        if type(part) is ToolResult:
            old = part.tool_call_id
            id = (
                waiting[old].popleft()
                if waiting[old]
                else old
                if writing.target.is_call_id(old)
                else new_id(old, 0, writing.rules.call_id_length)
            )
            return part if id == old else writing.changed(part, tool_call_id=id)
        if type(part) is not ToolCall:
            return part
        taken.add(id := replacement(part.id))
        waiting[part.id].append(id)
        if id == part.id:
            return part
        writing.report(
            part, "id_rewritten", "info", f"the id {quote(part.id)} is repeated, or not one that the target takes"
        )
        return writing.changed(part, id=id)

    return [map_parts(message, change, writing) for message in messages]


class ToolNames:
    """The name under which the target sees each tool. A namespace that it lacks becomes part of the name."""

    def __init__(self, tools: Sequence[Tool], target: Target) -> None:
        self._target = target
        functions = [tool for tool in tools if type(tool) is Function]
        self._declared = {(tool.namespace, tool.name) for tool in functions}
        self._homes: dict[str, str | None] = {}  # for a call that names no namespace, where only one has its tool
        for namespace, name in self._declared:
            self._homes[name] = None if name in self._homes else namespace
        plain = [tool.name for tool in functions if target.rules.namespaces or not tool.namespace]
        self._owners: dict[str, Key] = {name: (None, name) for name in plain}
        self._given: dict[Key, str] = {}

    def copy(self) -> "ToolNames":
        """One that can name a history's calls, and leave this one as it is."""
        names = copy(self)
        names._owners, names._given = dict(self._owners), dict(self._given)
        return names

    def of(self, name: str, namespace: str | None = None) -> str:
        if self._target.rules.namespaces:
            namespace = None
        elif (namespace, name) not in self._declared and namespace in (None, name, DEFAULT_NAMESPACE):
            namespace = self._homes.get(name)  # these are what models write for a tool that has none
        if (namespace, name) not in self._given:
            self._given[namespace, name] = self._choose(name, namespace)
        return self._given[namespace, name]

    def _choose(self, name: str, namespace: str | None) -> str:
        full = new = f"{namespace}__{name}" if namespace else name
        key = namespace, name
        if self._target.is_tool_name(new) and self._owners.setdefault(new, key) == key:
            return new
        stem = re.sub(r"^(?![a-zA-Z_])|[^a-zA-Z0-9_-]", "_", full)[: MAX_NAME - 9]
        if not self._target.is_tool_name(stem):
            stem = stem.replace("-", "_")
        while (new := f"{stem}_{digest(new, 8)}") in self._owners:
            pass
        self._owners[new] = key
        return new

    def rename(self, thing: Any, writing: Writing) -> Any:
        """A function or a call under its new name, which is noted for the reply."""
        name = self.of(thing.name, thing.namespace)
        namespace = thing.namespace if writing.rules.namespaces else None
        if name == thing.name and namespace == thing.namespace:
            return thing
        renamed = writing.changed(thing, name=name, namespace=namespace)
        if name != thing.name and context_key(renamed) not in (writing.tool_names or ()):
            writing.report(thing, "tool_renamed", "info", f"{quote(thing.name)} is {quote(name)} to the target")
            remember(renamed, thing, writing)
        return renamed

    def rename_calls(self, messages: Sequence[Message], writing: Writing) -> list[Message]:
        def change(part: Any, _: object) -> Any:
            return self.rename(part, writing) if type(part) is ToolCall else part

        return [map_parts(message, change, writing) for message in messages]


def context_key(thing: Function | ToolCall) -> str:
    """Where the context holds what is known of a tool."""
    return f"{thing.namespace}/{thing.name}" if thing.namespace else thing.name


def remember(seen: Function | ToolCall, original: Any, writing: Writing, **facts: Any) -> None:
    """Note what a call in the reply stands for, if it calls the tool that the model has `seen`."""
    if writing.tool_names is None:
        writing.tool_names = {}
    known = writing.tool_names.get(context_key(seen)) or OriginalTool(
        original.name, original.namespace, original.freeform
    )
    writing.tool_names[context_key(seen)] = replace(known, **facts)
