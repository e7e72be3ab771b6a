"""Random tables: a game, and options for it that `Match` accepts."""

from hypothesis import reject
from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.bots.builtin import BOTS
from dragonwidgets.engine.games import GAMES
from dragonwidgets.play.seats import can_play

CHUTES_AND_LADDERS = {
    **{1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100},
    **{16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78},
}


@st.composite
def tables(draw, most_seats=6, most_tokens=4):
    game = draw(st.sampled_from(list(GAMES)))
    most = min(most_seats, len(GAMES[game].sides))
    bots = [bot for bot in BOTS if can_play(bot, GAMES[game])]
    tokens = draw(st.integers(1, most_tokens))
    six_again, captures, *wishes = (draw(st.booleans()) for _ in range(7))
    options = {
        "seats": draw(st.lists(st.sampled_from(bots), min_size=2, max_size=most)),
        "seed": draw(st.integers(0, 2**64)),
        "tokens": tokens,
        "enter_on": draw(st.sets(st.integers(1, 6), min_size=1)),
        "finish": draw(st.sampled_from(["clamp", "exact", "bounce"])),
        "six_again": six_again,
        "captures": captures,
        "stop_at_win": wishes[0],
        "three_sixes": wishes[1] and six_again,
        "capture_bonus": wishes[2] and captures,
        "safe_cells": wishes[3] and captures and game != "snakes-and-ladders",
        "blockades": wishes[4] and tokens > 1,
    }
    if draw(st.booleans()):
        sides = draw(st.permutations(range(len(GAMES[game].sides))))
        options["sides"] = sides[: len(options["seats"])]
    if game == "snakes-and-ladders":
        own = st.dictionaries(st.integers(1, 99), st.integers(1, 100), max_size=12)
        options["jumps"] = draw(st.booleans() | own)
    try:
        dw.Match(game, **options)
    except dw.OptionError:
        reject()
    return game, options


def bot_step(match):
    """One roll or one move, by the bot to act."""
    match.roll() if match.state.die is None else match.move(match.bot_move())
