"""The shell behind `turnwire serve`, on aiohttp."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address

import aiohttp
from aiohttp import web

from .backend import Outgoing
from .exchange import Exchange
from .gateway import Gateway
from .local import is_loopback

CONNECT_SECONDS = 10
TICK_SECONDS = 5.0
_UNHEARD = logging.Logger("aiohttp", logging.CRITICAL + 1)  # it quotes malformed requests, keys and all


class _Client:
    """The way back to one client."""

    def __init__(self, request: web.Request, exchange: Exchange) -> None:
        self._request, self._exchange = request, exchange
        self._stream: web.StreamResponse | None = None

    async def flush(self) -> None:
        exchange = self._exchange
        if self._stream is None:
            if exchange.status is None or exchange.done:
                return
            self._stream = web.StreamResponse(status=exchange.status, headers=exchange.headers)
            await self._stream.prepare(self._request)
        if data := exchange.take():
            await self._stream.write(data)

    async def keep_alive(self) -> None:
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(TICK_SECONDS)
                self._exchange.tick()
                await self.flush()

    async def finish(self) -> web.StreamResponse:
        exchange = self._exchange
        if self._stream is None:
            return web.Response(status=exchange.status or 500, headers=exchange.headers, body=exchange.take())
        with suppress(ConnectionError):
            await self._stream.write_eof(exchange.take())
        return self._stream


class _Handler:
    def __init__(self, gateway: Gateway, session: aiohttp.ClientSession, timeout: float, is_local: bool) -> None:
        self._gateway, self._session, self._timeout, self._is_local = gateway, session, timeout, is_local

    async def handle(self, request: web.Request) -> web.StreamResponse:
        with self._gateway.open(request.method, request.raw_path, request.headers) as exchange:
            client = _Client(request, exchange)
            if self._is_local and not _is_private_name(request.host):
                exchange.fail(403, "the gateway listens on loopback, and does not go by this host's name")
            outgoing = None if exchange.done else exchange.forward(await _body(request, exchange))
            while outgoing:
                outgoing = await self._relay(outgoing, exchange, client)
            return await client.finish()

    async def _relay(self, outgoing: Outgoing, exchange: Exchange, client: _Client) -> Outgoing | None:
        ticker = asyncio.create_task(client.keep_alive())
        try:
            async with asyncio.timeout(self._timeout):  # the session's own starts only once the body is sent
                reply = await self._session.post(
                    outgoing.url, data=outgoing.body, headers=outgoing.headers, allow_redirects=False
                )
            async with reply:
                exchange.start(reply.status, reply.headers)
                while not exchange.done and (chunk := await reply.content.readany()):
                    exchange.feed(chunk)
                    if reply.content.at_eof():
                        break
                    await client.flush()
            return exchange.close()
        except (aiohttp.ClientError, OSError) as error:
            exchange.lose(error, timed_out=isinstance(error, TimeoutError))
            return None
        finally:
            ticker.cancel()


async def _body(request: web.Request, exchange: Exchange) -> bytes:
    limit = request.client_max_size
    try:
        if (request.content_length or 0) <= limit:
            return await request.read()  # it counts what is decompressed
    except web.RequestPayloadError:
        exchange.fail(400, "the request's body is cut or badly compressed")
    except web.HTTPRequestEntityTooLarge:
        pass
    exchange.fail(413, f"the request's body is over {limit} bytes: see --max-body")
    return b""


def _is_private_name(host: str) -> bool:
    """A page can make any name that it owns resolve to loopback, but it can own none of these."""
    name = (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower()
    if name == "localhost" or name.endswith((".localhost", ".internal")):
        return True
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


@asynccontextmanager
async def listening(gateway: Gateway, host: str, port: int, *, timeout: float, max_body: int) -> AsyncIterator[int]:
    """Serve while the block runs, on the port that it gets. `timeout` is how long the backend may be silent."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS, sock_read=timeout),
        proxy=gateway.backend.proxy(),
    ) as session:
        app = web.Application(client_max_size=max_body)
        app.router.add_route("*", "/{path:(?s:.*)}", _Handler(gateway, session, timeout, is_loopback(host)).handle)
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None, logger=_UNHEARD, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
            yield runner.addresses[0][1]
        finally:
            await runner.cleanup()
