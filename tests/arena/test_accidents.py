"""One hand-in costs the others nothing, and the machine's troubles cost no student anything."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import psutil
import pytest
from platformdirs import user_cache_path

import dragonwidgets as dw
from dragonwidgets.arena import contest
from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from dragonwidgets.arena.hand_ins.running import entrants, private_copy, warden
from dragonwidgets.arena.hand_ins.running.sandbox import can_confine
from dragonwidgets.arena.marking import run
from tests.arena.cohort import BOT, WRONG, doing, once, reference, written
from tests.browser.servers import until

UR = {"game": "ur", "tokens": 2, "unconfined": not can_confine()}
LOOP = "exec('while True: pass')"
WAIT = "import threading; threading.Event().wait({})".format

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="It cannot interrupt."),
]


@pytest.fixture(autouse=True)
def no_marks_are_kept_yet():
    shutil.rmtree(user_cache_path("dragonwidgets") / "marks", ignore_errors=True)


@pytest.fixture
def marked(monkeypatch):
    """Lists the hand-ins that are really run."""
    names, mark_one = [], run.mark_one
    monkeypatch.setattr(
        run, "mark_one", lambda who, *a: names.append(who.name) or mark_one(who, *a)
    )
    return names


def a_class(folder, **texts):
    return written(folder, {f"{name}.py": text for name, text in texts.items()})


def score_of(bot, games):
    return dw.mark({"it": bot}, games=games, game="ur", tokens=2).score["it"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sum(range(10**12))", "took over 1 s, and could not be interrupted (line 4 of a.py)"),
        ("x = b'x' * 200_000_000; time.sleep(9)", "GB of memory"),
        ("[open(f'{n}', 'w').write('x' * 10**6) for n in range(3)]", "wrote over 2 MB"),
        ("[open(f'../home/{n}', 'w') for n in range(60)]", "wrote over 50 files"),
        ("[subprocess.Popen(['sleep', '99']) for _ in range(9)]", "over 8 processes"),
    ],
)
def test_a_hand_in_that_passes_a_limit_is_ended_and_told_which(tmp_path, monkeypatch, code, words):
    monkeypatch.setattr(warden, "_GRACE_SECONDS", 0.3)
    monkeypatch.setattr(warden, "MAX_MEMORY", 150_000_000)
    monkeypatch.setattr(warden, "MAX_PROCESSES", 8)
    monkeypatch.setattr(private_copy, "MAX_WRITTEN_BYTES", 2_000_000)
    monkeypatch.setattr(private_copy, "MAX_WRITTEN_FILES", 50)
    a_class(tmp_path, a=f"{BOT}import subprocess, time\n{code}\n")
    marks = dw.mark(tmp_path / "a.py", games=4, load_seconds=1 if "took" in words else 9, **UR)
    assert (marks.status["a"], words in marks.note["a"]) == ("failed", True), marks.note


@pytest.mark.parametrize("seconds", [0.02, 99])
def test_a_bot_that_waits_and_waits_is_stopped(tmp_path, monkeypatch, seconds):
    monkeypatch.setattr(entrants, "_WAIT_SECONDS", 0.5)
    monkeypatch.setattr(entrants, "_WAIT_SECONDS_A_MOVE", 0.2)
    marks = dw.mark(a_class(tmp_path, a=doing(WAIT(seconds))) / "a.py", **UR)
    assert (marks.score["a"], "over 0.5 s in all on waiting" in marks.note["a"]) == (None, True)


def test_a_sleep_is_kept_where_a_thread_may_be_waited_for(tmp_path):
    trains = "import threading, time\nW = [-1]\nthreading.Timer(0.05, W.insert, [0, 1]).start()\n"
    waits = "time.sleep(0.5)\nassert len(W) == 2\n"
    assert (
        dw.mark(a_class(tmp_path, a=trains + waits + BOT) / "a.py", games=4, **UR).note["a"] == ""
    )


def test_a_bot_that_often_loops_is_marked_on_its_first_rounds(tmp_path, monkeypatch):
    monkeypatch.setattr(entrants, "_OVERRUN_SECONDS", 0)  # which leaves it ten slow moves
    looping = "state.round == 3 and state.die == 2"
    a_class(tmp_path, always=doing(LOOP), often=doing(LOOP, looping))
    marks = dw.mark(tmp_path, move_seconds=0.05, **UR)
    assert (marks.score["always"], marks.faults["always"]) == (0, 12)
    assert "only its first 12 games" in marks.note["always"]
    exec(doing("1 / 0", looping), made := {})
    games = marks._marks["often"].games
    assert (12 < games < 200, marks.score["often"]) == (True, score_of(made["bot"], games))


@pytest.mark.parametrize("shared_out", [False, True])
def test_a_tournament_goes_on_without_a_bot_that_keeps_looping(tmp_path, monkeypatch, shared_out):
    monkeypatch.setattr(entrants, "_OVERRUN_SECONDS", 0)
    monkeypatch.setattr(contest, "_GAMES_A_JOB", 12)
    a_class(tmp_path, a=BOT, b=WRONG, c=doing(LOOP))
    with ThreadPoolExecutor(2) as pool:
        options = {"executor": pool if shared_out else None, "move_seconds": 0.05}
        result = dw.tournament(tmp_path, 24, seed=1, **options, **UR)
    assert (result.stopped, result.games["a"]) == (("c",), 24)
    assert "Over 10 of its moves took over 0.05 s" in result.faults["c"]


def test_a_bot_that_loops_through_the_exam_keeps_its_games_and_has_no_loss(tmp_path, monkeypatch):
    monkeypatch.setattr(entrants, "_OVERRUN_SECONDS", 0)
    result = dw.tournament(a_class(tmp_path, a=BOT, c=doing(LOOP)), 4, move_seconds=0.05, **UR)
    assert (result.stopped, result.win_rate["c"], list(result.loss)) == ((), 0, ["a"])


def test_the_progress_bar_names_whoever_is_slow(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(run, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(run, "_SLOW_TIMES", 0)
    dw.mark(a_class(tmp_path, snail=f"{WAIT(2.5)}\n{BOT}") / "snail.py", games=4, **UR)
    assert "slow: snail" in "".join(capsys.readouterr())


def test_only_what_has_changed_is_marked_again(tmp_path, marked):
    first = dw.mark(a_class(tmp_path, a=BOT, b=BOT), games=4, **UR)
    second = dw.mark(a_class(tmp_path, b="bot = len"), games=4, **UR)
    assert (marked, first.score["a"]) == (["a", "b", "b"], second.score["a"])
    assert first.score["b"] != second.score["b"]
    kept = user_cache_path("dragonwidgets") / "marks"
    assert {path.stat().st_mode & 0o077 for path in (kept, *kept.iterdir())} == {0}
    for path in kept.iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"x")
    assert dw.mark(tmp_path, games=4, **UR).score == second.score


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"games": 8},
        {"against": "hunter", "games": 2},
        {"captures": False},
        {"afresh": True},
        {"move_seconds": 1},
    ],
)
def test_a_kept_mark_serves_only_the_same_terms(tmp_path, marked, monkeypatch, change):
    monkeypatch.setattr(run, "mark_one", lambda who, *_: marked.append(who.name) or run.Mark("a"))
    for options in ({}, {}, change):
        dw.mark(a_class(tmp_path, a=BOT), **{"games": 4, **UR, **options})
    assert marked == ["a", "a"]


def test_a_full_disk_is_tried_again_and_then_told_and_is_nobodys_failure(
    tmp_path, monkeypatch, marked
):
    real, full_for = shutil.disk_usage, [["a"], ["a", "b"], ["a", "b", "a", "b"]]
    monkeypatch.setattr(
        shutil,
        "disk_usage",
        lambda at: real(at)._replace(free=0) if marked in full_for else real(at),
    )
    with pytest.raises(dw.DragonError, match=r"^b could not be marked.*disk.*is full") as raised:
        dw.mark(a_class(tmp_path, a=BOT, b=BOT), games=4, **UR)
    assert "1 of 2 marks are kept" in raised.value.__notes__[0]
    assert set(dw.mark(tmp_path, games=4, **UR).status.values()) == {"ok"}
    assert marked == ["a", "b", "a", "b", "b"]


def test_a_bot_that_is_killed_is_tried_again_before_that_is_held_against_it(tmp_path, marked):
    marks = dw.mark(a_class(tmp_path, a=once("os.kill(os.getpid(), 9)"), b=BOT), games=4, **UR)
    assert (marked, "after 4 crashes" in marks.note["a"]) == (["a", "b", "a"], True)


def started(tmp_path, **texts):
    """Runs the command on a class whose last bot waits, as it loads, for a file called go."""
    gate = (
        f"import os, threading\nopen({str(tmp_path / 'waiting')!r}, 'w').write(str(os.getpid()))\n"
        f"while not os.path.exists({str(tmp_path / 'go')!r}):\n    threading.Event().wait(0.02)\n"
    )
    folder = a_class(tmp_path / "class", **texts, z=gate + BOT)
    options = ["--game=ur", "--tokens=2", "--games=4", "--unconfined", "--jobs=2"]
    command = [sys.executable, "-m", "dragonwidgets", "mark", folder, *options]
    command += ["--csv", tmp_path / "marks.csv"]
    marking = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    until(lambda: (tmp_path / "waiting").exists() and (tmp_path / "waiting").read_text())
    return marking, command


def test_an_interrupted_run_writes_nothing_and_goes_on_from_there(tmp_path):
    marking, command = started(tmp_path, a=BOT)
    until(lambda: list((user_cache_path("dragonwidgets") / "marks").glob("[!.]*")))
    sleep(0.2)  # it is counted just after it is written
    marking.terminate()
    assert "No results were written. 1 of 2 marks are kept." in marking.communicate()[1]
    assert not (tmp_path / "marks.csv").exists()
    (tmp_path / "go").touch()
    assert "1 of them" in subprocess.run(command, capture_output=True, text=True).stderr
    assert (tmp_path / "marks.csv").read_text().count(
        f",ok,{round(score_of(reference, 4), 5)},"
    ) == 2


def test_a_killed_worker_costs_no_mark(tmp_path):
    marking, _ = started(tmp_path, a=BOT)
    bot = psutil.Process(int((tmp_path / "waiting").read_text()))
    bot.parent().kill()
    (tmp_path / "go").touch()
    marking.communicate()
    assert (tmp_path / "marks.csv").read_text().count(",ok,") == 2
    assert not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE


def test_time_in_which_the_marker_does_not_look_is_not_charged(tmp_path, monkeypatch):
    """As when it is suspended: its clock leaps an hour at every reading."""
    hours = iter(range(0, 10**12, 3_600))
    monkeypatch.setattr(warden, "monotonic", lambda: next(hours))
    marks = dw.mark(a_class(tmp_path, a=once(WAIT(0.5))) / "a.py", games=4, **UR)
    assert marks.status == {"a": "ok"}


def test_what_an_idle_entrant_leaves_running_is_paused(tmp_path):
    spins = "import threading\nthreading.Thread(target=exec, args=['while 1: pass']).start()\n"
    with read_hand_ins(a_class(tmp_path, a=BOT + spins)) as hand_ins:
        limits = entrants.limits_for(hand_ins, 9, None, True)
        with entrants.watched(hand_ins.students, limits) as (entrant,):
            entrant.load()
            until(lambda: entrant.process._process.status() == psutil.STATUS_STOPPED)
            state = dw.Match("ur").state.rolled(1)
            assert entrant.player(state.rules).choose(state, state.legal_moves(), 0).start == -1
