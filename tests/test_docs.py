import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from checks import doc_tables

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), namespace)


def test_the_commands_on_the_example_files_run(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    commands = set(re.findall(r"turnwire (\w+ examples/[^`\n]*)$", manual, re.MULTILINE))
    assert commands
    for command in commands:
        subprocess.run([sys.executable, "-m", "turnwire", *command.split()], cwd=tmp_path, check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in readme] == []


@pytest.mark.parametrize("page", doc_tables.TABLES, ids=lambda page: page.name)
def test_the_tables_are_current(page):
    assert page.read_text(encoding="utf-8") == doc_tables.current(page), "run `make docs`"
