"""`turnwire serve`."""

import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec

import click

from ..errors import TurnwireError
from ..model.neutral import Profile
from . import options
from .agents import instructions


@click.command()
@click.option("--to", "target", type=options.FORMAT, metavar="FORMAT", required=True, help="The backend's format.")
@click.option("--url", metavar="URL", required=True, help="The backend's base URL, with its version.")
@options.model("--model", "The backend's model. It answers whichever one a client names.", required=True)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", show_default=True, help="Where to listen.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="Default: 8000. 0 finds one.")
@click.option("--cache/--no-cache", default=True, help="Ask Claude to cache requests that have tools. Default: ask.")
@click.option("--max-output-tokens", type=click.IntRange(1), metavar="N", help="In place of the client's limit.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=600,
    metavar="SECONDS",
    help="How long the backend may be silent. Default: 600.",
)
@click.option("--max-body", type=click.IntRange(1), default=64, metavar="MIB", help="The largest request. Default: 64.")
@options.profiles
def serve(
    target: str,
    url: str,
    model: str,
    host: str,
    port: int,
    cache: bool,
    max_output_tokens: int | None,
    timeout: float,
    max_body: int,
    profiles: list[Profile],
) -> None:
    """Serve every vendor's clients from one model.

    The backend's key is read from TURNWIRE_BACKEND_KEY. Clients must send TURNWIRE_KEY as their API key. If that is
    unset, a key is made and printed.
    """
    if not find_spec("aiohttp"):
        raise TurnwireError("`serve` needs the extra `http`: pip install 'turnwire[http]'")
    if not host:
        raise click.BadParameter("it is empty", param_hint="--host")  # which would mean every address
    import asyncio
    import logging
    import secrets

    from ..http import Gateway
    from ..http.journal import log
    from ..http.server import listening

    given_key = os.environ.get("TURNWIRE_KEY", "").strip()
    client_key = given_key or f"tw-{secrets.token_urlsafe(24)}"
    gateway = Gateway(
        target,
        url=url,
        model=model,
        key=os.environ.get("TURNWIRE_BACKEND_KEY", ""),
        client_key=client_key,
        cache=cache,
        max_output_tokens=max_output_tokens,
        profiles=profiles,
    )
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)

    def announce(port: int) -> None:
        click.echo(instructions(host, port, "${TURNWIRE_KEY}" if given_key else client_key, model))

    asyncio.run(_run(listening(gateway, host, port, timeout=timeout, max_body=max_body * 2**20), announce))


async def _run(server: AbstractAsyncContextManager[int], announce: Callable[[int], None]) -> None:
    import asyncio

    async with server as port:
        announce(port)
        await asyncio.Event().wait()
