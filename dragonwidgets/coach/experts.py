"""The expert, and the evaluator behind hints and reviews, for whatever rules are played.

That is the first of these that fits: exact chances in a game without choices, a network that ships
with the package, a solution that takes seconds, or a short training. None of that goes by the
clock, so a seed gives the same games on a slow machine and on a fast one.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from math import prod
from pathlib import Path
from threading import Lock

import cachetools
import numpy as np

from dragonwidgets.analysis.cache import cached, fingerprint
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.display import progress_bar, say
from dragonwidgets.analysis.exact_odds import table_bytes
from dragonwidgets.analysis.policies import BatchedBot
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.coach import evaluator_file, table
from dragonwidgets.coach.evaluator import Evaluator, evaluator_of, knowledge_of
from dragonwidgets.coach.evaluator_file import TRAINED, Knowledge
from dragonwidgets.coach.expert_play import QuickPlayer
from dragonwidgets.coach.identity import describe
from dragonwidgets.coach.lookahead import choose_one
from dragonwidgets.coach.network import Network
from dragonwidgets.coach.solving import can_solve, solved, solved_before
from dragonwidgets.coach.training import learn
from dragonwidgets.coach.without_choices import exact_model
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.engine.state import Move, Rules, State

SHIPPED = Path(__file__).with_name("trained")

_QUICKLY_SOLVED = 0.04  # of the solver's limits
_WORK = 1_000_000_000  # of a short training: about 20 seconds of a slow core
_WORK_FROM_A_RELATIVE = 0.4  # of that
_BYTES_IN_MEMORY = 100_000_000


class Expert(BatchedBot):
    """A bot, with the evaluator that gives the hints and reviews of its game."""

    def __init__(self, evaluator: Evaluator, size: int, player: BatchedBot | None = None) -> None:
        """`size` is the bytes of its tables."""
        self.evaluator, self.size, self._player = evaluator, size, player or evaluator

    def __call__(self, state: State, moves: Sequence[Move]) -> Move:
        return choose_one(self._player, state, moves)

    def choose_all(self, turn: Turn, luck: Small) -> Flags:
        return self._player.choose_all(turn, luck)


_prepared: cachetools.LRUCache[str, Expert] = cachetools.LRUCache(
    _BYTES_IN_MEMORY, lambda expert: expert.size
)
_keeping = Lock()


@cache
def _shipped(kind: str = "evaluator") -> dict[str, Knowledge]:
    """Those of the kind "player" have learnt to beat the simple bots, and only pick moves."""
    files = sorted(SHIPPED.glob(f"*.{kind}"))
    every = (evaluator_file.loads(file.read_bytes()) for file in files)
    return {fingerprint(knowledge.rules): knowledge for knowledge in every}


def _relative(rules: Rules) -> Knowledge | None:
    """A shipped network for the same board, which has most of what these rules need."""
    same = (
        known for known in _shipped().values() if known.rules.design.paths == rules.design.paths
    )
    return min(same, key=lambda known: abs(known.rules.players - rules.players), default=None)


def _trained(rules: Rules, report: Callable[[float], None]) -> Knowledge:
    relative = _relative(rules)
    cost = rules.players * (60 + rules.players * rules.tokens**2)  # of weighing one position
    budget = _WORK * (_WORK_FROM_A_RELATIVE if relative else 1) / cost

    def train() -> Floats:
        report(0)
        weights = None if relative is None else relative.numbers
        knowledge = knowledge_of(
            learn(rules, 0, lambda play: play.weighed / budget, report, weights)
        )
        assert knowledge is not None
        return np.append(knowledge.numbers, knowledge.games + (relative.games if relative else 0))

    version = f"{evaluator_file.VERSION} {budget} {relative and relative.games}"
    *weights, games = cached(f"trained {version} {fingerprint(rules)}", train)
    return Knowledge(rules, TRAINED, np.array(weights, np.float32), int(games))


def _make(rules: Rules, report: Callable[[float], None]) -> Expert:
    if model := exact_model(rules, report):
        return Expert(Evaluator(rules, model), table_bytes(rules))
    if not is_shipped(rules) and can_solve(rules, _QUICKLY_SOLVED):
        with suppress(OptionError):  # its values did not settle
            return Expert(solved(rules, report), 8 * prod(table.shape(rules)))
    known = _shipped().get(fingerprint(rules)) or _trained(rules, report)
    playing = _shipped("player").get(fingerprint(rules))
    network = Network(rules, (playing or known).numbers)
    player = QuickPlayer(network, as_first_seat=bool(playing))
    size = network.weights.nbytes + network.features.size
    return Expert(evaluator_of(known._replace(rules=rules)), size, player)


def ready(rules: Rules) -> Expert | None:
    """The expert, if it takes no work at all."""
    with _keeping:
        return _prepared.get(fingerprint(rules))


def is_shipped(rules: Rules) -> bool:
    return fingerprint(rules) in _shipped()


def prepare(rules: Rules, report: Callable[[float], None]) -> Expert:
    """`report` is called with the share that is done, if there is work; it may raise to stop it."""
    if (expert := ready(rules)) is None:
        expert = _make(rules, report)
        with _keeping:
            _prepared[fingerprint(rules)] = expert
    return expert


def expert_for(rules: Rules) -> Expert:
    """As `prepare`, but it tells the user of any work."""
    if expert := ready(rules):
        return expert
    told = False
    with progress_bar("Preparing") as show:

        def report(share: float) -> None:
            nonlocal told
            if not told:
                say(f"Preparing the expert for {describe(rules)}. It is kept for next time.")
            told = True
            show(100 * share)

        return prepare(rules, report)


def to_hand(rules: Rules, by: object) -> Evaluator:
    """The evaluator that was asked for, or else the best there is. It may be an earlier solve."""
    if by is None:
        known = ready(rules)
        if known and known.evaluator.exact:
            return known.evaluator
        return solved_before(rules) or expert_for(rules).evaluator
    if not isinstance(by, Evaluator):
        raise OptionError(f"by must be an Evaluator, from dw.solve or dw.train, not {quote(by)}.")
    return by
