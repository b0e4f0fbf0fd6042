"""What to paste into a shell, to point each coding agent at `turnwire serve`."""

from ..codec.values import dumps

_TEXT = """\
Serving {model} at {url} with the key {key}

Claude Code:
  ANTHROPIC_BASE_URL={url} ANTHROPIC_AUTH_TOKEN={key} claude

Codex:
  TURNWIRE_KEY={key} codex -c model_provider=turnwire \\
    -c 'model_providers.turnwire={{name="turnwire",base_url="{url}/v1",env_key="TURNWIRE_KEY"}}'

Gemini CLI, with {{"security": {{"auth": {{"selectedType": "gemini-api-key"}}}}}} in ~/.gemini/settings.json:
  GOOGLE_GEMINI_BASE_URL={url} GEMINI_API_KEY={key} gemini

opencode:
  TURNWIRE_KEY={key} OPENCODE_CONFIG_CONTENT={opencode} opencode
"""


def instructions(host: str, port: int, key: str, model: str) -> str:
    from shlex import quote

    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "{env:TURNWIRE_KEY}"},
        "models": {model: {"modalities": {"input": ["text", "image"], "output": ["text"]}}},
    }
    config = {"model": f"gateway/{model}", "provider": {"gateway": provider}}
    return _TEXT.format(model=model, url=url, key=key, opencode=quote(dumps(config)))
