"""Plays games between bots to their first winner: built-in ones in a batch, others one by one."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.batch import Batch
from dragonwidgets.analysis.generators import borrowed_generators, seed_generators
from dragonwidgets.analysis.policies import policy_of
from dragonwidgets.analysis.streams import Words, game_rolls, too_long
from dragonwidgets.bots.builtin import BOTS
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Move, State, advance, legal_moves, with_die
from dragonwidgets.play.choosing import choose
from dragonwidgets.play.pasting import to_repeat
from dragonwidgets.play.seats import Seat

Seating = NDArray[np.uint8]  # [seat, game]: which entrant sits there

# A batch takes a minute over the limit of rolls, and one game alone a fraction of a second. So
# when a batch has gone on suspiciously long, a few of its games are played ahead, alone.
_SUSPICIOUS_ROLLS = 2_000
_ROLLS_PLAYED_AHEAD = 300_000


@dataclass
class Conduct:
    """How the custom bots behaved, by the names of their seats."""

    forgiving: bool = False  # a fault is noted and a random move played, instead of raised
    asked: Counter[str] = field(default_factory=Counter)
    fault_counts: Counter[str] = field(default_factory=Counter)
    faults: dict[str, str] = field(default_factory=dict)  # the first of each
    doubts: dict[str, str] = field(default_factory=dict)

    def ask(self, seat: Seat, state: State, moves: tuple[Move, ...], luck: float) -> Move:
        self.asked[seat.name] += 1
        try:
            return choose(seat, state, moves, luck, self._doubt)
        except BotError as error:
            if not self.forgiving:
                raise
            self.fault_counts[seat.name] += 1
            if seat.name not in self.faults:
                self.faults[seat.name] = f"{error}\n{to_repeat(state)}"
            return BOTS["random"](state, moves, luck)

    def add(self, later: "Conduct") -> None:
        self.asked.update(later.asked)
        self.fault_counts.update(later.fault_counts)
        self.faults |= later.faults | self.faults
        self.doubts |= later.doubts | self.doubts

    def _doubt(self, seat: Seat, message: str) -> None:
        self.doubts.setdefault(seat.player, message)


def _play_one(
    state: State, seats: Sequence[Seat], keys: Words, conduct: Conduct
) -> tuple[int, int]:
    """The winner, and the number of rolls."""
    for rolls, (die, luck) in enumerate(game_rolls(state.rules, keys), 1):
        state = with_die(state, die if state.die is None else state.die)
        moves = legal_moves(state)
        state = advance(
            state, conduct.ask(seats[state.turn], state, moves, luck) if moves else None
        )
        if state.winner is not None:
            return state.winner, rolls
    raise too_long()


def _table(entrants: Sequence[Seat], seating: Seating | None, game: int) -> Sequence[Seat]:
    return entrants if seating is None else [entrants[index] for index in seating[:, game]]


def play_singly(
    start: State, entrants: Sequence[Seat], seating: Seating | None, keys: Words, conduct: Conduct
) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """Each game's winner and length. Without a `seating`, the entrants sit in their order."""
    results = []
    with borrowed_generators():
        for game, its_keys in enumerate(keys.T):
            seed_generators(its_keys)
            results.append(_play_one(start, _table(entrants, seating, game), its_keys, conduct))
    winners, rolls = zip(*results, strict=True)
    return np.array(winners, np.int8), np.array(rolls, np.int32)


def play_batch(
    start: State,
    entrants: Sequence[Seat],
    seating: Seating | None,
    keys: Words,
    report: Callable[[float], None],
) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
    """The same where every bot has a policy. `report` is told all along what share is done."""
    policies = [policy_of(seat) for seat in entrants]
    if seating is None:
        batch = Batch(start, list(filter(None, policies)), keys)
    else:
        kinds = list(dict.fromkeys(filter(None, policies)))
        kind_of = np.array([kinds.index(policy) if policy else 0 for policy in policies])
        batch = Batch(start, kinds, keys, kind_of.astype(np.uint8)[seating])
    cycles = 0

    def on_cycle() -> None:
        nonlocal cycles
        cycles += 1
        report(batch.share_done)
        if cycles == _SUSPICIOUS_ROLLS // start.rules.players:
            budget = _ROLLS_PLAYED_AHEAD
            for game in batch.games[batch.turn >= 0]:
                if budget > 0:
                    table = _table(entrants, seating, game)
                    budget -= _play_one(start, table, keys[:, game], Conduct())[1]

    batch.run(on_cycle)
    return batch.winners, batch.lengths
