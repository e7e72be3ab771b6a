"""The games that have names."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from dragonwidgets.engine.errors import unknown
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.rulebook.game import Game, game_of, spec_of
from dragonwidgets.rulebook.paths import quarter_turns

_DRAGONS: dict[str, Any] = {
    "names": ["Ruby", "Azure", "Jade", "Gold", "Violet", "Ember"],
    "colours": ["#ff4d68", "#31a8ff", "#40d88a", "#ffd34d", "#bd72ff", "#ff8c42"],
    "finish": "clamp",
    "stop_at_win": False,
}
_ON_A_SIX: dict[str, Any] = {"enter_on": 6, "walk_in": False}
_CHASE: dict[str, Any] = {**_ON_A_SIX, "six_again": True, "captures": True}
# These boards have stars only as a house rule.
_NO_STARS: dict[str, Any] = {"safe_cells": False, "safe_starts": True}

_LUDO_PATH = [(1, 6), (5, 6), (6, 5), (6, 0), (8, 0), (8, 5), (9, 6), (14, 6), (14, 8), (9, 8)]
_LUDO_PATH += [(8, 9), (8, 14), (6, 14), (6, 9), (5, 8), (0, 8), (0, 7), (6, 7)]
_ROYAL_PATH = [(1, 6), (6, 6), (6, 0), (7, 0), (7, 6), (13, 6), (13, 7), (7, 7), (7, 13), (6, 13)]
_ROYAL_PATH += [(6, 7), (0, 7), (0, 5), (4, 5)]

_CROSS_PATH = [(0, 4), (4, 4), (4, 0), (6, 0), (6, 4), (10, 4), (10, 6), (6, 6), (6, 10), (4, 10)]
_CROSS_PATH += [(4, 6), (0, 6), (0, 5), (4, 5)]

_GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
_CROSSINGS = {6: 12, 12: 6, 26: 53, 53: 26}
_SIGHTS = {6: "🌉 Bridge", 12: "🌉 Bridge", 19: "🏠 Inn", 26: "🎲 Dice", 31: "🪣 Well"}
_SIGHTS |= {42: "🌀 Maze", 52: "🔒 Prison", 53: "🎲 Dice", 58: "💀 Skull"}

_GAMES = {
    "ludo-wheel": Game(
        "Ludo Wheel",
        [[(0, 0), (12, 0), (12, 12), (0, 12), (0, 1)]] * 6,
        safe=[(6, 0), (12, 6), (6, 12), (0, 6)],
        yards=[(5, 2, 3, 3), (8, 2, 3, 3), (2, 8, 3, 3), (8, 8, 3, 3), (2, 2, 3, 3), (5, 8, 3, 3)],
        **(_DRAGONS | _ON_A_SIX | _NO_STARS),
    ),
    "snakes-and-ladders": Game.track(
        100,
        title="Snakes & Ladders",
        seats=["human"] * 6,
        scenery={3: 25, 18: 42, 28: 55, 41: 79, 67: 92, 17: 5, 38: 14, 53: 31, 76: 48, 97: 63},
        **_DRAGONS,
    ),
    "ludo-dash": Game(
        "Ludo Dash 3D",
        quarter_turns([(1, 0), (6, 0), (6, 6), (0, 6), (0, 0), (), (3, 3)], 7),
        safe=[(4, 0), (6, 4), (2, 6), (0, 2)],
        names=["Red", "Green", "Yellow", "Blue"],
        colours=["#ff5d70", "#4ee48c", "#ffd84f", "#5aa8ff"],
        yards=[(1, 1, 2, 2), (4, 1, 2, 2), (4, 4, 2, 2), (1, 4, 2, 2)],
        **(_CHASE | _NO_STARS),
    ),
    "royal-race": Game(
        "Royal Race",
        quarter_turns(_ROYAL_PATH, 14),
        safe=[(6, 3), (10, 6), (7, 10), (3, 7)],
        names=["Ruby", "Sapphire", "Emerald", "Gold"],
        colours=["#ff5c72", "#4da3ff", "#35cf8d", "#ffc933"],
        yards=[(0, 0, 6, 5), (9, 0, 5, 6), (8, 9, 6, 5), (0, 8, 5, 6)],
        seats=["human", "furthest", "furthest", "furthest"],
        tokens=4,
        **(_CHASE | _NO_STARS),
    ),
    "ludo": Game(
        "Ludo",
        quarter_turns(_LUDO_PATH, 15),
        safe=[(1, 6), (6, 2), (8, 1), (12, 6), (13, 8), (8, 12), (6, 13), (2, 8)],
        names=["Red", "Green", "Yellow", "Blue"],
        colours=["#e8323c", "#1fa94f", "#ffc81e", "#2478e8"],
        yards=[(0, 0, 6, 6), (9, 0, 6, 6), (9, 9, 6, 6), (0, 9, 6, 6)],
        look="painted",
        opposite=True,
        seats=["human", "hunter", "hunter", "hunter"],
        tokens=4,
        three_sixes=True,
        capture_bonus=True,
        goal_bonus=True,
        **_CHASE,
    ),
    "ur": Game(
        "The Royal Game of Ur",
        [[(3, row), (0, row), (0, 1), (7, 1), (7, row), (5, row)] for row in (0, 2)],
        safe=[(3, 1)],
        again=[(0, 0), (0, 2), (3, 1), (6, 0), (6, 2)],
        names=["Light", "Dark"],
        colours=["#f4e7c5", "#4f7fe0"],
        look="inlaid",
        seats=["human", "hunter"],
        tokens=7,
        faces={0: 1, 1: 4, 2: 6, 3: 4, 4: 1},
        captures=True,
        stacking=False,
    ),
    "maedn": Game(
        "Mensch ärgere dich nicht",
        quarter_turns(_CROSS_PATH, 11),
        names=["Yellow", "Green", "Red", "Blue"],
        colours=["#ffc81e", "#1fa94f", "#e8323c", "#2478e8"],
        yards=[(0, 0, 3, 3), (8, 0, 3, 3), (8, 8, 3, 3), (0, 8, 3, 3)],
        look="painted",
        opposite=True,
        seats=["human", "medium", "medium", "medium"],
        tokens=4,
        goal_cells=4,
        stacking=False,
        must_enter=True,
        clear_start=True,
        captures=True,
        six_again="always",
        **_ON_A_SIX,
    ),
    "goose": Game.track(
        63,
        title="The Game of the Goose",
        layout="spiral",
        look="storybook",
        jumps={**dict(pairwise((*_GEESE, 63))), **_CROSSINGS, 42: 30, 58: 1},
        again=[*_GEESE, *_CROSSINGS],
        miss={19: 1, 31: 2, 52: 3},
        labels=dict.fromkeys(_GEESE, "🪿 Goose") | _SIGHTS,
        finish="bounce",
        chain_jumps=False,
    ),
}

GAMES = {name: replace(spec_of(game), name=name) for name, game in _GAMES.items()}
games: Mapping[str, Game] = MappingProxyType({name: game_of(one) for name, one in GAMES.items()})


def find_game(game: object) -> GameSpec:
    """A game that equals a preset is that preset, however it was come by."""
    if isinstance(game, Game | GameSpec):
        spec = spec_of(game) if isinstance(game, Game) else game
        alike = (one for one in GAMES.values() if one.title == spec.title)
        return next((one for one in alike if replace(spec, name=one.name) == one), spec)
    if not isinstance(game, str) or game not in GAMES:
        raise unknown("game", game, GAMES)
    return GAMES[game]
