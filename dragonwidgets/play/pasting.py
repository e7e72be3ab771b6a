"""A position as code, for the report of a bot's fault."""

from dragonwidgets.engine.state import State
from dragonwidgets.play.definition import definition_of
from dragonwidgets.play.house_rules import changed
from dragonwidgets.play.presets import GAMES


def to_repeat(state: State) -> str:
    """A sentence that ends in the code for this position."""
    rules = state.rules
    game = repr(rules.game)
    if rules.design != GAMES.get(rules.game):
        game = f"dw.Game{'.track' * rules.design.numbered}(**{definition_of(rules.design)})"
    options = {"sides": list(rules.sides), **changed(rules)}
    table = ", ".join([game, *(f"{name}={value!r}" for name, value in options.items())])
    streak = f", sixes={state.sixes}" if state.sixes else ""
    position = f"{list(map(list, state.positions))}, turn={state.turn}, die={state.die}{streak}"
    return f"To repeat it: state = dw.Match({table}).rules.position({position})"
