"""The one way to value a position, whether its game was solved or learnt."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from dragonwidgets.analysis.cache import fingerprint
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.policies import BatchedBot
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.coach import evaluator_file, lookahead
from dragonwidgets.coach.curve import Checkpoint, Curve
from dragonwidgets.coach.evaluator_file import SOLVED, Knowledge
from dragonwidgets.coach.exam import MAX_CHOICES, Exam, set_exam
from dragonwidgets.coach.identity import describe
from dragonwidgets.coach.lookahead import Model, Spots
from dragonwidgets.coach.network import Network
from dragonwidgets.coach.table import Table
from dragonwidgets.coach.without_choices import exact_model
from dragonwidgets.engine.errors import (
    DragonError,
    IllegalActionError,
    OptionError,
    RecordError,
    whole_number,
)
from dragonwidgets.engine.state import Move, Rules, State, advance, checked, legal_moves
from dragonwidgets.play.dice import MAX_SEED
from dragonwidgets.play.files import read_limited, write_atomically
from dragonwidgets.play.house_rules import as_options

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Evaluator(BatchedBot):
    """Knows each seat's chance to win in any position of one game, and is a bot for it.

    Get one from `solve`, `train` or `Evaluator.load`. The chances are those of the best play that
    it knows, by everybody. `exact` says whether they are true ones, or estimates.
    """

    def __init__(
        self,
        rules: Rules,
        model: Model,
        knowledge: Knowledge | None = None,
        curve: Curve | None = None,
    ) -> None:
        """Without `knowledge`, the model is an exact one for a game that has no choices."""
        self.rules, self._model, self._knowledge, self._curve = rules, model, knowledge, curve
        self.exact = knowledge is None or knowledge.method == SOLVED
        self.__name__ = "solved" if self.exact else "trained"

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Evaluator":
        """Open a file that `save` wrote. It holds only data, so loading runs no code.

        Raises RecordError if the file cannot be read, or is not a sound evaluator.
        """
        data = read_limited(path, evaluator_file.MAX_BYTES, RecordError)
        return evaluator_of(evaluator_file.loads(data))

    @property
    def basis(self) -> str:
        """In words, whether its figures are exact, and where they come from."""
        if self._knowledge is None or self.exact:
            return "exact, from the solved game"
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
            return tuple(chances_before_rolls(self, [state])[0].tolist())
        after = [advance(state, move) for move in legal_moves(state) or [None]]
        chances = chances_before_rolls(self, after)
        return tuple(chances[chances[:, state.turn].argmax()].tolist())

    def __call__(self, state: State, moves: Sequence[Move]) -> Move:
        """The best of the moves. Ties go to the lowest token."""
        if len(moves) == 1:
            return moves[0]
        state = self._own(state)
        if state.die is None or not moves:
            raise IllegalActionError(f"There is no move to choose in {state!r}.")
        return lookahead.choose_one(self, state, moves)

    def choose_all(self, turn: Turn, luck: Small) -> Flags:
        """How `simulate` asks it, for many games at once. That may change in any release."""
        self._refuse_other(turn.games.rules)
        return lookahead.choose(self._model, turn)

    def loss(self, bot: str | Bot, choices: int = 2_000, seed: int = 0) -> float:
        """How much win chance a bot gives away at each real choice, on average, from 0 to 1.

        The bot is asked about `choices` positions from this evaluator's own games. Those are the
        same for every bot, so far fewer tell two bots apart than games would.

        Raises OptionError for a bad option or a game without choices, and BotError for a fault.
        """
        choices = whole_number("choices", choices, 1, MAX_CHOICES)
        return exam_by(self, choices, whole_number("seed", seed, 0, MAX_SEED)).sit(bot)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The learning curve of an evaluator that `train` has just returned."""
        return self._learning.plot(ax)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it to a file, for `Evaluator.load`. Raises RecordError if that fails."""
        if self._knowledge is None:
            raise RecordError("There is nothing to save: dw.odds works out this game's chances.")
        write_atomically(path, evaluator_file.dumps(self._knowledge), RecordError)

    def __repr__(self) -> str:
        return f"<Evaluator of {describe(self.rules)}: {self.basis}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._knowledge is None:
            return _without_choices, (self.rules,)
        return evaluator_of, (self._knowledge,)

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


def evaluator_of(knowledge: Knowledge, curve: Curve | None = None) -> Evaluator:
    """A network looks one roll ahead."""
    rules, method, numbers, _ = knowledge
    if method == SOLVED:
        return Evaluator(rules, Table(rules, numbers), knowledge)
    deeper = lookahead.one_roll_deeper(rules, Network(rules, numbers))
    return Evaluator(rules, deeper, knowledge, curve)


def _without_choices(rules: Rules) -> Evaluator:
    model = exact_model(rules, lambda share: None)
    assert model is not None
    return Evaluator(rules, model)


def chances_before_rolls(evaluator: Evaluator, states: Sequence[State]) -> Floats:
    """[state, seat], for states that are sound."""
    evaluator._refuse_other(states[0].rules)  # noqa: SLF001
    return lookahead.values(evaluator._model, Spots.of(states))  # noqa: SLF001


@lru_cache(maxsize=2)  # one bot after another is measured on the same choices
def exam_by(evaluator: Evaluator, choices: int, seed: int) -> Exam:
    rules, known, model = evaluator.rules, knowledge_of(evaluator), evaluator._model  # noqa: SLF001
    quick = model if known is None or evaluator.exact else Network(rules, known.numbers)
    return set_exam(rules, model, quick, choices, seed)


def knowledge_of(evaluator: Evaluator) -> Knowledge | None:
    return evaluator._knowledge  # noqa: SLF001
