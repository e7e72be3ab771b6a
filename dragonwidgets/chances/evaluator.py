"""The one way to value a position, whether its game was solved or learnt."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from os import PathLike
from threading import Lock
from typing import TYPE_CHECKING, Any

import cachetools
import numpy as np

from dragonwidgets.batch.plain import Faults, Player
from dragonwidgets.batch.positions import Flags, Small, Turn
from dragonwidgets.batch.runner import simple_player
from dragonwidgets.chances import evaluator_file, levels, lookahead
from dragonwidgets.chances.cache import fingerprint
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.evaluator_file import FITTED, SOLVED, Knowledge
from dragonwidgets.chances.exact.numbering import SolvedGame
from dragonwidgets.chances.exact.without_choices import exact_model, table_bytes
from dragonwidgets.chances.exam import MAX_CHOICES, Exam, pick_choices
from dragonwidgets.chances.experts import knowledge_for
from dragonwidgets.chances.learnt.curve import Checkpoint, Curve
from dragonwidgets.chances.lookahead import Model, States
from dragonwidgets.engine.errors import (
    DragonError,
    IllegalActionError,
    OptionError,
    RecordError,
    whole_number,
)
from dragonwidgets.engine.limits import MAX_SEED
from dragonwidgets.engine.rules import digest
from dragonwidgets.engine.state import Move, Rules, State, advance, checked, legal_moves
from dragonwidgets.players.asking import ask
from dragonwidgets.players.builtin import EXPERT_BOTS, Bot
from dragonwidgets.players.seats import Seat, bot_seat
from dragonwidgets.report.progress import progress_bar, say
from dragonwidgets.rulebook.lookup import describe
from dragonwidgets.rulebook.making import as_options
from dragonwidgets.slow import Slow, finish

if TYPE_CHECKING:
    from matplotlib.axes import Axes


Prospects = dict[Move | None, Floats]

_EXPERTS_BYTES = 100_000_000  # of those that are kept in memory


class Evaluator:
    """Knows each seat's chance to win in any position of one game, and is a bot for it.

    Get one from `solve`, `train`, `expert` or `Evaluator.load`. The chances are those of the best
    play that it knows, by everybody. `exact` says whether they are true ones, or estimates.
    """

    def __init__(
        self,
        rules: Rules,
        model: Model,
        knowledge: Knowledge | None = None,
        curve: Curve | None = None,
        glance: Model | None = None,
    ) -> None:
        """Without `knowledge`, the model is an exact one for a game that has no choices.

        With a `glance`, which is quicker, the model decides only between close moves.
        """
        self._glance = glance
        self.rules, self._model, self._knowledge, self._curve = rules, model, knowledge, curve
        self.exact = knowledge is None or knowledge.method == SOLVED
        self.__name__ = "solved" if self.exact else "trained"

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Evaluator":
        """Open a file that `save` wrote. It holds only data, so loading runs no code.

        A large solved game stays in its file, and each part is checked when it is first used.
        Raises RecordError if the file cannot be read, or is not a sound evaluator.
        """
        return evaluator_of(evaluator_file.load(path))

    @property
    def basis(self) -> str:
        """In words, whether its figures are exact, and where they come from."""
        if self._knowledge is None or self.exact:
            return "exact, from the solved game"
        if self._knowledge.method == FITTED:
            return "estimated, by a network fitted to the solved game"
        return f"estimated, from {self._knowledge.games:,} games of self-play"

    @property
    def curve(self) -> tuple[Checkpoint, ...]:
        """The learning curve: `games`, `error` and `win_rate` at some points of the training.

        The first call takes a few seconds, since it plays the games behind those win rates.
        """
        return self._learning.checkpoints

    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's chance to win. A waiting roll is taken to be played as well as it can be.

        Raises OptionError if the state is not a position of this evaluator's game.
        """
        state = self._own(state)
        if state.die is None:
            return tuple(lookahead.values(self._model, States.of([state]))[0].tolist())
        return tuple(next(iter(outcomes(self, [state])[0].values())).tolist())

    def __call__(self, state: State, moves: Sequence[Move]) -> Move:
        """The best of the moves. Ties go to the lowest token."""
        if len(moves) == 1:
            return moves[0]
        state = self._own(state)
        if state.die is None or not moves:
            raise IllegalActionError(f"There is no move to choose in {state!r}.")
        return lookahead.choose_one(self._model, state, moves, self._glance)

    def loss(self, bot: str | Bot, choices: int = 2_000, seed: int = 0) -> float:
        """How much win chance a bot gives away at each real choice, on average, from 0 to 1.

        The bot is shown `choices` single positions from this evaluator's own games, in no order.
        They are the same for every bot.

        Raises OptionError for a bad option or a game without choices, and BotError for a fault.
        """
        choices = whole_number("choices", choices, 1, MAX_CHOICES)
        player = player_of(bot_seat("The entrant", bot))
        exam = exam_by(self, choices, whole_number("seed", seed, 0, MAX_SEED))
        return float(exam.sit(player, Faults()).mean())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The learning curve of an evaluator that `train` has just returned."""
        return self._learning.plot(ax)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it to a file, for `Evaluator.load`. Raises RecordError if that fails."""
        if self._knowledge is None:
            raise RecordError("There is nothing to save: dw.odds works out this game's chances.")
        evaluator_file.save(path, self._knowledge)

    def __repr__(self) -> str:
        return f"<Evaluator of {describe(self.rules)}: {self.basis}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._knowledge is None:
            return expert_for, (self.rules,)
        return evaluator_of, (self._knowledge, None, self._glance is not None)

    def _choose_all(self, turn: Turn, luck: Small) -> Flags:
        self._refuse_other(turn.games.rules)
        return lookahead.choose(self._model, turn, self._glance)

    @property
    def _learning(self) -> Curve:
        if self._curve is None:
            raise DragonError("Only an evaluator that comes straight from dw.train has a curve.")
        return self._curve

    def _own(self, state: object) -> State:
        own = checked(state)
        self._refuse_other(own.rules)
        return own

    def _refuse_other(self, rules: Rules) -> None:
        if rules is self.rules or fingerprint(rules) == fingerprint(self.rules):
            return
        mine, theirs, detail = describe(self.rules), describe(rules), ""
        if mine == theirs:
            options = as_options(self.rules).items()
            names = [name for name, value in options if value != getattr(rules, name)]
            detail = f" They differ in {', '.join(names) or 'their sides or their board'}."
        raise OptionError(f"This evaluator knows {mine}, but was asked about {theirs}.{detail}")


def evaluator_of(known: Knowledge, curve: Curve | None = None, quick: bool = False) -> Evaluator:
    """A network looks one roll ahead; if it is `quick`, only between moves that are close."""
    rules, numbers = known.rules, known.numbers
    if known.method == SOLVED:
        return Evaluator(rules, known.table or SolvedGame(rules, numbers), known)
    network = known.network
    deeper = lookahead.one_roll_deeper(rules, network)
    glance = network if quick and deeper is not network else None
    return Evaluator(rules, deeper, known, curve, glance)


def outcomes(evaluator: Evaluator, states: Sequence[State]) -> list[Prospects]:
    """For each waiting roll: its distinct moves, best first, with each seat's chance after them.

    The first is the move that the evaluator plays. A roll that is passed has the move None.
    """
    evaluator._refuse_other(states[0].rules)
    options: list[Sequence[Move | None]] = [
        [*lookahead.distinct_moves(legal_moves(state))] or [None] for state in states
    ]
    after = States.of(
        [advance(state, move) for state, own in zip(states, options, strict=True) for move in own]
    )
    edges = np.cumsum([len(moves) for moves in options[:-1]], dtype=int)
    chances = lookahead.values(evaluator._model, after)
    glanced = lookahead.values(evaluator._glance, after) if evaluator._glance else chances
    found = []
    for state, moves, rows, at_a_glance in zip(
        states, options, np.split(chances, edges), np.split(glanced, edges), strict=True
    ):
        scores = rows[:, state.turn]
        best = np.where(lookahead.close_calls(at_a_glance[:, state.turn]), scores, -1).argmax()
        # A move that only the deeper look prefers counts as equal to the one that is played.
        rows[scores > scores[best]] = rows[best]
        order = np.lexsort((np.arange(len(moves)) != best, -scores))
        found.append({moves[index]: rows[index] for index in order})
    return found


def quick_model(evaluator: Evaluator) -> Model:
    """Its chances at first sight, with no look ahead."""
    known = evaluator._knowledge
    return evaluator._model if known is None or evaluator.exact else known.network


@lru_cache(maxsize=2)  # one bot after another is measured on the same choices
def exam_by(evaluator: Evaluator, choices: int, seed: int) -> Exam:
    states, losses = pick_choices(evaluator.rules, quick_model(evaluator), choices, seed), []
    for state, found in zip(states, outcomes(evaluator, states), strict=True):
        chances = {move.start: float(row[state.turn]) for move, row in found.items() if move}
        losses.append({start: max(chances.values()) - mine for start, mine in chances.items()})
    return Exam(states, losses, seed)


def _bytes_held(expert: Evaluator) -> int:
    if expert._knowledge is None:
        return table_bytes(expert.rules)
    features = 0 if expert.exact else expert._knowledge.network.features.size
    return expert._knowledge.numbers.nbytes + features


_experts: cachetools.LRUCache[str, Evaluator] = cachetools.LRUCache(_EXPERTS_BYTES, _bytes_held)
_keeping = Lock()


def prepare_expert(rules: Rules) -> Slow[Evaluator]:
    """Finds or prepares the expert. It yields only if there is work to do."""
    if expert := _known_expert(rules):
        return expert
    if model := (yield from exact_model(rules)):
        expert = Evaluator(rules, model)
    else:
        expert = evaluator_of((yield from knowledge_for(rules)), quick=True)
    with _keeping, suppress(ValueError):  # it is larger than the whole cache
        expert = _experts.setdefault(digest(rules), expert)
    return expert


def _known_expert(rules: Rules) -> Evaluator | None:
    with _keeping:
        return _experts.get(digest(rules))


def expert_for(rules: Rules) -> Evaluator:
    """Prepares the expert now, and tells the user of any work."""
    if expert := _known_expert(rules):
        return expert
    told = False
    with progress_bar("Preparing") as show:

        def report(share: float) -> None:
            nonlocal told
            if not told:
                say(f"Preparing the expert for {describe(rules)}. It is kept for next time.")
            told = True
            show(100 * share)

        return finish(prepare_expert(rules), report)


def expert_move(level: str, state: State, moves: Sequence[Move], luck: float) -> Move:
    """`level` is one of `EXPERT_BOTS`."""
    if len(moves) == 1:
        return moves[0]
    expert = expert_for(state.rules)
    if haze := levels.HAZE.get(level):
        return levels.choose_one(haze, expert._glance or expert._model, state, moves, luck)
    return expert(state, moves)


def _expert_policy(level: str, turn: Turn, luck: Small) -> Flags:
    expert = expert_for(turn.games.rules)
    if haze := levels.HAZE.get(level):
        return levels.choose(haze, expert._glance or expert._model, turn, luck)
    return expert._choose_all(turn, luck)


# Seats that have the same policy are asked together.
_POLICIES = {level: partial(_expert_policy, level) for level in EXPERT_BOTS}


def player_of(seat: Seat) -> Player:
    """Any seat's bot, for the runner."""
    if seat.needs_expert:
        return Player(seat.name, partial(expert_move, seat.player), _POLICIES[seat.player])
    if seat.bot is None:
        return simple_player(seat.player)._replace(name=seat.name)
    policy = seat.bot._choose_all if isinstance(seat.bot, Evaluator) else None
    return Player(seat.name, partial(ask, seat), policy)
