"""Runs a notebook, or its export as a script, from top to bottom with IPython. Nothing is shown."""

import ast
import importlib
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

_IDLE_MAGICS = ("matplotlib", "pip", "conda", "mamba", "micromamba", "uv")
_INSTALLS = re.compile(r"\b(pip\d?|conda|mamba|micromamba|uv|apt(-get)?)\b.*\b(un)?install\b")
_NBCONVERT_CELL = re.compile(r"^# In\[.*\]:$", re.MULTILINE)
_COLAB_HID_MAGICS = "# Commented out IPython magic"
_COLAB_CELL_MAGIC = re.compile(r"^(# %%\w.*(?:\n#.*)*)", re.MULTILINE)


class _Compiler(CachingCompiler):
    cell = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.cell


class Notebook(InteractiveShell):
    """IPython shows errors and goes on, also within magics such as %run. Here they are kept."""

    def __init__(self, **options: Any) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        super().__init__(config=config, compiler_class=_Compiler, **options)  # type: ignore[no-untyped-call]
        self.errors: list[BaseException] = []
        self.display_formatter.format = lambda *_, **__: ({}, {})  # type: ignore[method-assign,union-attr]
        for name in _IDLE_MAGICS:
            self.register_magic_function(lambda line: None, "line", name)

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        self.showsyntaxerror() if exc_tuple is None else self.errors.append(exc_tuple[1])

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.errors += filter(None, [sys.exception()])

    def showindentationerror(self) -> None:
        self.showsyntaxerror()

    def show_usage_error(self, exc: BaseException) -> None:
        self.errors.append(exc)

    def enable_gui(self, gui: object = None) -> None:
        """There is no window."""

    def ask_exit(self) -> None:
        raise SystemExit

    def system(self, cmd: str) -> None:
        """A line that begins with "!". The usual way needs a terminal."""
        if not _INSTALLS.search(cmd):
            self.system_raw(cmd)  # type: ignore[no-untyped-call]

    def run(self, name: str, source: str) -> BaseException | None:
        """Returns the cell's first error."""
        self.compile.cell, self.errors = name, []  # type: ignore[attr-defined]
        importlib.invalidate_caches()  # the cell before may have written a module
        result = self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
        errors = [*self.errors, result.error_before_exec, result.error_in_exec]
        return next(filter(None, errors), None)

    def cells_of_export(self, script: str) -> Iterator[str]:
        """nbconvert marks its cells. Colab does not, so there each statement is one."""
        if _NBCONVERT_CELL.search(script):
            yield from _NBCONVERT_CELL.split(script)[1:]
            return
        hidden = _COLAB_HID_MAGICS in script
        for index, part in enumerate(_COLAB_CELL_MAGIC.split(script) if hidden else [script]):
            if index % 2:
                yield re.sub(r"^# ?", "", part, flags=re.MULTILINE)
            else:
                shown = re.sub(r"^# ([ \t]*%[a-zA-Z])", r"\1", part, flags=re.M) if hidden else part
                yield from _statements(shown, self.transform_cell)


def _statements(code: str, to_python: Callable[[str], str]) -> list[str]:
    try:
        return [ast.unparse(node) for node in ast.parse(to_python(code)).body]
    except SyntaxError:  # which running it reports
        return [code]
