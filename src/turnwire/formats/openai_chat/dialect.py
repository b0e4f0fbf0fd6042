"""How one server's Chat Completions differ from OpenAI's."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct


class Dialect(Struct, frozen=True, kw_only=True):
    seed: Literal["seed", "random_seed"] = "seed"
    reasoning_text: Literal["reasoning_content", "reasoning", "content"] = "reasoning_content"
    """Where an assistant message holds its reasoning."""
    signs_in_details: bool = False
    """A call's signature stands in `reasoning_details`, and not on the call."""
    text_lists: bool = True
    """Content that is all text may be a list."""
    document_urls: bool = False
    """A document is a `document_url` part."""
    named_results: bool = False
    stream_usage: bool = True
    """A stream gives token counts only if the request asks."""
    prefix_fields: Mapping[str, Any] = {}
    """The request fields that continue a final assistant message, where its own `prefix` does not."""
