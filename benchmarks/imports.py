"""How long each translator takes to import, in a new interpreter."""

import os
import subprocess
import sys

from . import peers
from .case import OURS, Case
from .timing import Effort, Timing

_PROGRAM = "import time; start = time.process_time(); import {}; print(time.process_time() - start)"


def measure_imports(effort: Effort) -> Timing:
    modules = {OURS: "turnwire"} | peers.MODULES
    best = {name: _seconds(module) for name, module in modules.items()}
    for _ in range(effort.rounds):
        best |= {name: min(seconds, _seconds(modules[name])) for name, seconds in best.items() if seconds < 1}
    return Timing(Case("import", "new interpreter", lambda: None, {}), best)


def _seconds(module: str) -> float:
    command = [sys.executable, "-c", _PROGRAM.format(module)]
    env = os.environ | peers.OFFLINE | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
    return float(subprocess.run(command, env=env, capture_output=True, check=True).stdout)
