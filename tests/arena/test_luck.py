"""What may and may not go into a score."""

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.arena.marking.luck import score_of

UR = {"game": "ur", "tokens": 2}


def test_no_game_has_a_say_in_how_much_of_its_own_luck_is_taken_out():
    won = (np.random.default_rng(1).random((40, 2, 2)) < 0.75).astype(float)
    assert score_of(won, won - 0.5).score == pytest.approx(0.5, abs=0.01)
    for game in np.ndindex(won.shape):
        luck = np.zeros_like(won)
        luck[game] = 0.4  # so only this game could tell what luck is worth
        assert score_of(won, luck).score == pytest.approx(won.mean())


def test_what_happens_in_a_game_after_a_forfeit_leaves_the_score_alone():
    def marked(afterwards):
        forfeited = False

        def bot(state, moves):
            nonlocal forfeited
            forfeited = state.round >= 8 and state.die == 4
            return None if forfeited else moves[0]

        def rival(state, moves):
            nonlocal forfeited
            forfeited &= state.round >= 8  # or else the next game has begun
            return moves[afterwards if forfeited else 0]

        return dw.mark({"it": bot}, against=rival, games=80, **UR)

    one, other = marked(0), marked(-1)
    assert 10 < one.faults["it"] == other.faults["it"] < 70
    assert one.win_rate["it"] != one.score["it"] == pytest.approx(other.score["it"], abs=1e-6)
