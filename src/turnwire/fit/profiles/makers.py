"""Who makes a model, which need not be the vendor whose format it is reached through."""

import re
from functools import lru_cache

from ...mapping.format import Format
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI

MAKERS = {
    "gpt-oss": "gpt-oss",  # open weights, served by hosts that cannot read what OpenAI encrypts
    "deepseek": "deepseek",
    ANTHROPIC: "claude",
    GOOGLE: "gemini|gemma",
    OPENAI: r"gpt-|codex|(^|[/:.])o\d",
    "amazon": r"(^|[/.])nova-",
    "cohere": "command-",
    "meta": r"(?<!o)llama",
    "minimax": "minimax",
    "mistral": "(mi|mini|magi|code|dev)stral|[mp]ixtral",
    "moonshot": "kimi|moonshot",
    "qwen": "qwen|qwq",
    "xai": "grok",
    "zai": "glm",
    **{name: rf"\b{name}" for name in ("doubao", "ernie", "granite", "hunyuan", "mimo", "nemotron", "phi-", "step-")},
}


@lru_cache(maxsize=1024)
def maker_of(model: str) -> str | None:
    """None for an alias, or a model that is not known."""
    return next((maker for maker, pattern in MAKERS.items() if re.search(pattern, model.lower())), None)


def vendor_behind(format: Format, model: str) -> str | None:
    """Whose signatures the format's own fields hold, for this model."""
    maker = maker_of(model) if format.http and format.rules.vendor else None
    if maker is None or maker == format.rules.vendor:
        return format.rules.vendor
    # A proxy packs these vendors' signatures in a way of its own, which neither they nor their clients know.
    is_proxied = maker in (ANTHROPIC, GOOGLE, OPENAI) and maker not in format.issuers
    return f"{maker} via {format.family}" if is_proxied else maker
