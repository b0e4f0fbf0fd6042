"""What all exchanges with one backend share."""

from collections.abc import Sequence

from ..errors import TurnwireError
from ..model.names import AnyFormat
from ..model.neutral import Profile
from .backend import Backend
from .exchange import Exchange, Headers, joined
from .guard import Guard, checked_key
from .journal import Journal
from .routes import Routes

MAX_TARGET = 2048


class Gateway:
    """Serves clients of every live format from one backend of the format `target`. It does no I/O.

    `url` is the backend's base URL with its version, and `key` its key. Clients must send `client_key`; pass None only
    where no stranger can reach the gateway. With `cache`, a model that caches only on request is asked to whenever a
    request has tools. `max_output_tokens` and `profiles` are as for `translate_request`.
    """

    def __init__(
        self,
        target: AnyFormat,
        *,
        url: str,
        model: str,
        client_key: str | None,
        key: str = "",
        cache: bool | None = None,
        max_output_tokens: int | None = None,
        profiles: Sequence[Profile] = (),
    ) -> None:
        self.backend = Backend(target, url, model, key, cache, max_output_tokens, profiles)
        self._routes = Routes()
        self._guard = None
        if client_key is not None:
            if not (client_key := checked_key(client_key, "the clients' key")):
                raise TurnwireError("the clients' key is empty")
            self._guard = Guard(client_key, self._routes.key_headers)
        self._journal = Journal(key.strip(), client_key or "")

    def open(self, method: str, target: str, headers: Headers) -> Exchange:
        """Begin with the head of a client's request. `target` is its path and query, as they were sent."""
        asked = joined(headers)
        path, _, query = target.partition("?")
        routes = self._routes.find(method, path, asked) if len(path) <= MAX_TARGET else []
        route = routes[0] if routes else None
        client = route.format if route else self._routes.likeliest(asked)
        what = f"{client.name} {route.purpose}" if route else self._journal.quoted(f"{method} {path}")
        exchange = Exchange(self.backend, self._journal, what, client, asked)
        if refusal := self._guard and self._guard.refusal(asked, query):
            exchange.fail(*refusal)
        elif route is None:
            exchange.fail(404, f"the gateway has no endpoint {what}")
        else:
            exchange._follow(routes, query)
        return exchange
