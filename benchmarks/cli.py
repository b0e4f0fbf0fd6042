"""`turnwire convert` on a large JSON Lines file, beside a loop over the fastest peer: `python -m benchmarks.cli`."""

import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import msgspec

from . import peers
from .traffic import MODELS, openai_chat, script

SOURCE, TARGET, PEER = "openai-chat", "anthropic", "linguafranca"
SCRIPTS = (script.one_line(), script.chat(2), script.chat(5), script.agent(1), script.agent(3))


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    """Of all its processes together."""
    megabytes: float
    """The peak of its largest process."""


def write_data_set(path: Path, megabytes: int) -> int:
    """Requests from one line to thirty messages, each with an id column. Returns how many."""
    bodies, rows = cycle(map(openai_chat.request, SCRIPTS)), 0
    with path.open("wb") as file:
        while file.tell() < megabytes * 10**6:
            file.write(msgspec.json.encode({"id": rows} | next(bodies)) + b"\n")
            rows += 1
    return rows


def peer_loop(source: str, output: str) -> None:
    convert = peers.load(PEER).request(SOURCE, TARGET)
    with open(source, "rb") as lines, open(output, "wb") as file:
        for line in lines:
            row = msgspec.json.decode(line)
            file.write(msgspec.json.encode({"id": row.pop("id")} | convert(row)) + b"\n")


def _run(command: list[str]) -> Cost:
    start = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, capture_output=True, cwd=Path(__file__).parents[1])
    seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak / 10**6)


def measure(command: list[str], output: Path, rows: int) -> Cost:
    # From a fresh process, since a child's peak counts from its parent's size.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        cost = fresh.submit(_run, command).result()
    with output.open("rb") as lines:
        if sum(script.LANDMARK.encode() in line for line in lines) != rows:
            raise click.ClickException(f"the output of {command} is incomplete")
    output.unlink()
    return cost


def main(megabytes: int = 100, rounds: int = 3) -> None:
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        rows = write_data_set(source, megabytes)
        loop = f"from benchmarks.cli import peer_loop; peer_loop({str(source)!r}, {str(output)!r})"
        ours = ["-m", "turnwire", "convert", str(source), "--to", TARGET, "--model", MODELS[TARGET], "-o", str(output)]
        commands = {
            f"a loop over {PEER}": ["-c", loop],
            "turnwire convert --from": [*ours, "--from", SOURCE],
            "turnwire convert, detecting": ours,
            "turnwire convert --from -j 1": [*ours, "--from", SOURCE, "-j", "1"],
        }
        runs = [[measure(command, output, rows) for command in commands.values()] for _ in range(rounds)]
    best = [min(costs) for costs in zip(*runs, strict=True)]
    click.echo(f"\n{megabytes:,} MB, {rows:,} rows, {SOURCE} to {TARGET}, {os.cpu_count()} cores, best of {rounds}")
    click.echo(f"{'':30}{'wall s':>9}{'CPU s':>9}{'MB/process':>12}{'speed':>8}")
    for name, (seconds, processor_seconds, peak) in zip(commands, best, strict=True):
        click.echo(f"{name:30}{seconds:9.2f}{processor_seconds:9.2f}{peak:12.0f}{best[0].seconds / seconds:7.1f}x")


@click.command()
@click.option("--megabytes", type=click.IntRange(1), default=100, show_default=True, help="The size of the file.")
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def command(megabytes: int, rounds: int) -> None:
    """Time `turnwire convert` on a generated file, and give its peak memory."""
    main(megabytes, rounds)


if __name__ == "__main__":
    command()
