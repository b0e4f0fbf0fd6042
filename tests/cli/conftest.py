import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnwire.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty directory. `content` is saved as `name` first, and the exit status is checked."""
    monkeypatch.chdir(tmp_path)

    def run(command, content=None, *, name="in", status=0):
        if content is not None:
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
