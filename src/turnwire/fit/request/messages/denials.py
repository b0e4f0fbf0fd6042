"""In the AI SDK, a user's refusal to approve a call may be the only answer that the call has."""

from collections.abc import Sequence

from ....mapping.writing import Writing
from ....model.neutral import Message, Opaque, Part, ToolResult
from ...walk import map_parts


def denials_as_results(messages: Sequence[Message], writing: Writing) -> Sequence[Message]:
    answered = {result.tool_call_id for message in messages for result in message.results}
    asked: dict[str, str] = {}

    def change(part: Part, within: ToolResult | None) -> Part:
        match part.value if type(part) is Opaque and not within and part.format != writing.format.home else None:
            case {"type": "tool-approval-request", "approvalId": str(approval), "toolCallId": str(id)}:
                asked[approval] = id
            case {"type": "tool-approval-response", "approvalId": str(approval), "approved": False, **rest} if (
                approval in asked and asked[approval] not in answered
            ):
                denial = ToolResult(asked[approval], str(rest.get("reason") or ""), output_type="execution-denied")
                return writing.derived(denial, part)
        return part

    changed = []
    for message in messages:
        new = map_parts(message, change, writing)
        changed.append(new if message.role == "tool" else message)
    return changed
