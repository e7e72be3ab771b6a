"""A position as code, for the report of a bot's fault."""

from dragonwidgets.engine.state import State
from dragonwidgets.rulebook.definition import definition_of
from dragonwidgets.rulebook.making import changed
from dragonwidgets.rulebook.presets import GAMES


def to_repeat(state: State) -> str:
    """A sentence that ends in the code for this position."""
    rules = state.rules
    game = repr(rules.game)
    if rules.spec != GAMES.get(rules.game):
        game = f"dw.Game{'.track' * rules.spec.numbered}(**{definition_of(rules.spec)})"
    options = {"sides": list(rules.sides), **changed(rules)}
    table = ", ".join([game, *(f"{name}={value!r}" for name, value in options.items())])
    counts = f", sixes={state.sixes}" * bool(state.sixes) + f", round={state.round}"
    counts += f", misses={list(state.misses)}" * any(state.misses)
    position = f"{list(map(list, state.positions))}, turn={state.turn}, die={state.die}{counts}"
    return f"To repeat it: state = dw.Match({table}).rules.position({position})"
