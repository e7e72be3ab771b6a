"""What the expert knows of a game with choices.

That is the first of these that fits: a network that ships with the package, a solution that takes
seconds, or a short training. None of that goes by the clock or by what was solved before, so a seed
gives the same games each time.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from dragonwidgets.chances import evaluator_file
from dragonwidgets.chances.cache import cached, fingerprint
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.evaluator_file import SOLVED, TRAINED, Knowledge
from dragonwidgets.chances.exact.in_memory import best_values, is_small
from dragonwidgets.chances.learnt.network import USUAL_UNITS, count_weights
from dragonwidgets.chances.learnt.self_play import learn
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.slow import Slow

SHIPPED = Path(__file__).with_name("shipped")

_QUICKLY_SOLVED = 0.04  # of the solver's limits
_WORK = 1_000_000_000  # of a short training: about 10 seconds of a slow core
_WORK_FROM_A_RELATIVE = 0.4  # of that


@cache
def _shipped() -> dict[str, Knowledge]:
    every = (
        evaluator_file.loads(file.read_bytes()) for file in sorted(SHIPPED.glob("*.evaluator"))
    )
    return {fingerprint(knowledge.rules): knowledge for knowledge in every}


def _relative(rules: Rules) -> Knowledge | None:
    """A shipped network for the same board, which has most of what these rules need."""
    same = (known for known in _shipped().values() if known.rules.spec.paths == rules.spec.paths)
    return min(same, key=lambda known: abs(known.rules.players - rules.players), default=None)


def _trained(rules: Rules) -> Slow[Knowledge]:
    relative = _relative(rules)
    units = relative.units if relative else USUAL_UNITS
    # Of weighing one position, and learning from it:
    cost = rules.players * (rules.players * rules.tokens**2 + count_weights(rules, units) / 70)
    budget = _WORK * (_WORK_FROM_A_RELATIVE if relative else 1) / cost

    def train() -> Slow[Floats]:
        yield 0
        start = relative._replace(rules=rules).network if relative else None
        play = yield from learn(rules, 0, lambda play: play.weighed / budget, start)
        played = play.games + (relative.games if relative else 0)
        return np.concatenate([play.network.weights, [played]], dtype=np.float64)

    version = f"{evaluator_file.VERSION} {budget} {units} {relative and relative.games}"
    *weights, games = yield from cached(f"trained {version} {fingerprint(rules)}", train())
    return Knowledge(rules, TRAINED, np.array(weights, np.float32), int(games), units=units)


def knowledge_for(rules: Rules) -> Slow[Knowledge]:
    """Finds or works out what the expert knows. It yields only if there is work to do."""
    if shipped := _shipped().get(fingerprint(rules)):
        return shipped._replace(rules=rules)
    if is_small(rules, _QUICKLY_SOLVED):
        with suppress(OptionError):  # its values did not settle
            return Knowledge(rules, SOLVED, (yield from best_values(rules)))
    return (yield from _trained(rules))
