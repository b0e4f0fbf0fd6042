"""Install the wheel, the sdist and the git URL outside the checkout, and run the main job from each.

It uses each supported Python that is installed, and downloads none. The git URL gives the last commit.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSIONS = ("3.11", "3.12", "3.13")
UV = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
ENVIRONMENT = os.environ | {"UV_PYTHON_DOWNLOADS": "never", "PYTHONPATH": ""}
MODEL = "claude-sonnet-4-5"
MAIN_JOB = f"""
import sys
from importlib.resources import files
from pathlib import Path

import turnwire

assert Path(turnwire.__file__).is_relative_to(sys.prefix), turnwire.__file__
for package, name in [
    ("turnwire", "py.typed"),
    ("turnwire", "fit/profiles/anthropic.json"),
    ("turnwire_types", "py.typed"),
    ("turnwire_types", "schemas/conversation.json"),
]:
    assert files(package).joinpath(name).is_file(), (package, name)
body = Path("examples/request.json").read_bytes()
sys.stdout.buffer.write(turnwire.translate_request(body, "openai-chat", "anthropic", model="{MODEL}").json)
"""


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.strip()


def find_python(version: str, scratch: Path) -> str | None:
    """uv searches PATH and its own installs. It takes pyenv's prefix as it takes an executable."""
    for command in ((UV, "python", "find", "--system", version), ("pyenv", "prefix", version)):
        try:
            return run(*command, cwd=scratch)
        except (OSError, subprocess.CalledProcessError):
            continue
    return None


def check(python: str, source: str, folder: Path) -> None:
    (folder / "examples").mkdir(parents=True)
    shutil.copy(ROOT / "examples/request.json", folder / "examples")
    scripts = folder / "venv" / Path(sys.executable).parent.name
    run(UV, "venv", "--python", python, "venv", cwd=folder)
    run(UV, "pip", "install", "--python", "venv", source, cwd=folder)
    from_api = json.loads(run(scripts / "python", "-c", MAIN_JOB, cwd=folder))
    convert = ("convert", "examples/request.json", "--to", "anthropic", "--model", MODEL)
    from_command = json.loads(run(scripts / "turnwire", *convert, cwd=folder))
    if from_api != from_command or from_api["model"] != MODEL or not from_api["messages"]:
        sys.exit(f"{source}: the API gave {from_api}, and the command {from_command}")


def check_all(scratch: Path) -> None:
    run(UV, "build", "--python", sys.executable, "--out-dir", scratch, ROOT, cwd=scratch)
    [wheel], [sdist] = scratch.glob("*.whl"), scratch.glob("*.tar.gz")
    sources = {"wheel": str(wheel), "sdist": str(sdist), "git URL": f"git+{ROOT.as_uri()}"}
    pythons = {version: find_python(version, scratch) for version in VERSIONS}
    if not any(pythons.values()):
        sys.exit("no supported Python was found")
    for version, python in pythons.items():
        if python is None:
            print(f"Python {version}: not installed, skipped")
            continue
        for kind, source in sources.items():
            check(python, source, scratch / version / kind)
            print(f"Python {version}, {kind}: ok")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            check_all(Path(scratch))
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error}\n{error.stderr}")


if __name__ == "__main__":
    main()
