"""Write `generated/turnwire_types`. Nothing is replaced unless all of it works."""

import inspect
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import base, catalogue, dialects, schemas, standalone, structs

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Written by `make generate` from schemas/. Edit those, not this file.\n"
PACKAGE_DOC = '"""msgspec structs for the neutral form (`core`) and for each wire format, one module each."""\n'


def build(source: Path, package: Path) -> None:
    modules = schemas.load(source)
    (package / "schemas").mkdir(parents=True)
    _write(package / "__init__.py", HEADER + PACKAGE_DOC)
    _write(package / "py.typed", "")
    _write(package / "base.py", HEADER + inspect.getsource(base))
    _write(package / "formats.py", catalogue.render(ROOT / "src/turnwire/formats", HEADER))
    for module in modules:
        _write(package / f"{module.identifier}.py", structs.render(module, HEADER))
    for module in modules + dialects.load(source, modules):
        for name, schema in standalone.bundle(module):
            _write(package / "schemas" / f"{name}.json", json.dumps(schema, indent=2) + "\n")
    for command in (["check", "--fix-only", "--select=I,F401,RUF036,UP007"], ["format"]):
        options = ["--quiet", "--no-cache", "--config", str(ROOT / "pyproject.toml")]
        subprocess.run([sys.executable, "-m", "ruff", *command, *options, str(package)], check=True)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    destination = ROOT / "generated" / "turnwire_types"
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch) / destination.name
        try:
            build(ROOT / "schemas", package)
        except schemas.SchemaError as error:
            sys.exit(f"error: {error}")
        shutil.rmtree(destination, ignore_errors=True)
        shutil.copytree(package, destination)


if __name__ == "__main__":
    main()
