"""Solving on disk. Small games stand in for large ones, in stages of a few hands."""

import hashlib
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import dragonwidgets as dw
from benchmarks import ur_yardstick
from dragonwidgets.chances import cache
from dragonwidgets.chances.exact import in_memory, on_disk, stages
from dragonwidgets.chances.exact.moves import every_move
from dragonwidgets.chances.exact.numbering import Parts, count_positions, numbering_of
from dragonwidgets.chances.exact.stages import PAGE, Layout, bands_of
from dragonwidgets.chances.lookahead import States
from dragonwidgets.slow import finish
from tests.tables import seeded_table

DATA = Path(__file__).parents[1] / "data"
OPENING = dw.Match("ur", tokens=2).state
FIRST_WINS = pytest.approx(0.5185729075, abs=2e-7)


@pytest.fixture(autouse=True)
def solved(monkeypatch, tmp_path):
    """The stages that this test has solved, in a cache of its own."""
    noted, write = [], on_disk.write_stage

    def write_and_note(path, layout, stage, values):
        write(path, layout, stage, values)
        noted.append(stage)

    monkeypatch.setattr(on_disk, "write_stage", write_and_note)
    monkeypatch.setattr(on_disk, "folder", lambda: tmp_path)
    monkeypatch.setattr(stages, "_LEAST_HANDS", 12)
    monkeypatch.setattr("dragonwidgets.coach.solving.is_small", lambda rules: False)
    return noted


def solve():
    return dw.solve("ur", tokens=2)


def file_of(evaluator):
    return evaluator._knowledge.table.path


def spoil(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\1\2\3")
    os.utime(path, (0, 0))  # a clock may not have ticked since the last write


def test_no_move_leads_to_a_later_stage_in_generated_games(monkeypatch):
    monkeypatch.setattr(stages, "_LEAST_HANDS", 1)
    random, crossings = np.random.default_rng(1), 0
    for seed in range(40):
        game, options = seeded_table(seed, most_seats=2, most_tokens=2)
        rules = dw.Match(game, **options).rules
        numbering, bands = numbering_of(rules), bands_of(rules)
        for seat in range(numbering.shape[0]):
            pairs = random.integers(len(bands), size=(2, 500))
            mine, theirs = pairs[:, numbering.fit(*pairs)][:: -1 if seat else 1]
            moves = every_move(numbering, seat, Parts(0 * mine + seat, 0 * mine, mine, theirs))
            before = np.concatenate([moves.rolls[:n] for n in moves.lengths]) % len(mine)
            then = bands[[mine[before], theirs[before]]].astype(int)
            now = bands[[moves.after.mine, moves.after.theirs]]
            rise = (np.where(moves.turn == seat, now, now[::-1]) - then)[:, moves.turn >= 0]
            assert rise.max() <= 0, rules
            crossings += np.count_nonzero(rise)
    assert crossings > 1_000


@pytest.mark.parametrize(
    "options", [{"stacking": False, "captures": True, "miss": {3: 1}}, {"six_again": True}]
)
def test_stages_give_the_values_that_one_stage_does(options, monkeypatch):
    rules = dw.Game.track(7, tokens=2, faces=3, seats=["human"] * 2, **options).rules
    monkeypatch.setattr(stages, "_LEAST_HANDS", 10**6)
    whole = finish(in_memory._solve(rules))
    monkeypatch.setattr(stages, "_LEAST_HANDS", 4)
    table = dw.solve(rules)._knowledge.table
    assert len(table.layout.stages) >= 3
    assert np.abs(in_memory._by_number(table.layout, table.values) - whole).max() < 1e-6
    assert np.abs(finish(in_memory._solve(rules)) - whole).max() < 1e-9


def test_the_real_game_has_small_stages_and_no_gaps(monkeypatch):
    monkeypatch.undo()
    rules = dw.games["ur"].rules
    sizes = [stage.size for stage in Layout(rules, bands_of(rules)).stages]
    assert sum(sizes) == count_positions(rules) == 137_870_097
    assert max(sizes) < 3_000_000


def test_it_says_what_it_takes_and_keeps_out_of_the_small_tables_way(solved, capsys):
    before, best = set(cache.in_memory()), solve()
    said = "".join(capsys.readouterr())
    assert "12,869 positions in 10 stages. That takes about a minute, 10" in said
    assert "MB of memory and 1 MB of disk" in said
    assert str(file_of(best)) in said
    assert best.exact
    assert best.chances(OPENING)[0] == solve().chances(OPENING)[0] == FIRST_WINS
    assert (len(solved), "".join(capsys.readouterr())) == (10, "")
    assert set(cache.in_memory()) == before
    assert not file_of(best).match("*.table")  # which the cache would count, and delete


def test_an_interrupted_solve_goes_on_and_ends_as_one_on_a_single_core(solved, monkeypatch, capsys):
    write = on_disk.write_stage

    def write_three(*stage):
        if len(solved) == 3:
            raise KeyboardInterrupt
        write(*stage)

    with monkeypatch.context() as patch:
        patch.setattr(on_disk, "_THREADS", 1)
        unbroken = (path := file_of(solve())).read_bytes()
        path.unlink()
        solved.clear()
        patch.setattr(on_disk, "write_stage", write_three)
        with pytest.raises(KeyboardInterrupt):
            solve()
    assert file_of(solve()).read_bytes() == unbroken
    assert len(solved) == len(set(solved)) == 10
    assert "with 3 done already" in "".join(capsys.readouterr())


def test_a_damaged_stage_gives_no_value_and_is_worked_out_again(solved, tmp_path):
    best = solve()
    path, layout = file_of(best), best._knowledge.table.layout
    sound = path.read_bytes()
    assert best.chances(OPENING)[0] == FIRST_WINS
    (place,) = layout.places(layout.numbering.parts(States.of([OPENING]))).tolist()
    for at in (4 * place, 4 * (layout.size + place // PAGE)):  # a value, and its page's checksum
        spoil(path, at)
        solved.clear()
        with pytest.raises(dw.RecordError, match=r"is damaged.*dw\.solve"):
            best.chances(OPENING)
        with pytest.raises(dw.RecordError, match="is damaged"):
            best.save(tmp_path / "copy")
        assert not (tmp_path / "copy").exists()
        solve()
        assert (solved, path.read_bytes()) == (layout.stages[-1:], sound)
        assert best.chances(OPENING)[0] == FIRST_WINS
    os.truncate(path, 100)
    with pytest.raises(dw.RecordError, match="cut short"):
        best.chances(OPENING)
    assert file_of(solve()).read_bytes() == sound


@pytest.mark.parametrize(
    ("name", "little", "message"),
    [
        ("free_memory", lambda: 50_000_000, "10. MB of memory, and 50 MB is free"),
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=0), "of disk in .*, and 0 MB is free"),
    ],
)
def test_a_machine_that_is_too_small_is_told_at_once(name, little, message, monkeypatch, tmp_path):
    monkeypatch.setattr(f"{on_disk.__name__}.{name}", little)
    with pytest.raises(dw.OptionError, match=message):
        solve()
    assert not list(tmp_path.rglob("*.stages"))


def test_a_cache_that_cannot_be_written_and_a_browser_are_named(monkeypatch, tmp_path):
    (tmp_path / "solved").touch()
    with pytest.raises(dw.DragonError, match=r"Cannot keep the solved stages in .*solved"):
        solve()
    monkeypatch.setattr("dragonwidgets.work.pyodide.sys", SimpleNamespace(platform="emscripten"))
    with pytest.raises(dw.DragonError, match="too much for Python in a browser"):
        solve()


def test_it_is_saved_loaded_and_sent_by_its_files_name(tmp_path):
    best, file = solve(), tmp_path / "ur.evaluator"
    best.save(file)
    file_of(best).unlink()
    loaded = dw.Evaluator.load(file)
    loaded.save(file)
    sent = pickle.dumps(loaded)
    assert len(sent) < 4 * PAGE < file.stat().st_size
    for copy in (loaded, pickle.loads(sent)):
        assert (copy.chances(OPENING), repr(copy)) == (best.chances(OPENING), repr(best))
    assert loaded._knowledge.table._checked.sum() == 1
    dw.solve("ur", tokens=1).save(file)
    for gone in (sent, pickle.dumps(best)):
        with pytest.raises(dw.RecordError, match=r"is not in|is damaged"):
            pickle.loads(gone)


def test_a_version_3_file_keeps_its_values():
    """It has two views of the board, missed turns and cells that hold one token."""
    old = dw.Evaluator.load(DATA / "solved-v3.evaluator")
    table = old._knowledge.table
    staged = in_memory._by_number(table.layout, table.values)
    assert np.abs(staged - finish(in_memory._solve(old.rules))).max() < 1e-6
    assert table.layout.numbering.shape[:2] == (2, 2)
    assert len(table.layout.stages) == 3


def edited(data, **fields):
    line, _, rest = data.partition(b"\n")
    header = json.loads(line) | fields
    del header["sha256"]
    header["sha256"] = hashlib.sha256(json.dumps(header, sort_keys=True).encode()).hexdigest()
    return json.dumps(header).encode() + b"\n" + rest


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-8], "cut short"),
        (lambda data: data.replace(b'"tokens": 2', b'"tokens": 3'), "checksum"),
        (lambda data: edited(data, bands="00"), "bands are not those of its game"),
        (lambda data: edited(data, bands="no"), "damaged or was edited"),
    ],
)
def test_a_damaged_file_is_refused(damage, message, tmp_path):
    (tmp_path / "file").write_bytes(damage((DATA / "solved-v3.evaluator").read_bytes()))
    with pytest.raises(dw.RecordError, match=message):
        dw.Evaluator.load(tmp_path / "file")


def test_it_plays_reviews_and_sits_on_a_panel():
    best = solve()
    match = dw.Match("ur", tokens=2, seats=["random", best], seed=5)
    match.play()
    review = dw.review(match, by=best)
    assert review.exact
    assert review.loss[0] > review.loss[1] == 0
    marks = dw.mark({"Dice": "random"}, game="ur", against=[best], tokens=2, games=20)
    assert 0.1 < marks.score["Dice"] < 0.5


@pytest.mark.slow
def test_a_killed_solve_goes_on_agrees_with_the_yardstick_and_works_on_an_executor(
    solved, monkeypatch, tmp_path
):
    if not shutil.which("cc") and "CI" not in os.environ:
        pytest.skip("the yardstick needs a C compiler")
    code = """if True:
        import pathlib, sys, threading
        import dragonwidgets as dw
        from dragonwidgets.chances.exact import in_memory, on_disk, stages
        in_memory._MOST_POSITIONS, stages._LEAST_HANDS, on_disk._THREADS = 0, 100, 1
        on_disk.folder, write = lambda: pathlib.Path(sys.argv[1]), on_disk.write_stage
        def write_and_stall(path, layout, stage, values):
            write(path, layout, stage, values)
            if stage == layout.stages[2]:
                print("Three are written", flush=True)
                threading.Event().wait()
        on_disk.write_stage = write_and_stall
        dw.solve("ur", tokens=3)
    """
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        first.kill()
    assert first.returncode == -signal.SIGKILL
    monkeypatch.setattr(stages, "_LEAST_HANDS", 100)
    best = dw.solve("ur", tokens=3)
    assert set(solved) == set(best._knowledge.table.layout.stages[3:]) != set()

    subprocess.run([ur_yardstick.build(tmp_path), "3", tmp_path / "table"], check=True)
    assert ur_yardstick.largest_difference(best, tmp_path / "table") < 1e-6

    options = {"seats": [best, "hunter"], "tokens": 3, "seed": 1}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        sent = dw.simulate("ur", 200, executor=pool, **options)
    assert list(sent.winners) == list(dw.simulate("ur", 200, **options).winners)
