"""Runs in the browser before a notebook's first cell, and fits JupyterLite's kernel to the lessons.

A plot fetches matplotlib. Where that fails, the plot says so in a line, and Run All goes on.
"""

import re
import sys
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from dragonwidgets.hosts.site.browser.compiling import compile_imported

NO_PLOT = "matplotlib could not be fetched, so there is no plot. To try again, run from the top."

_PLOTS = re.compile(r"\b(matplotlib|plt|plot)\b")


def _lacks_matplotlib(error: BaseException | None) -> bool:
    """Whether that is an error's cause: a failed import, or later the name that it would set."""
    if not isinstance(error, ModuleNotFoundError | NameError):
        return False
    return error.name in ("matplotlib", "plt") and find_spec("matplotlib") is None


def _fetch_for_plots(kernel: Any) -> None:
    """The kernel fetches only what a cell imports, and `result.plot()` imports nothing."""
    pyodide, has_failed = import_module("pyodide_js"), False

    async def fetch_for(cell: str) -> None:
        nonlocal has_failed
        # After a failure only an import tries again, since each try may be a long wait.
        if _PLOTS.search(cell) and not has_failed and "matplotlib" not in cell:
            await pyodide.loadPackage("matplotlib", errorCallback=lambda _: None)
        await pyodide.loadPackagesFromImports(cell, errorCallback=lambda _: None)
        if _PLOTS.search(cell):
            invalidate_caches()
            has_failed = find_spec("matplotlib") is None

    kernel._load_packages_from_imports = fetch_for


def _excuse_plots(shell: Any) -> None:
    show_traceback = shell.showtraceback

    def show(*arguments: Any, **options: Any) -> None:
        if _lacks_matplotlib(sys.exception()):
            print(NO_PLOT)  # with no traceback, the cell counts as done
        else:
            show_traceback(*arguments, **options)

    shell.showtraceback = show


def prepare() -> None:
    # Gymnasium imports this for its processes, which no lesson starts. Pyodide cannot import it.
    locks = sys.modules["multiprocessing.synchronize"] = ModuleType("multiprocessing.synchronize")
    vars(locks)["Semaphore"] = type("Semaphore", (), {})
    lite = import_module("pyodide_kernel")
    _fetch_for_plots(import_module("pyodide_kernel.kernel"))
    _excuse_plots(lite.ipython_shell)
    lite.ipython_shell.Completer.use_jedi = False


def rehearse() -> bytes:
    """Run at export, under Node.js: shows that a kernel can start, and compiles what it imports."""
    prepare()
    import_module("piplite")
    ours = import_module("dragonwidgets")
    for module in walk_packages(
        import_module("dragonwidgets.boards").__path__, "dragonwidgets.boards."
    ):
        import_module(module.name)
    for name in ("numpy.ma", "numpy.random", "dragonwidgets.hosts.notebook.boards"):
        import_module(name)
    for name in ("simulate", "review", "check"):
        getattr(ours, name)
    return compile_imported(optimize=0)
