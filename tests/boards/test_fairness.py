"""A review says how often each face came, and whether that is unusual."""

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.coach.fairness import count_faces
from tests.kernel import click, text


def played(game, **options):
    match = dw.Match(game, **options)
    match.play()
    return match


@pytest.mark.parametrize("faces", [6, {0: 1, 1: 4, 2: 6, 3: 4, 4: 1}, 20])
def test_a_fair_die_is_called_unusual_about_once_in_twenty_games(faces):
    game = dw.Game.track(120, faces=faces, finish="clamp", seats=["random"] * 3)
    matches = (played(game, seed=seed) for seed in range(200))
    usual = np.array([count_faces(match.rules, match.history).usual for match in matches])
    assert 0.01 <= (usual < 0.05).mean() <= 0.09


@pytest.mark.parametrize(
    ("dice", "counts", "verdict"),
    [
        ([1, 6] * 10, "Red1000000Blue0000010", "unusually uneven. A fair die does that in fewer"),
        (
            [1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1] * 3,
            "Red323333Blue232333",
            "These counts are normal.",
        ),
    ],
)
def test_the_review_counts_each_players_faces(kernel, dice, counts, verdict):
    game = dw.Game.track(60, finish="clamp", seats=["random"] * 2)
    board = dw.show(played(game, dice=dice), coach=True)
    click(board, "dw-open-review")
    kernel.wait()
    assert counts in (told := text(board, "dw-faces"))
    assert verdict in told
