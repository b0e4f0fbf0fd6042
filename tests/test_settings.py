"""Settings that several formats have, each in its own spelling."""

import pytest

import turnwire as tw

from .samples import request

CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
NOVA = "us.amazon.nova-2-lite-v1:0"
MARK = {"type": "ephemeral"}
PDF = {"type": "base64", "media_type": "application/pdf", "data": "JVBERi0xLjQK"}


def lossless(body, source, target, model):
    assert tw.translate_request(body, source, source).data == body
    result = tw.translate_request(body, source, target, model=model)
    assert [loss for loss in result.losses if loss.severity != "info"] == []
    return result.data


def test_a_mark_on_a_chat_message_is_one_on_its_last_part():
    call = {"id": "c1", "type": "function", "function": {"name": "tide", "arguments": "{}"}, "cache_control": MARK}
    messages = [
        {"role": "system", "content": "Be brief.", "cache_control": MARK},
        {"role": "user", "content": "Tide?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": "noon", "cache_control": MARK},
    ]
    body = request("openai-chat", messages)
    claude = lossless(body, "openai-chat", "anthropic", "claude-sonnet-4-5")
    blocks = [claude["system"][0], claude["messages"][1]["content"][0], claude["messages"][2]["content"][0]]
    assert [block["cache_control"] for block in blocks] == [MARK] * 3
    assert b"cache_control" not in tw.translate_request(body, "openai-chat", "openai-chat", model="gpt-4.1").json


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"reasoning_config": {"type": "enabled", "budget_tokens": 1500}}, {"thinkingBudget": 1500}),
        ({"reasoning_config": "high"}, {"thinkingBudget": 12288}),
        ({"reasoning": {"effort": "none"}}, {"thinkingBudget": 0}),
        ({"reasoningConfig": {"type": "enabled", "maxReasoningEffort": "low"}}, {"thinkingBudget": 2048}),
    ],
)
def test_bedrock_reasoning_is_read_in_each_familys_spelling(fields, expected):
    body = request("bedrock", additionalModelRequestFields=fields)
    assert lossless(body, "bedrock", "gemini", "gemini-2.5-flash")["generationConfig"]["thinkingConfig"] == expected


def test_bedrock_fields_are_respelled_for_another_family():
    nova = {"inferenceConfig": {"topK": 5}, "reasoningConfig": {"type": "enabled", "maxReasoningEffort": "low"}}
    body = request("bedrock", additionalModelRequestFields=nova)
    assert lossless(body, "bedrock", "bedrock", NOVA) == body
    qwen = tw.translate_request(body, "bedrock", "bedrock", model="qwen.qwen3-32b-v1:0")
    assert qwen.data["additionalModelRequestFields"] == {"reasoning_config": "low"}
    body = request("bedrock", additionalModelRequestFields={"inferenceConfig": {"topK": 5}})
    assert lossless(body, "bedrock", "bedrock", CLAUDE)["additionalModelRequestFields"] == {"top_k": 5}


def test_nova_takes_no_limit_at_its_greatest_effort():
    body = request("openai-chat", reasoning_effort="high", max_tokens=900, temperature=0.5)
    result = tw.translate_request(body, "openai-chat", "bedrock", model=NOVA)
    assert "inferenceConfig" not in result.data
    assert {loss.path for loss in result.losses} == {"/max_tokens", "/temperature"}


def test_a_documents_citations_and_context_pass_between_claudes_hosts():
    document = {"type": "document", "source": PDF, "title": "Tides", "context": "2026", "citations": {"enabled": True}}
    body = request("anthropic", [{"role": "user", "content": [document, {"type": "text", "text": "When?"}]}])
    there = lossless(body, "anthropic", "bedrock", CLAUDE)
    assert lossless(there, "bedrock", "anthropic", body["model"]) == body
    lost = tw.translate_request(body, "anthropic", "gemini", model="gemini-3.5-flash").losses
    assert [loss.severity for loss in lost] == ["behaviour", "content", "info"]


def test_documents_that_overfill_a_bedrock_turn_start_another():
    turn = {"role": "user", "content": [{"type": "document", "source": PDF}] * 4}
    sent = lossless(request("anthropic", [turn] * 3), "anthropic", "bedrock", CLAUDE)
    assert [sum("document" in block for block in turn["content"]) for turn in sent["messages"]] == [5, 0, 5, 0, 2]


def test_include_reasoning_asks_for_thoughts():
    body = request("openrouter", include_reasoning=True)
    assert lossless(body, "openrouter", "openai-responses", "gpt-5")["reasoning"] == {"summary": "auto"}
    config = lossless(body, "openrouter", "gemini", "gemini-3.5-flash")["generationConfig"]
    assert config == {"thinkingConfig": {"includeThoughts": True}}


def test_image_settings_pass_between_chat_and_gemini():
    fields = {"modalities": ["image", "text"], "image_config": {"aspect_ratio": "3:2", "image_size": "2K"}}
    there = lossless(request("openrouter", **fields), "openrouter", "gemini", "gemini-3-pro-image")
    assert there["generationConfig"] == {
        "responseModalities": ["IMAGE", "TEXT"],
        "imageConfig": {"aspectRatio": "3:2", "imageSize": "2K"},
    }
    assert fields.items() <= lossless(there, "gemini", "openrouter", "google/gemini-3-pro-image").items()
    text_only = tw.translate_request(there, "gemini", "openai-chat", model="gpt-5")
    assert set(text_only.data) == {"model", "messages"} and len(text_only.losses) == 3


def test_speech_gets_a_voice_of_the_targets_own():
    body = request("openai-chat", modalities=["text", "audio"], audio={"voice": "coral", "format": "pcm16"})
    there = tw.translate_request(body, "openai-chat", "gemini", model="gemini-2.5-flash-preview-tts")
    voice = {"voiceConfig": {"prebuiltVoiceConfig": {"voiceName": "Kore"}}}
    assert there.data["generationConfig"] == {"responseModalities": ["AUDIO"], "speechConfig": voice}
    assert [loss.path for loss in there.losses] == ["/audio/voice"]
    back = tw.translate_request(there.data, "gemini", "openai-chat", model="gpt-audio").data
    assert (back["modalities"], back["audio"]) == (["text", "audio"], {"voice": "alloy", "format": "wav"})


def test_log_probabilities_are_asked_for_in_each_spelling():
    chat = request("openai-chat", logprobs=True, top_logprobs=2)
    responses = lossless(chat, "openai-chat", "openai-responses", "gpt-4.1")
    assert (responses["include"], responses["top_logprobs"]) == (["message.output_text.logprobs"], 2)
    gemini = lossless(responses, "openai-responses", "gemini", "gemini-2.5-flash")
    assert gemini["generationConfig"] == {"responseLogprobs": True, "logprobs": 2}
    assert lossless(gemini, "gemini", "openai-chat", "gpt-4.1") == chat
    assert (
        b"logprobs" not in tw.translate_request(responses, "openai-responses", "openai-responses", model="gpt-5").json
    )


def test_a_setting_that_only_a_compatible_server_takes_goes_home():
    body = request("openai-chat", top_k=5)
    assert tw.encode_request(tw.decode_request(body, "openai-chat"), "openai-chat").data == body


@pytest.mark.parametrize(
    ("fields", "flag"),
    [
        ({"thinking": {"type": "adaptive", "display": "updates"}}, "thinking-display-updates"),
        ({"fallbacks": "default"}, "server-side-fallback"),
        ({"messages": [{"role": "system", "content": "Hush.", "clear_at": "next_user_message"}]}, "system-clear-at"),
    ],
)
def test_anthropics_beta_fields_get_their_flags(fields, flag):
    assert (
        flag in tw.translate_request(request("anthropic") | fields, "anthropic", "anthropic").headers["anthropic-beta"]
    )
