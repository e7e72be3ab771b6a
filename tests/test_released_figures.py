"""Seeded figures of the first release, which teachers quote.

None may ever change, except an expert's, when the changelog tells of a new one.
"""

import pytest

import dragonwidgets as dw


def last(state, moves):
    return moves[-1]


@pytest.mark.parametrize(
    ("game", "options", "rolls", "first_seat"),
    [
        ("ludo-wheel", {}, 17022, 0.24),
        ("snakes-and-ladders", {"jumps": True, "finish": "bounce"}, 23416, 0.16),
        (
            "ludo-dash",
            {"three_sixes": True, "capture_bonus": True, "safe_cells": True},
            8403,
            0.275,
        ),
        ("royal-race", {"seats": ["random", "hunter"]}, 36561, 0.22),
        ("ludo-dash", {"seats": [last, "random"], "tokens": 3}, 15978, 0.47),
    ],
)
def test_simulations(game, options, rolls, first_seat):
    result = dw.simulate(game, 200, seed=1, **options)
    assert (result.rolls.sum(), result.win_rate[0]) == (rolls, first_seat)


@pytest.mark.parametrize(
    ("game", "seats", "rolls"),
    [("ur", ["expert", "hunter"], 3288), ("ludo", ["expert", "random"], 3340)],
)
def test_shipped_experts(game, seats, rolls):
    assert dw.simulate(game, 20, seats=seats, seed=4).rolls.sum() == rolls
