"""The rules of a stored match or evaluator, which must mean what they did when it was saved."""

from dataclasses import replace

from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.making import changed, make_rules


def without_again_before_jumps(rules: Rules) -> Rules:
    """In records up to version 2 and evaluators of version 1, a jump's first square never did."""
    if not rules.flights:
        return rules
    path, jumps = rules.spec.paths[0], dict(rules.jumps)
    # With one jump a move, a move can also end on such a square, and there it did roll again.
    idle = {path[at - 1] for at in jumps if rules.chain_jumps or at not in jumps.values()}
    spec = replace(rules.spec, again=tuple(at for at in rules.spec.again if at not in idle))
    exact = not make_rules(spec, rules.sides, changed(rules)).flights
    return make_rules(spec, rules.sides, changed(rules) | {"again_before_jump": exact})
