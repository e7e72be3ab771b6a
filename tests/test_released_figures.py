"""Seeded figures of the first release, which teachers quote. None may ever change."""

from dataclasses import replace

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


def test_a_small_tournament():
    result = dw.tournament({"a": "hunter", "b": "random", "c": last}, 130, seed=3, tokens=2)
    assert result.win_rate == {"a": 62 / 130, "c": 38 / 130, "b": 30 / 130}


def test_rules_can_still_be_replaced_with_fewer_players():
    fewer = replace(dw.Match("ludo-dash").rules, players=2)
    assert fewer == dw.Match("ludo-dash", seats=["human"] * 2).rules
