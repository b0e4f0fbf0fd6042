# Written by `make generate` from schemas/. Edit those, not this file.
"""The built-in formats, and what gives each away."""

from typing import Any, Literal

FormatName = Literal[
    "ai-sdk",
    "anthropic",
    "bamboo",
    "bedrock",
    "deepseek",
    "gemini",
    "mistral",
    "openai-chat",
    "openai-responses",
    "openrouter",
    "pawan",
    "turnwire",
    "vllm",
]

SIGNS: dict[str, Any] = {
    "ai-sdk": {
        "rank": 70,
        "telltales": "toolCallId :tool-call :tool-result",
        "shapes": [{"key": "messages", "kind": "request", "rank": 10}],
        "lists": True,
        "turn_keys": ["role content"],
    },
    "anthropic": {
        "rank": 20,
        "telltales": "tool_use_id input_schema :tool_use :tool_result :redacted_thinking :image /system /stop_sequences /content_block",
        "shapes": [
            {"key": "messages", "kind": "request", "rank": 10},
            {"key": "content", "kind": "response", "rank": 60, "opens": "[", "beside": ["stop_reason", "usage"]},
            {"key": "error", "kind": "error", "rank": 90, "opens": '"{'},
            {"key": "content", "kind": "response", "rank": 110, "opens": "[", "named_only": True},
        ],
        "lists": True,
        "turn_keys": ["role content"],
        "sole_events": [{"/type": "message_start"}],
        "first_events": [{"/type": "message_start"}],
        "models": ["claude"],
        "rival_with": "max_tokens",
        "batch_id": "custom_id",
    },
    "bamboo": {
        "rank": 80,
        "shapes": [{"key": "messages", "kind": "request", "rank": 10}],
        "lists": True,
        "turn_keys": ["role content"],
    },
    "bedrock": {
        "rank": 30,
        "telltales": "toolUse toolResult /inferenceConfig /toolConfig /messageStart /contentBlockDelta",
        "shapes": [
            {"key": "messages", "kind": "request", "rank": 10},
            {"key": "output", "kind": "response", "rank": 50, "opens": "{"},
            {"key": "promptVariables", "kind": "request", "rank": 80, "opens": "{"},
            {"key": "Error", "kind": "error", "rank": 95, "opens": "{"},
            {"key": "message", "kind": "error", "rank": 130, "opens": '"', "named_only": True},
        ],
        "lists": True,
        "turn_keys": ["role content"],
        "sole_events": [{"/messageStart": "*"}],
        "first_events": [{"/messageStart": "*"}, {"/contentBlockStart": "*"}, {"/contentBlockDelta": "*"}],
        "batch_id": "recordId",
    },
    "gemini": {
        "rank": 50,
        "telltales": "parts functionCall functionResponse /contents /candidates",
        "shapes": [
            {"key": "contents", "kind": "request", "rank": 20},
            {"key": "candidates", "kind": "response", "rank": 35, "opens": "[{"},
            {"key": "promptFeedback", "kind": "response", "rank": 35, "opens": "[{"},
            {"key": "prompt_feedback", "kind": "response", "rank": 35, "opens": "[{"},
            {"key": "error", "kind": "error", "rank": 90, "opens": '"{'},
            {"key": "usageMetadata", "kind": "response", "rank": 120, "opens": "{", "named_only": True},
        ],
        "lists": True,
        "turn_keys": ["parts"],
        "stream_id": "responseId",
        "last_events": [
            {"/candidates/0/index": None, "/candidates/0/finishReason": "?*"},
            {"/candidates/0/index": "0", "/candidates/0/finishReason": "?*"},
        ],
        "content_events": [
            {"/candidates/0/index": None, "/candidates/0/content/parts/0/functionCall": "*"},
            {"/candidates/0/index": "0", "/candidates/0/content/parts/0/functionCall": "*"},
            {"/candidates/0/index": None, "/candidates/0/content/parts/0/text": "?*"},
            {"/candidates/0/index": "0", "/candidates/0/content/parts/0/text": "?*"},
        ],
        "first_events": [
            {"/candidates/0": "*", "/candidates/0/finishReason": None, "/candidates/0/finish_reason": None}
        ],
        "batch_id": "key",
    },
    "openai-chat": {
        "rank": 10,
        "telltales": "tool_calls tool_call_id :image_url /max_completion_tokens /response_format /choices",
        "shapes": [
            {"key": "messages", "kind": "request", "rank": 10},
            {"key": "choices", "kind": "response", "rank": 30, "opens": "["},
            {"key": "error", "kind": "error", "rank": 90, "opens": '"{'},
            {"key": "message", "kind": "error", "rank": 130, "opens": '"', "named_only": True},
        ],
        "lists": True,
        "turn_keys": ["role"],
        "stream_id": "id",
        "last_events": [{"/choices/0/index": "0", "/choices/0/finish_reason": "?*"}],
        "content_events": [
            {"/choices/0/index": "0", "/choices/0/delta/content": "?*"},
            {"/choices/0/index": "0", "/choices/0/delta/tool_calls/0/function/name": "?*"},
        ],
        "first_events": [
            {"/choices/0/delta": "*"},
            {"/object": "chat.completion.chunk"},
            {"/prompt_filter_results": "*", "/choices/0": None},
        ],
        "models": ["gpt-", "chatgpt-", "o1", "o3", "o4"],
        "batch_id": "custom_id",
    },
    "openai-responses": {
        "rank": 40,
        "telltales": "call_id :input_text :output_text :input_image :function_call :function_call_output /input /sequence_number",
        "shapes": [
            {"key": "input", "kind": "request", "rank": 40, "opens": "["},
            {"key": "output", "kind": "response", "rank": 50, "opens": "["},
            {"key": "input", "kind": "request", "rank": 70, "beside": ["model", "instructions"]},
            {"key": "previous_response_id", "kind": "request", "rank": 70, "opens": '"{', "beside": ["model"]},
            {"key": "conversation", "kind": "request", "rank": 70, "opens": '"{', "beside": ["model"]},
            {"key": "prompt", "kind": "request", "rank": 70, "opens": "{"},
            {"key": "error", "kind": "error", "rank": 90, "opens": '"{'},
            {"key": "input", "kind": "request", "rank": 100, "named_only": True},
        ],
        "lists": True,
        "turn_keys": ["role", "type", "id"],
        "sole_events": [{"/type": "response.created"}],
        "first_events": [{"/type": "response.*"}],
        "batch_id": "custom_id",
    },
    "pawan": {
        "rank": 90,
        "shapes": [{"key": "messages", "kind": "request", "rank": 10}],
        "lists": True,
        "turn_keys": ["role"],
    },
    "turnwire": {
        "rank": 60,
        "shapes": [
            {"key": "messages", "kind": "request", "rank": 10},
            {"key": "choices", "kind": "response", "rank": 30, "opens": "["},
        ],
        "lists": True,
        "turn_keys": ["parts"],
        "sole_events": [{"/type": "start"}],
        "first_events": [{"/type": "start"}],
    },
}
