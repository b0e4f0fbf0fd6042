"""OpenAI ties its reasoning to the id of the item after it, so a store keeps the ids of texts and calls."""

from typing import Any

from ...mapping.hints import OUTER
from ...mapping.reading import Made, Reading
from ...model.neutral import Text

RESPONSES = "openai-responses"


def keep_item_id(part: Made, id: Any, reading: Reading) -> Made:
    if id:
        reading.carry(part, {OUTER: {"id": id, "status": "completed"}} if type(part) is Text else {"id": id}, RESPONSES)
    return part


def item_id(part: Any) -> str | None:
    own = (part.provider_options or {}).get(RESPONSES, {})
    ids = (holder.get("id") for holder in (own.get(OUTER), own) if type(holder) is dict)
    return next((id for id in ids if type(id) is str), None)
