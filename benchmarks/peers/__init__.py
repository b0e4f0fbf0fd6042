"""The other translators. Each has `request`, `response` and `stream`, which prepare a call from dicts to dicts.

Whatever a peer lets its host do once is done while preparing, and so is not timed. A pair that it does not offer
raises, there or in the call.
"""

from importlib import import_module
from types import ModuleType

# Each peer's distribution, and the module whose import makes it ready to translate.
MODULES = {
    "linguafranca": "linguafranca",
    "llm-babel": "llm_transform.registry",
    "llm-rosetta": "llm_rosetta.pipeline",
    "litellm": "litellm",
}
# Without these, importing LiteLLM fetches two files.
OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True"}


def load(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")
