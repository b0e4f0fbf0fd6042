"""A line of a batch inference file."""

from msgspec import Raw

from ...codec.members import Members, members_of
from ...codec.values import Json, encode
from ...mapping.batch import Batch, Content
from ...model.neutral import Error


class BedrockBatch(Batch, frozen=True, kw_only=True):
    id: str = "recordId"
    request: str = "modelInput"
    reply: str = "modelOutput"

    def is_bare_line(self, line: Members) -> bool:
        return self.request in line

    def take_outcome(self, line: Members) -> Content | None:
        if "errorMessage" not in (error := members_of(line.get("error"))):
            return super().take_outcome(line)
        del line["error"]
        failure = encode({"message": error["errorMessage"], "originalStatusCode": error.get("errorCode", 500)})
        return Content(failure, "/error", ("bedrock",), True)

    def wrap_reply(self, body: Raw) -> Json:
        return {self.reply: body}

    def wrap_error(self, body: Raw, error: Error, status: int) -> Json:
        return {"error": {"errorCode": status, "errorMessage": error.message}}
