import os
import subprocess
import sys
from contextlib import suppress
from itertools import count

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.chances import cache
from dragonwidgets.chances.exact import numbering
from dragonwidgets.chances.exact.in_memory import best_values, is_small
from dragonwidgets.slow import finish
from tests.tables import bot_step, seeded_table


@pytest.mark.parametrize(
    ("tokens", "chance"), [(1, 0.5300498395), (2, 0.5185729075), (3, 0.5162011022)]
)
def test_ur_has_its_reference_values(tokens, chance):
    best = dw.solve("ur", tokens=tokens)
    assert best.exact
    assert best.chances(dw.Match("ur", tokens=tokens).state) == pytest.approx(
        (chance, 1 - chance), abs=1e-8
    )


def small_tables():
    for seed in count():
        game, options = seeded_table(seed, most_seats=2, most_tokens=3)
        match = dw.Match(game, **options)
        if match.rules.tokens > 1 and is_small(match.rules, 0.001):
            yield match


def test_values_obey_the_plain_rules_in_generated_games():
    """Each is the mean over the rolls of the best move's, as the other engine plays them."""
    for match, _ in zip(small_tables(), range(8), strict=False):
        best = dw.solve(match.rules)
        views, runs, hands, _ = numbering.shape(match.rules)
        fits = numbering.numbering_of(match.rules).fit(*np.divmod(np.arange(hands**2), hands))
        assert views * runs * fits.sum() == numbering.count_positions(match.rules)
        while match.state.winner is None and len(match.history) < 40:
            if (state := match.state).die is None:
                rolls = state.rules.chances.items()
                mean = sum(chance * best.chances(state.rolled(die))[0] for die, chance in rolls)
                assert best.chances(state)[0] == pytest.approx(mean, abs=1e-8), match.rules
            bot_step(match)


def test_it_agrees_with_the_odds_where_there_is_no_choice():
    for sides in ([0, 1], [0, 2]):
        state = dw.Match("ludo-dash", sides=sides).rules.position([[3], [20]], turn=1)
        solved = dw.solve("ludo-dash", sides=sides).chances(state)
        assert solved == pytest.approx(list(dw.odds(state)), abs=1e-8)


def test_as_a_bot_it_wins_as_often_as_it_says_and_is_batched(monkeypatch):
    best = dw.solve("ur", tokens=2)
    monkeypatch.setattr("dragonwidgets.batch.runner.borrowed_generators", None)
    played = dw.simulate("ur", 20_000, seats=[best, best], tokens=2, seed=1)
    assert played.win_rate[0] == pytest.approx(0.51857, abs=0.012)


def test_the_simple_bots_lose_what_they_are_known_to():
    best = dw.solve("ur", tokens=3)
    losses = [best.loss(bot, 4_000) for bot in ("random", "furthest", "hunter")]
    assert losses == pytest.approx([0.025, 0.027, 0.015], abs=0.003)
    assert best.loss(best, 100) == 0


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("ludo", {}, "816,994,791,948 positions.*too large.*dw.train.*tokens=2"),
        ("ludo-dash", {"players": 3}, "has 3 players"),
        ("ur", {"token": 2}, "Did you mean 'tokens'"),
        (dw.games["ur"].rules, {"tokens": 2}, "Rules are complete"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.solve(game, **options)


def test_an_interrupt_in_a_small_game_keeps_nothing_and_blocks_nothing():
    rules, shares = dw.Match("ur", tokens=2, goal_bonus=True).rules, []

    def interrupt(share):
        shares.append(share)
        if share > 0.5:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        finish(best_values(rules), interrupt)
    assert 0 == shares[0] < 0.5 < shares[-1] < 1
    assert shares == pytest.approx(sorted(shares))
    again = []
    finish(best_values(rules), again.append)
    assert again[: len(shares)] == shares
    finish(best_values(rules), None)  # it is kept now, so there is no progress to report


def test_two_processes_solve_at_once(tmp_path, monkeypatch):
    code = "import dragonwidgets as dw; dw.solve('ur', tokens=2)"
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    both = [subprocess.Popen([sys.executable, "-c", code], env=environment) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    if sys.platform == "linux":
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr(cache, "_tables", {})
        opening = dw.Match("ur", tokens=2).state
        assert len(list(tmp_path.glob("*/*"))) == 1
        monkeypatch.setattr("dragonwidgets.chances.exact.in_memory._solve", lambda _: None)
        kept = dw.solve(opening.rules)
        assert kept.chances(opening)[0] == pytest.approx(0.5185729075, abs=1e-8)
