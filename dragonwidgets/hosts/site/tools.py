"""Runs the other programs that an export needs: npm, pip, Node.js and JupyterLite."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from dragonwidgets.engine.errors import DragonError

_MOST_QUOTED = 1_500  # characters of its complaint, whose end has the cause


def run(
    command: Sequence[str | Path],
    failure: str,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> None:
    """Runs it silently. If it fails, raises DragonError with `failure` and what it said."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise DragonError(f"{failure}:\n{done.stderr.strip()[-_MOST_QUOTED:]}")
