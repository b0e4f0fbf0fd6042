"""The one backend: the requests that it gets, and its key."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from msgspec import Struct

from ..api.result import Result
from ..api.reuse import Translator
from ..api.translate import decode_request
from ..codec.members import members_of
from ..codec.values import decode, encode
from ..errors import TurnwireError
from ..fit.profiles import key_of, target_for
from ..fit.signatures.carry import is_a_guest
from ..mapping.format import Format, filled
from ..mapping.registry import FORMATS, NEUTRAL
from ..model.neutral import Profile
from .guard import checked_key
from .local import ANY_MEDIA, is_loopback
from .memory import Kept, Memory, Tickets, redeemed
from .routes import Route
from .secret import Secret

JSON = "application/json"


class Outgoing(Struct, frozen=True):
    """What to POST to the backend. Follow no redirect: the headers hold its key."""

    url: str
    headers: dict[str, str]
    body: bytes

    def __repr__(self) -> str:
        return f"Outgoing({len(self.body)} bytes)"


class Backend:
    def __init__(
        self,
        target: str,
        url: str,
        model: str,
        key: str,
        cache: bool | None,
        max_output_tokens: int | None,
        profiles: Sequence[Profile],
    ) -> None:
        self.format, self.model = FORMATS[target], model
        if self.format.http is None:
            raise TurnwireError(f"{target} is no live API, so it cannot be a backend")
        self.http = self.format.http
        self.base, self._query = _split_url(url)
        self.is_local = is_loopback(urlsplit(self.base).hostname or "")
        if not self.http.version:  # so people differ on where its base URL ends
            self.base = self.base.removesuffix(self.http.path.rpartition("/")[0])
        key = checked_key(key, "the backend's key")
        self.secret = Secret(key)
        self._key_header = {self.http.key_header: self.http.key_prefix + key} if key else {}
        rules = target_for(target, model, key_of(profiles) if profiles else b"").rules
        self._cache = cache if rules.caches_on_request else None
        self._memory = Memory() if rules.signatures != "never" or rules.call_signatures else None
        self._limit, self._profiles = max_output_tokens, profiles
        # One for each kind of request that clients send by turns. Each has its own bounded memory.
        self._translator = lru_cache(maxsize=4)(self._new_translator)

    def translate(
        self, body: bytes, client: Format, stream: bool | None, learnt: Sequence[Profile] | None = None
    ) -> Result:
        if learnt is None:
            learnt = [ANY_MEDIA] if self.is_local else []
        # Only a format's owner signs without a carrier, whichever model the client believes it talks to.
        owner = client.name if is_a_guest(self.format, self.model) else self.model
        signer = owner if client.family == self.format.family else None
        kept = self._recall(body, client)
        cache = self._cache and (_declares_tools(body, client) or None)
        translator = self._translator(NEUTRAL if kept else client.name, signer, stream, cache, key_of(learnt))
        return translator.request(
            redeemed(decode_request(body, client.name, source_model=signer), kept) if kept else body
        )

    def _new_translator(
        self, source: str, signer: str | None, stream: bool | None, cache: bool | None, learnt: bytes
    ) -> Translator:
        return Translator(
            source,
            self.format.name,
            model=self.model,
            source_model=signer,
            profiles=[*decode(learnt), *self._profiles],
            stream=stream,
            cache=cache,
            max_output_tokens=self._limit,
        )

    def tickets(self, body: bytes, client: Format) -> Tickets | None:
        """For the reply to this request, if it may have signed calls and the client's format no field to keep them."""
        if not (self._memory and client.flat_messages and _declares_tools(body, client)):
            return None
        history = decode_request(body, client.name).messages if client.clients_drop_ids else None
        return Tickets(self._memory, None if history is None else self._memory.places(history)[-1])

    def _recall(self, body: bytes, client: Format) -> dict[str, Kept]:
        if not (self._memory and client.flat_messages):
            return {}
        kept = self._memory.recall(body)
        if client.clients_drop_ids:
            return self._memory.recall_by_place(decode_request(body, client.name).messages) | kept
        return kept

    def for_reply(self, request: Result, route: Route, headers: Mapping[str, str]) -> Outgoing:
        return self._outgoing(request.path, request.json, request, route, headers)

    def for_count(self, asked: bytes, route: Route, headers: Mapping[str, str]) -> Outgoing | None:
        if (counter := self.http.counter) is None:
            return None
        try:
            request = self.translate(asked, route.format, False)
        except TurnwireError:  # what could not be sent can still be estimated
            return None
        body = encode(counter.write(request.data, self.model))
        return self._outgoing(filled(counter.path, self.model), body, request, route, headers)

    def _outgoing(self, path: str, body: bytes, request: Result, route: Route, asked: Mapping[str, str]) -> Outgoing:
        headers = {"content-type": JSON, "user-agent": "turnwire-gateway"} | request.headers | self._key_header
        for name in self.http.flag_headers:
            if name in route.http.flag_headers and (flags := asked.get(name, "")).isascii() and flags.isprintable():
                merged = dict.fromkeys(map(str.strip, f"{flags},{headers.get(name, '')}".split(",")))
                headers |= {name: ",".join(filter(None, merged))} if flags else {}
        if self.http.place_flags:
            body = self.http.place_flags(headers, body)
        query = self._query and ("&" if "?" in path else "?") + self._query
        return Outgoing(self.base + path + query, headers, body)

    def proxy(self) -> str | None:
        """The one that the environment names for it. A key for this machine goes through none."""
        from urllib.request import getproxies, proxy_bypass  # slow to import

        url = urlsplit(self.base)
        return None if self.is_local or proxy_bypass(url.netloc) else getproxies().get(url.scheme)


def _split_url(url: str) -> tuple[str, str]:
    """No message quotes it, since it may hold a secret."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        is_sound = False
    if not is_sound or "@" in parts.netloc:
        raise TurnwireError("the backend's URL must be like https://host/v1, with no user name or password")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", parts.query


def _declares_tools(body: bytes, client: Format) -> bool:
    members = members_of(body)
    declared = (members.get(pointer.split("/")[1], b"") for pointer in client.paths.get("tools", "").split())
    return any(len(tools) > len(b"null") for tools in declared)
