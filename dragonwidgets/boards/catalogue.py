"""The boards by name."""

from typing import NamedTuple

from dragonwidgets.engine.errors import unknown


class Card(NamedTuple):
    title: str
    games: tuple[str, ...]
    blurb: str
    has_its_own_look: bool = False  # else it is played on the Tabletop


OWN = "own"  # the board of any game that has no name here
WHEEL_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}
BOARDS = {
    "dragon-wheel": Card(
        "Dragon Wheel",
        tuple(WHEEL_MODES.values()),
        "Six dragons, one wooden board and two games: Ludo Wheel and Snakes & Ladders.",
        has_its_own_look=True,
    ),
    "ludo-dash": Card(
        "Ludo Dash 3D",
        ("ludo-dash",),
        "One token each and one quick lap. Bump your rivals home, and pass the phone.",
        has_its_own_look=True,
    ),
    "royal-race": Card(
        "Royal Race",
        ("royal-race",),
        "You against three computer players. Choose your moves, and bring four tokens home.",
        has_its_own_look=True,
    ),
    "ludo": Card(
        "Ludo",
        ("ludo",),
        "The one you know from home, with safe stars and home columns. You against the computer.",
    ),
    "ur": Card(
        "The Royal Game of Ur",
        ("ur",),
        "Over 4,000 years old, and still a close fight. Seven tokens each, against the computer.",
    ),
    "maedn": Card(
        "Mensch ärgere dich nicht",
        ("maedn",),
        "Germany's own Ludo, where no cell is safe. Fill your four goal cells, and keep calm.",
    ),
    "goose": Card(
        "The Game of the Goose",
        ("goose",),
        "From goose to goose round the spiral, past the inn, the well and the maze.",
    ),
    OWN: Card(
        "A board of your own",
        (),
        "Choose its length and its die, add snakes, ladders and words, and play it or print it.",
    ),
}


def board_for(game: str) -> str:
    return next((name for name, entry in BOARDS.items() if game in entry.games), OWN)


def wheel_game(mode: object) -> str:
    if not isinstance(mode, str) or mode not in WHEEL_MODES:
        raise unknown("mode", mode, WHEEL_MODES)
    return WHEEL_MODES[mode]
