"""The boards by name."""

from typing import NamedTuple

from dragonwidgets.engine.errors import unknown
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.words import _, _c


class Card(NamedTuple):
    title: str
    games: tuple[str, ...]
    blurb: str
    has_its_own_look: bool = False  # else it is played on the Tabletop


OWN = "own"  # the board of any game that has no name here
WHEEL_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}
BOARDS = {
    "dragon-wheel": Card(
        _c("game", "Dragon Wheel"),
        tuple(WHEEL_MODES.values()),
        _("Six dragons, one wooden board and two games: Ludo Wheel and Snakes & Ladders."),
        has_its_own_look=True,
    ),
    "ludo-dash": Card(
        TITLES["ludo-dash"],
        ("ludo-dash",),
        _("One token each and one quick lap. Bump your rivals home, and pass the phone."),
        has_its_own_look=True,
    ),
    "royal-race": Card(
        TITLES["royal-race"],
        ("royal-race",),
        _("You against three computer players. Choose your moves, and bring four tokens home."),
        has_its_own_look=True,
    ),
    "ludo": Card(
        TITLES["ludo"],
        ("ludo",),
        _(
            "The one you know from home, with safe stars and home columns. "
            "You against the computer."
        ),
    ),
    "ur": Card(
        TITLES["ur"],
        ("ur",),
        _(
            "Over 4,000 years old, and still a close fight. "
            "Seven tokens each, against the computer."
        ),
    ),
    "maedn": Card(
        TITLES["maedn"],
        ("maedn",),
        _("Germany's own Ludo, where no cell is safe. Fill your four goal cells, and keep calm."),
    ),
    "goose": Card(
        TITLES["goose"],
        ("goose",),
        _("From goose to goose round the spiral, past the inn, the well and the maze."),
    ),
    OWN: Card(
        _("A board of your own"),
        (),
        _("Choose its length and its die, add snakes, ladders and words, and play it or print it."),
    ),
}


def board_for(game: str) -> str:
    return next((name for name, entry in BOARDS.items() if game in entry.games), OWN)


def wheel_game(mode: object) -> str:
    if not isinstance(mode, str) or mode not in WHEEL_MODES:
        raise unknown("mode", mode, WHEEL_MODES)
    return WHEEL_MODES[mode]
