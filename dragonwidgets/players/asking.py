"""Asks a user's bot for its move, and says plainly what is wrong with the answer."""

import random
import sys
import sysconfig
import threading
import traceback
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, NoReturn

from dragonwidgets.engine.errors import BotError, quote
from dragonwidgets.engine.state import Move, State
from dragonwidgets.players.seats import Seat

_OUR_FOLDER = str(Path(__file__).parents[1])

USED_THE_COACH = 'It called the coach or "expert" while it played.'


class _Counter(threading.local):
    count = 0


coach_calls = _Counter()  # how often this thread has had positions valued, for marking to notice


class AbsentBot:
    """Stands for a custom bot that a record names, and that nobody has supplied."""

    def __init__(self, label: str) -> None:
        self.__name__ = label

    def __call__(self, state: State, moves: tuple[Move, ...]) -> NoReturn:
        raise BotError(f"The bot {quote(self.__name__)} is absent.")


def is_number(answer: object) -> bool:
    return isinstance(answer, Integral) and not isinstance(answer, bool)


def seed_generators(keys: Sequence[int]) -> None:
    """Seed `random` and `np.random` from a game's two keys, in whichever process plays it."""
    random.seed(keys[0] << 32 | keys[1])
    if numpys := sys.modules.get("numpy.random"):
        if type(numpys.get_bit_generator()) is not numpys.MT19937:  # a bot has set another
            numpys.set_bit_generator(numpys.MT19937(0))
        numpys.seed(keys[0] ^ keys[1])


def users_lines(error: BaseException) -> list[str]:
    """The lines of the user's own code that an error went through, the innermost last."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_OUR_FOLDER)]
    libraries = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<frozen")
    own = [frame for frame in theirs if not frame.filename.startswith(libraries)]

    def described(frame: traceback.FrameSummary) -> str:
        path = Path(frame.filename)
        # A notebook's cell has a made-up file, which would tell its reader nothing.
        in_cell = path.parent.name.startswith("ipykernel_") or frame.filename.startswith("<")
        place = f"line {frame.lineno}{'' if in_cell else f' of {path.name}'}, in {frame.name}"
        return f"{place}: {frame.line:.120}" if frame.line else place

    return [described(frame) for frame in (own or theirs)[-8:]]


def who(seat: Seat) -> str:
    if "bot" in seat.name.lower().split():
        return f"The bot {quote(seat.player)} ({seat.name})"
    return f"{seat.name}'s bot {quote(seat.player)}"


def _refusal(seat: Seat, answer: Any) -> BotError:
    if not is_number(answer):
        return BotError(f"{who(seat)} returned {quote(answer)}, not one of the moves it was given.")
    number = quote(int(answer))
    return BotError(
        f"{who(seat)} returned the number {number}, not one of the moves it was given. For an "
        f"index, return moves[{number}]. For a token, return "
        f"next(move for move in moves if move.token == {number})."
    )


def ask(seat: Seat, state: State, moves: tuple[Move, ...], luck: float = 0) -> Move:
    """The move of the user's bot in this seat. Raises BotError for anything else."""
    assert seat.bot is not None
    if isinstance(seat.bot, AbsentBot):
        raise BotError(
            f"{who(seat)} is absent, because a record holds no code. Supply it with "
            f"load(path, bots={{{quote(seat.player)}: ...}}) or match.reseat({state.turn}, ...)."
        )
    try:
        answer = seat.bot(state, moves)
    except (Exception, SystemExit) as error:
        lines = users_lines(error)
        where = "".join(f" ({line})" for line in lines[-1:])
        fault = BotError(f"{who(seat)} raised {type(error).__name__}: {error!s:.200}{where}")
        fault.lines = lines
        raise fault from error
    if not isinstance(answer, Move) or answer not in moves:
        raise _refusal(seat, answer)
    return moves[moves.index(answer)]
