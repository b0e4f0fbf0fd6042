"""The lines of the providers' batch files, which wrap a request or its outcome."""

from typing import Any, NamedTuple

from msgspec import Raw

from ..errors import ProtocolError
from ..formats import FormatName
from ..neutral import Error
from ..values import Json, encode, quote
from .documents import collision
from .members import Members, members_of, opening, text_of
from .shapes import Formats


class Style(NamedTuple):
    id: str
    request: str


OPENAI = Style("custom_id", "body")
STYLES = {
    "anthropic": Style("custom_id", "params"),
    "gemini": Style("key", "request"),
    "bedrock": Style("recordId", "modelInput"),
}
ID_KEYS = ("custom_id", "key", "recordId")
REQUEST_KEYS = ("body", "params", "request", "modelInput")
REPLY_KEYS = ("response", "modelOutput")

_CHAT_URL = "/v1/chat/completions"
_URLS = {"openai-responses": "/v1/responses"} | dict.fromkeys(
    ("openai-chat", "deepseek", "openrouter", "vllm"), _CHAT_URL
)
# Anthropic's types of result for a request that never ran, with OpenAI's codes for them.
_UNSENT = {"expired": "batch_expired", "canceled": "batch_cancelled"}
_UNSENT_BACK = {code: name for name, code in _UNSENT.items()}


class Content(NamedTuple):
    """A document that a line holds, with what the wrapper tells of it."""

    text: bytes | Raw
    at: str
    formats: Formats = ()
    is_error: bool = False
    status: int | None = None


def unwrap(line: Members) -> tuple[list[Content], Members]:
    """The contents, and the keys that are the user's own."""
    rest = dict(line)
    request, outcome = _take_request(rest), _take_outcome(rest)
    for key in ("response", "error") if outcome else ():
        if opening(rest.get(key)) == "n":
            rest.pop(key, None)
    return [content for content in (request, outcome) if content], rest


def _take_request(line: Members) -> Content | None:
    key = next((key for key in REQUEST_KEYS if key in line), None)
    if key is None:
        return None
    formats: Formats = ("anthropic",) if key == "params" else ()
    if key == "body":
        line.pop("method", None)
        if (url := text_of(line.pop("url", None)) or "").endswith("/chat/completions"):
            formats = ("openai-chat",)
        elif url and not url.endswith("/responses"):
            raise ProtocolError(f"{quote(url)} is not an endpoint for conversations", "/url")
    return Content(line.pop(key), "/" + key, formats)


def _take_outcome(line: Members) -> Content | None:
    if "type" in (result := members_of(line.get("result"))):
        del line["result"]
        return _anthropic_outcome(result)
    for key in REPLY_KEYS:
        if "body" in (reply := members_of(line.get(key))):
            del line[key]
            body, code = reply.pop("body"), bytes(reply.pop("status_code", b""))
            line |= reply
            status = int(code) if code.isdigit() and len(code) == 3 else 200
            return Content(body, f"/{key}/body", (), status >= 400, status)
        if reply:
            return Content(line.pop(key), "/" + key)
    for key in ("error", "status"):
        if "errorMessage" in (error := members_of(line.get(key))):
            del line[key]
            failure = encode({"message": error["errorMessage"], "originalStatusCode": error.get("errorCode", 500)})
            return Content(failure, "/" + key, ("bedrock",), True)
        if "message" in error or (key == "error" and opening(line.get(key)) in '"{'):
            return Content(encode({"error": line.pop(key)}), "", ("gemini",) if "key" in line else (), True)
    return None


def _anthropic_outcome(result: Members) -> Content:
    outcome = text_of(result.get("type")) or ""
    if outcome in _UNSENT:
        error = {"code": _UNSENT[outcome], "message": f"The request never ran: {outcome}."}
        return Content(encode({"error": error}), "/result", ("openai-chat",), True)
    key = "error" if outcome == "errored" else "message"
    if key not in result:
        raise ProtocolError(f"the result has no `{key}`", "/result")
    return Content(result[key], "/result/" + key, ("anthropic",), key == "error")


def wrap_request(body: Raw, target: FormatName) -> Json:
    address = {"method": "POST", "url": _URLS[target]} if target in _URLS else {}
    return {**address, STYLES.get(target, OPENAI).request: body}


def wrap_reply(body: Raw, target: FormatName) -> Json:
    match target:
        case "anthropic":
            return {"result": {"type": "succeeded", "message": body}}
        case "gemini":
            return {"response": body}
        case "bedrock":
            return {"modelOutput": body}
    return {"response": {"status_code": 200, "body": body}, "error": None}


def wrap_error(body: Raw, error: Error, status: int, target: FormatName) -> Json:
    unsent = _UNSENT_BACK.get(error.code or "")
    match target:
        case "anthropic":
            return {"result": {"type": unsent} if unsent else {"type": "errored", "error": body}}
        case "gemini":
            return {"error": members_of(body)["error"]}
        case "bedrock":
            return {"error": {"errorCode": status, "errorMessage": error.message}}
    if unsent:
        return {"response": None, "error": {"code": error.code, "message": error.message}}
    return {"response": {"status_code": status, "body": body}, "error": None}


def wrap(id_key: str, wrapped: Json, rest: Members, target: FormatName) -> bytes:
    columns: dict[str, Any] = dict(rest)
    line = {STYLES.get(target, OPENAI).id: columns.pop(id_key), **wrapped}
    if "request_id" in columns and type(response := line.get("response")) is dict:
        response["request_id"] = columns.pop("request_id")
    if taken := line.keys() & columns.keys():
        raise collision(min(taken))
    return encode(line | columns)
