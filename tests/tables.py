"""Random tables: a game, and options for it that `Match` accepts."""

from contextlib import suppress
from itertools import product
from math import dist
from random import Random

from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.players.builtin import SIMPLE_BOTS
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.game import game_of
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.rulebook.stored import stored_game
from dragonwidgets.rulebook.wording import TWO_DICE

CHUTES_AND_LADDERS = {
    **{1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100},
    **{16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78},
}


DICE = [6, 6, 2, 4, 12, {0: 1, 1: 4, 2: 6, 3: 4, 4: 1}, TWO_DICE, [1, 1, 2, 7], {1: 300, 30: 1}]
DICE += [[1, 2, 3, 4, 6, -2], [1, 3, 5, 5, 5, 5, -1, -10]]


def _wandering_paths(random, sides):
    """Random walks in a small grid, so that they share cells in any order and direction."""
    size, length, paths = random.randint(4, 6), random.randint(6, 14), []
    grid = list(product(range(size), repeat=2))
    for _ in range(sides):
        path = [random.choice(grid)]
        while len(path) < length:
            free = [point for point in grid if point not in path]
            path.append(random.choice([p for p in free if dist(p, path[-1]) < 1.5] or free))
        paths.append(path)
    return paths


def made_definition(random):
    """Its marks lie anywhere, so some can never act."""

    def costs(places):
        return {place: random.randint(1, 3) for place in places[: random.choice([0, 4])]}

    sides = random.choice([2, 2, 3, 4, 6])
    if random.random() < 0.3:
        squares = random.choice([12, 30, 30, 140])
        safe, again, miss = (random.sample(range(1, squares), count) for count in (3, 6, 4))
        layout = random.choice(["winding", "spiral"])
        marks = {"safe": safe, "again": again, "miss": costs(miss)}
        return {"squares": squares, "layout": layout, **marks}
    paths = _wandering_paths(random, sides)
    safe, again = (random.sample(paths[side], random.randrange(3)) for side in (0, 1))
    with_gaps = [[part for point in path for part in (point, ())] for path in paths]
    marks = {"safe": safe, "again": again, "miss": costs(paths[0][1:3])}
    return {"title": "Made", "paths": with_gaps, **marks}


def made_game(random):
    return game_of(stored_game(spec_from_data(made_definition(random))))


def random_table(random, most_seats=6, most_tokens=8, make=made_game):
    def sometimes(chance=0.5):
        return random.random() < chance

    game = make(random) if sometimes(0.6) else random.choice(list(dw.games))
    spec = find_game(game)
    most = min(most_seats, len(spec.sides))
    bots = list(SIMPLE_BOTS)  # the others would train for each table
    tokens = min(most_tokens, random.choice([1, 1, 2, 2, 3, 4, 4, 5, 8]))
    six_again, captures = random.choice([False, True, "always"]), sometimes(0.6)
    stacking = sometimes(0.7)
    options = {
        "seats": random.choices(bots, k=random.randint(2, most)),
        "seed": random.getrandbits(64),
        "tokens": tokens,
        "finish": random.choice(["clamp", "exact", "bounce"]),
        "six_again": six_again,
        "captures": captures,
        "stacking": stacking,
        "stop_at_win": sometimes(),
        "three_sixes": bool(six_again) and sometimes(),
        "capture_bonus": captures and sometimes(),
        "safe_cells": captures and bool(spec.safe) and sometimes(),
        "blockades": stacking and tokens > 1 and sometimes(0.4),
        "walk_in": sometimes(),
        "goal_bonus": sometimes(),
        "tries": random.choice([1, 1, 2, 3]),
        "start_on_board": stacking and sometimes(0.2),
        "chain_jumps": sometimes(),
        "goal_cells": random.choice([0, 0, 0, tokens, min(8, tokens + 1)]),
        "clear_start": sometimes(0.3),
        "must_enter": sometimes(0.3),
        "must_capture": captures and sometimes(0.3),
    }
    if not sometimes(0.8) and spec.numbered and spec.again:
        game = game_of(spec_from_data(definition_of(spec) | {"again_before_jump": False}))
    options["faces"] = random.choice(DICE)
    if sometimes():
        options["sides"] = random.sample(range(len(spec.sides)), len(options["seats"]))
    if spec.numbered:
        squares = range(1, spec.last + 2)
        starts = random.sample(squares[:-1], random.randrange(8))
        options["jumps"] = {
            start: random.choice([0, *random.choices(squares, k=4)]) for start in starts
        }
    rolls = [roll for roll in dw.Match(game, **options).rules.rolls if roll > 0]
    options["enter_on"] = random.sample(rolls, random.randint(1, len(rolls)))
    dw.Match(game, **options)
    return game, options


def seeded_table(seed, **limits):
    """The first table that is not refused."""
    random = Random(seed)
    while True:
        with suppress(dw.OptionError):
            return random_table(random, **limits)


def tables(**limits):
    return st.integers(0, 10**6).map(lambda seed: seeded_table(seed, **limits))


def bot_step(match):
    """One roll or one move, by the bot to act."""
    match.roll() if match.state.die is None else match.move(match.bot_move())


def made_board(squares, jumps, seed=0):
    """A track with random snakes and ladders, as a link carries it."""
    from dragonwidgets.pages.links import pack_game

    ends = Random(seed).sample(range(2, squares), 2 * jumps)
    track = dw.Game.track(squares, jumps=dict(zip(ends[:jumps], ends[jumps:], strict=True)))
    return pack_game(track.rules.spec)
