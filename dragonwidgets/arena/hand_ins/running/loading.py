"""Runs a hand-in's file in its own process, and finds the bot that it leaves."""

import builtins
import linecache
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import decode_source
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

from dragonwidgets.arena.hand_ins.hand_in import EXPORTED, code_cells, is_notebook
from dragonwidgets.players.asking import users_lines

_WRITTEN = Path("bot.py")  # where a notebook's %%writefile would put it
_MAGIC = re.compile(r"^[ \t]*[!%][a-zA-Z{%]", re.MULTILINE)

Tell = Callable[[str], None]


class OutOfTime(BaseException):
    """Raised into the student's code. `except Exception` does not catch it."""


class LoadError(Exception):
    """There is no bot to play. The message goes on from the name of the file."""


def where(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f" (line {error.lineno} of {error.filename})"
    return "".join(f" ({line})" for line in users_lines(error)[-1:])


def _described(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else error
    return f"{type(error).__name__}: {words!s:.200}{where(error)}"


def _is_an_export(script: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        compile(script, "", "exec")
        return bool(EXPORTED.search(script))
    return bool(EXPORTED.search(script) or _MAGIC.search(script))


class Loader:
    """Making one does all that should not count as the student's time."""

    def __init__(self, main: Path) -> None:
        """It runs in the folder of `main`, and can also import from those above, up to this one."""
        file = main.resolve()
        folders = [str(folder.resolve()) for folder in main.parents]
        os.chdir(file.parent)
        self._name, self._script, self._cells = file.name, "", list[tuple[int, str]]()
        try:
            if is_notebook(file.name):
                self._cells = code_cells(file.read_bytes())
            else:
                self._script = decode_source(file.read_bytes())
        except (SyntaxError, UnicodeError, LookupError):
            raise LoadError("cannot be read as text. Save it in UTF-8.") from None
        except ValueError as error:
            raise LoadError(f"cannot be read: {error}.") from None
        sys.argv, self._shell = [file.name], None
        if is_notebook(file.name) or _is_an_export(self._script):
            from dragonwidgets.arena.hand_ins.running.notebooks import Notebook

            self._shell = Notebook.instance()
        sys.path[:0] = folders

    def load(self, note: Tell, at: Tell, is_late: Callable[[], bool]) -> Any:
        """Runs the file. `note` hears of all that failed or was not run, and `at` of each cell."""
        names = self._run_cells(note, at, is_late) if self._shell else self._run_script(note)
        if self._shell and "bot" not in names and _WRITTEN.is_file() and not is_late():
            note(f"{self._name} has no bot of its own, so the one in {_WRITTEN} was marked.")
            self._name, self._script = _WRITTEN.name, _WRITTEN.read_text("utf-8", "replace")
            names = self._run_script(note)
        if not callable(bot := names.get("bot")):
            raise LoadError("left no function called bot(state, moves) to play.")
        return bot

    def _run_script(self, note: Tell) -> dict[str, Any]:
        """Runs it as if imported. It is __main__ too, where its pickles look for their classes."""
        name, script, stem = self._name, self._script, Path(self._name).stem
        module = ModuleType("entrant" if stem in sys.modules else stem)
        folders = takewhile(lambda at: (at / "__init__.py").exists(), Path(name).resolve().parents)
        module.__package__ = ".".join(reversed([folder.name for folder in folders]))
        module.__file__ = str(Path(name).resolve())
        sys.modules.update({module.__name__: module, "__main__": module})
        vars(builtins)["display"] = print
        linecache.cache[name] = (len(script), None, script.splitlines(keepends=True), name)
        try:
            exec(compile(script, name, "exec"), vars(module))
        except OutOfTime as error:
            note(f"{name} ran out of time{where(error)}. The rest of it was not run.")
        except BaseException as error:
            unread = isinstance(error, SyntaxError) and error.filename == name
            rest = "None of it was run." if unread else "The rest of it was not run."
            note(f"{name} raised {_described(error)}. {rest}")
        return vars(module)

    def _run_cells(self, note: Tell, at: Tell, is_late: Callable[[], bool]) -> dict[str, Any]:
        assert self._shell is not None
        for number, source in self._cells or enumerate(
            self._shell.cells_of_export(self._script), 1
        ):
            begins = source.strip().partition("\n")[0][:40]
            cell, error = f"Cell {number} of {self._name}, which begins {begins!r},", None
            at(f"cell {number} of {self._name}, which begins {begins!r}")
            with suppress(OutOfTime):
                error = self._shell.run(f"cell {number} of {self._name}", source)
            if is_late():
                line = where(error) if error else ""
                note(f"{cell} ran out of time{line}. No cell after it was run.")
                break
            if error:
                note(f"{cell} raised {_described(error)}.")
        at("")
        names: dict[str, Any] = self._shell.user_ns
        return names
