"""`turnwire serve` beside LiteLLM's proxy, on one scripted backend on loopback: `python -m benchmarks.serve`."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp
import click
from aiohttp import web
from msgspec.json import encode

from .peers import OFFLINE
from .traffic import FORMATS, MODELS, script

KEY = "sk-key-of-the-benchmark"
PATHS = {"anthropic": "/v1/messages", "openai-chat": "/v1/chat/completions"}
HEADERS = {"authorization": f"Bearer {KEY}", "content-type": "application/json"}
AT_ONCE, STREAMS, PACE = 16, 200, 0.05  # `PACE` is the seconds between a slow stream's events
SLOWLY = "Slowly"


class Case(NamedTuple):
    title: str
    client: str
    backend: str
    script: script.Script
    stream: bool

    def body(self, format: str) -> bytes:
        return encode(FORMATS[format].request(self.script) | {"model": "m", "stream": self.stream})


CASES = (
    Case("one line, whole", "openai-chat", "anthropic", script.one_line(), False),
    Case("100 messages, streamed", "openai-chat", "anthropic", script.agent(10), True),
    Case("100 messages, streamed", "anthropic", "openai-chat", script.agent(10), True),
)
SLOW = Case("", "openai-chat", "anthropic", script.Script([script.User(SLOWLY)]), True)


def _frames(format: str, sentences: int) -> list[bytes]:
    events = FORMATS[format].stream(script.answer(sentences))
    if format == "anthropic":
        return [b"event: %b\ndata: %b\n\n" % (event["type"].encode(), encode(event)) for event in events]
    return [b"data: %b\n\n" % data for data in (*map(encode, events), b"[DONE]")]


def run_backend(format: str, port: int) -> None:
    whole, quick, slow = encode(FORMATS[format].response(script.answer(4))), _frames(format, 4), _frames(format, 15)

    async def answer(request: web.Request) -> web.StreamResponse:
        body = await request.read()
        if b'"stream":true' not in body and b'"stream": true' not in body:
            return web.Response(body=whole, content_type="application/json")
        reply, is_slow = web.StreamResponse(headers={"content-type": "text/event-stream"}), SLOWLY.encode() in body
        await reply.prepare(request)
        for frame in slow if is_slow else quick:
            await reply.write(frame)
            await asyncio.sleep(PACE if is_slow else 0)
        return reply

    app = web.Application()
    app.router.add_post(PATHS[format], answer)
    web.run_app(app, host="127.0.0.1", port=port, backlog=1024, access_log=None)


class Server(NamedTuple):
    url: str
    pid: int

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024 / 10**6


@contextmanager
def running(*command: str) -> Iterator[Server]:
    """The command gets a free port as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = OFFLINE | {"PATH": os.environ["PATH"], "TURNWIRE_KEY": KEY, "TURNWIRE_BACKEND_KEY": KEY}
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        [*command, str(port)], env=env, stdout=quiet, stderr=quiet, cwd=Path(__file__).parents[1]
    )
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        else:
            raise click.ClickException(f"{command} did not start")
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


def gateways(format: str, url: str, litellm: str | None, folder: Path) -> Iterator[tuple[str, list[str]]]:
    ours = ["--to", format, "--url", f"{url}/v1", "--model", MODELS[format], "--port"]
    yield "turnwire", [sys.executable, "-m", "turnwire", "serve", *ours]
    if litellm:
        provider, base = ("anthropic", url) if format == "anthropic" else ("hosted_vllm", f"{url}/v1")
        model = {"model": f"{provider}/{MODELS[format]}", "api_base": base, "api_key": KEY}
        config = {
            "model_list": [{"model_name": "m", "litellm_params": model}],
            "litellm_settings": {"drop_params": True, "telemetry": False},
            "general_settings": {"master_key": KEY},
        }
        (path := folder / "litellm.yaml").write_bytes(encode(config))
        yield "litellm", [litellm, "--config", str(path), "--host", "127.0.0.1", "--port"]


async def ask(session: aiohttp.ClientSession, url: str, body: bytes) -> float:
    start = time.perf_counter()
    async with session.post(url, data=body, headers=HEADERS) as reply:
        if script.LANDMARK.encode() not in (answer := await reply.read()):
            raise click.ClickException(f"{url} gave an incomplete reply: {reply.status} {answer[-300:]!r}")
    return time.perf_counter() - start


def _session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def load(server: Server, case: Case, format: str, seconds: float) -> tuple[float, float]:
    """The median milliseconds of a request on its own, and the requests a second with several at once."""
    url, body = server.url + PATHS[format], case.body(format)

    async def repeat(seconds: float) -> list[float]:
        end, times = time.perf_counter() + seconds, []
        while time.perf_counter() < end:
            times.append(await ask(session, url, body))
        return times

    async with _session() as session:
        for _ in range(10):
            await ask(session, url, body)
        latency, start = median(await repeat(seconds)), time.perf_counter()
        count = sum(map(len, await asyncio.gather(*(repeat(seconds) for _ in range(AT_ONCE)))))
    return latency * 1000, count / (time.perf_counter() - start)


async def crowd(server: Server) -> str:
    """Slow streams, all at once: the server's memory before and at each quarter, and how long the slowest took."""
    url, body, sizes = server.url + PATHS[SLOW.client], SLOW.body(SLOW.client), [server.megabytes()]
    length = len(_frames(SLOW.backend, 15)) * PACE
    async with _session() as session:
        streams = asyncio.gather(*(ask(session, url, body) for _ in range(STREAMS)))
        for _ in range(4):
            await asyncio.sleep(length / 4)
            sizes.append(server.megabytes())
        slowest = max(await streams)
    return f"{' '.join(f'{size:.0f}' for size in sizes)} MB; the slowest took {slowest:.1f} s, of {length:.1f} s sent"


@click.command()
@click.option("--litellm", metavar="PROGRAM", help="The `litellm` of an environment that has `litellm[proxy]`.")
@click.option("--seconds", type=click.FloatRange(0.1), default=5, show_default=True, help="For each figure.")
def main(litellm: str | None, seconds: float) -> None:
    """Measure the latency that a gateway adds, its requests a second, and its memory under many streams."""
    click.echo(f"{os.cpu_count()} cores, shared by the load, the gateway and the backend; {AT_ONCE} requests at once")
    for format in PATHS:
        code = f"import sys; from benchmarks.serve import run_backend; run_backend({format!r}, int(sys.argv[1]))"
        with running(sys.executable, "-c", code) as backend, TemporaryDirectory() as folder:
            direct = {c.title: asyncio.run(load(backend, c, format, seconds))[0] for c in CASES if c.backend == format}
            for name, command in gateways(format, backend.url, litellm, Path(folder)):
                with running(*command) as gateway:
                    for case in (case for case in CASES if case.backend == format):
                        latency, rate = asyncio.run(load(gateway, case, case.client, seconds))
                        title = f"{case.client} on {format}, {case.title}"
                        click.echo(f"{name:10}{title:52}{latency - direct[case.title]:8.2f} ms added{rate:8.0f} /s")
                    if format == SLOW.backend:
                        click.echo(f"{name:10}{STREAMS} streams at once: {asyncio.run(crowd(gateway))}")


if __name__ == "__main__":
    main()
