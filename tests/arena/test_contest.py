"""Tournaments of hand-ins."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

import dragonwidgets as dw
from dragonwidgets.arena import contest
from dragonwidgets.arena.hand_ins.running.sandbox import can_confine
from dragonwidgets.rulebook.pasting import to_repeat
from tests.arena.cohort import BOT, doing, notebook, written
from tests.tables import bot_step, seeded_table

FILES = {"move_seconds": 2, "unconfined": not can_confine()}
UR = {"game": "ur", "tokens": 2, "seed": 1, **FILES}
NUMPY = """import numpy as np
W = np.random.rand(15)
def bot(state, moves):
    return max(moves, key=lambda move: W[move.end] + np.random.rand())
"""
REMEMBERS = """
import random
memory = 0
def bot(state, moves):
    global memory
    memory = (31 * memory + state.round + state.sixes + sum(map(sum, state.positions))) % 1009
    return moves[(memory + DRAW) % len(moves)]
"""


def pasted(report):
    exec(report.split("To repeat it: ")[1], namespace := {"dw": dw})
    return namespace["state"]


def test_a_class_is_ranked_with_its_accidents_named_and_its_names_as_text(tmp_path):
    files = {
        "Jose\u0301 Núñez.py": ("# coding: cp1252\n# olé\n" + BOT).encode("cp1252"),
        "=Twin & <b>.PY": BOT.encode("utf-8-sig"),
        "Book.ipynb": notebook(BOT, "for for"),
        "cheat.py": doing("return moves[0]._replace(end=99)"),
        "typo.py": "def bot(state, moves)\n",
        "Di/essay.pdf": "",
        "marks.xlsx": "",
    }
    result = dw.tournament(written(tmp_path / "bots", files), 240, **UR)
    equals = ["José Núñez", "=Twin & <b>", "Book"]
    assert {(result.places[name], result.loss[name]) for name in equals} == {
        ((1, 3), result.loss["Book"])
    }
    assert (result.win_rate["cheat"], result.fault_counts["cheat"]) == (0, 120)
    assert result.stopped == ("Di", "typo")
    for words in (
        "line 2 of cheat.py",
        "(line 1 of typo.py)",
        "Book: Cell 2",
        "essay.pdf",
        "marks.xlsx",
    ):
        assert words in repr(result)
    result.to_csv(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert (len(rows), rows["typo"]["loss"], rows["'=Twin & <b>"]["faults"]) == (6, "", "0")
    result.to_html(tmp_path / "marks.html")
    assert "=Twin &amp; &lt;b&gt;" in (tmp_path / "marks.html").read_text(encoding="utf-8")


def test_a_reported_position_can_be_pasted():
    for seed in range(25):
        game, options = seeded_table(seed)
        match = dw.Match(game, **options)
        for _ in range(5):
            bot_step(match)
        assert pasted(to_repeat(match.state)) == match.state


@pytest.mark.slow
def test_a_late_stop_changes_no_result_and_nor_does_an_executor(tmp_path, monkeypatch):
    monkeypatch.setattr(contest, "_GAMES_A_JOB", 50)
    folder = written(tmp_path, {"a.py": NUMPY, "b.py": BOT})
    alone = dw.tournament(folder, 100, **UR)
    with ThreadPoolExecutor(2) as executor:
        assert dw.tournament(folder, 100, executor=executor, **UR).win_rate == alone.win_rate
    written(folder, {"a late.py": doing("os._exit(1)", "state.round > 12")})
    assert dw.tournament(folder, 100, **UR).win_rate == alone.win_rate | {"a late": 0}


@pytest.mark.parametrize(("game", "forfeit"), [("ur", True), ("ludo-dash", False)])
def test_files_get_what_the_same_functions_get(tmp_path, game, forfeit):
    sources = {
        "draws": REMEMBERS.replace("DRAW", "random.randrange(9)"),
        "fails": REMEMBERS.replace("DRAW", "1 // (memory % 99)"),
        "third": REMEMBERS.replace("DRAW", "1"),
    }
    bots = {name: exec(text, made := {}) or made["bot"] for name, text in sources.items()}
    folder = written(tmp_path, {f"{name}.py": text for name, text in sources.items()})
    options = {"game": game, "tokens": 2, "seed": 5, "forfeit": forfeit}
    files, functions = (
        dw.tournament(folder, 120, **FILES, **options),
        dw.tournament(bots, 120, **options),
    )
    assert (files.win_rate, files.loss) == (functions.win_rate, functions.loss)
    assert files.fault_counts == functions.fault_counts
    assert pasted(files.faults["fails"]) == pasted(functions.faults["fails"])


def test_a_files_fault_in_the_exam_alone_is_reported(tmp_path):
    files = {"a.py": BOT, "b.py": doing("1 / 0", "state.positions[0] == (3, 9)")}
    result = dw.tournament(written(tmp_path, files), 2, **UR)
    assert "of the exam" in repr(result)
    assert pasted(result.faults["b"]).positions[0] == (3, 9)
