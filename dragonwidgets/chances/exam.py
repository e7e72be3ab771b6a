"""Real choices from well-played games, on which any bot's moves can be marked."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from dragonwidgets.batch.generators import borrowed_generators
from dragonwidgets.batch.loop import Batch
from dragonwidgets.batch.plain import Faults, Player
from dragonwidgets.batch.positions import Flags, Small, Turn
from dragonwidgets.batch.runner import Fixtures, play
from dragonwidgets.batch.streams import game_keys
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import Model
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Move, Rules, State, legal_moves, opening
from dragonwidgets.players.asking import seed_generators
from dragonwidgets.players.printing import FirstLines, printing_to

MAX_CHOICES = 100_000

_CHOICES_A_GAME = 10  # those of one game are alike, so only some are taken


class Exam(NamedTuple):
    states: Sequence[State]  # each with a roll waiting, and at least two different moves
    losses: Sequence[dict[int, float]]  # for each, what a move gives away, by where it starts
    seed: int

    def sit(self, player: Player, faults: Faults) -> Floats:
        """The loss of each answer. A fault counts as the worst move."""
        lucks = np.random.default_rng(self.seed).random(len(self.states)).tolist()
        keys, marks = game_keys(self.seed, range(1), "exam")[:, 0].tolist(), []
        with borrowed_generators(), printing_to(FirstLines()):
            seed_generators(keys)
            if player.begin:
                player.begin(keys)
            for state, losses, luck in zip(self.states, self.losses, lucks, strict=True):
                move = faults.ask(player, state, legal_moves(state), luck)
                marks.append(losses[move.start] if move else max(losses.values()))
        return np.array(marks)


def pick_choices(rules: Rules, model: Model, choices: int, seed: int) -> list[State]:
    """The model plays itself in a batch. The plain engine then replays that, for true states."""
    tokens: dict[int, list[int]] = defaultdict(list)  # by game, those that were moved
    real: list[tuple[int, int]] = []  # a game, and which of its moves was a real choice

    def play_and_note(turn: Turn, luck: Small) -> Flags:
        assert isinstance(turn.games, Batch)
        chosen = lookahead.choose(model, turn)
        columns = np.flatnonzero(chosen.any(axis=0))
        noted = turn.games.games, chosen.argmax(axis=0), lookahead.distinct(turn).sum(axis=0)
        for game, token, options in np.stack(noted, axis=1)[columns].tolist():
            if options > 1:
                real.append((game, len(tokens[game])))
            tokens[game].append(token)
        return chosen

    games = range(-(-choices // _CHOICES_A_GAME) + 20)
    fixtures = Fixtures(opening(rules), seed, games, purpose="exam")
    if rules.tokens > 1:
        play(fixtures, [lookahead.player("coach", model, play_and_note)] * rules.players)
    if not real:
        raise OptionError(f"There are no choices to mark in {rules.spec.title}: all is luck.")
    firsts = [0, *accumulate(len(tokens[game]) for game in games)]
    drawn = np.random.default_rng(seed).choice(len(real), choices, replace=len(real) < choices)
    picked = [firsts[game] + move for game, move in map(real.__getitem__, drawn)]
    script, wanted = enumerate(chain.from_iterable(tokens[game] for game in games)), set(picked)
    found = {}

    def replay(state: State, moves: tuple[Move, ...], luck: float) -> Move:
        number, token = next(script)
        if number in wanted:
            found[number] = state
        return next(move for move in moves if move.token == token)

    play(fixtures, [Player("replay", replay)] * rules.players)
    return [found[number] for number in picked]
