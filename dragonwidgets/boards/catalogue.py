"""The boards by name."""

from typing import NamedTuple

from dragonwidgets.engine.errors import unknown


class Entry(NamedTuple):
    title: str
    widget: str
    games: tuple[str, ...]
    blurb: str
    folder: str = "tabletop"


OWN = "own"  # the board of any game that has no name here
WHEEL_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}
BOARDS = {
    "dragon-wheel": Entry(
        "Dragon Wheel",
        "DragonWheel",
        tuple(WHEEL_MODES.values()),
        "Six dragons, one wooden board and two games: Ludo Wheel and Snakes & Ladders.",
        "dragon_wheel",
    ),
    "ludo-dash": Entry(
        "Ludo Dash 3D",
        "LudoDash",
        ("ludo-dash",),
        "One token each and one quick lap. Bump your rivals home, and pass the phone.",
        "ludo_dash",
    ),
    "royal-race": Entry(
        "Royal Race",
        "RoyalRace",
        ("royal-race",),
        "You against three computer players. Choose your moves, and bring four tokens home.",
        "royal_race",
    ),
    "ludo": Entry(
        "Ludo",
        "Tabletop",
        ("ludo",),
        "The one you know from home, with safe stars and home columns. You against the computer.",
    ),
    "ur": Entry(
        "The Royal Game of Ur",
        "Tabletop",
        ("ur",),
        "Over 4,000 years old, and still a close fight. Seven tokens each, against the computer.",
    ),
    "maedn": Entry(
        "Mensch ärgere dich nicht",
        "Tabletop",
        ("maedn",),
        "Germany's own Ludo, where no cell is safe. Fill your four goal cells, and keep calm.",
    ),
    "goose": Entry(
        "The Game of the Goose",
        "Tabletop",
        ("goose",),
        "From goose to goose round the spiral, past the inn, the well and the maze.",
    ),
    OWN: Entry(
        "A board of your own",
        "Tabletop",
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
