"""The two things that can happen to a state: a roll, and the playing of it."""

from typing import Literal, NamedTuple

from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, State, advance, new, with_die


class Event(NamedTuple):
    """One thing that happened. `path` is each progress that the token went through."""

    kind: Literal["rolled", "moved", "jumped", "captured", "passed", "won"]
    player: int
    token: int = 0
    path: tuple[int, ...] = ()


class Step(NamedTuple):
    """A roll, a move or a pass, with the states on either side of it.

    `move` is None for a roll and for a pass; `is_roll` tells those apart.
    """

    before: State
    after: State
    move: Move | None = None

    @property
    def is_roll(self) -> bool:
        """True for a roll, and False for the move or pass that plays it."""
        return self.before.die is None

    @property
    def die(self) -> int:
        """What was rolled."""
        die = self.after.die if self.before.die is None else self.before.die
        assert die is not None
        return die

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, in order. Worked out on demand, since headless play never asks."""
        before, after, move = self
        player = before.turn
        if move is None:
            return (Event("rolled" if self.is_roll else "passed", player),)
        walk = before.rules.tables.walk(move.start, self.die)
        events = [Event("moved", player, move.token, (move.start, *walk))]
        for leap in before.rules.tables.leaps(walk[-1]):
            events.append(Event("jumped", player, move.token, (events[-1].path[-1], leap)))
        for rival, token in move.captures:
            events.append(Event("captured", rival, token, (before.positions[rival][token], YARD)))
        if after.winner != before.winner:
            events.append(Event("won", player))
        return tuple(events)


def roll(state: State, die: int) -> Step:
    return new(Step, (state, with_die(state, die), None))


def play(state: State, move: Move | None) -> Step:
    """Play one of `legal_moves(state)`, or pass with None."""
    return new(Step, (state, advance(state, move), move))
