"""vLLM's dialect of Chat Completions, written for the strictest chat templates."""

from .openai_chat import SETTINGS, compatible
from .openai_chat.dialect import Dialect

FORMAT = compatible(
    "vllm",
    dialect=Dialect(
        reasoning_text="reasoning", prefix_fields={"continue_final_message": True, "add_generation_prompt": False}
    ),
    shared_fields={"logit_bias", "chat_template_kwargs", "stream_options"},
    rules={
        "settings": [name for name in SETTINGS if name != "verbosity"],
        "strict_schemas": "any",
        "json_needs_mention": False,
        "system": "single",
        "prefill": "flagged",
        "inline_media": ("image/*", "audio/*", "video/*"),
        "url_media": ("image/*", "video/*"),
        "plain_reasoning": "any",
        "efforts": ("low", "medium", "high"),
        "reasoning_default": "on",
        "object_output": False,
        "max_stops": 4,
    },
)
