"""From a user's options to checked `Rules`, and back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import gcd
from typing import Any, get_args

from dragonwidgets.engine.checks import check_roll
from dragonwidgets.engine.design import Design
from dragonwidgets.engine.errors import (
    OptionError,
    RuleConflictError,
    flag,
    quote,
    unknown,
    whole_number,
)
from dragonwidgets.engine.route import Faces, Finish, plain_die
from dragonwidgets.engine.rules import RuleSet
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.dead_ends import refuse_dead_ends
from dragonwidgets.play.jumps import is_list, read_jumps
from dragonwidgets.play.options import HOUSE_RULES

MAX_TOKENS = 8
MAX_ROLL = 100
MAX_WEIGHT = 10_000  # of all the faces together
MAX_TRIES = 10

# Switching off the first switches off the game's own use of the others.
_DEPENDENTS = {"captures": ("capture_bonus", "safe_cells"), "six_again": ("three_sixes",)}


def check_names(options: Iterable[str], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise unknown("option", name, known)


def _faces(value: Any) -> Faces:
    """A count, weights by roll (also as pairs), or the rolls on a spinner's equal parts."""
    if not is_list(value):
        return plain_die(whole_number("faces", value, 2, MAX_ROLL))
    weights: Counter[int] = Counter()
    for entry in islice(value.items() if isinstance(value, Mapping) else value, MAX_WEIGHT + 1):
        paired = isinstance(entry, tuple | list) and len(entry) == 2
        roll, weight = entry if paired else (entry, 1)
        roll = int(roll) if isinstance(roll, str) and roll.isdecimal() and len(roll) < 9 else roll
        roll = whole_number("A roll in faces", roll, 0, MAX_ROLL)
        weights[roll] += whole_number(f"The weight of the roll {roll}", weight, 0, MAX_WEIGHT)
    weights = +weights
    if len(weights) < 2:
        raise OptionError(f"faces needs at least two different rolls, not {quote(value)}.")
    if weights.total() > MAX_WEIGHT:
        raise OptionError(f"The weights in faces can add up to {MAX_WEIGHT:,} at most.")
    common = gcd(*weights.values())
    return tuple((roll, weight // common) for roll, weight in sorted(weights.items()))


def _entry_rolls(value: Any, faces: Faces) -> tuple[int, ...]:
    if isinstance(value, Mapping):
        raise OptionError(f"enter_on must list its rolls, such as [1, 6], not {quote(value)}.")
    moving = tuple(roll for roll, _ in faces if roll)
    rolls = list(islice(value, len(moving) + 1)) if is_list(value) else [value]
    if not 1 <= len(rolls) <= len(moving):
        raise OptionError(f"enter_on must be 1 to {len(moving)} rolls, such as 6 or [1, 6].")
    return tuple(sorted({check_roll("enter_on", roll, moving) for roll in rolls}))


def _entry_for(usual: Mapping[str, Any], faces: Faces) -> tuple[int, ...]:
    """The game's way in, on another die: any roll stays any roll, and a 6 is the highest."""
    old, new = ([roll for roll, _ in die if roll] for die in (usual["faces"], faces))
    if list(usual["enter_on"]) == old:
        return tuple(new)
    kept = {new[-1] if roll == old[-1] else roll for roll in usual["enter_on"]} & set(new)
    return tuple(sorted(kept or new[-1:]))


def _read(name: str, value: object, game: Design, rules: Mapping[str, Any]) -> object:
    if name in ("tokens", "tries"):
        return whole_number(name, value, 1, MAX_TOKENS if name == "tokens" else MAX_TRIES)
    if name == "faces":
        return _faces(value)
    if name == "enter_on":
        return _entry_rolls(value, rules["faces"])
    if name == "finish":
        if not isinstance(value, str) or value not in get_args(Finish):
            raise unknown("finish", value, get_args(Finish))
        return value
    if name == "jumps":
        return rules["jumps"] if value is None else read_jumps(value, game, rules["chain_jumps"])
    if name == "six_again" and isinstance(value, str):
        if value != "always":
            raise OptionError(f'six_again must be True, False or "always", not {quote(value)}.')
        return value
    return flag(name, value)


def read_rules(game: Design, options: Mapping[str, object]) -> dict[str, Any]:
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
    for needed, dependents in _DEPENDENTS.items():
        rules |= {name: False for name in dependents if not rules[needed] and name not in options}
    return rules


def _refuse_the_meaningless(rules: Rules) -> None:
    design = rules.design
    reasons = [
        ("three_sixes", "six_again", rules.six_again, "otherwise nobody rolls twice"),
        ("capture_bonus", "captures", rules.captures, "otherwise there is nothing to reward"),
        ("safe_cells", "game", design.safe, f"starts and stars, and {design.title} has none"),
        ("safe_cells", "captures", rules.captures, "otherwise every cell is safe"),
        ("blockades", "tokens", rules.tokens > 1, "a blockade is two tokens on a cell"),
        ("blockades", "stacking", rules.stacking, "a blockade is two tokens on a cell"),
    ]
    if rules.tokens > 1 or len({design.paths[side][0] for side in rules.sides}) < rules.players:
        reasons.append(("start_on_board", "stacking", rules.stacking, "tokens share their start"))
    for name, needs, met, why in reasons:
        if getattr(rules, name) and not met:
            setting = {"game": "", "tokens": "tokens=2 or more: "}.get(needs, f"{needs}=True: ")
            raise RuleConflictError(f"{name}=True needs {setting}{why}.", name, needs)


@lru_cache(maxsize=64)
def _checked(rules: Rules) -> Rules:
    """Equal rules become one object, so that their look-up tables are built once."""
    _refuse_the_meaningless(rules)
    refuse_dead_ends(rules)
    return rules


def make_rules(game: Design, sides: Sequence[int], options: Mapping[str, object]) -> Rules:
    """`sides` has each seat's colour, and is checked already."""
    rules, jumps = read_rules(game, options), options.get("jumps")
    blank = bool(game.scenery) and jumps is not None and jumps is not False and not rules["jumps"]
    return _checked(Rules(game, tuple(sides), blank=blank, **rules))


def as_options(rules: RuleSet) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in HOUSE_RULES}


def differences(rules: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """The fewest options that make these rules out of the usual ones."""
    usual = {**usual, "enter_on": _entry_for(usual, rules["faces"])}
    return {name: value for name, value in rules.items() if value != usual[name]}


def changed(rules: Rules) -> dict[str, Any]:
    """The house rules that differ from the game's own. A blank board has the jumps `()`."""
    usual = dict(rules.design.usual) | ({"jumps": None} if rules.blank else {})
    return differences(as_options(rules), usual)
