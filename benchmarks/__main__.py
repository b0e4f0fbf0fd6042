"""Run the benchmark."""

import gc
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

import click

from . import peers, report, translations
from .case import OURS
from .constructors import constructors
from .imports import measure_imports
from .timing import FULL, QUICK, Effort, Timing, measure

GENERATED = {
    "requests": translations.requests,
    "runs": translations.runs,
    "responses": translations.responses,
    "streams": translations.streams,
    "constructors": constructors,
}
IN_TABLE = (*GENERATED, "import")
# Modules that print a report of their own.
APART = ("history", "cli")


@click.command()
@click.option("--kind", "kinds", type=click.Choice([*IN_TABLE, *APART]), multiple=True, help="Only this; repeatable.")
@click.option("--match", default="", metavar="REGEX", help="Only the cases whose title matches.")
@click.option("--quick", is_flag=True, help="Fewer and shorter rounds.")
@click.option(
    "--recordings",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="In place of generated traffic, sample FORMAT/requests.jsonl, responses.jsonl and streams.jsonl from here.",
)
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw the ratios in this SVG file.")
def main(kinds: Sequence[str], match: str, quick: bool, recordings: Path | None, chart: Path | None) -> None:
    """Time turnwire beside its peers, in processor time, and print how many times as fast as the fastest it is."""
    kinds = kinds or (IN_TABLE if match or quick or recordings else IN_TABLE + APART)
    timings = []
    for timing in _timings(kinds, match, QUICK if quick else FULL, recordings):
        if not timings:
            click.echo(report.heading())
        timings.append(timing)
        click.echo(report.row(timing))
    if not timings and set(kinds).isdisjoint(APART):
        raise click.UsageError("no case matches")
    click.echo("\n".join(report.summary(timings)))
    if chart:
        import_module(".chart", __package__).draw(timings, chart)
    for kind in APART:
        if kind in kinds:
            import_module(f".{kind}", __package__).main()
    # A recording may be one that no translator should accept, such as a request whose history is on a server.
    sys.exit(not recordings and any(OURS not in timing.seconds for timing in timings))


def _timings(kinds: Sequence[str], match: str, effort: Effort, recordings: Path | None) -> Iterator[Timing]:
    sources = GENERATED
    if recordings:
        sources = {
            f"{kind}s": partial(translations.recorded, recordings, kind) for kind in ("request", "response", "stream")
        }
    for name in peers.MODULES:
        peers.load(name)
    warnings.simplefilter("ignore")
    gc.freeze()  # or whoever sets off a full collection pays for walking every peer's modules
    for kind, cases in sources.items():
        if kind in kinds:
            yield from (measure(case, effort) for case in cases() if re.search(match, case.title))
    if "import" in kinds and not recordings and re.search(match, "import"):
        yield measure_imports(effort)


if __name__ == "__main__":
    main()
