import pytest

import dragonwidgets as dw


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ur", "ludo"])
@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_in_60_to_80_of_100(game, better, worse):
    result = dw.tournament({better: better, worse: worse}, 600, game=game, seed=1)
    assert 0.6 < result.win_rate[better] < 0.8


def test_hard_is_the_expert_and_the_others_make_small_mistakes_far_more_often_than_large():
    def match(bot):
        played = dw.Match("ur", seats=[bot] * 2, seed=2)
        played.play()
        return played

    assert match("hard").history == match("expert").history
    assert match("easy").history == match("easy").history
    losses = [roll.loss for roll in dw.review(match("easy")).rolls if roll.loss]
    assert sum(loss < 0.04 for loss in losses) > 0.8 * len(losses) > 10


def test_a_reviews_accounts_add_up_to_the_result_for_every_seat():
    match = dw.Match("ludo", seats=["random", "easy", "hunter", "furthest"], seed=3)
    match.play()
    review = dw.review(match)
    for seat in range(4):
        luck = review.luck[seat] + review.luck_from_others[seat]
        total = review.chances[0, seat] + luck + review.gifts[seat] - review.loss[seat]
        assert total == pytest.approx(int(seat == match.state.winner), abs=1e-9)
    assert sum(review.gifts) == pytest.approx(sum(review.loss))
