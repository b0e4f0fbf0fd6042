"""Words that give a body's format away. Where another format finds one unknown, its `source` was wrong.

A word is a key of a message or a block, a `/key` at the top level, or a `:type`.
"""

TELLTALES = {
    "openai-chat": "tool_calls tool_call_id :image_url /max_completion_tokens /response_format /choices",
    "openai-responses": "call_id :input_text :output_text :input_image :function_call :function_call_output /input"
    " /sequence_number",
    "anthropic": "tool_use_id input_schema :tool_use :tool_result :redacted_thinking :image /system /stop_sequences"
    " /content_block",
    "gemini": "parts functionCall functionResponse /contents /candidates",
    "bedrock": "toolUse toolResult /inferenceConfig /toolConfig /messageStart /contentBlockDelta",
    "ai-sdk": "toolCallId :tool-call :tool-result",
}


def foreign_to(format_name: str, *more: str) -> frozenset[str]:
    others = (word for name, words in TELLTALES.items() if name != format_name for word in words.split())
    return frozenset((*others, *more))
