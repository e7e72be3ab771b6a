"""A board's traits: what they accept, and what becomes of an observer that raises."""

import traceback
from collections.abc import Callable
from typing import Any

import traitlets
from traitlets import EventHandler

from dragonwidgets.engine.errors import OptionError, check_speed, flag, unknown
from dragonwidgets.rulebook.house_rules import MATCH_OPTIONS
from dragonwidgets.words import speaking
from dragonwidgets.words.languages import names

_OF_THE_MATCH = {*MATCH_OPTIONS, "game", "mode", "rules", "players", "state", "winner"}


class TraitRefusedError(OptionError, traitlets.TraitError):
    """Code that is written for any widget catches the second of these."""


class Checked(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in Colab's traitlets
    """`check(owner, name, value)` returns the value to keep, or raises an OptionError."""

    def __init__(self, default: object, check: Callable[[Any, str, Any], object]) -> None:
        super().__init__(default)
        self._check = check

    def validate(self, obj: object, value: object) -> object:
        try:
            return self._check(obj, str(self.name), value)
        except OptionError as error:
            raise TraitRefusedError(str(error)) from None


def _switch(default: bool) -> Checked:
    return Checked(default, lambda _, name, value: flag(name, value))


def _check_language(_board: object, name: str, code: object) -> str:
    if not isinstance(code, str) or code not in names():
        raise unknown(name, code, names())
    return code


class _Guarded:
    """It equals its observer, so that `unobserve` finds it."""

    def __init__(self, observer: Callable[[Any], object]) -> None:
        self._observer = observer

    def __call__(self, change: Any) -> None:
        try:
            with speaking("en"):  # as in the rest of the user's code
                self._observer(change)
        except Exception as error:
            traceback.print_exc()
            change["owner"]._show_fault(change["name"], error)  # noqa: SLF001 - no part of the API

    def __eq__(self, other: object) -> bool:
        return other == self._observer

    def __hash__(self) -> int:
        return hash(self._observer)


class BoardTraits(traitlets.HasTraits):
    """None is synced, so a browser can change only those that a button of the board offers."""

    speed = Checked(1.0, lambda _, __, value: check_speed(value))
    toolbar = _switch(False)
    odds = _switch(False)
    coach = _switch(False)
    auto_move = _switch(False)
    hud = _switch(True)
    disabled = _switch(False)
    language = Checked("en", _check_language)
    muted = _switch(False)
    marks = _switch(False)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """As on any widget, except that an exception is shown on the board, and not raised."""
        ours = isinstance(handler, EventHandler)
        super().observe(handler if ours else _Guarded(handler), names, type)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _OF_THE_MATCH:
            raise TraitRefusedError(
                f"{name} cannot be set on a live board. Assign board.match, such as "
                "dw.Match(game, ...) or dw.Match.from_state(state)."
            )
        super().__setattr__(name, value)

    def _show_fault(self, trait: str, error: Exception) -> None:
        raise NotImplementedError
