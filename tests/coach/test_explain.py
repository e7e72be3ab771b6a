from copy import deepcopy

import pytest

import dragonwidgets as dw
from dragonwidgets.coach.advice import grade


@pytest.fixture(scope="module")
def best():
    return dw.solve("ur", tokens=2)


def played(game, seats, **options):
    match = dw.Match(game, seats=seats, seed=5, **options)
    match.play()
    return match


def test_advice_ranks_the_moves_by_the_chance_after_each(best):
    state = best.rules.position([[4, 12], [6, -1]], die=2)
    advice = dw.advise(state, by=best)
    assert advice == [(move, best.chances(state.after(move))[0]) for move in state.legal_moves()]
    assert advice[0][0].captures
    assert (advice[0][0], advice[0][1]) == (
        best(state, state.legal_moves()),
        best.chances(state)[0],
    )
    assert "exact" in advice._repr_html_()
    assert len(advice.plot().patches) == 2
    assert dw.advise(state._replace(die=0)) == []


def test_an_estimate_says_so_and_agrees_with_its_evaluator():
    state = dw.games["ur"].rules.position([[4, 12, 2, *[-1] * 4], [6, *[-1] * 6]], die=2)
    advice = dw.advise(state)
    assert (advice.exact, "estimated" in repr(advice)) == (False, True)
    for move, chance in advice:
        assert chance == pytest.approx(advice.by.chances(state.after(move))[0], abs=1e-5)


def test_advice_needs_a_roll_and_the_right_game(best):
    with pytest.raises(dw.IllegalActionError, match="No roll is waiting"):
        dw.advise(dw.Match("ur").state)
    with pytest.raises(dw.OptionError, match=r"2 tokens each, but was asked about .* 7 tokens"):
        dw.advise(dw.Match("ur").state.rolled(1), by=best)
    with pytest.raises(dw.OptionError, match="differ in goal_bonus"):
        dw.review(dw.Match("ur", tokens=2, goal_bonus=True), by=best)
    with pytest.raises(dw.OptionError, match="by must be an Evaluator"):
        dw.review(dw.Match("ur"), by="expert")


def test_the_books_balance(best):
    match = played("ur", ["random", best], tokens=2)
    review = dw.review(match, by=best)
    opening = best.chances(match.history[0].before)[0]
    total = opening + review.luck[0] - review.luck[1] - review.loss[0] + review.loss[1]
    assert total == pytest.approx(1 - match.state.winner, abs=1e-12)
    assert (review.loss[0] > 0.02, review.loss[1]) == (True, 0)
    assert [roll.played for roll in review.rolls] == [s.move for s in match.history[1::2]]
    worst = review.mistakes[0]
    advice = dict(dw.advise(worst.state, by=best))
    assert worst.loss == pytest.approx(advice[worst.best] - advice[worst.played])
    assert f"Roll {worst.number}, {worst.verdict}" in repr(review)
    assert len(review.plot().lines[0].get_ydata()) == len(review.rolls) + 1


def test_luck_is_nothing_on_average(best):
    state = best.rules.position([[4, 12], [6, -1]])

    def luck(die):
        match = dw.Match.from_state(state, dice=[die])
        match.roll()
        return dw.review(match, by=best).luck[0]

    assert luck(2) > 0.05
    assert sum(p * luck(die) for die, p in best.rules.chances.items()) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("game", ["snakes-and-ladders", "ludo-dash"])
def test_without_choices_all_is_luck_and_the_chances_are_the_odds(game):
    match = played(game, ["random"] * 3, stop_at_win=False)
    rolls = len(match.history) // 2
    match.roll()  # play goes on after the win, and the review does not
    review = dw.review(match)
    assert (review.exact, review.loss, len(review.rolls)) == (True, (0, 0, 0), rolls)
    assert list(review.chances[9]) == pytest.approx(list(dw.odds(match.history[17].after)))
    assert review.chances[-1, match.state.winner] == 1
    assert "all luck" in repr(review)
    assert deepcopy(review.by).chances(match.history[17].after) == pytest.approx(review.chances[9])


def test_a_match_that_has_not_begun_or_began_with_a_roll(best):
    assert dw.review(dw.Match("ur", tokens=2)).rolls == ()
    match = dw.Match.from_state(best.rules.position([[4, 12], [6, -1]], die=2))
    match.move(1)
    (roll,) = dw.review(match).rolls
    assert (roll.luck, roll.best.token, roll.verdict) == (0, 0, "very bad")


def test_the_grades():
    assert list(map(grade, [0.0199, 0.02, 0.04, 0.08])) == [None, "doubtful", "bad", "very bad"]
