"""The one runner. It plays each game to its first winner, and gives the same result either way:

in a batch where every player has a policy, and otherwise one game at a time.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from hashlib import sha256
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.generators import borrowed_generators
from dragonwidgets.batch.loop import Batch, Columns, Policy, Watch
from dragonwidgets.batch.plain import Faults, OnFault, Onlooker, PlainGame, Player
from dragonwidgets.batch.policies import POLICIES
from dragonwidgets.batch.positions import Flags, Small, Turn
from dragonwidgets.batch.streams import Games, Words, game_keys, game_rolls
from dragonwidgets.engine.limits import MAX_ROLLS, too_long
from dragonwidgets.engine.state import State
from dragonwidgets.players.asking import seed_generators
from dragonwidgets.players.builtin import SIMPLE_BOTS
from dragonwidgets.players.printing import FirstLines, printing_to
from dragonwidgets.slow import Report, Slow, finish

Seating = NDArray[np.uint8]  # [seat, game]: which player sits there

NOBODY = -1  # as a winner

# A batch takes a minute over the limit of rolls, and one game alone a fraction of a second. So
# when a batch has gone on suspiciously long, a few of its games are played ahead, alone.
_SUSPICIOUS_ROLLS = 2_000
_ROLLS_PLAYED_AHEAD = 300_000
_KEPT_SHARE = 0.85  # finished games are dropped when fewer than this are still running


class Fixtures(NamedTuple):
    """Games to play. Those with the same seed, purpose and number have the same dice."""

    start: State
    seed: int
    numbers: Games
    seating: Seating | None = None  # without one, the players sit in their order
    on_fault: OnFault = "raise"
    purpose: str = "simulation"
    give_up: int | None = None  # in a batch, games of more rolls than this end with no winner
    secret: bool = False  # bots are seeded in a way that tells them nothing of the dice
    printed: FirstLines | None = None  # what the bots have printed, if that is to be limited

    def part(self, games: slice | Columns) -> "Fixtures":
        numbers = self.numbers[games] if isinstance(games, slice) else np.take(self.numbers, games)
        seating = None if self.seating is None else self.seating[:, games]
        return self._replace(numbers=numbers, seating=seating)


class Results(NamedTuple):
    winners: NDArray[np.int8]  # each game's winning seat, or NOBODY
    rolls: NDArray[np.int32]
    faults: Faults

    @classmethod
    def empty(cls, fixtures: Fixtures) -> "Results":
        games = len(fixtures.numbers)
        faults = Faults(fixtures.on_fault)
        return cls(np.full(games, NOBODY, np.int8), np.zeros(games, np.int32), faults)


def simple_player(bot: str) -> Player:
    return Player(bot, SIMPLE_BOTS[bot], POLICIES[bot])


def play(
    fixtures: Fixtures,
    players: Sequence[Player],
    report: Report = lambda share: None,
    note: Onlooker | None = None,
    watch: Watch | None = None,
    enough: Callable[[int], bool] = lambda games: False,
) -> Results:
    """With a `note`, games are played one at a time, and it is told of every roll.

    They then stop once their number is `enough`, and the rest have no rolls.

    A `watch` is told of them a batch at a time, so all its players need a policy.

    Raises IllegalActionError if a game has no winner within the limit of rolls.
    """
    seating = fixtures.seating
    seated = range(len(players)) if seating is None else np.unique(seating).tolist()
    if note is None and all(players[index].policy for index in seated):
        return finish(play_batch(fixtures, players, watch), report)
    keys = game_keys(fixtures.seed, fixtures.numbers, fixtures.purpose)
    results = Results.empty(fixtures)
    with borrowed_generators():
        for game in range(keys.shape[1]):
            seed_generators(_bots_keys(fixtures, keys[:, game]))
            with printing_to(fixtures.printed) if fixtures.printed else nullcontext():
                played = _play_one(fixtures, players, keys, game, results.faults, note)
            winner, results.rolls[game] = played.state.winner, played.rolls
            results.winners[game] = NOBODY if winner is None else winner
            report((game + 1) / keys.shape[1])
            if enough(game + 1):
                break
    return results


def _bots_keys(fixtures: Fixtures, keys: Words) -> list[int]:
    if fixtures.secret:
        keys = np.frombuffer(sha256(keys.astype("<u4").tobytes()).digest()[:8], "<u4")
    return [int(key) for key in keys]


def _play_one(
    fixtures: Fixtures,
    players: Sequence[Player],
    keys: Words,
    game: int,
    faults: Faults,
    note: Onlooker | None = None,
) -> PlainGame:
    start, seating = fixtures.start, fixtures.seating
    table = players if seating is None else [players[index] for index in seating[:, game]]
    for player in table:
        if player.begin:
            player.begin(_bots_keys(fixtures, keys[:, game]))
    played = PlainGame(start, table, game_rolls(start.rules, keys[:, game]), faults)
    played.run(note)
    if not played.over:
        raise too_long()
    return played


def by_seating(players: Sequence[Player], seating: Seating | None) -> Policy:
    """The policy that asks, in each game of a Batch, whoever sits in the seat to act."""
    kinds = list(dict.fromkeys(player.policy for player in players if player.policy))
    kind_of = np.array([kinds.index(p.policy) if p.policy else 0 for p in players], np.uint8)
    sitting = None if seating is None or len(kinds) == 1 else kind_of[seating]

    def choose(turn: Turn, luck: Small) -> Flags:
        if sitting is None:
            return kinds[kind_of[turn.seat] if seating is None else 0](turn, luck)
        assert isinstance(turn.games, Batch)
        here, chosen = sitting[turn.seat].take(turn.games.games), np.zeros_like(turn.legal)
        for kind, policy in enumerate(kinds):
            chosen |= policy(turn.only(here == kind), luck)
        return chosen

    return choose


def play_batch(
    fixtures: Fixtures, players: Sequence[Player], watch: Watch | None = None
) -> Slow[Results]:
    """Plays all the games side by side, for players that each have a policy.

    The seats are visited in a cycle, and a game that rolls again sits out the rest of it. That
    idles a third of the time, and is still faster than gathering each game's mover: all the work
    is on whole rows of bytes.
    """
    keys = game_keys(fixtures.seed, fixtures.numbers, fixtures.purpose)
    results = Results.empty(fixtures)
    start, seats, total = fixtures.start, fixtures.start.rules.players, keys.shape[1]
    batch, policy, running = Batch(start, keys, watch), by_seating(players, fixtures.seating), total
    for step in count():
        seat = (start.turn + step) % seats
        if step or start.die is None:
            won = batch.step(seat, policy)
        else:
            waiting = Turn(
                batch, seat, np.full(total, start.rules.rolls.index(start.die), np.uint8)
            )
            won = batch.play(waiting, policy(waiting, batch.draw()[1]))
        games = batch.games[won]
        results.winners[games], results.rolls[games] = seat, batch.rolls[won]
        if not (running := running - len(won)):
            break
        if (step + 1) % seats:
            continue
        yield 1 - running / total
        if running < _KEPT_SHARE * len(batch.games):
            batch.keep(np.flatnonzero(batch.turn >= 0))
        if fixtures.give_up:
            if step >= fixtures.give_up and batch.rolls.max() > fixtures.give_up:
                results.rolls[results.winners == NOBODY] = fixtures.give_up
                break
        elif step >= MAX_ROLLS and batch.rolls.max() >= MAX_ROLLS:
            raise too_long()
        elif step // seats == _SUSPICIOUS_ROLLS // seats - 1:
            budget = _ROLLS_PLAYED_AHEAD
            for game in batch.games[batch.turn >= 0].tolist():
                if budget > 0:
                    budget -= _play_one(fixtures, players, keys, game, Faults()).rolls
    return results
