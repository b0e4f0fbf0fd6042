"""A client shows the answer to a search as search results, and sees no losses."""

import anthropic
import pytest

from .rig import CLAUDE, QUESTION


def test_a_search_that_the_backend_cannot_run_is_refused(shell):
    rig, search = shell("openai-chat", "qwen3"), {"type": "web_search_20250305", "name": "web_search"}
    with pytest.raises(anthropic.BadRequestError, match="cannot search"):
        rig.anthropic.messages.create(model=CLAUDE, max_tokens=99, messages=[QUESTION], tools=[search])
    assert rig.seen == []
