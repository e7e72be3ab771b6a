"""A match that goes on without some of its seats, with the history of those that stay."""

from collections.abc import Collection, Sequence
from functools import cache

from dragonwidgets.engine import step as engine
from dragonwidgets.engine.state import Move, State, has_finished, legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.match.dice import Dice
from dragonwidgets.match.match import Match, match_of
from dragonwidgets.match.record import Record
from dragonwidgets.rulebook.making import for_sides


def without_seats(match: Match, closed: Collection[int], seed: int) -> Match:
    """Closes seats. Those who are left keep their colours, tokens and turns; `seed` rolls on."""
    stay = [seat for seat in range(match.rules.players) if seat not in closed]
    sides = [match.rules.sides[seat] for seat in stay]
    rules = for_sides(match.rules, sides)

    past = [*(step.after for step in match.history), match.state]

    @cache
    def finishing(new: int) -> tuple[int, bool]:
        """Sorts those who have finished by when they did, the winner first."""
        seat = stay[new]
        when = next(n for n, state in enumerate(past) if has_finished(state, seat))
        return when, seat != match.state.winner

    def smaller(state: State) -> State:
        going_on, wraps = state.turn in stay, state.turn > stay[-1]
        finished = [new for new, seat in enumerate(stay) if has_finished(state, seat)]
        turn = 0 if wraps else sum(seat < state.turn for seat in stay)
        misses = (state.misses[seat] * (seat != stay[turn]) for seat in stay)
        return State(
            rules,
            tuple(state.positions[seat] for seat in stay),
            turn=turn,
            die=state.die if going_on else None,
            winner=min(finished, key=finishing, default=None),
            sixes=state.sixes if going_on else 0,
            round=state.round + wraps,
            misses=tuple(misses) if rules.most_missed else (),
        )

    def renumbered(move: Move) -> Move:
        victims = ((stay.index(seat), token) for seat, token in move.captures if seat in stay)
        return move._replace(captures=tuple(victims))

    theirs = [step for step in match.history if step.before.turn in stay]
    states = [*(smaller(step.before) for step in theirs), smaller(match.state)]
    steps = [
        Step(states[n], states[n + 1], step.move and renumbered(step.move))
        for n, step in enumerate(theirs)
    ]
    dice = Dice(seed, [step.die for step in steps if step.is_roll], rules.faces)
    return match_of(Record(states[0], tuple(match.seats[seat] for seat in stay), dice, steps))


def replayable(steps: Sequence[Step]) -> Sequence[Step]:
    """Gives the steps that a record can hold: those since a closed seat last met anybody."""

    def follows(step: Step) -> bool:
        moves = legal_moves(step.before)
        allowed = step.move in moves if moves else step.move is None
        return allowed and engine.play(step.before, step.move) == step

    gaps = [n for n, step in enumerate(steps) if not step.is_roll and not follows(step)]
    return steps[gaps[-1] + 1 :] if gaps else steps
