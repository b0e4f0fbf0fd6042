"""Generated traffic, spelled as each format's own clients and servers spell it, with no help from turnwire."""

from . import anthropic, bedrock, gemini, openai_chat, openai_responses

FORMATS = {
    "openai-chat": openai_chat,
    "openai-responses": openai_responses,
    "anthropic": anthropic,
    "gemini": gemini,
    "bedrock": bedrock,
}
MODELS = {name: format.MODEL for name, format in FORMATS.items()}
