from math import inf

import numpy as np
import pytest

import dragonwidgets as dw
from tests.engine.test_classics import LESSON


def played(game, games, **options):
    """Each game's rolls, and the landings on each square, counted from the matches' events."""
    rolls, landings = [], np.zeros(len(game.paths[0]) + 1)
    for seed in range(games):
        match = dw.Match(game, seats=["hunter"] * 3, seed=seed, **options)
        match.play()
        rolls.append(len(match.history) / 2)
        for event in (event for step in match.history for event in step.events):
            landings[event.path[-1] + 1 if event.kind in ("moved", "jumped") else 0] += 1
    return np.array(rolls), landings[1:] / games / 3


def test_a_game_that_can_be_followed_by_hand():
    """On a coin of 1 and 2, the first player ends it in 1 roll or in 3, unless the second does."""
    report = dw.balance(dw.Game.track(2, faces=2, finish="clamp"))
    assert report.exact
    assert report.length == pytest.approx((0.5 * 1 + 0.25 * 2 + 0.25 * 3,) * 3)
    assert [wins.value for wins in report.wins] == pytest.approx([0.75, 0.25])
    assert report.landings == pytest.approx({1: 0.75 / 2, 2: 1 / 2})
    assert (report.effects, report.skill) == ({}, (0, 0, 0))


@pytest.mark.parametrize(
    "rules",
    [{"six_again": True, "three_sixes": True, "enter_on": 6, "tries": 3}, {"captures": True}],
    ids=["exact", "simulated"],
)
def test_length_and_landings_are_those_of_real_matches(rules):
    report = dw.balance(LESSON, players=3, seed=1, **rules)
    rolls, landings = played(LESSON, 500, **rules)
    assert report.exact == ("captures" not in rules) == (report.length.low == report.length.high)
    assert report.length.value == pytest.approx(rolls.mean(), abs=3.5 * rolls.std() / 500**0.5)
    assert list(report.landings.values()) == pytest.approx(landings, abs=0.09)


def test_a_squares_effect_is_the_length_with_it_less_the_length_without():
    report = dw.balance(LESSON, players=4)
    assert list(report.effects) == [4, 7, 9, 17, 20, 23]
    plain = dw.balance(LESSON.replace(jumps={4: 11, 17: 0}, again=[7]), players=4)
    assert report.effects[23].value == pytest.approx(report.length.value - plain.length.value)
    assert report.effects[4].value < 0 < report.effects[17].value
    assert "Square 17: to the yard" in repr(report)
    only_way = dw.Game.track(5, faces=[2, 4], jumps={4: 5})
    assert dw.balance(only_way).effects[4].value == -inf


def test_with_choices_it_gives_intervals_and_a_seed_repeats_them():
    report, again = (dw.balance("ur", tokens=2, games=1_000, seed=1) for _ in range(2))
    assert repr(report) == repr(again)
    assert not report.exact
    assert report.skill.low < 0.235 < report.skill.high < 0.4
    assert list(report.effects) == [(0, 0), (3, 1), (6, 0), (0, 2), (6, 2)]
    assert all(low < value < high for value, low, high in (report.length, *report.wins))
