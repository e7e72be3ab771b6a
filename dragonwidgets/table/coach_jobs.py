"""What boards ask of the coach, as jobs. Only the workers ever hold an expert."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.evaluator import expert_move, prepare_expert
from dragonwidgets.chances.odds import work_out
from dragonwidgets.coach.advice import Advice
from dragonwidgets.coach.fairness import FacesRolled, count_faces
from dragonwidgets.coach.review import ReviewedRoll, reviewing
from dragonwidgets.engine.rules import digest
from dragonwidgets.engine.state import Move, Rules, State, legal_moves
from dragonwidgets.match.match import Match, luck_of
from dragonwidgets.slow import Slow
from dragonwidgets.work.jobs import Job, Lane

_PLAYOUTS = 2_500


class Hint(NamedTuple):
    moves: Sequence[tuple[Move, float]]  # each with the mover's chance after it, best first
    exact: bool


class Findings(NamedTuple):
    """A `Review`, without the evaluator behind it."""

    rolls: Sequence[ReviewedRoll]
    luck: Sequence[float]  # of everybody's rolls
    loss: Sequence[float]
    gifts: Sequence[float]
    mistakes: Sequence[ReviewedRoll]
    chances: Floats
    exact: bool
    faces: FacesRolled


class Chances(NamedTuple):
    seats: Sequence[float]
    exact: bool
    error: float | None  # None if they are the coach's, which assume best play


def _is_prepared(rules: Rules) -> bool:
    with closing(prepare_expert(rules)) as preparing:
        return next(preparing, None) is None


def _study(rules: Rules) -> Slow[bool]:
    yield from prepare_expert(rules)
    return True


def _move(level: str, state: State, luck: float) -> Slow[Move]:
    yield from prepare_expert(state.rules)
    return expert_move(level, state, legal_moves(state), luck)


def _hint(state: State) -> Slow[Hint]:
    advice = Advice(state, (yield from prepare_expert(state.rules)))
    return Hint(list(advice), advice.exact)


def _review(match: Match) -> Slow[Findings]:
    found = yield from reviewing(match, (yield from prepare_expert(match.rules)))
    luck = [own + more for own, more in zip(found.luck, found.luck_from_others, strict=True)]
    accounts = luck, found.loss, found.gifts
    faces = count_faces(match.rules, (s for s in match.history if s.before.winner is None))
    return Findings(found.rolls, *accounts, found.mistakes, found.chances, found.exact, faces)


def _odds(state: State, bots: Sequence[str] | None) -> Slow[Chances]:
    if bots is None:
        evaluator = yield from prepare_expert(state.rules)
        return Chances(evaluator.chances(state), evaluator.exact, None)
    found = yield from work_out(state, bots, _PLAYOUTS)
    return Chances(tuple(found), found.exact, found.error)


def is_prepared(rules: Rules) -> Job[bool]:
    """Asks whether the expert ships with the package, or has studied these rules before."""
    return Job(partial(_is_prepared, rules))


def study(rules: Rules) -> Job[bool]:
    return Job(partial(_study, rules), Lane.STUDY, ("study", digest(rules)))


def move(match: Match) -> Job[Move]:
    """Asks for the move of the bot to act, which is one that needs the expert."""
    state = match.state
    return Job(partial(_move, match.seats[state.turn].player, state, luck_of(match)))


def hint(state: State) -> Job[Hint]:
    return Job(partial(_hint, state))


def review(match: Match) -> Job[Findings]:
    return Job(partial(_review, match.copy()), Lane.CHANCES)


def odds(state: State, bots: tuple[str, ...] | None) -> Job[Chances]:
    """Asks for the odds with these bots, or with best play. A room's boards share the result."""
    key = ("odds", digest(state.rules), state[1:], bots)
    return Job(partial(_odds, state, bots), Lane.CHANCES, key)
