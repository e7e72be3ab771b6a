"""The names that we give to sides, games and squares, as messages for their readers.

Specs, records and links keep the plain English. What somebody typed is handed back as it is.
"""

from collections.abc import Sequence

from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.yards import Point
from dragonwidgets.words import _, _c, in_a_row

# The first eight are those of a new game, in their order.
_SIDES = (
    # Translators: each of these names a player who has that colour, as in "Red to roll".
    _c("player", "Red"),
    _c("player", "Blue"),
    _c("player", "Green"),
    _c("player", "Yellow"),
    _c("player", "Purple"),
    _c("player", "Orange"),
    _c("player", "Teal"),
    _c("player", "Pink"),
    _c("player", "Ruby"),
    _c("player", "Azure"),
    _c("player", "Jade"),
    _c("player", "Gold"),
    _c("player", "Violet"),
    _c("player", "Ember"),
    _c("player", "Sapphire"),
    _c("player", "Emerald"),
    _c("player", "Light"),
    _c("player", "Dark"),
    *(_("Player {number}", number=number) for number in range(1, 9)),
)
_SIDE_NAMES = {str(name): name for name in _SIDES}

TITLES = {
    "ludo-wheel": _c("game", "Ludo Wheel"),
    "snakes-and-ladders": _c("game", "Snakes & Ladders"),
    "ludo-dash": _c("game", "Ludo Dash 3D"),
    "royal-race": _c("game", "Royal Race"),
    "ludo": _c("game", "Ludo"),
    "ur": _c("game", "The Royal Game of Ur"),
    "maedn": _c("game", "Mensch ärgere dich nicht"),
    "goose": _c("game", "The Game of the Goose"),
}

_SIGHTS = (
    # Translators: each of these is printed on a square of the Goose. One short word fits.
    ("🪿", _c("square", "Goose")),
    ("🌉", _c("square", "Bridge")),
    ("🏠", _c("square", "Inn")),
    ("🎲", _c("square", "Dice")),
    ("🪣", _c("square", "Well")),
    ("🌀", _c("square", "Maze")),
    ("🔒", _c("square", "Prison")),
    ("💀", _c("square", "Skull")),
)
_LABELS = {" ".join(sight): in_a_row(*sight) for sight in _SIGHTS}


def side_name(spec: GameSpec, side: int) -> str:
    """Names a side of a game. Among names that were typed, "Jade" is a person's."""
    name = spec.sides[side].name
    is_ours = name == _SIDES[side] or all(one.name in _SIDE_NAMES for one in spec.sides)
    return _SIDE_NAMES[name] if is_ours else name


def seat_names(rules: BaseRules, names: Sequence[str]) -> tuple[str, ...]:
    """Names each seat, given `match.names`. Only its own colour's name is a message."""
    own = (side_name(rules.spec, side) for side in rules.sides)
    return tuple(ours if ours == name else name for ours, name in zip(own, names, strict=True))


def seat_name(name: str) -> str:
    """Names a seat whose colour is not known. `seat_names` can tell a person called Ruby."""
    return _SIDE_NAMES.get(name, name)


def untitled(squares: int) -> str:
    # Translators: the title of a board that was given none. {square} is its last square.
    return _("Race to {square}", square=str(squares))


def title_of(spec: GameSpec) -> str:
    ours = TITLES.get(spec.name) or untitled(spec.last + 1)
    return ours if ours == spec.title else spec.title


def preset_title(title: str) -> str:
    """Gives a title that was stored without its game, where that is known to be a preset."""
    return next((ours for ours in TITLES.values() if ours == title), title)


def labels_of(spec: GameSpec) -> dict[Point, str]:
    ours = _LABELS if spec.name in TITLES else {}
    return {at: ours.get(label, label) for at, label in spec.labels}
