"""The boards by name."""

from typing import NamedTuple

from dragonwidgets.engine.errors import unknown


class Entry(NamedTuple):
    title: str
    widget: str
    games: tuple[str, ...]
    blurb: str


WHEEL_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}
BOARDS = {
    "dragon-wheel": Entry(
        "Dragon Wheel",
        "DragonWheel",
        tuple(WHEEL_MODES.values()),
        "Six dragons, one wooden board and two games: Ludo Wheel and Snakes & Ladders.",
    ),
    "ludo-dash": Entry(
        "Ludo Dash 3D",
        "LudoDash",
        ("ludo-dash",),
        "One token each and one quick lap. Bump your rivals home, and pass the phone.",
    ),
    "royal-race": Entry(
        "Royal Race",
        "RoyalRace",
        ("royal-race",),
        "You against three computer players. Choose your moves, and bring four tokens home.",
    ),
}


def board_for(game: str) -> str:
    return next(name for name, entry in BOARDS.items() if game in entry.games)


def wheel_game(mode: object) -> str:
    if not isinstance(mode, str) or mode not in WHEEL_MODES:
        raise unknown("mode", mode, WHEEL_MODES)
    return WHEEL_MODES[mode]
