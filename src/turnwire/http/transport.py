"""The shell for programs that use a vendor's SDK, on httpx2."""

from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator, Sequence
from contextlib import aclosing, closing
from typing import Required, TypedDict, Unpack

from ..model.names import AnyFormat
from ..model.neutral import Profile
from .backend import Outgoing
from .exchange import Exchange
from .gateway import Gateway

try:
    import httpx2
except ModuleNotFoundError as error:
    raise ImportError("the transports need httpx2: pip install 'turnwire[http]'") from error


class Options(TypedDict, total=False):
    url: Required[str]
    model: Required[str]
    key: str
    cache: bool | None
    max_output_tokens: int | None
    profiles: Sequence[Profile]


class Transport(httpx2.BaseTransport):
    """Answers a client's requests, whatever host they name, from one backend of the format `target`.

    The options are those of `Gateway`. `transport` reaches the backend, for certificates or limits of your own.
    """

    def __init__(
        self, target: AnyFormat, *, transport: httpx2.BaseTransport | None = None, **options: Unpack[Options]
    ) -> None:
        self._gateway = Gateway(target, client_key=None, **options)
        self._transport = transport or httpx2.HTTPTransport(proxy=self._gateway.backend.proxy())

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        """The reply, as soon as its status is known."""
        exchange = _open(self._gateway, request)
        chunks = self._chunks(exchange, request)
        next(chunks)
        return httpx2.Response(exchange.status or 500, headers=exchange.headers, stream=_Body(chunks))

    def _chunks(self, exchange: Exchange, request: httpx2.Request) -> Generator[bytes]:
        """The first is empty, and comes once the status is known."""
        with exchange:
            outgoing = exchange.forward(request.read())
            while outgoing and not exchange.done:
                try:
                    with closing(self._transport.handle_request(_request(outgoing, request))) as reply:
                        exchange.start(reply.status_code, reply.headers)
                        for chunk in reply.iter_bytes():
                            exchange.feed(chunk)
                            if exchange.done:
                                break
                            if exchange.status:
                                yield b""
                                yield exchange.take()
                    outgoing = exchange.close()
                except httpx2.RequestError as error:
                    exchange.lose(error, timed_out=isinstance(error, httpx2.TimeoutException))
            yield b""
            yield exchange.take()

    def close(self) -> None:
        """Close the connections to the backend."""
        self._transport.close()


class AsyncTransport(httpx2.AsyncBaseTransport):
    """`Transport`, for `httpx2.AsyncClient`."""

    def __init__(
        self, target: AnyFormat, *, transport: httpx2.AsyncBaseTransport | None = None, **options: Unpack[Options]
    ) -> None:
        self._gateway = Gateway(target, client_key=None, **options)
        self._transport = transport or httpx2.AsyncHTTPTransport(proxy=self._gateway.backend.proxy())

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        """The reply, as soon as its status is known."""
        exchange = _open(self._gateway, request)
        chunks = self._chunks(exchange, request)
        await anext(chunks)
        return httpx2.Response(exchange.status or 500, headers=exchange.headers, stream=_AsyncBody(chunks))

    async def _chunks(self, exchange: Exchange, request: httpx2.Request) -> AsyncGenerator[bytes]:
        with exchange:
            outgoing = exchange.forward(await request.aread())
            while outgoing and not exchange.done:
                try:
                    sending = self._transport.handle_async_request(_request(outgoing, request))
                    async with aclosing(await sending) as reply:
                        exchange.start(reply.status_code, reply.headers)
                        async for chunk in reply.aiter_bytes():
                            exchange.feed(chunk)
                            if exchange.done:
                                break
                            if exchange.status:
                                yield b""
                                yield exchange.take()
                    outgoing = exchange.close()
                except httpx2.RequestError as error:
                    exchange.lose(error, timed_out=isinstance(error, httpx2.TimeoutException))
            yield b""
            yield exchange.take()

    async def aclose(self) -> None:
        """Close the connections to the backend."""
        await self._transport.aclose()


class _Body(httpx2.SyncByteStream):
    def __init__(self, chunks: Generator[bytes]) -> None:
        self._chunks = chunks

    def __iter__(self) -> Iterator[bytes]:
        return filter(None, self._chunks)

    def close(self) -> None:
        self._chunks.close()


class _AsyncBody(httpx2.AsyncByteStream):
    def __init__(self, chunks: AsyncGenerator[bytes]) -> None:
        self._chunks = chunks

    def __aiter__(self) -> AsyncIterator[bytes]:
        return (chunk async for chunk in self._chunks if chunk)

    async def aclose(self) -> None:
        await self._chunks.aclose()


def _open(gateway: Gateway, request: httpx2.Request) -> Exchange:
    return gateway.open(request.method, request.url.raw_path.decode(), request.headers)


def _request(outgoing: Outgoing, asked: httpx2.Request) -> httpx2.Request:
    timeout = {"timeout": asked.extensions.get("timeout", {})}
    return httpx2.Request("POST", outgoing.url, headers=outgoing.headers, content=outgoing.body, extensions=timeout)
