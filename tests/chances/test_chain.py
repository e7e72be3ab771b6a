from contextlib import suppress
from functools import cache
from random import Random

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.arena.balance import Balance
from dragonwidgets.batch.positions import Positions, Turn
from dragonwidgets.batch.runner import Fixtures, play, simple_player
from dragonwidgets.engine.state import opening
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.making import make_rules
from tests.tables import CHUTES_AND_LADDERS, random_table

GAMES = 4_000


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


def test_a_race_that_starts_on_the_board_is_not_measured_from_the_yard():
    game = dw.Game.track(10, start_on_board=True, jumps={5: 0}, enter_on=6)
    assert dw.analyze(game).mean_rolls == pytest.approx(8.949, abs=5e-4)


@cache
def generated_race(seed):
    """A short race of one token. Every other one starts on the board."""
    random = Random(seed)
    while True:
        with suppress(dw.OptionError):
            game, options = random_table(random, most_tokens=1)
            rules = {name: value for name, value in options.items() if name in HOUSE_RULES}
            race = dw.analyze(game, **rules | {"start_on_board": bool(seed % 2)})
            if race.mean_rolls < 60 and len(race.matrix) < 200:
                return race, rules | {"start_on_board": bool(seed % 2)}


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_of_a_race_agrees_with_its_distribution(seed):
    race, _ = generated_race(seed)
    rolls, median = np.arange(len(race.pmf)), race.quantile(0.5)
    assert race.pmf.sum() == pytest.approx(1)
    assert race.mean_rolls == pytest.approx(race.pmf @ rolls)
    assert race.std_rolls**2 == pytest.approx(race.pmf @ (rolls - race.mean_rolls) ** 2)
    assert race.pmf[:median].sum() < 0.5 <= race.pmf[: median + 1].sum() + 1e-9
    assert race.occupancy(median)[-1] == pytest.approx(race.pmf[: median + 1].sum())


def agrees(sample, exact):
    """Within four and a half standard errors."""
    return abs(sample.mean() - exact) <= (4.5 * sample.std() + 0.1) / len(sample) ** 0.5


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_of_a_race_agrees_with_the_batch_engine(seed):
    race, options = generated_race(seed)
    rules = make_rules(race.rules.spec, [0], options)
    turns = np.zeros(GAMES)

    def count_turns(turn, chosen):
        # With one seat the turn never passes, so each roll is played again beside a rival.
        games = Positions(race.rules, beside_rivals(turn.starts), 0, turn.games.sixes)
        won = Turn(games, 0, turn.face).play(chosen)
        missed = games.misses[0] * ~won if rules.most_missed else 0
        turns[turn.games.games] += turn.playing * ((games.turn != 0) + missed)

    def beside_rivals(starts):
        return np.stack([starts, *[np.full_like(starts, -1)] * (race.rules.players - 1)])

    fixtures = Fixtures(opening(rules), seed, range(GAMES))
    rolls = play(fixtures, [simple_player("furthest")], watch=count_turns).rolls
    assert agrees(rolls, race.mean_rolls)
    assert agrees((rolls - race.mean_rolls) ** 2, race.std_rolls**2)
    assert agrees(turns, race.mean_turns)
    assert rolls.min() >= race.quantile(0)
    for within in map(race.quantile, (0.5, 0.9)):
        assert agrees(rolls <= within, race.pmf[: within + 1].sum())


@pytest.mark.parametrize("seed", range(20))
def test_an_exact_balance_agrees_with_the_batch_engine_and_the_odds(seed):
    race, options = generated_race(seed)
    apart = {name: False for name in HOUSE_RULES if "capture" in name or name == "safe_cells"}
    rules = make_rules(race.rules.spec, [0, 1], options | apart | {"stacking": True})
    report = Balance(rules, GAMES, seed)
    played = play(Fixtures(opening(rules), seed, range(GAMES)), [simple_player("furthest")] * 2)
    assert report.exact
    assert agrees(played.rolls, report.length.value)
    assert agrees(played.winners == 0, report.wins[0].value)
    assert dw.odds(opening(rules))[0] == pytest.approx(report.wins[0].value)


def test_three_sixes_slow_the_fastest_race():
    assert dw.analyze("ludo-dash").quantile(0) == 5
    assert dw.analyze("ludo-dash", three_sixes=True).quantile(0) == 6


def test_choices_are_refused_with_a_pointer():
    with pytest.raises(dw.OptionError, match=r"dw\.simulate"):
        dw.analyze("royal-race")
