"""List the built-in formats from their folders, so that no list is kept by hand."""

import json
from pathlib import Path

from .schemas import SchemaError


def render(folder: Path, header: str) -> str:
    paths = {path.stem.replace("_", "-"): path for path in folder.glob("[a-z]*") if _is_module(path)}
    names = sorted(paths)
    signs = {name: _read(file) for name in names if (file := paths[name] / "signs.json").exists()}
    return (
        f'{header}"""The built-in formats, and what gives each away."""\n\n'
        "from typing import Any, Literal\n\n"
        f"FormatName = Literal{names}\n\n"
        f"SIGNS: dict[str, Any] = {signs}\n"
    )


def _is_module(path: Path) -> bool:
    return path.suffix == ".py" or (path / "__init__.py").exists()


def _read(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise SchemaError(f"{path}: {error}") from None
