"""A match that goes on after its first winner: the places, and the turns that are only a pass."""

from collections.abc import Sequence

from dragonwidgets.engine.state import Outcome, State, has_finished
from dragonwidgets.engine.step import Step


def is_formality(state: State) -> bool:
    """Tells whether the player to act has finished, and can only roll and pass."""
    return state.outcome is Outcome.PLAYING_ON and has_finished(state, state.turn)


def after_formalities(state: State) -> State:
    while is_formality(state):
        state = (state.rolled(state.rules.top) if state.die is None else state).after(None)
    return state


def finishing_order(state: State, history: Sequence[Step]) -> tuple[int, ...]:
    """Lists the seats that have finished by `state`, the winner first."""
    if state.winner is None:
        return ()
    last_moves = {step.before.turn: index for index, step in enumerate(history) if step.move}
    finished = (seat for seat in range(state.rules.players) if has_finished(state, seat))
    return tuple(sorted(finished, key=lambda s: (s != state.winner, last_moves.get(s, -1))))
