"""Is a score true, and a class marked in time? `python -m benchmarks.marking [PART…]` (Linux).

The parts are truth, width, cohort, laggards and crowd.
"""

import csv
import os
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np
import psutil
from distributed import Client

import dragonwidgets as dw
from benchmarks.contest import BOT
from dragonwidgets.report.display import wilson
from tests.arena import cohort as invented

COMMAND = [sys.executable, "-m", "dragonwidgets", "mark"]


def careful(state, moves):
    def merit(move):
        mine = state.turn, move.token
        safety = bool(state.threats(*mine)) - bool(state.after(move).threats(*mine))
        return 3 * len(move.captures) + 2 * (state.after(move).turn == state.turn) + 2 * safety

    return max(moves, key=merit)


def truth(_: Path) -> None:
    """Many small markings on other seeds, against a million plain games with each rival."""
    for bot, tokens, games, seeds in (("hunter", 2, 200, 1_000), ("random", 7, 120, 400)):
        ur = {"game": "ur", "tokens": tokens}
        rivals = ("hunter", "furthest")
        true = np.mean(
            [dw.compare(bot, bot, 10**6, against=r, seed=1, **ur).win_rate[0] for r in rivals]
        )
        marks = [dw.mark({"it": bot}, games=games, seed=seed, **ur) for seed in range(seeds)]
        scores = np.array([each.score["it"] for each in marks])
        covered = np.mean([m.intervals["it"][0] <= true <= m.intervals["it"][1] for m in marks])
        print(
            f"{bot}, {tokens} tokens, {seeds:,} of {games} games: the truth is {true:.2%}, "
            f"the mean score {scores.mean():.2%} ± {1.96 * scores.std() / seeds**0.5:.2%}, "
            f"and {covered:.1%} of the intervals hold it (target: 93% to 97%)"
        )


def width(_: Path) -> None:
    for game in ("ur", "ludo", "royal-race"):
        marks = dw.mark({"hunter": "hunter", "careful": careful}, game=game, games=600)
        for name, (low, high) in marks.intervals.items():
            plain = np.diff(wilson(marks.win_rate[name] * marks.games, marks.games))[0]
            share = (high - low) / plain
            print(f"{game}, {name}: {marks.score[name]:.1%}, {share:.2f} of the plain width (0.6)")


def cohort(folder: Path) -> None:
    """The tests' accidents, and plain bots up to 60: whole, interrupted, on Dask, and alone."""
    private = invented.written(folder / "lecturer", {"private.txt": "marks"}) / "private.txt"
    with socket.create_server(("127.0.0.1", 0)) as server:
        cases = invented.cases(private, server.getsockname()[1])
        cases |= {f"s{n}": invented.script(BOT.format(n, n % 2)) for n in range(60 - len(cases))}
        (download := private.with_name("class.zip")).write_bytes(sent := invented.download(cases))
        options = [
            "--game=ur",
            "--tokens=2",
            "--games=200",
            "--move-seconds=0.5",
            "--load-seconds=4",
        ]

        def rows(path: Path) -> list[dict[str, str]]:
            words = [*COMMAND, path, *options, "--csv", out := folder / "marks.csv"]
            subprocess.run(words, check=True, capture_output=True)
            return list(csv.DictReader(out.read_text("utf-8-sig").splitlines()))

        by_id = {row["id"]: row for row in rows(download)}
        gradebook = {name: by_id[f"0{number}"] for number, name in enumerate(cases, 1000)}
        foreseen = sum(gradebook[name]["status"] == case.status for name, case in cases.items())
        print(f"{len(gradebook)} joined by id, {foreseen} with the status that was foreseen")
        kept = folder / "cache" / "dragonwidgets" / "marks"
        for file in kept.iterdir():
            file.unlink()
        for ending, marks in ((signal.SIGINT, 20), (signal.SIGKILL, 45)):
            with subprocess.Popen([*COMMAND, download, *options], stderr=subprocess.DEVNULL) as run:
                while len(list(kept.iterdir())) < marks:
                    sleep(0.1)
                run.send_signal(ending)
        same = sum(row == by_id[row["id"]] for row in rows(download))
        print(f"After Ctrl+C and then kill -9, {same} rows are those of the unbroken run")
        with Client(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as dask:
            on = {"executor": dask.get_executor(), "afresh": True}
            shared = dw.mark(download, games=200, **on, **invented.OPTIONS)
        marked = {name: row for name, row in gradebook.items() if row["score"]}
        on_dask = sum(
            round(shared.score[name], 5) == float(row["score"]) for name, row in marked.items()
        )
        alone = 0
        for name, row in marked.items():
            own = invented.written(folder / name, cases[name].files)
            while inner := next(own.rglob("*.zip"), None):
                with zipfile.ZipFile(inner) as archive:
                    archive.extractall(inner.parent)
                inner.unlink()
            alone += rows(own / row["file"])[0]["score"] == row["score"]
    print(f"Of {len(marked)} marks, {on_dask} are the same on Dask, and {alone} alone")
    print("Unchanged:", (private.read_text(), download.read_bytes()) == ("marks", sent))


def laggards(folder: Path) -> None:
    """What one sleeping, waiting or looping bot adds to a run, with the usual limits."""
    plain = {f"{n}.py": BOT.format(n + 5, 0) for n in range(8)}
    habits = {
        "plain": "pass",
        "sleeps": "time.sleep(0.5)",
        "waits": "import threading; threading.Event().wait(0.5)",
        "loops": "exec('while True: pass')",
    }
    calls = {
        "marking": lambda bots: dw.mark(bots / "last.py", game="ur", tokens=2),
        "tournament": lambda bots: dw.tournament(bots, 1_800, game="ur", tokens=2, seed=1),
    }
    dw.expert("ur", tokens=2)
    for name, call in calls.items():
        seconds = {}
        for habit, code in habits.items():
            start = perf_counter()
            call(invented.written(folder / "bots", plain | {"last.py": invented.doing(code)}))
            seconds[habit] = perf_counter() - start
        usual = seconds.pop("plain")
        more = (f"{habit} {s - usual:+.0f} s ({s / usual:.1f}x)" for habit, s in seconds.items())
        print(f"{name}: {usual:.0f} s; with one that {', '.join(more)} (target: about +60 s)")


def crowd(folder: Path) -> None:
    invented.written(folder, {f"bots/{n}.py": BOT.format(n // 2 + 5, 0) for n in range(200)})
    start, peak = perf_counter(), 0
    with psutil.Popen([*COMMAND, folder / "bots", "--game=ur"], stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children(True)]))
            sleep(1)
    minutes = (perf_counter() - start) / 60
    print(f"200 bots at Ur: {minutes:.1f} minutes (target: 30), {peak / 1e6:.0f} MB (2,000)")


if __name__ == "__main__":
    for part in (truth, width, cohort, laggards, crowd):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as name:
                os.environ["XDG_CACHE_HOME"] = f"{name}/cache"  # with no kept marks
                part(Path(name))
