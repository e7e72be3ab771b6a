import os
import random
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import matplotlib
import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.arena import executors
from dragonwidgets.batch.loop import Batch
from dragonwidgets.batch.streams import draw, game_keys
from dragonwidgets.report import progress


def test_the_dice_are_fair_and_independent():
    keys = game_keys(3, range(20_000))
    rolls = [draw(dw.games["ludo"].rules, keys, np.full(20_000, n, np.uint32)) for n in range(50)]
    draws = np.stack([face.astype(int) * 12 + luck for face, luck in rolls])
    for first, second in ((draws[1:], draws[:-1]), (draws[:, 1:], draws[:, :-1])):
        counts = np.bincount((first * 72 + second).ravel(), minlength=72**2)
        assert counts.var() / counts.mean() == pytest.approx(1, abs=0.08)


def test_ludo_dash_lasts_as_long_as_it_should():
    result = dw.simulate("ludo-dash", games=200_000, seed=1)
    assert result.rolls.mean() == pytest.approx(45.219412, abs=0.2)
    assert result.win_rate == pytest.approx([0.268141, 0.255181, 0.243698, 0.232980], abs=0.004)


def outcome(**options):
    result = dw.simulate("royal-race", games=120, seed=9, **options)
    return result.winners.tolist(), result.rolls.tolist()


def test_a_callable_meets_the_same_dice_as_a_batch():
    def furthest(state, moves):
        return max(moves, key=lambda move: move.start)

    assert outcome(seats=[furthest, "random"]) == outcome(seats=["furthest", "random"])


def test_a_process_pool_changes_nothing(monkeypatch):
    whole = outcome()
    monkeypatch.setattr(executors, "_BATCH_GAMES", 47)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert outcome(executor=pool) == whole
        bot = notebook_bot()
        assert outcome(executor=pool, seats=[bot] * 2, tokens=2) == outcome(
            seats=[bot] * 2, tokens=2
        )
        with pytest.raises(dw.DragonError, match="A worker process died"):
            outcome(executor=pool, seats=[lambda state, moves: os._exit(1), "random"])


def notebook_bot():
    """It cannot be imported, and uses both generators in both of the usual ways."""
    cell = """
import random, numpy as np
from random import choice
from numpy.random import randint
def bot(state, moves):
    picks = [choice(moves), random.choice(moves), moves[randint(len(moves))]]
    return picks[np.random.choice(3)]
"""
    exec(cell, notebook := {"__name__": "__main__"})
    return notebook["bot"]


def test_a_seed_repeats_bots_that_draw_numbers_and_leaves_the_callers_generators_alone():
    def play(**options):
        result = dw.tournament(
            {"a": bot, "b": bot}, 120, game="ludo-dash", tokens=2, seed=1, **options
        )
        return result.win_rate, outcome(seats=[bot, "random"], tokens=2, **options)

    def generators():
        return random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]

    bot = notebook_bot()
    first = play()
    random.random(), np.random.random()
    before = generators()
    with ThreadPoolExecutor(3) as threads:
        assert play(executor=threads) == first
    assert generators() == before


@pytest.mark.parametrize("captures", [False, True])
def test_a_board_that_almost_never_ends_is_refused_without_playing_its_batch_out(
    captures, monkeypatch
):
    steps, step = [], Batch.step
    monkeypatch.setattr(Batch, "step", lambda *given: steps.append(1) or step(*given))
    jumps = {square: 1 for square in range(2, 100) if square % 6}
    with pytest.raises(dw.IllegalActionError, match="no winner after 100,000 rolls"):
        dw.simulate("snakes-and-ladders", 100, jumps=jumps, captures=captures)
    assert len(steps) <= 2000 * captures


def test_progress_is_plain_text_in_plain_units(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    dw.odds(dw.Match("royal-race").state, games=10)
    dw.simulate("ludo-dash", 1200)
    shown = "".join(capsys.readouterr())
    assert "Working out the odds:   0%" in shown
    assert "0 of 1,200 games" in shown
    assert "/s" not in shown


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing():
    from distributed import Client

    def keep_drawing():
        from tornado.ioloop import PeriodicCallback

        PeriodicCallback(lambda: None, 1, jitter=0.5).start()

    seats = [notebook_bot(), "hunter"]
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as dask:
        dask.run(keep_drawing)
        assert outcome(seats=seats, executor=dask.get_executor()) == outcome(seats=seats)


def test_an_interrupt_cancels_the_waiting_jobs():
    class Interrupted:
        def __init__(self):
            self.futures = []

        def submit(self, *_):
            self.futures.append(Future())
            if len(self.futures) == 1:
                self.futures[0].set_exception(KeyboardInterrupt())
            return self.futures[-1]

    with pytest.raises(KeyboardInterrupt):
        dw.simulate("ludo-dash", games=400_000, executor=(executor := Interrupted()))
    assert [future.cancelled() for future in executor.futures] == [False, True, True, True]


def test_a_tournament_rotates_seats_and_reports_faulty_bots():
    seats = []

    def watcher(state, moves):
        seats.append(state.turn)
        return moves[0]

    bots = {
        "<b>ok</b>": watcher,
        "crash": lambda s, m: 1 / 0,
        "cheat": lambda s, m: dw.Move(0, 0, 24),
    }
    result = dw.tournament(bots | dict.fromkeys("xyz", "random"), 60, game="ludo-dash", seed=1)
    assert set(result.games.values()) == {48}
    assert set(seats) == {0, 1, 2, 3}
    assert set(result.faults) == {"crash", "cheat"}
    assert "ZeroDivisionError" in result.faults["crash"]
    assert f"First fault: {result.faults['crash']}" in repr(result)
    assert all(
        low <= result.win_rate[name] <= high for name, (low, high) in result.intervals.items()
    )
    assert "&lt;b&gt;ok" in result._repr_html_()


def test_every_result_has_a_table_and_a_plot():
    matplotlib.use("agg")
    for result in (
        dw.analyze("ludo-dash"),
        dw.odds(dw.Match("ludo-wheel").state),
        dw.simulate("ludo-dash", 10, names=["$\\oops$", "B"]),
        dw.tournament({"a": "random", "b": "hunter"}, 4),
    ):
        assert "<table>" in result._repr_html_()
        plot = result.plot()
        plot.figure.canvas.draw()
        assert plot.patches


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 10**9}, "10,000,000"),
        ({"seats": ["human", "random"]}, 'no "human"'),
        ({"executer": None}, "Did you mean 'executor'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.simulate("ludo-dash", **options)


def test_one_seat_races_alone_and_its_games_are_saved(tmp_path):
    options = {"seats": ["random"], "names": ["=Ana"], "jumps": True, "seed": 1}
    alone = dw.simulate("snakes-and-ladders", 20_000, **options)
    assert alone.rolls.mean() == pytest.approx(29.7299, abs=0.3)
    alone.to_csv(tmp_path / "games.csv")
    lines = (tmp_path / "games.csv").read_text().splitlines()
    assert (lines[:2], len(lines)) == (
        ["game,winner,name,rolls", f"0,0,'=Ana,{alone.rolls[0]}"],
        20_001,
    )
    with pytest.raises(dw.OptionError, match="seats 2 to 6"):
        dw.Match("snakes-and-ladders", seats=["random"])
