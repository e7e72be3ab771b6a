import numpy as np
import pytest

import dragonwidgets as dw
from tests.tables import CHUTES_AND_LADDERS


@pytest.mark.parametrize(
    ("game", "rules", "mean", "spread"),
    [
        ("ludo-wheel", {}, 19.904762, 5.771539),
        ("ludo-dash", {}, 17.619896, 7.831558),
        ("snakes-and-ladders", {}, 29.047619, 2.629848),
        ("snakes-and-ladders", {"jumps": True}, 29.729939, 13.535448),
        ("snakes-and-ladders", {"jumps": True, "finish": "exact"}, 34.601227, 15.262162),
    ],
)
def test_exact_values(game, rules, mean, spread):
    race = dw.analyze(game, **rules)
    assert (race.mean_rolls, race.std_rolls) == pytest.approx((mean, spread), abs=1e-6)
    assert race.pmf @ np.arange(len(race.pmf)) == pytest.approx(mean, abs=1e-6)
    assert race.matrix.sum(axis=1) == pytest.approx(1)
    assert race.occupancy(rolls=30)[-1] == pytest.approx(race.pmf[:31].sum())


def test_the_published_board_of_althoen_king_and_schilling():
    race = dw.analyze("snakes-and-ladders", jumps=CHUTES_AND_LADDERS, finish="exact")
    assert race.mean_rolls == pytest.approx(39.2251223)
    assert (race.quantile(0), race.pmf.argmax(), race.quantile(0.5)) == (7, 22, 32)


def test_three_sixes_slow_the_fastest_race():
    assert dw.analyze("ludo-dash").quantile(0) == 5
    assert dw.analyze("ludo-dash", three_sixes=True).quantile(0) == 6


def test_choices_are_refused_with_a_pointer():
    with pytest.raises(dw.OptionError, match=r"dw\.simulate"):
        dw.analyze("royal-race")
