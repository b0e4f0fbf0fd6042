"""DeepSeek's dialect of Chat Completions."""

from .openai_chat import COMPATIBLE, chat_format
from .openai_chat.dialect import Dialect

FORMAT = chat_format(
    "deepseek",
    Dialect(reasoning_switch="thinking", text_lists=False),
    {"logprobs", "top_logprobs", "stream_options"},
    **COMPATIBLE,
    settings=("max_output_tokens", "temperature", "top_p", "frequency_penalty", "presence_penalty", "stop", "stream"),
    forced_tool="without_reasoning",
    output_formats=("json",),
    prefill="flagged",
    inline_media=(),
    url_media=(),
    plain_reasoning="required",
    efforts=("low", "high", "max"),
    adaptive=True,
    reasoning_default="on",
)
