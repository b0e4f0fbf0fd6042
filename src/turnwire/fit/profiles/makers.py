"""Who makes a model, which need not be the vendor whose format it is reached through."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...mapping.format import Format
from ...model.signatures import ANTHROPIC, GOOGLE, OPENAI


class Maker(NamedTuple):
    pattern: str
    """What is found in the ids of its models, and of no others."""
    words: str = ""
    """Its file of profiles is read only for an id that holds one of these. Without any, it has no file."""


MAKERS = {
    "gpt-oss": Maker("gpt-oss"),  # open weights, served by hosts that cannot read what OpenAI encrypts
    "deepseek": Maker("deepseek", "seek"),
    ANTHROPIC: Maker("claude", "claude"),
    GOOGLE: Maker("gemini|gemma", "gemini gemma banana"),
    OPENAI: Maker(r"gpt-|codex|(^|[/:.])o\d", "gpt codex o1 o3 o4 o5"),
    "amazon": Maker(r"(^|[/.])nova-", "nova"),
    "cohere": Maker("command-", "command aya"),
    "meta": Maker(r"(?<!o)llama", "llama"),
    "minimax": Maker("minimax", "minimax"),
    "mistral": Maker("(mi|mini|magi|code|dev)stral|[mp]ixtral", "stral xtral"),
    "moonshot": Maker("kimi|moonshot", "kimi moonshot"),
    "qwen": Maker("qwen|qwq", "qwen qwq"),
    "writer": Maker("palmyra", "writer"),
    "xai": Maker("grok", "grok"),
    "zai": Maker("glm", "glm"),
    **{
        name: Maker(rf"\b{name}")
        for name in ("doubao", "ernie", "granite", "hunyuan", "mimo", "nemotron", "phi-", "step-")
    },
}


def profile_files(model: str) -> list[str]:
    """Those that can match a lower-case id. A distilled model's names two makers."""
    return sorted(
        f"{name}.json" for name, maker in MAKERS.items() if any(word in model for word in maker.words.split())
    )


_PREFIX = r"[\w-]*?[-_](?=gpt[-_]?\d|claude|gemini|o[134](-mini|-pro|$))"
_RESPELLINGS = (
    (r"^(arn:.*:(application-inference-profile|provisioned-model|imported-model)/).*", r"\1"),  # a random id follows
    (r"(?<=\db)[-_.\w]*?[-_](claude|gemini|gpt-?\d).*", ""),  # open weights, named after the model that taught them
    (r"\bgpt_?(?=\d)", "gpt-"),
    (r"\bgpt-([4-9])[-_]?([1-9])(?![a-z\d])", r"gpt-\1.\2"),
)


def usual_spelling(model: str) -> str:
    """`gpt-4.1-mini` for a deployment that its owner named `eastus2-gpt41-mini`."""
    if (prefix := re.match(_PREFIX, model)) and maker_of(prefix[0]) is None:
        model = model[prefix.end() :]
    for pattern, replacement in _RESPELLINGS:
        model = re.sub(pattern, replacement, model)
    return model


@lru_cache(maxsize=1024)
def maker_of(model: str) -> str | None:
    """None for an alias, or a model that is not known."""
    return next((name for name, maker in MAKERS.items() if re.search(maker.pattern, model.lower())), None)


def vendor_behind(format: Format, model: str) -> str | None:
    """Whose signatures the format's own fields hold, for this model."""
    maker = maker_of(model) if format.http and format.rules.vendor else None
    if maker is None or maker == format.rules.vendor:
        return format.rules.vendor
    # A proxy packs these vendors' signatures in a way of its own, which neither they nor their clients know.
    is_proxied = maker in (ANTHROPIC, GOOGLE, OPENAI) and maker not in format.issuers
    return f"{maker} via {format.family}" if is_proxied else maker
