"""A line of a Message Batches file."""

from msgspec import Raw

from ...codec.members import Members, members_of, text_of
from ...codec.values import Json, encode
from ...errors import ProtocolError
from ...mapping.batch import UNSENT, Batch, Content
from ...mapping.tables import invert
from ...model.neutral import Error


class MessageBatch(Batch, frozen=True, kw_only=True):
    request: str = "params"
    reply: str = "result"
    own_requests: bool = True
    id_length: int | None = 64

    def take_outcome(self, line: Members) -> Content | None:
        if "type" not in (result := members_of(line.get(self.reply))):
            return None
        del line[self.reply]
        outcome = text_of(result["type"]) or ""
        if outcome in UNSENT:
            error = {"code": UNSENT[outcome], "message": f"The request never ran: {outcome}."}
            return Content(encode({"error": error}), "/result", ("openai-chat",), True)
        key = "error" if outcome == "errored" else "message"
        if key not in result:
            raise ProtocolError(f"the result has no `{key}`", "/result")
        return Content(result[key], "/result/" + key, ("anthropic",), key == "error")

    def wrap_reply(self, body: Raw) -> Json:
        return {self.reply: {"type": "succeeded", "message": body}}

    def wrap_error(self, body: Raw, error: Error, status: int) -> Json:
        unsent = invert(UNSENT).get(error.code or "")
        return {self.reply: {"type": unsent} if unsent else {"type": "errored", "error": body}}
