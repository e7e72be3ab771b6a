"""A class is marked from its zip, once, and then each part of that is looked at."""

import csv
import re
import socket
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import dragonwidgets as dw
from dragonwidgets.arena.hand_ins.running import sandbox
from dragonwidgets.arena.marking.luck import score_of, weigh_rolls
from dragonwidgets.batch.streams import game_keys
from dragonwidgets.chances.evaluator import quick_model
from tests.arena.cohort import BOT, LOADS, OPTIONS, cases, download, reference, written

UR = {"game": "ur", "tokens": 2}
NAMES = list(cases(Path(), 0))

pytestmark = pytest.mark.xdist_group("marking")


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    if not sandbox.can_confine():
        pytest.skip("This system cannot confine.")
    folder = written(tmp_path_factory.mktemp("lecturer"), {"private.txt": "marks"})
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADEBOOK_KEY", "sesame")
        cohort = cases(folder / "private.txt", server.getsockname()[1])
        written(folder, {"class.zip": (sent := download(cohort))})
        marks = dw.mark(folder / "class.zip", games=40, jobs=2, **OPTIONS)
    intended = dw.mark({"it": reference}, games=40, **UR).score["it"]
    return SimpleNamespace(marks=marks, cohort=cohort, folder=folder, sent=sent, intended=intended)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_each_gets_the_mark_of_the_bot_that_was_meant_or_is_told_why_not(marked, name):
    marks, case = marked.marks, marked.cohort[name]
    assert (marks.status[name], case.words in marks.note[name]) == (case.status, True), marks.note[
        name
    ]
    assert bool(marks.note[name]) == bool(case.words)
    assert (marks.score[name] is None) == (case.status == "failed")
    if case.intended:
        assert (marks.score[name], marks.faults[name]) == (marked.intended, 0)


@pytest.mark.slow
def test_a_slow_move_forfeits_that_game_alone(marked):
    assert [marked.marks.faults[name] for name in ("looper", "delegator", "quitter")] == [1] * 3
    assert (marked.marks.score["index"], marked.marks.faults["index"]) == (0, 40)


@pytest.mark.slow
def test_the_lecturers_files_are_as_they_were_and_no_process_is_left(marked):
    held = {file.name: file.read_bytes() for file in marked.folder.iterdir()}
    assert (marked.folder / "private.txt").stat().st_mode & 0o600 == 0o600
    assert held == {"private.txt": b"marks", "class.zip": marked.sent}
    alive = (child for child in psutil.Process().children(True) if child.status() != "zombie")
    assert not [child for child in alive if "running.child" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_the_csv_joins_a_gradebook_by_id(marked, tmp_path):
    marked.marks.to_csv(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(reader := csv.DictReader(file))
    assert (
        " ".join(reader.fieldnames)
        == "name id file status score low high win_rate games faults note version"
    )
    gradebook = {f"0{number}": name for number, name in enumerate(NAMES, 1000)}
    assert sorted((row["id"], row["name"]) for row in rows) == sorted(gradebook.items())
    by_name = {row["name"]: row for row in rows}
    assert [by_name["essay"][key] for key in ("score", "low", "win_rate", "games")] == [
        "",
        "",
        "",
        "0",
    ]
    assert {row["version"] for row in rows} == {dw.__version__} == {marked.marks.version}
    low, score, high = (float(by_name["plain"][key]) for key in ("low", "score", "high"))
    assert low < score == round(marked.intended, 5) < high


@pytest.mark.slow
def test_each_student_gets_a_page_of_their_own(marked, tmp_path):
    marked.marks.feedback(tmp_path)
    marked.marks.to_html(tmp_path / "all")
    pages = {file.name: file.read_text(encoding="utf-8") for file in tmp_path.iterdir()}
    assert len(pages) == len(NAMES) + 1
    assert not any(
        re.search(r'src=|href="[^#]|url\((?!#)|<script', page) for page in pages.values()
    )
    number = 1000 + NAMES.index("crasher")
    page = pages[f"crasher_0{number}-feedback.html"]
    assert set(re.findall(r"\b010\d\d\b", page)) == {f"0{number}"}
    panel = dw.mark({"it": "hunter"}, games=40, **UR).score["it"]
    for words in ("line 4 of bot.py", "round=20", f"{panel:.1%}", "<code>bot.py", dw.__version__):
        assert words in page
    assert (page.count("<svg"), page.count("Better was")) == (3, 3)


def test_the_costliest_choices_are_the_bots_own_and_cost_what_the_coach_says():
    choices = dw.mark({"it": reference}, games=40, **UR)._marks["it"].costliest
    assert choices[0].loss > choices[1].loss > choices[2].loss > 0.05
    for loss, state, played, best in choices:
        advice = dict(dw.advise(state))
        assert played == reference(state, state.legal_moves())
        assert (loss, best) == (pytest.approx(advice[best] - advice[played]), next(iter(advice)))


DRAWS = """import random, numpy as np
memory = 0
def bot(state, moves):
    global memory
    memory += state.round
    return moves[(memory + random.randrange(9) + np.random.randint(9)) % len(moves)]
"""


def test_a_students_own_file_a_function_and_an_executor_give_one_mark(tmp_path):
    written(tmp_path, {"mine.py": DRAWS, "other.py": LOADS, "weights.json": "[1]"})
    exec(DRAWS, made := {"__name__": "__main__"})
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        away = dw.mark({"mine": made["bot"]}, games=60, executor=pool, **UR)
    here = dw.mark({"a": reference, "mine": made["bot"]}, games=60, **UR)
    assert away.score["mine"] == here.score["mine"]
    assert dw.mark(tmp_path / "mine.py", games=60, **UR).score == away.score
    assert dw.mark(tmp_path / "other.py", games=60, **UR).score["other"] == here.score["a"]


def test_a_function_that_asks_the_coach_is_noted_and_its_rival_the_expert_is_not():
    bots = {"asks": lambda state, moves: dw.advise(state)[0][0], "own": reference}
    marks = dw.mark(bots, games=2, against="expert", **UR)
    assert marks.status == {"asks": "check", "own": "ok"}


def test_a_bots_generator_tells_it_nothing_of_the_dice(monkeypatch):
    given = []
    monkeypatch.setattr("dragonwidgets.batch.runner.seed_generators", given.extend)
    dw.mark({"it": reference}, games=4, seed=7, **UR)
    assert len(set(given) - set(game_keys(7, range(4), "marking").ravel().tolist())) == 8


@pytest.mark.slow
def test_every_way_to_draw_is_seeded(tmp_path):
    ways = "randn() + default_rng().random() + random.Random().random() + torch.seed + fresh"
    draws = (
        "import random, torch\nfrom pylab import randn\nfrom numpy.random import default_rng\n"
        "import dragonwidgets as dw\n"
        "fresh = dw.tournament(dict(a='hunter', b='random'), 2).seed % 99\n"
        f"random.seed()\nraise ValueError({ways} + random.random())\n"
    )
    files = {"bot.py": BOT + draws, "torch.py": "def manual_seed(n):\n    globals()['seed'] = n\n"}
    first, twin = (dw.mark(written(tmp_path, files) / "bot.py", games=4, **UR) for _ in range(2))
    assert first.note == twin.note
    assert re.search(r"ValueError: -?\d+\.\d+", first.note["bot"])


def test_the_users_own_kind_of_generator_changes_no_result_and_is_given_back():
    exec(DRAWS.replace("memory += state.round", "pass"), made := {})
    bots, before = {"a": made["bot"], "b": "hunter"}, np.random.get_bit_generator()
    usual = dw.tournament(bots, 40, seed=1, **UR).win_rate
    np.random.set_bit_generator(np.random.PCG64(5))
    try:
        assert dw.tournament(bots, 40, seed=1, **UR).win_rate == usual
        assert np.random.random() == np.random.RandomState(np.random.PCG64(5)).random()
    finally:
        np.random.set_bit_generator(before)


def test_where_nothing_confines_a_class_needs_leave_and_ones_own_file_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "can_confine", lambda: False)
    ran = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    folder = written(tmp_path / "class", {"a.py": ran + BOT, "b.py": BOT})
    for call in (dw.mark, dw.tournament):
        with pytest.raises(dw.OptionError, match=r"cannot confine.*--unconfined"):
            call(folder, games=4, **UR)
    assert not (tmp_path / "ran").exists()
    assert dw.mark(folder / "b.py", games=4, **UR).status == {"b": "ok"}
    assert set(dw.mark(folder, games=4, unconfined=True, **UR).status.values()) == {"ok"}


@pytest.mark.parametrize(("game", "tokens"), [("ur", 2), ("royal-race", 4)])
def test_luck_averages_exactly_zero_over_the_rolls_that_may_come(game, tokens):
    match = dw.Match(game, seats=["hunter"] * dw.games[game].rules.players, tokens=tokens, seed=1)
    match.play()
    chances, model = match.rules.chances, quick_model(dw.expert(match.rules))
    rolls = [(step.before.rolled(die), None) for step in match.history[::14] for die in chances]
    luck, _ = weigh_rolls(model, rolls, np.ones(len(rolls), int))
    assert luck.reshape(-1, len(chances)) @ list(chances.values()) == pytest.approx(0, abs=1e-6)
    assert luck.std() > 0.005


def test_the_score_is_unbiased_and_its_intervals_cover_95_per_cent():
    """On made-up games, whose luck explains part of each result."""
    chance, truths = np.random.default_rng(1), np.array([[0.3, 0.4], [0.8, 0.9]])
    won = (chance.random((2_000, 60, 2, 2)) < truths).astype(float)
    luck = 0.7 * (won - truths) + chance.normal(0, 0.15, won.shape)
    scores, intervals, _ = map(np.array, zip(*map(score_of, won, luck), strict=True))
    assert scores.mean() == pytest.approx(0.6, abs=3 * scores.std() / 2_000**0.5)
    assert 0.93 < ((intervals[:, 0] <= 0.6) & (intervals[:, 1] >= 0.6)).mean() < 0.97


def test_a_real_score_agrees_with_many_plain_games_and_is_far_more_precise():
    marks = dw.mark({"it": "hunter"}, against="furthest", games=400, **UR)
    truth = dw.compare("hunter", "hunter", 100_000, against="furthest", seed=1, **UR).win_rate[0]
    low, high = marks.intervals["it"]
    assert low < truth < high < low + 0.6 * 2 * 1.96 * (truth * (1 - truth) / 400) ** 0.5


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (reference, {}, '"mine": my_bot'),
        ({"a": "human"}, {}, "must be a bot"),
        ({"a": reference}, {"against": []}, "against must list"),
        ({"a": reference}, {"move_seconds": 1}, "for files"),
        ({"a": reference}, {"job": 2}, "Did you mean 'jobs'"),
        ("nowhere", {}, "is not a folder"),
    ],
)
def test_bad_options(bots, options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.mark(bots, **UR, **options)
