"""Asks a seat's bot for its move, and says plainly what is wrong with the answer."""

import sysconfig
import traceback
from collections.abc import Callable, Sequence
from numbers import Integral
from pathlib import Path
from typing import NoReturn

from dragonwidgets.bots.builtin import BOTS
from dragonwidgets.engine.errors import BotError, quote
from dragonwidgets.engine.state import Move, State
from dragonwidgets.play.seats import Seat

_OUR_FOLDER = str(Path(__file__).parents[1])


class AbsentBot:
    """Stands for a custom bot that a record names, and that nobody has supplied."""

    def __init__(self, label: str) -> None:
        self.__name__ = label

    def __call__(self, state: State, moves: tuple[Move, ...]) -> NoReturn:
        raise BotError(f"The bot {quote(self.__name__)} is absent.")


def _is_number(answer: object) -> bool:
    return type(answer) is int or (isinstance(answer, Integral) and not isinstance(answer, bool))


def find_move(moves: Sequence[Move], answer: object) -> Move | None:
    """The legal move that a Move, or the number of a token, stands for."""
    if isinstance(answer, Move):
        return moves[moves.index(answer)] if answer in moves else None
    if _is_number(answer):
        for move in moves:
            if move.token == answer:
                return move
    return None


def as_an_index(moves: Sequence[Move], answer: object) -> Move | None:
    """The move that a number would be if it were an index, which it is not."""
    if _is_number(answer) and -len(moves) <= answer < len(moves):  # type: ignore[operator]
        return moves[answer]  # type: ignore[call-overload,no-any-return]
    return None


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
    return f"{seat.name}'s bot {quote(seat.player)}"


def _refusal(seat: Seat, moves: Sequence[Move], answer: object) -> BotError:
    if not _is_number(answer):
        return BotError(f"{who(seat)} returned {quote(answer)}, not one of the moves it was given.")
    number = quote(int(answer))  # type: ignore[call-overload]
    tokens = ", ".join(str(move.token) for move in moves)
    hint = f"; did you mean moves[{number}]?" if as_an_index(moves, answer) else "."
    return BotError(
        f"{who(seat)} returned {number}, not one of the moves it was given. A number means a "
        f"token, and those that can move are {tokens}{hint}"
    )


def choose(
    seat: Seat,
    state: State,
    moves: tuple[Move, ...],
    luck: float,
    doubt: Callable[[Seat, str], object],
) -> Move:
    """`doubt` is told of an answer that is played, though it may mean something else."""
    if seat.bot is None:
        return BOTS[seat.player](state, moves, luck)
    if isinstance(seat.bot, AbsentBot):
        raise BotError(
            f"{who(seat)} is absent, because a record holds no code. Supply it with "
            f"load(path, bots={{{quote(seat.player)}: ...}}) or match.reseat({state.turn}, ...)."
        )
    try:
        answer = seat.bot(state, moves)
    except (Exception, SystemExit) as error:
        where = "".join(f" ({line})" for line in users_lines(error)[-1:])
        raise BotError(
            f"{who(seat)} raised {type(error).__name__}: {error!s:.200}{where}"
        ) from error
    move = find_move(moves, answer)
    if move is None:
        raise _refusal(seat, moves, answer)
    if answer is not move and (other := as_an_index(moves, answer)) and other != move:
        doubt(
            seat,
            f"{who(seat)} returned {move.token}, so token {move.token} was moved: a number means "
            f"a token. If you meant moves[{move.token}], which moves token {other.token}, return "
            "that. Returning the Move itself is never ambiguous.",
        )
    return move
