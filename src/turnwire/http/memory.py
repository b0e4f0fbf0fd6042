"""Signatures for clients that return no field that could hold one.

Chat clients all return a call's id. So a signed call gets a random ticket for an id, under which the gateway keeps the
real id, the call's signature and the signed reasoning that led to it. Where a client may drop even the id, the
ticket is also kept under the call's place: a keyed hash of the whole history before it, and of its arguments.
"""

import hmac
import re
import secrets
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ..codec.shelf import Shelf
from ..codec.values import fingerprint, loads
from ..mapping.stream import Emit
from ..model.neutral import (
    Event,
    Message,
    Part,
    PartDelta,
    PartEnd,
    PartStart,
    Reasoning,
    Request,
    Response,
    Signature,
    Text,
    ToolCall,
    ToolResult,
)

MAX_BYTES = 64 * 2**20
_PREFIX = "call_tw1"
_TICKET = re.compile(_PREFIX.encode() + rb"[0-9a-f]{32}")


class Kept(msgspec.Struct, array_like=True):
    id: str
    signature: Signature | None
    opening: list[Reasoning]
    """What stood before all text and calls."""
    leading: list[Reasoning]
    """What else stood between the call before and this one."""


_decode = msgspec.json.Decoder(Kept).decode


class Memory:
    """Past its limit it forgets what has gone unused the longest."""

    def __init__(self, limit: int = MAX_BYTES) -> None:
        self._shelf: Shelf[bytes] = Shelf(limit)
        self._secret = secrets.token_bytes()

    def keep(self, kept: Kept) -> str:
        ticket, value = _PREFIX + secrets.token_hex(16), msgspec.json.encode(kept)
        return ticket if self._shelf.put(ticket, value, len(value)) else kept.id

    def recall(self, body: bytes) -> dict[str, Kept]:
        """What is kept under the tickets that a request holds."""
        tickets = dict.fromkeys(map(bytes.decode, _TICKET.findall(body)))
        return {ticket: _decode(value) for ticket in tickets if (value := self._shelf.get(ticket))}

    def places(self, messages: Sequence[Message]) -> list[bytes]:
        """That of each message, and then that of the reply to them."""
        places = [self._secret]
        for message in messages:
            places.append(hmac.digest(places[-1], msgspec.json.encode(message), "sha256"))
        return places

    def keep_place(self, place: bytes, number: int, arguments: Any, ticket: str) -> None:
        self._shelf.put(_key(place, number, arguments), ticket.encode(), len(ticket))

    def recall_by_place(self, messages: Sequence[Message]) -> dict[str, Kept]:
        """By the ids that the calls have in these messages."""
        return {
            call.id: kept
            for message, place in zip(messages, self.places(messages), strict=False)
            for number, call in enumerate(message.tool_calls)
            for kept in self.recall(self._shelf.get(_key(place, number, call.arguments)) or b"").values()
        }


def _key(place: bytes, number: int, arguments: Any) -> tuple[bytes, int, int]:
    value = loads(arguments or "{}") if isinstance(arguments, str) else arguments
    return place, number, fingerprint(value) if type(value) is dict else 0


class Tickets:
    """Issues those of one reply. `place` is the reply's, for a client that may drop ids."""

    def __init__(self, memory: Memory, place: bytes | None) -> None:
        self._memory, self._place = memory, place
        self._calls: dict[str, int] = {}  # their numbers, by id
        self._opening: list[Reasoning] = []
        self._leading: list[Reasoning] = []
        self._has_spoken = False
        self._growing: dict[int, tuple[Reasoning | ToolCall, list[str]]] = {}

    def _part(self, part: Any) -> Any:
        if type(part) is Reasoning and part.signature:
            (self._leading if self._has_spoken else self._opening).append(part)
        elif type(part) is ToolCall and (part.signature or self._opening or self._leading):
            part = replace(part, id=self._memory.keep(Kept(part.id, part.signature, self._opening, self._leading)))
            self._opening, self._leading = [], []
        if type(part) is ToolCall:
            self._calls[part.id] = len(self._calls)
        self._has_spoken |= type(part) in (Text, ToolCall)
        return part

    def _keep_place(self, call: ToolCall, arguments: Any) -> None:
        if self._place and call.id.startswith(_PREFIX):
            self._memory.keep_place(self._place, self._calls[call.id], arguments, call.id)

    def in_whole(self, response: Response) -> Response:
        choices = []
        for choice in response.choices:
            tickets = Tickets(self._memory, self._place)
            message = replace(choice.message, parts=list(map(tickets._part, choice.message.parts)))
            for call in message.tool_calls:
                tickets._keep_place(call, call.arguments)
            choices.append(replace(choice, message=message))
        return replace(response, choices=choices)

    def in_stream(self, emit: Emit) -> Emit:
        def take(event: Event) -> None:
            if type(event) is PartDelta:
                if event.index in self._growing:
                    self._growing[event.index][1].append(event.text)
            elif type(event) is PartStart and type(event.part) is Reasoning:
                self._growing[event.index] = event.part, []
            elif type(event) is PartStart:
                event = replace(event, part=self._part(event.part))
                if self._place and type(event.part) is ToolCall:
                    self._growing[event.index] = event.part, []
            elif type(event) is PartEnd and (grown := self._growing.pop(event.index, None)):
                part, text = grown[0], "".join(grown[1])
                if isinstance(part, ToolCall):
                    self._keep_place(part, text)
                else:
                    self._part(replace(part, text=text, signature=event.signature))
            emit(event)

        return take


def redeemed(request: Request, kept: dict[str, Kept]) -> Request:
    return replace(request, messages=[_redeemed(message, kept) for message in request.messages])


def _redeemed(message: Message, kept: dict[str, Kept]) -> Message:
    """The reasoning that is kept takes the place of whatever came back of it."""
    known_calls = [kept[call.id] for call in message.tool_calls if call.id in kept]
    replaces = any(known.opening or known.leading for known in known_calls)
    parts: list[Part] = []
    for part in message.parts:
        if type(part) is ToolResult and part.tool_call_id in kept:
            part = replace(part, tool_call_id=kept[part.tool_call_id].id)
        elif type(part) is ToolCall and (known := kept.get(part.id)):
            part = replace(part, id=known.id, signature=known.signature)
            parts[:0] = known.opening
            parts += known.leading
        if not (replaces and type(part) is Reasoning):
            parts.append(part)
    return replace(message, parts=parts)
