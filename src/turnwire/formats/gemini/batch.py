"""A line of a batch file."""

from msgspec import Raw

from ...codec.members import Members, members_of
from ...codec.values import Json
from ...mapping.batch import Batch, Content
from ...model.neutral import Error


class GeminiBatch(Batch, frozen=True, kw_only=True):
    id: str = "key"
    request: str = "request"

    def is_bare_line(self, line: Members) -> bool:
        """Vertex AI's lines have no key, and those of its output have a `status`."""
        return "contents" in members_of(line.get(self.request)) and (self.reply not in line or "status" in line)

    def take_outcome(self, line: Members) -> Content | None:
        outcome = super().take_outcome(line)
        return outcome._replace(formats=("gemini",)) if outcome and outcome.is_error else outcome

    def wrap_reply(self, body: Raw) -> Json:
        return {self.reply: body}

    def wrap_error(self, body: Raw, error: Error, status: int) -> Json:
        return {"error": members_of(body)["error"]}
