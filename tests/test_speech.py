"""Spoken replies."""

import turnwire as tw

from .test_streams import chunk

WAV, PCM = "UklGRiQAAABXQVZFZm10IA==", "audio/L16;codec=pcm;rate=24000"
AUDIO = {"id": "audio_1", "data": WAV, "expires_at": 1, "transcript": "At noon."}
SPOKEN = {"choices": [{"message": {"role": "assistant", "audio": AUDIO}, "finish_reason": "stop"}]}


def from_gemini(*pieces, **more):
    parts = [{"inlineData": {"mimeType": PCM, "data": data}} for data in pieces]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, **more}]}


def test_speech_reaches_geminis_clients_with_its_words():
    reply = tw.translate_response(SPOKEN, "openai-chat", "gemini", strict=True)
    parts = reply.data["candidates"][0]["content"]["parts"]
    assert parts == [{"text": "At noon."}, {"inlineData": {"mimeType": "audio/wav", "data": WAV}}]


def test_a_client_that_takes_no_audio_gets_the_words():
    reply = tw.translate_response(SPOKEN, "openai-chat", "anthropic")
    assert reply.data["content"] == [{"type": "text", "text": "At noon."}]
    assert [(loss.path, loss.code) for loss in reply.losses if loss.severity != "info"] == [
        ("/choices/0/message/audio", "media_dropped")
    ]


def test_speech_goes_home_as_it_came():
    assert tw.translate_response(SPOKEN, "openai-chat", "openai-chat").data == SPOKEN


def test_geminis_pieces_are_one_audio_for_chat():
    reply = tw.translate_response(from_gemini("AQ==", "Ag==", finishReason="STOP"), "gemini", "openai-chat")
    assert reply.data["choices"][0]["message"]["audio"]["data"] == "AQI="
    assert {(loss.code, loss.severity) for loss in reply.losses} == {("media_changed", "info")}


def test_streamed_speech_keeps_its_rate():
    events = [chunk(audio={"id": "a", "transcript": "At"}), chunk(audio={"data": "AQI="}), chunk("stop")]
    out = list(tw.StreamTranslator("openai-chat", "gemini").translate(events))
    text, sound = tw.fold_stream(out, "gemini").message.parts
    assert (text.text, sound.media_type, sound.data) == ("At", PCM, "AQI=")


def test_streamed_speech_names_its_id_once():
    events = [from_gemini("AQI="), from_gemini("AwQ=", finishReason="STOP")]
    deltas = [event["choices"][0]["delta"] for event in tw.StreamTranslator("gemini", "openai-chat").translate(events)]
    pieces = [(delta["audio"]["data"], "id" in delta["audio"]) for delta in deltas if "audio" in delta]
    assert pieces == [("AQI=", True), ("AwQ=", False)]
