"""A line of a batch file, which wraps a request or its outcome. The default is OpenAI's, which most hosts copy."""

from typing import NamedTuple

from msgspec import Raw, Struct

from ..codec.members import Members, members_of, opening
from ..codec.values import Json, encode
from ..model.neutral import Error

UNSENT = {"expired": "batch_expired", "canceled": "batch_cancelled"}
"""Why a request never ran, with the code of the neutral error for it."""


class Content(NamedTuple):
    """A document that a line holds, with what the wrapper tells of it."""

    text: bytes | Raw
    at: str
    formats: tuple[str, ...] = ()
    is_error: bool = False
    status: int | None = None


class Batch(Struct, frozen=True, kw_only=True):
    """The keys of a line. A format whose outcomes have another shape overrides the methods."""

    id: str = "custom_id"
    request: str = "body"
    reply: str = "response"
    url: str | None = None
    """The endpoint that each request names."""
    own_requests: bool = False
    """What stands under `request` is always in this format."""
    id_length: int | None = None
    """Set where an id is this short, and holds only letters, digits, `_` and `-`."""

    def is_bare_line(self, line: Members) -> bool:
        """Whether a line with no id is one of these, and not a log's record."""
        return False

    def take_outcome(self, line: Members) -> Content | None:
        """Remove the reply or the error from a line, if it holds one."""
        if "body" in (reply := members_of(line.get(self.reply))):
            del line[self.reply]
            body, code = reply.pop("body"), bytes(reply.pop("status_code", b""))
            line |= reply
            status = int(code) if code.isdigit() and len(code) == 3 else 200
            return Content(body, f"/{self.reply}/body", (), status >= 400, status)
        if reply:
            return Content(line.pop(self.reply), "/" + self.reply)
        for key in ("error", "status"):
            if "message" in members_of(line.get(key)) or (key == "error" and opening(line.get(key)) in '"{'):
                return Content(encode({"error": line.pop(key)}), "", (), True)
        return None

    def wrap_request(self, body: Raw) -> Json:
        return ({"method": "POST", "url": self.url} if self.url else {}) | {self.request: body}

    def wrap_reply(self, body: Raw) -> Json:
        return {self.reply: {"status_code": 200, "body": body}, "error": None}

    def wrap_error(self, body: Raw, error: Error, status: int) -> Json:
        if error.code in UNSENT.values():
            return {self.reply: None, "error": {"code": error.code, "message": error.message}}
        return {self.reply: {"status_code": status, "body": body}, "error": None}
