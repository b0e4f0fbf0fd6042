"""OpenRouter's dialect of Chat Completions. The rules of the model behind it are in the model profiles."""

from ..mapping.openai import IMAGES
from .openai_chat import COMPATIBLE, SETTINGS, chat_format
from .openai_chat.dialect import Dialect
from .openai_chat.reasoning import DETAIL_FORMATS

FORMAT = chat_format(
    "openrouter",
    Dialect(reasoning_text="reasoning", reasoning_switch="reasoning", signs_in_details=True, stream_usage=False),
    {
        "logit_bias",
        "logprobs",
        "top_logprobs",
        "prediction",
        "modalities",
        "web_search_options",
        "metadata",
        "provider",
    },
    DETAIL_FORMATS,
    **COMPATIBLE,
    settings=(*SETTINGS, "summary"),
    inline_media=(*IMAGES, "application/pdf", "audio/*", "video/*"),
    url_media=("image/*", "video/*", "application/pdf"),
    cache_marks=4,
    cache_ttls=("5m", "1h"),
    cache_places=("tool", "system", "user", "assistant", "result", "result_content"),
    signatures="own",
    plain_reasoning="any",
    budget=(1, 128_000),
    adaptive=True,
)
