import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, settings

import dragonwidgets as dw
from dragonwidgets.batch.runner import Fixtures, play, simple_player
from dragonwidgets.chances import cache
from dragonwidgets.chances.exact import joint
from dragonwidgets.slow import finish
from dragonwidgets.work.jobs import begin
from tests.tables import bot_step, tables

LISTS = {"seats", "sides"}


@pytest.mark.parametrize(
    ("game", "chances"),
    [
        ("ludo-wheel", [0.205416, 0.187571, 0.171649, 0.157420, 0.144683, 0.133262]),
        ("ludo-dash", [0.268141, 0.255181, 0.243698, 0.232980]),
    ],
)
def test_exact_chances_from_the_start(game, chances):
    odds = dw.odds(dw.Match(game).state)
    assert list(odds) == pytest.approx(chances, abs=1e-6)
    assert (odds.exact, odds.error) == (True, 0)


@settings(max_examples=25)
@given(tables(most_seats=3, most_tokens=1))
@pytest.mark.slow
def test_exact_chances_agree_with_play_from_any_position(table):
    game, options = table
    fewer = {key: options[key][: 2 + (game == "ludo-dash")] for key in options.keys() & LISTS}
    match = dw.Match(game, **options | fewer)
    for _ in range(options["seed"] % 16):
        if match.state.winner is None:
            bot_step(match)
    odds = dw.odds(match.state)
    assume(odds.exact)
    if match.state.winner is None:
        results = play(
            Fixtures(match.state, 1, range(8_000)), [simple_player("random")] * len(odds)
        )
        played = np.bincount(results.winners, minlength=len(odds)) / 8_000
        assert list(odds) == pytest.approx(played, abs=0.025)  # 4.5 standard errors


def test_royal_race_is_an_estimate_that_says_so():
    opening = dw.Match("royal-race").state
    odds = dw.odds(opening)
    assert not odds.exact
    assert "estimate" in odds._repr_html_()
    assert 0.005 < odds.error < 0.012
    assert list(odds) == pytest.approx([0.2569, 0.2520, 0.2475, 0.2436], abs=0.02)
    nearly = opening._replace(positions=(*opening.positions[:3], (56, 56, 56, 54)), turn=3, die=2)
    assert dw.odds(nearly) == (0, 0, 0, 1)


def test_a_table_is_solved_once_and_again_only_if_its_file_is_damaged(tmp_path, monkeypatch):
    solved = []

    def look_up():
        monkeypatch.setattr(cache, "_tables", {})
        solve = begin(lambda: solved.append(1) or np.arange(3.0))
        return finish(cache.cached("key", solve)).tolist()

    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    assert (look_up(), look_up(), len(solved)) == ([0, 1, 2], [0, 1, 2], 1)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"\x01")
    assert (look_up(), len(solved)) == ([0, 1, 2], 2)
    monkeypatch.setattr(cache, "user_cache_path", lambda name: file / "no folder")
    assert look_up() == [0, 1, 2]


def test_solving_holds_little_beside_its_table():
    rules = dw.Match("ludo-dash").state.rules
    tracemalloc.start()
    try:
        solving = joint._solve(rules)
        next(share for share in solving if share > 0)
        assert tracemalloc.get_traced_memory()[1] < 1.8 * joint.table_bytes(rules)
    finally:
        tracemalloc.stop()
