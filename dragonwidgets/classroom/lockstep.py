"""Plays many games side by side, so that a bot in another process is asked about all at once.

Each seat has dice of its own. Two games with the same number then give a seat the same rolls,
however differently they go.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.batch import Policy, keep_freed_memory
from dragonwidgets.analysis.playouts import Conduct, Seating
from dragonwidgets.analysis.policies import POLICIES
from dragonwidgets.analysis.positions import NOWHERE, Flags, Small, Turn
from dragonwidgets.analysis.streams import Words, draw, game_keys, too_long
from dragonwidgets.classroom.asking import FAULT, Answers, Question
from dragonwidgets.classroom.entrant_process import StoppedError
from dragonwidgets.coach import lookahead
from dragonwidgets.coach.lookahead import Columns, Spots
from dragonwidgets.engine.route import YARD
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.play.dice import MAX_ROLLS

NOBODY = -1  # as a winner, where everybody forfeited

_NOT_ASKED = FAULT - 1


class Asked(Protocol):
    def ask(self, questions: list[Question]) -> Answers: ...


class Fixtures(NamedTuple):
    """Some games: who sits where, and the number of each one's dice."""

    rules: Rules
    names: tuple[str, ...]
    seed: int
    seating: Seating
    dice: Words
    forfeit: bool  # a fault loses its game; otherwise a random move is played


class Played(NamedTuple):
    winners: NDArray[np.int16]  # each game's entrant
    conduct: Conduct
    stopped: dict[str, str]  # with any, the games were broken off


def unplayed(stopped: dict[str, str]) -> Played:
    return Played(np.zeros(0, np.int16), Conduct(), stopped)


class Lockstep:
    def __init__(self, fixtures: Fixtures, players: Sequence[Asked | Policy]) -> None:
        rules, _, seed, self._seating, dice, self._forfeit = fixtures
        self._rules, self._names, self._players = rules, fixtures.names, players
        self._batched = np.array([callable(player) for player in players])
        self._keys = [game_keys(seed, dice, f"seat {seat}") for seat in range(rules.players)]
        self._spots = Spots.of([opening(rules)]).take(np.zeros(len(dice), np.intp))
        self._rolls = np.zeros(self._seating.shape, np.uint32)
        self._out = np.zeros(self._seating.shape, bool)
        self._played = Played(np.full(len(dice), NOBODY, np.int16), Conduct(), {})

    def run(self, report: Callable[[float], None]) -> Played:
        keep_freed_memory()
        while (running := self._spots.turn >= 0).any() and not self._played.stopped:
            if self._rolls.sum(axis=0).max() > MAX_ROLLS:
                raise too_long()
            report(1 - float(running.mean()))
            for seat in range(self._rules.players):
                if len(games := np.flatnonzero(self._spots.turn == seat)):
                    self._roll(seat, games)
        return self._played

    def _roll(self, seat: int, games: Columns) -> None:
        rules, out = self._rules, self._out
        keys, rolls = self._keys[seat][:, games], self._rolls[seat, games]
        face, luck = draw(rules, keys, rolls)
        self._rolls[seat, games] += 1
        turn = lookahead.roll(rules, self._spots.take(games), seat, face)
        turn.legal &= ~out[seat, games]
        chosen, faulted = self._choose(turn, self._seating[seat, games], luck, keys[1] + rolls)
        if not self._forfeit:
            chosen |= POLICIES["random"](turn.only(faulted), luck)
        won, after = turn.play(chosen), turn.games
        self._played.winners[games[won]] = self._seating[seat, games[won]]
        if self._forfeit and faulted.any():  # it leaves the board, and the others race on
            out[seat, games[faulted]] = True
            after.positions[seat, :, faulted] = YARD
            after.turn[out[:, games].all(axis=0)] = NOWHERE
        for held, now in zip(self._spots, (after.positions, after.turn, after.sixes), strict=True):
            held[..., games] = now

    def _choose(
        self, turn: Turn, sitting: Seating, luck: Small, seeds: Words
    ) -> tuple[Flags, Flags]:
        """The tokens that move, and the games in which the mover faulted."""
        asked, chosen = turn.legal.any(axis=0), np.zeros_like(turn.legal)
        for entrant in np.unique(sitting[asked & self._batched[sitting]]).tolist():
            policy = self._players[entrant]
            assert callable(policy)
            chosen |= policy(turn.only(sitting == entrant), luck)
        games = np.flatnonzero(asked & ~self._batched[sitting])
        games = games[np.argsort(sitting[games], kind="stable")]
        questions: Iterator[Question] = zip(
            turn.games.positions[..., games].transpose(2, 0, 1).tolist(),
            [turn.seat] * len(games),
            np.take(self._rules.rolls, turn.face[games]).tolist(),
            turn.games.sixes[games].tolist(),
            seeds[games].tolist(),
            strict=True,
        )
        tokens = np.full(len(sitting), _NOT_ASKED)
        tokens[games] = [
            token
            for entrant, count in Counter(sitting[games].tolist()).items()
            for token in self._ask(entrant, list(islice(questions, count)))
        ]
        return chosen | (tokens == np.arange(len(chosen))[:, None]), tokens == FAULT

    def _ask(self, entrant: int, questions: list[Question]) -> list[int]:
        (_, conduct, stopped), name = self._played, self._names[entrant]
        player = self._players[entrant]
        assert not callable(player)
        if name not in stopped:
            try:
                return note_conduct(conduct, name, player.ask(questions))
            except StoppedError as error:
                stopped[name] = str(error)
        return [FAULT] * len(questions)


def note_conduct(conduct: Conduct, name: str, answers: Answers) -> list[int]:
    """Returns the tokens."""
    tokens, fault, doubt = answers
    conduct.asked[name] += len(tokens)
    if fault and FAULT in tokens:
        conduct.fault_counts[name] += tokens.count(FAULT)
        conduct.faults.setdefault(name, fault)
    if doubt:
        conduct.doubts.setdefault(name, doubt)
    return tokens
