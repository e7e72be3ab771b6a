"""Plays many games side by side, so that a bot in another process is asked about all at once.

Each seat has dice of its own. Two games with the same number then give a seat the same rolls,
however differently they go.
"""

from collections import Counter
from collections.abc import Callable, Sequence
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


class Asked(Protocol):
    def ask(self, questions: list[Question], seed: str | None) -> Answers: ...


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


class Lockstep:
    def __init__(self, fixtures: Fixtures, players: Sequence[Asked | Policy]) -> None:
        rules, _, seed, self._seating, dice, self._forfeit = fixtures
        self._rules, self._names, self._players = rules, fixtures.names, players
        self._keys = [game_keys(seed, dice, f"seat {seat}") for seat in range(rules.players)]
        self._spots = Spots.of([opening(rules)]).take(np.zeros(len(dice), np.intp))
        self._rolls = np.zeros(self._seating.shape, np.uint32)
        self._out = np.zeros(self._seating.shape, bool)
        self._seeds = {name: f"{seed} {dice[0]} {name}" for name in self._names}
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
        face, luck = draw(rules, self._keys[seat][:, games], self._rolls[seat, games])
        self._rolls[seat, games] += 1
        turn = lookahead.roll(rules, self._spots.take(games), seat, face)
        turn.legal &= ~out[seat, games]
        chosen, faulted = self._choose(turn, self._seating[seat, games], luck)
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

    def _choose(self, turn: Turn, sitting: Seating, luck: Small) -> tuple[Flags, Flags]:
        """The tokens that move, and the games in which the mover faulted."""
        chosen, faulted = np.zeros_like(turn.legal), np.zeros(len(sitting), bool)
        asked, tokens = turn.legal.any(axis=0), np.arange(len(chosen))[:, None]
        dice = np.take(self._rules.rolls, turn.face)
        for entrant in np.unique(sitting[asked]).tolist():
            player, theirs = self._players[entrant], asked & (sitting == entrant)
            if callable(player):
                chosen |= player(turn.only(theirs), luck)
                continue
            positions = turn.games.positions[..., theirs].transpose(2, 0, 1).tolist()
            rolled = zip(
                positions, dice[theirs].tolist(), turn.games.sixes[theirs].tolist(), strict=True
            )
            questions: list[Question] = [(at, turn.seat, die, sixes) for at, die, sixes in rolled]
            answers = np.array(self._ask(player, self._names[entrant], questions))
            chosen[:, theirs], faulted[theirs] = answers == tokens, answers == FAULT
        return chosen, faulted

    def _ask(self, player: Asked, name: str, questions: list[Question]) -> list[int]:
        _, conduct, stopped = self._played
        if name not in stopped:
            try:
                answers = player.ask(questions, self._seeds.pop(name, None))
                conduct.add(conduct_of(name, answers))
                return answers.tokens
            except StoppedError as error:
                stopped[name] = str(error)
        return [FAULT] * len(questions)


def conduct_of(name: str, answers: Answers) -> Conduct:
    faults = answers.tokens.count(FAULT)
    return Conduct(
        asked=Counter({name: len(answers.tokens)}),
        fault_counts=+Counter({name: faults}),
        faults={name: answers.fault} if faults and answers.fault else {},
        doubts={name: answers.doubt} if answers.doubt else {},
    )
