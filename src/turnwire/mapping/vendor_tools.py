"""The tools and items that one format defines, and what they mean to the others.

Readers keep them opaque, so that they return home as they came. They are looked into only on the way to a target that
lacks them, and so a stored conversation is treated like a fresh one.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from ..codec.values import Json
from ..model.neutral import Citation, Opaque, Part, Request, Role, Tool, ToolCall, WebSearch

if TYPE_CHECKING:
    from .writing import Writing


class Meaning(Struct, frozen=True):
    """What an opaque part says in neutral terms."""

    parts: Sequence[Part] = ()
    role: Role | None = None
    """Who says them, if not the message that held it."""
    tools: Sequence[Tool] = ()
    """Those that it declares."""
    withdrawn: Sequence[str] = ()
    restored: Sequence[str] = ()
    """The names of the tools that it takes off offer, and puts back."""


class VendorTools:
    """A format overrides what it has. None means that the thing has no other meaning, or needs none for this target."""

    search_field = ""
    """The unmapped field that asks for a search, of the request or of an object that wraps functions."""

    choice_forces_search = True
    """Its tool choice bears on a search too, and not on functions alone."""

    effort_field = ""
    """The unmapped field of a system message that holds an `effort` for the turns after it."""

    commands = ""
    """The unmapped request fields that ask for something other than a turn, which only its own models can do."""

    @cached_property
    def asking_fields(self) -> frozenset[str]:
        return frozenset([self.search_field, *self.commands.split()])

    def tool(self, tool: Opaque, writing: "Writing") -> Sequence[Tool] | None:
        """The tools that take its place."""
        return None

    def part(self, part: Opaque, writing: "Writing") -> Meaning | None:
        return None

    def read_search(self, tool: Opaque, request: Request, writing: "Writing") -> WebSearch | None:
        """The search that a tool asks for. `search_field` comes as a tool of that one key."""
        return None

    def write_search(self, search: WebSearch) -> Json:
        """The tool that asks for it. Any format with the rule `web_search` needs this."""
        raise NotImplementedError

    def adopts(self, tool: Opaque, request: Request, writing: "Writing") -> bool:
        """Whether it takes another format's tool as it is, since the same model is behind both."""
        return False

    def settle(self, request: Request, writing: "Writing") -> None:
        """Put the opaque tools that are left where its requests want them. It sets the request's fields."""

    def call(self, call: ToolCall, seed: str) -> Json | None:
        """A reply's item for a call of one of its `built_in` tools, which the model saw as a function."""
        return None

    def search_steps(self, sources: Sequence[Citation], seed: str) -> Sequence[Json]:
        """The blocks in which its clients look for the pages that a search found."""
        return ()
