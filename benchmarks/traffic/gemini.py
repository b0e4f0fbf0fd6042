"""generateContent. Its calls have no ids, and its signature rides on the first of them."""

from collections.abc import Iterator

from .script import Assistant, Json, Script, User, pieces

MODEL = "gemini-3-pro-preview"
SDK = "google.genai.types", "GenerateContentResponse", "GenerateContentResponse"
_USAGE = {
    "promptTokenCount": 1200,
    "candidatesTokenCount": 86,
    "totalTokenCount": 1350,
    "promptTokensDetails": [{"modality": "TEXT", "tokenCount": 1200}],
    "thoughtsTokenCount": 64,
}


def request(script: Script) -> Json:
    body: Json = {"contents": [content for turn in script.turns for content in _contents(turn)]}
    if script.system:
        body["systemInstruction"] = {"parts": [{"text": script.system}]}
    if script.tools:
        thinking = {"thinkingConfig": {"includeThoughts": True}} if script.reasons else {}
        body["tools"] = [{"functionDeclarations": script.tools}]
        body["generationConfig"] = {"maxOutputTokens": 8192, **thinking}
    return body


def _contents(turn: User | Assistant) -> list[Json]:
    if isinstance(turn, Assistant):
        results = [{"functionResponse": {"name": c.name, "response": {"output": c.result}}} for c in turn.answered]
        said = {"role": "model", "parts": _parts(turn)}
        return [said, {"role": "user", "parts": results}] if results else [said]
    image = [{"inlineData": {"mimeType": "image/png", "data": turn.image}}] if turn.image else []
    return [{"role": "user", "parts": [*image, {"text": turn.text}]}]


def _parts(turn: Assistant) -> list[Json]:
    calls: list[Json] = [{"functionCall": {"name": call.name, "args": call.arguments}} for call in turn.calls]
    if not turn.signature:
        return [{"text": turn.text}, *calls]
    calls[0]["thoughtSignature"] = turn.signature
    return [{"text": turn.reasoning, "thought": True}, {"text": turn.text}, *calls]


def _reply(turn: Assistant, parts: list[Json], **finish: str) -> Json:
    candidate = {"content": {"parts": parts, "role": "model"}, **finish, "index": 0}
    return {"candidates": [candidate], "usageMetadata": _USAGE, "modelVersion": MODEL, "responseId": turn.id}


def response(turn: Assistant) -> Json:
    return _reply(turn, _parts(turn), finishReason="STOP")


def stream(turn: Assistant) -> Iterator[Json]:
    for part in _parts(turn):
        cut = [part | {"text": piece} for piece in pieces(part["text"])] if "text" in part else [part]
        yield from (_reply(turn, [piece]) for piece in cut)
    yield _reply(turn, [{"text": ""}], finishReason="STOP")
