"""What Python cannot do where it runs in a browser, as in JupyterLite."""

import sys

from dragonwidgets.engine.errors import DragonError

_INSTEAD = "Use a Python that is installed on a computer."


def need_a_computer(what: str) -> None:
    """Refuses `what` in Pyodide, as `need_processes` does."""
    if sys.platform == "emscripten":
        raise DragonError(f"{what} is too much for Python in a browser. {_INSTEAD}")


def need_processes(what: str) -> None:
    """Refuses `what` in Pyodide. Call it before importing anything that Pyodide goes without."""
    if sys.platform == "emscripten":
        raise DragonError(
            f"{what} needs other processes, which Python in a browser cannot start. {_INSTEAD}"
        )
