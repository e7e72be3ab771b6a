"""From a user's options to checked `Rules`, and back."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import gcd
from typing import Any

from dragonwidgets.engine.checks import check_roll
from dragonwidgets.engine.errors import (
    OptionError,
    RuleConflictError,
    check_names,
    flag,
    quote,
    unknown,
    whole_number,
)
from dragonwidgets.engine.given_names import TITLES, title_of
from dragonwidgets.engine.moves import Faces, plain_die
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.board_file.nested import is_list
from dragonwidgets.rulebook.dead_ends import refuse_a_small_goal, refuse_dead_ends
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, RULE_OPTIONS
from dragonwidgets.rulebook.jumps import read_jumps
from dragonwidgets.words import _

MAX_ROLL = 100
MAX_WEIGHT = 10_000  # of all the faces together


def _faces(value: Any) -> Faces:
    """A count, weights by roll (also as pairs), or the rolls on a spinner's equal parts."""
    if not is_list(value):
        return plain_die(whole_number("faces", value, 2, MAX_ROLL))
    weights: Counter[int] = Counter()
    for entry in islice(value.items() if isinstance(value, Mapping) else value, MAX_WEIGHT + 1):
        paired = isinstance(entry, tuple | list) and len(entry) == 2
        roll, weight = entry if paired else (entry, 1)
        roll = int(roll) if isinstance(roll, str) and re.fullmatch(r"-?\d{1,8}", roll) else roll
        roll = whole_number(_("A roll in {name}", name="faces"), roll, -MAX_ROLL, MAX_ROLL)
        weights[roll] += whole_number(
            _("The weight of the roll {roll}", roll=roll), weight, 0, MAX_WEIGHT
        )
    weights = +weights
    if len(weights) < 2:
        raise OptionError(
            _("faces needs at least two different rolls, not {given}.", given=quote(value))
        )
    if max(weights) < 1:
        raise OptionError(
            _("faces needs a roll that moves forward, not only {given}.", given=quote(value))
        )
    if weights.total() > MAX_WEIGHT:
        raise OptionError(
            _("The weights in faces can add up to {limit} at most.", limit=MAX_WEIGHT)
        )
    common = gcd(*weights.values())
    return tuple((roll, weight // common) for roll, weight in sorted(weights.items()))


def _entry_rolls(value: Any, faces: Faces) -> tuple[int, ...]:
    if isinstance(value, Mapping):
        raise OptionError(
            _("enter_on must list its rolls, such as [1, 6], not {given}.", given=quote(value))
        )
    moving = tuple(roll for roll, _weight in faces if roll > 0)
    rolls = list(islice(value, len(moving) + 1)) if is_list(value) else [value]
    if not 1 <= len(rolls) <= len(moving):
        raise OptionError(
            _("enter_on must be 1 to {count} rolls, such as 6 or [1, 6].", count=len(moving))
        )
    return tuple(sorted({check_roll("enter_on", roll, moving) for roll in rolls}))


def _entry_for(usual: Mapping[str, Any], faces: Faces) -> tuple[int, ...]:
    """The game's way in, on another die: any roll stays any roll, and a 6 is the highest."""
    old, new = ([roll for roll, _weight in die if roll > 0] for die in (usual["faces"], faces))
    if list(usual["enter_on"]) == old:
        return tuple(new)
    kept = {new[-1] if roll == old[-1] else roll for roll in usual["enter_on"]} & set(new)
    return tuple(sorted(kept or new[-1:]))


def _read(name: str, value: object, game: GameSpec, rules: Mapping[str, Any]) -> object:
    if name == "faces":
        return _faces(value)
    if name == "enter_on":
        return _entry_rolls(value, rules["faces"])
    if name == "jumps":
        return rules["jumps"] if value is None else read_jumps(value, game, rules["chain_jumps"])
    values = HOUSE_RULES[name].values or ()
    if isinstance(values, range):
        return whole_number(name, value, values[0], values[-1])
    words = [each for each in values if isinstance(each, str)]
    if isinstance(value, str) and value in words:
        return value
    if True not in values:
        raise unknown(name, value, words)
    if words and isinstance(value, str):
        word = words[0]
        raise OptionError(
            _(
                '{name} must be True, False or "{word}", not {given}.',
                name=name,
                word=word,
                given=quote(value),
            )
        )
    return flag(name, value)


def read_rules(game: GameSpec, options: Mapping[str, object]) -> dict[str, Any]:
    """Every house rule: the game's own, with these in their place."""
    check_names(options, HOUSE_RULES)
    usual = dict(game.usual)
    rules = dict(usual)
    for name in sorted(options, key=lambda name: name not in ("faces", "chain_jumps")):
        rules[name] = _read(name, options[name], game, rules)
    if "enter_on" not in options:
        rules["enter_on"] = _entry_for(usual, rules["faces"])
    if rules["chain_jumps"] and not usual["chain_jumps"]:  # its own jumps may now make a cycle
        read_jumps(rules["jumps"], game, chained=True)
    for name, rule in HOUSE_RULES.items():
        needed = (need.option for need in rule.needs if need.drops_it)
        if name not in options and not all(rules[option] for option in needed):
            rules[name] = False
    return rules


def _refuse_the_meaningless(rules: Rules) -> None:
    for name, rule in HOUSE_RULES.items():
        for need in rule.needs if (value := getattr(rules, name)) else ():
            if not need.met(rules):
                words = need.words.filled(rule=f"{name}={value}", title=title_of(rules.spec))
                raise RuleConflictError(words, name, need.option)


@lru_cache(maxsize=64)
def _checked(rules: Rules) -> Rules:
    """Equal rules become one object, so that their look-up tables are built once."""
    _refuse_the_meaningless(rules)
    refuse_dead_ends(rules)
    return rules


def make_rules(game: GameSpec, sides: Sequence[int], options: Mapping[str, object]) -> Rules:
    """Makes checked rules. `sides` has each seat's colour, and is checked already."""
    rules, jumps = read_rules(game, options), options.get("jumps")
    blank = bool(game.scenery) and jumps is not None and jumps is not False and not rules["jumps"]
    return _checked(Rules(game, tuple(sides), blank=blank, **rules))


def stars_wait_for_captures(game: GameSpec) -> bool:
    """Tells if a match that switches captures on wakes the stars. A preset's are a house rule."""
    return bool(game.safe) and not dict(game.usual)["captures"] and game.name not in TITLES


def new_rules(game: GameSpec, sides: Sequence[int], options: Mapping[str, object]) -> Rules:
    """Makes the rules of a new match, which may be refused for what a stored one opens with."""
    check_names(options, RULE_OPTIONS)
    if stars_wait_for_captures(game):
        options = {"safe_cells": flag("captures", options.get("captures", False)), **options}
    rules = make_rules(game, sides, options)
    if rules.goal_cells:
        refuse_a_small_goal(rules)
    return rules


def for_sides(rules: Rules, sides: Sequence[int]) -> Rules:
    """The same house rules, played by other colours."""
    return make_rules(rules.spec, sides, changed(rules))


def rules_for_all(game: GameSpec) -> Rules:
    """The game's own rules, with every side played."""
    return make_rules(game, range(len(game.sides)), {})


def as_options(rules: BaseRules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in HOUSE_RULES}


def differences(rules: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """The fewest options that make these rules out of the usual ones."""
    usual = {**usual, "enter_on": _entry_for(usual, rules["faces"])}
    return {name: value for name, value in rules.items() if value != usual[name]}


def changed(rules: Rules) -> dict[str, Any]:
    """The house rules that differ from the game's own. A blank board has the jumps `()`."""
    usual = dict(rules.spec.usual) | ({"jumps": None} if rules.blank else {})
    return differences(as_options(rules), usual)
