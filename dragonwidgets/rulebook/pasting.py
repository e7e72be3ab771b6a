"""A position as code, for the report of a bot's fault."""

from dragonwidgets.engine.state import State
from dragonwidgets.rulebook.definition import definition_of
from dragonwidgets.rulebook.making import changed, stars_wait_for_captures
from dragonwidgets.rulebook.presets import GAMES


def _as_typed(options: dict[str, object]) -> dict[str, object]:
    """Leaves out the rule that only stored games have."""
    return {name: value for name, value in options.items() if name != "again_before_jump"}


def to_repeat(state: State) -> str:
    """A sentence that ends in the code for this position."""
    rules = state.rules
    game = repr(rules.game)
    if rules.spec != GAMES.get(rules.game):
        definition = _as_typed(definition_of(rules.spec))
        game = f"dw.Game{'.track' * rules.spec.numbered}(**{definition})"
    options = {"sides": list(rules.sides), **_as_typed(changed(rules))}
    if stars_wait_for_captures(rules.spec):
        options["safe_cells"] = rules.safe_cells
    table = ", ".join([game, *(f"{name}={value!r}" for name, value in options.items())])
    code = f"state = dw.Match({table}).rules"
    if not rules.again_before_jump:
        old_rules = f"dataclasses.replace(dw.Match({table}).rules, again_before_jump=False)"
        code = f"import dataclasses; state = {old_rules}"
    counts = f", sixes={state.sixes}" * bool(state.sixes) + f", round={state.round}"
    counts += f", misses={list(state.misses)}" * any(state.misses)
    position = f"{list(map(list, state.positions))}, turn={state.turn}, die={state.die}{counts}"
    return f"To repeat it: {code}.position({position})"
