from collections import Counter
from itertools import combinations, count

import matplotlib
import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.arena import executors
from dragonwidgets.arena.schedule import round_robin
from dragonwidgets.chances.evaluator import _experts, exam_by


def test_identical_bots_intervals_cover_their_common_rate():
    bots = {f"{kind} {n}": kind for kind in ("hunter", "random") for n in range(60)}
    result = dw.tournament(bots, 240_000, game="ludo-dash", tokens=2, seed=1)
    covered = []
    for kind in ("hunter", "random"):
        names = [name for name in bots if bots[name] == kind]
        common = np.mean([result.win_rate[name] for name in names])
        covered += [
            result.intervals[name][0] <= common <= result.intervals[name][1] for name in names
        ]
    assert 0.9 <= np.mean(covered) < 1


@pytest.mark.parametrize(("entrants", "size"), [(2, 2), (40, 2), (4, 4), (7, 3), (40, 4), (9, 6)])
def test_everybody_meets_everybody_on_the_same_dice_from_each_seat(entrants, size):
    seating, dice = round_robin(entrants, size, 1, seed=3)
    assert all(len(set(table)) == size for table in seating.T.tolist())
    met = {pair for table in seating.T.tolist() for pair in combinations(sorted(table), 2)}
    assert len(met) == entrants * (entrants - 1) // 2
    assert len(set(Counter(seating.ravel().tolist()).values())) == 1
    sat = [sorted(zip(dice.tolist(), row, strict=True)) for row in seating.tolist()]
    assert all(seat == sat[0] for seat in sat)
    assert np.bincount(dice).tolist() == [size] * (len(dice) // size)


def test_built_in_bots_share_one_batch_and_play_as_they_would_alone(monkeypatch):
    def furthest(state, moves):
        return max(moves, key=lambda move: move.start)

    bots = dict(zip("abcdefg", ["expert", "hunter", "random", "furthest"] * 2, strict=False))
    batches, play = [], executors.play
    monkeypatch.setattr(executors, "play", lambda *job: batches.append(1) or play(*job))
    batched = dw.tournament(bots, 70, seed=2, tokens=2)
    assert len(batches) == 1
    assert dw.tournament(bots | {"d": furthest}, 70, seed=2, tokens=2).win_rate == batched.win_rate


def test_a_faulty_bot_is_explained_in_words_on_the_plot():
    matplotlib.use("agg")
    result = dw.tournament(
        {"crash": lambda state, moves: 1 / 0, "b": "hunter"}, 4, game="ludo-dash"
    )
    words = "faulted on every move: each fault forfeits its game"
    assert words in [text.get_text().replace("\n", " ") for text in result.plot().texts]
    assert f"crash {words}." in repr(result)


def test_a_bot_that_faults_forfeits_by_default():
    bots = {"crasher": lambda *_: 1 / 0, "weak": lambda _, moves: moves[-1], "a": "hunter"}
    result = dw.tournament(bots, 90, game="ludo-dash", tokens=2, seed=1)
    assert (result.win_rate["crasher"], sum(result.win_rate.values())) == (0, pytest.approx(1))
    assert list(result.faults) == ["crasher"]
    assert 70 < result.fault_counts["crasher"] <= 90  # in some games it never had a move
    nobody = dw.tournament({"a": bots["crasher"], "b": bots["crasher"]}, 10, seed=1)
    assert nobody.win_rate == {"a": 0, "b": 0}


def test_a_fault_that_comes_only_in_the_exam_is_reported_and_counts_as_the_worst_move():
    bots = {"late": lambda state, moves: moves[len(moves) * examined], "b": "hunter"}
    examined = False
    result = dw.tournament(bots, 4, game="ur", tokens=2, seed=1)
    assert result.faults == {}
    examined = True
    worst = [max(each.values()) for each in exam_by(dw.expert("ur", tokens=2), 2_000, 1).losses]
    assert result.loss["late"] == pytest.approx(np.mean(worst))
    assert ("IndexError" in result.faults["late"], result.fault_counts["late"]) == (True, 2_000)
    assert "late faulted on every move of the exam" in repr(result)


def test_loss_and_advice_do_not_depend_on_what_was_solved_before(monkeypatch):
    monkeypatch.setattr("dragonwidgets.chances.experts._QUICKLY_SOLVED", 0)
    rules = {"tokens": 2, "walk_in": False}
    state = dw.Match("ur", **rules).rules.position([[4, 12], [6, -1]], die=2)

    def figures():
        _experts.clear()
        result = dw.tournament({"a": "random", "b": "hunter"}, 2, game="ur", seed=1, **rules)
        return result.loss, list(dw.advise(state))

    before = figures()
    dw.solve("ur", **rules)
    assert figures() == before


def test_a_comparison_of_equals_and_of_unequals():
    def furthest(state, moves):
        return max(moves, key=lambda move: move.start)

    options = {"game": "ur", "tokens": 3, "seed": 1}
    same = dw.compare(furthest, "furthest", 300, **options)
    assert (same.difference, "cannot tell them apart" in repr(same)) == (0, True)
    better = dw.compare("hunter", "random", 4_000, **options)
    assert better.win_rate[0] == pytest.approx(0.5, abs=0.03)
    assert 0 < better.interval[0] < better.difference < better.interval[1]
    assert "The first is better" in repr(better)
    with pytest.raises(dw.BotError, match="ZeroDivisionError"):
        dw.compare(lambda *_: 1 / 0, "hunter", **options)


def test_a_comparisons_intervals_cover_the_true_difference_and_no_more():
    def compared(games, seed):
        return dw.compare("hunter", "random", games, game="ur", tokens=2, seed=seed)

    truth = compared(100_000, 0).difference
    intervals = [compared(200, seed).interval for seed in range(1, 81)]
    assert 0.88 <= np.mean([low <= truth <= high for low, high in intervals]) < 1


@pytest.mark.parametrize("bot", [None, "huntr", "human"])
def test_an_entrant_that_cannot_play_is_named(bot):
    with pytest.raises(dw.OptionError, match=r"'second' (cannot play|must be a bot)"):
        dw.tournament({"first": "random", "second": bot})


def test_the_first_fault_is_the_one_that_is_reported():
    numbers = count(1)
    bots = {"a": lambda *_: {}[f"fault {next(numbers)}"], "b": "hunter"}
    assert "'fault 1'" in dw.tournament(bots, 120, game="ur", tokens=1, seed=1).faults["a"]


def test_the_best_come_first_equals_are_tied_and_the_order_of_entry_changes_nothing():
    bots = {"weak": "random", "x": "hunter", "y": "hunter", "best": "expert"}
    result, other = (
        dw.tournament(dict(entries), 6_000, game="ur", tokens=2, seed=1)
        for entries in (bots.items(), reversed(bots.items()))
    )
    assert list(result.win_rate.items()) == list(other.win_rate.items())
    assert list(result.places.values()) == [(1, 1), (2, 3), (2, 3), (4, 4)]
    assert list(result.places)[::3] == ["best", "weak"]


def test_only_the_games_of_a_function_are_played_one_at_a_time(monkeypatch):
    jobs, play = [], executors.play
    monkeypatch.setattr(executors, "play", lambda *job: jobs.append(job[0]) or play(*job))
    bots = {"a": lambda state, moves: moves[0], "b": "hunter", "c": "random"}
    dw.tournament(bots, 300, game="ur", tokens=1, seed=1)
    assert [len(job.numbers) for job in jobs] == [50] * 4 + [100]


def test_only_the_first_lines_that_a_bot_prints_are_shown(capsys):
    def chatty(state, moves):
        print("I rolled", state.die)
        return moves[0]

    dw.tournament({"a": chatty, "b": "hunter"}, 200, game="ur", tokens=2, seed=1)
    print("After")
    *lines, cut, after = capsys.readouterr().out.splitlines()
    assert ([line[:8] for line in lines], "not shown" in cut, after) == (
        ["I rolled"] * 10,
        True,
        "After",
    )


def test_a_typo_is_shown_by_the_students_own_frame():
    def typo(state, moves):
        return move[0]  # noqa: F821

    with pytest.raises(dw.BotError) as fault:
        dw.compare(typo, "hunter", game="ur")
    own, message = fault.value._render_traceback_()
    assert (own.endswith("in typo: return move[0]  # noqa: F821"), "NameError" in message) == (
        True,
        True,
    )
    assert len(fault.traceback) < 4
