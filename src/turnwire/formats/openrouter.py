"""OpenRouter's dialect of Chat Completions. The rules of the model behind it are in the model profiles."""

from ._shared.openai import IMAGES
from .openai_chat import SETTINGS, compatible
from .openai_chat.dialect import Dialect
from .openai_chat.reasoning import DETAIL_FORMATS
from .openai_chat.vendor_tools import RouterTools

FORMAT = compatible(
    "openrouter",
    dialect=Dialect(reasoning_text="reasoning", signs_in_details=True, stream_usage=False),
    shared_fields={"logit_bias", "prediction", "web_search_options", "metadata", "provider"},
    vendor_tools=RouterTools(),
    issuers=DETAIL_FORMATS,
    rules={
        "settings": (*SETTINGS, "summary"),
        "inline_media": (*IMAGES, "application/pdf", "audio/*", "video/*"),
        "url_media": ("image/*", "video/*", "application/pdf"),
        "web_search": "always",
        "search_settings": ("allowed_domains", "blocked_domains", "max_uses", "context_size", "location"),
        "cache_marks": 4,
        "cache_ttls": ("5m", "1h"),
        "cache_places": ("tool", "system", "user", "assistant", "result", "result_content"),
        "signatures": "own",
        "plain_reasoning": "any",
        "budget": (1, 128_000),
        "reasoning_field": "reasoning",
        "adaptive": True,
    },
)
