"""One game at a time on the plain engine, which is how a user's own code is always played."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from dragonwidgets.batch.loop import Policy
from dragonwidgets.engine.errors import BotError, TooSlowError
from dragonwidgets.engine.limits import MAX_ROLLS
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, State, advance, legal_moves, with_die
from dragonwidgets.players.builtin import SIMPLE_BOTS, Chooser
from dragonwidgets.rulebook.pasting import to_repeat

# What a bot's fault leads to: a BotError, the loss of that game, or a random move.
OnFault = Literal["raise", "forfeit", "random"]
# Is told each position with its roll waiting, and the move that was played, if any.
Onlooker = Callable[[tuple[State, Move | None]], None]


class Player(NamedTuple):
    """A bot as the runner knows it, be it built in, a function or another process."""

    name: str
    choose: Chooser
    policy: Policy | None = None  # the same choices for a whole batch; a user's code has none
    begin: Callable[[Sequence[int]], None] | None = None  # is told each game's keys


@dataclass
class Faults:
    """By player: how often it was asked, how often it faulted, and its first fault."""

    on_fault: OnFault = "raise"
    asked: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    overruns: Counter[str] = field(default_factory=Counter)  # faults that were slow moves
    first: dict[str, str] = field(default_factory=dict)

    def ask(
        self, player: Player, state: State, moves: tuple[Move, ...], luck: float
    ) -> Move | None:
        """The player's move, or None after a fault."""
        self.asked[player.name] += 1
        try:
            return player.choose(state, moves, luck)
        except BotError as error:
            if self.on_fault == "raise":
                raise
            self.counts[player.name] += 1
            self.overruns[player.name] += isinstance(error, TooSlowError)
            if player.name not in self.first:
                self.first[player.name] = f"{error}\n{to_repeat(state)}"
            return None

    def add(self, later: "Faults") -> None:
        self.asked.update(later.asked)
        self.counts.update(later.counts)
        self.overruns.update(later.overruns)
        self.first |= later.first | self.first


class PlainGame:
    def __init__(
        self,
        start: State,
        table: Sequence[Player | None],
        dice: Iterator[tuple[int, float]],
        faults: Faults,
    ) -> None:
        """A seat with no player is the caller's own."""
        self.state, self.rolls = start, 0
        self._table, self._dice, self._faults = table, dice, faults
        self._forfeited: set[int] = set()

    @property
    def over(self) -> bool:
        """Whether somebody has won, or everybody has forfeited."""
        return self.state.winner is not None or len(self._forfeited) == len(self._table)

    def run(self, note: Onlooker | None = None) -> None:
        """Play until it is over, the caller's seat has rolled, or the limit of rolls is reached."""
        state, table, ask, out = self.state, self._table, self._faults.ask, self._forfeited
        for die, luck in islice(self._dice, MAX_ROLLS - self.rolls):
            self.rolls += 1
            if state.die is None:
                state = with_die(state, die)
            if (player := table[state.turn]) is None:
                break
            moves = () if state.turn in out else legal_moves(state)
            move = ask(player, state, moves, luck) if moves else None
            if note:
                note((state, move))
            state = advance(state, move) if move or not moves else self._fault(state, moves, luck)
            if state.winner is not None or len(out) == len(table):
                break
        self.state = state

    def _fault(self, state: State, moves: tuple[Move, ...], luck: float) -> State:
        if self._faults.on_fault == "random":
            return advance(state, SIMPLE_BOTS["random"](state, moves, luck))
        # Its tokens leave the board, and it passes from now on.
        self._forfeited.add(state.turn)
        rows = list(state.positions)
        rows[state.turn] = (YARD,) * state.rules.tokens
        return advance(state._replace(positions=tuple(rows)), None)
