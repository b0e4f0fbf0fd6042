"""List the gaps, and fail on any that `known.txt` does not hold. `--accept` rewrites that file."""

import argparse
import json
import sys
from pathlib import Path

from codegen.schemas import load

from . import models
from .compare import gaps
from .sdks import described

KNOWN = Path(__file__).with_name("known.txt")
SCHEMAS = Path(__file__).parents[2] / "schemas"


def report(found: list[str], known: list[str]) -> int:
    new = [gap for gap in found if gap not in known]
    print(*(f"known  {gap}" for gap in found if gap in known), *(f"NEW    {gap}" for gap in new), sep="\n")
    print(f"{len(found)} gaps, {len(new)} of them new")
    return 1 if new else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m checks.drift", description=__doc__)
    parser.add_argument("--accept", action="store_true", help="record today's gaps as known")
    parser.add_argument("table", type=Path, help="LiteLLM's table of models, which `make drift` fetches")
    arguments, theirs = parser.parse_args(), described()
    found = [gap for module in load(SCHEMAS) if module.name in theirs for gap in gaps(module, theirs[module.name])]
    found += models.gaps(json.loads(arguments.table.read_bytes()))
    if arguments.accept:
        KNOWN.write_text("".join(f"{gap}\n" for gap in found), encoding="utf-8")
    return report(found, KNOWN.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    sys.exit(main())
