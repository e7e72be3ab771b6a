"""The rules of a stored game, match or evaluator, which must mean what they did when saved."""

from collections.abc import Iterable
from dataclasses import replace

from dragonwidgets.engine.errors import RuleConflictError
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import Rules, State
from dragonwidgets.rulebook.idle_marks import idle_marks
from dragonwidgets.rulebook.making import changed, make_rules, rules_for_all


def without_again_before_jumps(rules: Rules) -> Rules:
    """Keeps the rule of records 1 and 2 and evaluators 1: no roll again where a jump starts."""
    if not rules.flights:
        return rules
    path, jumps = rules.spec.paths[0], dict(rules.jumps)
    # With one jump a move, a move can also end on such a square, and there it did roll again.
    idle = {path[at - 1] for at in jumps if rules.chain_jumps or at not in jumps.values()}
    spec = replace(rules.spec, again=tuple(at for at in rules.spec.again if at not in idle))
    exact = not make_rules(spec, rules.sides, changed(rules)).flights
    return make_rules(spec, rules.sides, changed(rules) | {"again_before_jump": exact})


def without_idle_marks(rules: Rules, standing: Iterable[int] = ()) -> Rules:
    """Takes off the marks that act neither under the game's own rules nor under these."""
    spec, options = rules.spec, changed(rules)
    idle = set(idle_marks(rules_for_all(spec)))
    if not idle or not (idle := idle & idle_marks(rules, standing).keys()):
        return rules
    spec = replace(
        spec,
        safe=tuple(at for at in spec.safe if ("safe", at) not in idle),
        again=tuple(at for at in spec.again if ("again", at) not in idle),
        miss=tuple((at, turns) for at, turns in spec.miss if ("miss", at) not in idle),
    )
    if not spec.safe:
        spec = replace(spec, usual=tuple((dict(spec.usual) | {"safe_cells": False}).items()))
        options.pop("safe_cells", None)
    try:
        return make_rules(spec, rules.sides, options)
    except RuleConflictError:  # the mark hid that the game cannot end, and it must still open
        return rules


def stored_game(spec: GameSpec) -> GameSpec:
    """The game of a file or a link, without its idle marks."""
    return without_idle_marks(rules_for_all(spec)).spec


def stored_start(start: State) -> State:
    """A record's first position, without the marks that no play from there can set off."""
    rules = without_idle_marks(start.rules, {at for row in start.positions for at in row})
    waits_longer = max(start.misses, default=0) > rules.most_missed
    return start if waits_longer else rules.position(*start[1:])
