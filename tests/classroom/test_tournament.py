from itertools import combinations

import matplotlib
import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.seatings import seat_entrants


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


@pytest.mark.parametrize("entrants", [2, 5, 6, 13, 40])
def test_everybody_takes_each_seat_equally_often_and_meets_everybody(entrants):
    size = min(entrants, 4)
    seating = seat_entrants(entrants, size, entrants * 48, seed=1)
    assert all(np.bincount(seat).tolist() == [48] * entrants for seat in seating)
    met = {pair for table in seating.T.tolist() for pair in combinations(sorted(table), 2)}
    assert met == set(combinations(range(entrants), 2))


def test_built_in_bots_share_one_batch_and_play_as_they_would_alone(monkeypatch):
    def furthest(state, moves):
        return max(moves, key=lambda move: move.start)

    bots = dict(zip("abcdefg", ["expert", "hunter", "random", "furthest"] * 2, strict=False))
    batches, play_batch = [], jobs.play_batch
    monkeypatch.setattr(jobs, "play_batch", lambda *job: batches.append(1) or play_batch(*job))
    batched = dw.tournament(bots, 70, seed=2, tokens=2)
    assert len(batches) == 1
    assert dw.tournament(bots | {"d": furthest}, 70, seed=2, tokens=2).win_rate == batched.win_rate


def test_a_faulty_bot_is_explained_in_words_on_the_plot():
    matplotlib.use("agg")
    result = dw.tournament(
        {"crash": lambda state, moves: 1 / 0, "b": "hunter"}, 4, game="ludo-dash"
    )
    words = "faulted on every move: random moves were played for it"
    assert words in [text.get_text().replace("\n", " ") for text in result.plot().texts]
    assert f"crash {words}." in repr(result)


@pytest.mark.parametrize("bot", [None, "huntr", "human"])
def test_an_entrant_that_cannot_play_is_named(bot):
    with pytest.raises(dw.OptionError, match="The entrant 'second'"):
        dw.tournament({"first": "random", "second": bot})
