import csv
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import indent

import psutil
import pytest

import dragonwidgets as dw
from dragonwidgets.arena.hand_ins import contest, entrants
from dragonwidgets.arena.hand_ins.notebook_code import statements_for_bot
from dragonwidgets.arena.hand_ins.submissions import read_folder
from dragonwidgets.rulebook.pasting import to_repeat
from tests.browser.servers import until
from tests.tables import bot_step, seeded_table

UR = {"game": "ur", "tokens": 2, "seed": 1, "move_seconds": 2}
HUNTER = "def bot(state, moves):\n    return max(moves, key=lambda m: (len(m.captures), m.end))\n"
RANDOM = (
    "import random\ndef bot(state, moves):\n    print('x' * 999)\n    return random.choice(moves)"
)


NUMPY = """import numpy as np
W = np.random.rand(15)
def bot(state, moves):
    return max(moves, key=lambda move: W[move.end] + np.random.rand())
"""


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def doing(code):
    return f"import os, sys, time\ndef bot(state, moves):\n    {code}\n    return moves[0]\n"


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def entrant_processes(parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [child for child in children if "entrant_process" in " ".join(child.cmdline())]


pytestmark = pytest.mark.xdist_group("marking")  # so that the cohort is marked once


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {
        "Jose\u0301 Núñez.py": ("# coding: cp1252\n# olé, señor José\n" + HUNTER).encode("cp1252"),
        "=Twin.PY": HUNTER.encode("utf-8-sig"),
        "Random & <b>.py": RANDOM,
        "Book.ipynb": notebook(
            "%matplotlib inline\nimport dragonwidgets as dw\n!pip list",
            HUNTER,
            "dw.Tabletop('ur', seats=['human', bot])",
            "dw.tournament({'a': bot, 'b': 'hunter'}, 10**7)",
            "# Your answer here\nfor for",
        ),
        "crasher.py": doing("1 / 0"),
        "cheat.py": doing("return moves[0]._replace(end=99)"),
        "typo.py": "def bot(state, moves)\n",
        "nameless.py": HUNTER.replace("bot", "my_bot"),
        "looper.py": doing("while state.die == 3: pass"),
        "quitter.py": doing("sys.exit()"),
        "killer.py": doing("os._exit(3)"),
        "hog.py": doing("bytearray(10**11)"),
        "marks.xlsx": "",
        "._Book.ipynb": "\0",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entrants, "_GRACE_SECONDS", 0.5)
        return dw.tournament(hand_in(tmp_path_factory.mktemp("bots"), files), 4200, **UR)


def test_those_that_work_get_their_marks_and_equals_are_tied(marked):
    rates, equals = marked.win_rate, ["José Núñez", "=Twin", "Book"]
    assert set(list(rates)[:3]) == set(equals)
    assert {marked.places[name] for name in equals} == {(1, 3)}
    assert marked.places["Random & <b>"] == (4, 4)
    assert len({marked.loss[name] for name in equals}) == 1
    assert 0 < marked.loss["Book"] < marked.loss["Random & <b>"] < marked.loss["crasher"]
    assert (rates["crasher"], rates["cheat"]) == (0, 0)
    assert marked.fault_counts["crasher"] == marked.games["crasher"] == 1400
    assert not any(marked.fault_counts[name] for name in equals)
    assert "marks.xlsx" in repr(marked)
    assert entrant_processes() == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("crasher", "ZeroDivisionError: division by zero (line 3 of crasher.py"),
        ("cheat", "line 2 of cheat.py"),
        ("typo", "does not load: SyntaxError: expected ':' (line 1 of typo.py)"),
        ("nameless", "has no function called bot"),
        ("looper", "may loop for ever (line 3 of looper.py)"),
        ("quitter", "exited (line 3 of quitter.py"),
        ("killer", "killer.py exited"),
        ("hog", "GB of memory (line 3 of hog.py"),
    ],
)
def test_each_accident_is_named(marked, name, words):
    assert marked.faults[name].startswith(name)
    assert words in marked.faults[name]
    assert (name in marked.stopped) == (name not in ("crasher", "cheat"))


def pasted(report):
    namespace = {"dw": dw}
    exec(report.split("To repeat it: ")[1], namespace)
    return namespace["state"]


def test_a_reported_position_can_be_pasted(marked):
    assert pasted(marked.faults["looper"]).die == 3
    for seed in range(25):
        game, options = seeded_table(seed)
        match = dw.Match(game, **options)
        for _ in range(5):
            bot_step(match)
        assert pasted(to_repeat(match.state)) == match.state


def test_names_stay_text_in_the_csv_and_the_page(marked, tmp_path):
    marked.to_csv(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert float(rows["'=Twin"]["win_rate"]) == pytest.approx(marked.win_rate["=Twin"], abs=1e-5)
    assert (len(rows), rows["typo"]["loss"], rows["José Núñez"]["faults"]) == (12, "", "0")
    marked.to_html(tmp_path / "marks.html")
    page = (tmp_path / "marks.html").read_text(encoding="utf-8")
    assert "Random &amp; &lt;b&gt;" in page
    assert not any(outside in page for outside in ("src=", "href=", "url(", "<script"))


def test_a_late_stop_changes_no_mark_and_nor_does_an_executor(tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "_GAMES_A_JOB", 100)
    folder = hand_in(tmp_path, {"a.py": NUMPY, "b.py": RANDOM})
    alone = dw.tournament(folder, 400, **UR)
    with ThreadPoolExecutor(2) as executor:
        assert dw.tournament(folder, 400, executor=executor, **UR).win_rate == alone.win_rate
    late = "calls = iter(range(2050))\n" + doing("next(calls, None) is None and sys.exit()")
    result = dw.tournament(hand_in(folder, {"a late.py": late}), 400, **UR)
    assert result.win_rate == alone.win_rate | {"a late": 0}


def test_a_slow_bot_is_stopped_but_one_slow_move_is_let_pass(tmp_path):
    once = "calls = iter([0.4])\n" + doing("next(calls, 0) and time.sleep(0.4)")
    files = {"slow.py": doing("time.sleep(0.31)"), "once.py": once, "quick.py": HUNTER}
    result = dw.tournament(hand_in(tmp_path, files), 10, **UR | {"move_seconds": 0.3})
    assert list(result.faults) == ["slow"]
    assert "too slow" in result.faults["slow"]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_process_is_left_behind(tmp_path, ending):
    spawner = "import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', 'while 1: pass'])\n"
    looper = f"{spawner}open('started', 'w').close()\nwhile True: pass"
    hand_in(tmp_path, {"a.py": HUNTER, "b.py": looper})
    command = [sys.executable, "-m", "dragonwidgets", "tournament", tmp_path, "--game=ludo-dash"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as marking:
        until((tmp_path / "started").exists)
        family = marking.children(recursive=True)
        marking.send_signal(getattr(signal, ending))
        assert ("interrupted" in marking.stderr.read()) == (ending == "SIGINT")
    assert len(family) == 2

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(gone, family)))


def test_the_command_prints_and_writes_the_marks(tmp_path):
    folder = hand_in(tmp_path / "bots", {"a.py": HUNTER, "b.py": RANDOM})
    options = "--game ur --tokens 2 --games 40 --seed 1 --move-seconds 2 --csv m.csv --html m.html"
    command = [sys.executable, "-m", "dragonwidgets", "tournament", folder, *options.split()]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert printed.stdout.startswith("The Royal Game of Ur: 40 games")
    assert {path.name for path in tmp_path.iterdir()} == {"bots", "m.csv", "m.html"}


def test_a_course_sites_folders_are_entrants(tmp_path):
    files = {
        "all/Ana Ruiz_101_assignsubmission_file_/mine.py": HUNTER,
        "all/Ana Ruiz_101_assignsubmission_file_/helpers.py": "",
        "all/Bo/one.py": HUNTER,
        "all/Bo/two.py": HUNTER,
        "all/Cy.py": HUNTER,
        "all/Cy.ipynb": notebook(HUNTER),
        "all/Di/essay.pdf": "",
        "all/.ipynb_checkpoints/Cy-checkpoint.ipynb": "",
        "__MACOSX/all/._Cy.py": "",
    }
    found, skipped = read_folder(hand_in(tmp_path, files))
    assert [each.name for each in found] == ["Ana Ruiz", "Bo", "Cy.ipynb", "Cy.py"]
    assert (found[0].text, skipped) == (HUNTER, ["Di/essay.pdf"])
    assert "one.py, two.py" in found[1].trouble
    for bad, message in [("all/Di", "has 0"), ("all.zip", "Unpack it first")]:
        with pytest.raises(dw.OptionError, match=message):
            dw.tournament(tmp_path / bad)


def test_of_a_notebook_only_what_the_bot_needs_is_run():
    cells = {
        "import random": True,
        "import matplotlib": False,
        "W = {}": True,
        "def learn():\n    W[1] = random.random()": True,
        "for _ in range(9):\n    learn()": True,
        "def merit(move):\n    return W[1] * move.end": True,
        "def bot(state, moves):\n    best = max(moves, key=merit)\n    return best": True,
        "best = play_a_tournament(bot)": False,
        "state = best.plot()": False,
        "W.update({2: 3})": True,
        "def rival(state, moves):\n    return moves[W.get(2)]": False,
        "print(dw.tournament({'a': bot, 'b': rival}))": False,
        "plt.plot(W)": False,
    }
    kept = {statement.cell for statement in statements_for_bot(notebook(*cells), "n")}
    assert [f"cell {n} of n" in kept for n in range(1, 14)] == list(cells.values())
    with pytest.raises(SyntaxError, match="cell 2 of n"):
        statements_for_bot(notebook(HUNTER, "def bot(:"), "n")
    assert len(statements_for_bot(notebook("def bot(:", indent(HUNTER, " ")), "n")) == 1


REMEMBERS = """
import random
memory = 0
def bot(state, moves):
    global memory
    memory = (31 * memory + state.round + state.sixes + sum(map(sum, state.positions))) % 1009
    return moves[(memory + DRAW) % len(moves)]
"""


@pytest.mark.parametrize(("game", "forfeit"), [("ur", True), ("ludo-dash", False)])
def test_files_get_what_the_same_functions_get(tmp_path, game, forfeit):
    sources = {
        "draws": REMEMBERS.replace("DRAW", "random.randrange(9)"),
        "fails": REMEMBERS.replace("DRAW", "1 // (memory % 99)"),
        "greek": "Δx = 1\n" + REMEMBERS.replace("DRAW", "Δx"),
    }
    bots = {name: exec(text, made := {}) or made["bot"] for name, text in sources.items()}
    folder = hand_in(tmp_path, {f"{name}.py": text for name, text in sources.items()})
    options = {"game": game, "tokens": 2, "seed": 5, "forfeit": forfeit}
    files = dw.tournament(folder, 120, move_seconds=9, **options)
    functions = dw.tournament(bots, 120, **options)
    assert (files.win_rate, files.fault_counts) == (functions.win_rate, functions.fault_counts)
    assert pasted(files.faults["fails"]) == pasted(functions.faults["fails"])


def test_a_files_fault_in_the_exam_alone_is_reported(tmp_path):
    files = {"a.py": HUNTER, "b.py": doing("assert state.positions[0] != (3, 9)")}
    result = dw.tournament(hand_in(tmp_path, files), 2, **UR)
    assert "of the exam" in repr(result)
    assert pasted(result.faults["b"]).positions[0] == (3, 9)
