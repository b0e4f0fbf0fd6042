"""Compare the model profiles' output ceilings and media with LiteLLM's table."""

import re
from collections.abc import Iterator
from typing import Any

from turnwire.fit.profiles import target_for
from turnwire.fit.profiles.makers import profile_files
from turnwire.fit.request.media.support import takes_inline

# The format that reaches each of the table's providers.
HOSTS = {
    **{name: name for name in ("anthropic", "gemini", "deepseek", "mistral")},
    **dict.fromkeys(("openai", "xai", "moonshot", "zai", "minimax", "dashscope"), "openai-chat"),
    "cohere_chat": "cohere",
    **dict.fromkeys(("bedrock", "bedrock_converse"), "bedrock"),
}
MEDIA = {"supports_vision": "image/png", "supports_audio_input": "audio/wav"}
ROUNDING = 0.95  # the table has 8,000 and 8,192 for one model


def gaps(table: dict[str, Any]) -> list[str]:
    """One line for each fact that differs, of the chat models of the families that have profiles."""
    found = set()
    for key, entry in table.items():
        model = re.sub(r"^(us|eu|au|jp|ca|in|apac|global|us-gov)\.", "", key.rpartition("/")[2])
        host = HOSTS.get(entry.get("litellm_provider"))
        if host and entry.get("mode") in ("chat", "responses") and profile_files(model.lower()):
            found |= {f"{host} {model}: {gap}" for gap in _differences(host, model, entry)}
    return sorted(found)


def _differences(host: str, model: str, entry: dict[str, Any]) -> Iterator[str]:
    rules = target_for(host, model).rules
    ours, theirs = rules.max_output_tokens, entry.get("max_output_tokens")
    # Where a model has no ceiling of its own, the table repeats its context window.
    if theirs and (not ROUNDING * theirs <= ours <= theirs if ours else theirs < entry.get("max_input_tokens", 0)):
        yield f"ceiling {ours}, not {theirs}"
    for key, media_type in MEDIA.items():
        if key in entry and entry[key] != takes_inline(media_type, rules):
            yield f"{'lacks' if entry[key] else 'takes'} {media_type}"
