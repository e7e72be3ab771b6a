"""Real choices from well-played games, on which any bot's moves can be marked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dragonwidgets.analysis.batch import Batch
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.generators import borrowed_generators, seed_generators
from dragonwidgets.analysis.playouts import Conduct
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.analysis.streams import game_keys
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.coach import lookahead
from dragonwidgets.coach.lookahead import Model, Spots
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules, State, legal_moves, opening
from dragonwidgets.play.seats import make_seat

MAX_CHOICES = 100_000

_CHOICES_A_GAME = 10  # those of one game are alike, so only some are taken


class Exam(NamedTuple):
    states: list[State]  # each with a roll waiting, and at least two different moves
    losses: Floats  # [token, state]: what moving that token gives away
    seed: int

    def marks(self, tokens: Sequence[int]) -> Floats:
        """The loss of each answer."""
        return self.losses[tokens, np.arange(len(tokens))]

    def answers(self, bot: str | Bot, conduct: Conduct, name: str = "The entrant") -> list[int]:
        seat = make_seat(name, bot)
        if seat.is_human:
            raise OptionError('"human" is no bot. dw.review marks the moves of a match.')
        lucks = np.random.default_rng(self.seed).random(len(self.states)).tolist()
        with borrowed_generators():
            seed_generators(game_keys(self.seed, range(1), "exam")[:, 0])
            asked = zip(self.states, lucks, strict=True)
            return [conduct.ask(seat, at, legal_moves(at), luck).token for at, luck in asked]

    def sit(self, bot: str | Bot) -> float:
        return float(self.marks(self.answers(bot, Conduct())).mean())


def set_exam(rules: Rules, model: Model, player: Model, choices: int, seed: int) -> Exam:
    """`player` plays the games, and `model` marks the moves."""
    met: list[tuple[np.ndarray, ...]] = []

    def note_and_play(turn: Turn, luck: Small) -> Flags:
        real = np.flatnonzero(lookahead.distinct(turn).sum(axis=0) > 1)
        games = turn.games
        met.append((*Spots(games.positions, games.turn, games.sixes).take(real), turn.face[real]))
        return lookahead.choose(player, turn)

    keys = game_keys(seed, range(-(-choices // _CHOICES_A_GAME) + 20), "exam")
    if rules.tokens > 1:
        Batch(opening(rules), [note_and_play] * rules.players, keys).run()
    if not (count := sum(len(part[-1]) for part in met)):
        raise OptionError(f"There are no choices to mark in {rules.design.title}: all is luck.")
    picked = np.random.default_rng(seed).choice(count, choices, replace=count < choices)
    positions, turns, sixes, faces = (
        np.concatenate(p, -1)[..., picked] for p in zip(*met, strict=True)
    )
    losses = np.zeros((rules.tokens, choices))
    for seat in np.unique(turns).tolist():
        theirs = np.flatnonzero(turns == seat)
        turn = lookahead.roll(
            rules, Spots(positions, turns, sixes).take(theirs), seat, faces[theirs]
        )
        scores = lookahead.weigh(model, turn, turn.legal).scores
        losses[:, theirs] = np.where(turn.legal, scores.max(axis=0) - scores, 0)
    parts = zip(
        positions.transpose(2, 0, 1).tolist(), turns.tolist(), faces, sixes.tolist(), strict=True
    )
    states = [
        State(rules, tuple(map(tuple, rows)), turn, rules.rolls[face], None, streak)
        for rows, turn, face, streak in parts
    ]
    return Exam(states, losses, seed)
