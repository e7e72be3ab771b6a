import csv
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from dragonwidgets.cli.main import main
from tests.arena.cohort import BOT, WRONG, written
from tests.browser.servers import until

UR = ["--game", "ur", "--tokens", "2", "--games", "8", "--unconfined"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return written(tmp_path, {"bots/a.py": BOT, "bots/b/bot.py": WRONG, "bots/b/notes.html": ""})


def test_earlier_outputs_are_kept_under_numbers(course, capsys):
    written(course, {"m.csv": "edited", "m.1.csv": "older", "back/a.html": "seen"})
    main(
        [
            "mark",
            "bots",
            *UR,
            "--jobs=1",
            "--against=hunter,random",
            "--csv=m.csv",
            "--feedback=back",
        ]
    )
    printed = capsys.readouterr()
    assert "8 games against hunter and random" in printed.out
    assert "The earlier m.csv is kept as m.2.csv." in printed.err
    kept = [(course / name).read_text() for name in ("m.2.csv", "m.1.csv", "back.1/a.html")]
    assert (kept, len(list(course.glob("back/*")))) == (["edited", "older", "seen"], 2)
    assert (course / "m.csv").read_text().startswith("name,id,")


def test_a_contest_has_tables_of_the_size_that_is_asked_for(course):
    written(course, {f"three/{name}.py": BOT for name in "abc"})
    options = ["--game=ludo", "--tokens=2", "--games=6", "--unconfined", "--csv=c.csv"]
    main(["tournament", "three", *options, "--players=2"])
    rows = csv.DictReader((course / "c.csv").read_text("utf-8-sig").splitlines())
    assert [row["games"] for row in rows] == ["4"] * 3


def test_results_that_cannot_be_written_go_elsewhere(course, capsys, monkeypatch):
    def locked(path, target):
        raise PermissionError("It is open in another program.")

    written(course, {"m.csv": "edited"})
    monkeypatch.setattr(Path, "rename", locked)
    main(["tournament", "bots", *UR, "--csv=m.csv", "--html=bots/m.html"])
    assert f"The new results are in {course / 'm.1.csv'}." in capsys.readouterr().err
    assert (course / "m.csv").read_text() == "edited"
    assert (course / "m.1.csv").read_text().startswith("name,")
    assert "8 games" in (course / "bots" / "m.html").read_text()


@pytest.mark.parametrize(
    "outputs",
    [
        "--csv=m --html=./M",
        "--html=bots/a.py",
        "--html=bots/b/notes.html",
        "--csv=out/m.csv --feedback=out",
        "--feedback=bots/back",
        "--feedback=.",
        "--csv=nowhere/m.csv",
    ],
)
def test_a_clash_is_refused_before_the_run(course, outputs, monkeypatch):
    monkeypatch.setattr("dragonwidgets.arena.marking.mark.mark", None)
    with pytest.raises(SystemExit, match=r"dragonwidgets: --\w+ "):
        main(["mark", "bots", *outputs.split()])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals.")
@pytest.mark.parametrize(
    ("command", "ending"),
    [("mark", "SIGINT"), ("mark", "SIGKILL"), ("mark", "SIGHUP"), ("tournament", "SIGTERM")],
)
def test_no_process_and_no_file_is_left_behind(tmp_path, command, ending, monkeypatch):
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    astray = "[sys.executable, '-c', 'import time; time.sleep(99)'], start_new_session=True"
    spawner = f"import subprocess, sys\nsubprocess.Popen({astray})\n"
    looper = f"{spawner}open({str(tmp_path / 'started')!r}, 'w').close()\nsum(range(10**12))"
    folder = written(tmp_path / "bots", {"a.py": BOT, "b.py": looper})
    words = [sys.executable, "-m", "dragonwidgets", command, folder, *UR]
    heeded = signal.SIGHUP if ending == "SIGHUP" else signal.SIGINT  # a background job ignores them
    heeding = partial(signal.signal, heeded, signal.SIG_DFL)
    with psutil.Popen(words, stderr=subprocess.PIPE, text=True, preexec_fn=heeding) as marking:
        until((tmp_path / "started").exists)
        family = marking.children(recursive=True)
        marking.send_signal(getattr(signal, ending))
        assert ("interrupted" in marking.stderr.read()) == (ending != "SIGKILL")
    assert len(family) >= 2

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(gone, family)) and not list(scratch.iterdir()))
