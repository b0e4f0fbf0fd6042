"""DeepSeek's dialect of Chat Completions."""

from .openai_chat import compatible
from .openai_chat.dialect import Dialect

FORMAT = compatible(
    "deepseek",
    dialect=Dialect(text_lists=False),
    shared_fields={"stream_options"},
    rules={
        "max_tools": 128,
        "settings": (
            "max_output_tokens",
            "temperature",
            "top_p",
            "frequency_penalty",
            "presence_penalty",
            "stop",
            "stream",
            "logprobs",
            "top_logprobs",
        ),
        "forced_tool": "without_reasoning",
        "output_formats": ("json",),
        "prefill": "flagged",
        "inline_media": (),
        "url_media": (),
        "plain_reasoning": "required",
        "efforts": ("low", "high", "max"),
        "reasoning_field": "thinking",
        "adaptive": True,
        "reasoning_default": "on",
        "reply_urls": False,
    },
)
