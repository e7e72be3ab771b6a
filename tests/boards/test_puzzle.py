"""Positions on show, and puzzles."""

import pytest

import dragonwidgets as dw
from tests.kernel import click, find, frame, send, text


@pytest.fixture(scope="module")
def best():
    return dw.solve("ur", tokens=2)


@pytest.mark.parametrize("game", ["ludo-dash", "royal-race", "ludo"])
@pytest.mark.parametrize("die", [None, 3, 6])
def test_a_position_stands_until_somebody_plays(kernel, game, die):
    state = dw.Match(game, sides=[0, 1], tokens=1).rules.position([[5], [-1]], turn=1, die=die)
    board = dw.show(state)
    kernel.wait()
    assert board.state == state


def test_a_puzzle_marks_one_move_without_playing_it_and_offers_another_try(kernel, best):
    state = best.rules.position([[4, 12], [6, -1]], die=2)
    puzzle, chances = dw.Puzzle(state, by=best), dict(dw.advise(state, by=best))
    capture, other = state.legal_moves()
    assert text(puzzle, "dw-question") == "Light rolled 2. Tap the best token to move."
    assert (puzzle.value, puzzle.loss, text(puzzle, "dw-answers")) == (None, None, "")

    for token in (1, 0):  # the second tap comes too late
        send(puzzle, action="pick", token=token)
    kernel.wait()
    loss = chances[capture] - chances[other]
    assert (puzzle.value, puzzle.loss, puzzle.state) == (other, loss, state)
    assert f"Token 2 loses {100 * loss:.1f} points. Token 1 is best" in text(puzzle, "dw-question")
    assert all(f"{chance:.1%}" in text(puzzle, "dw-answers") for chance in chances.values())

    click(puzzle, "dw-another-try")
    assert (puzzle.value, puzzle.loss, bool(frame(puzzle)["picks"])) == (None, None, True)
    puzzle.value = capture
    assert (puzzle.loss, text(puzzle, "dw-question")[:4]) == (0, "Yes!")
    puzzle.disabled = True
    click(puzzle, "dw-another-try")
    assert (puzzle.value, find(puzzle, "dw-another-try").disabled) == (capture, True)
    puzzle.close()
    assert kernel.widgets == 0


def test_what_is_no_puzzle_and_no_answer_is_refused(kernel, best):
    for state in (best.rules.position([[4, 12], [6, -1]]), "ur"):
        with pytest.raises(dw.OptionError):
            dw.Puzzle(state, by=best)
    assert kernel.widgets == 0
    puzzle = dw.Puzzle(best.rules.position([[4, 12], [6, -1]], die=2), by=best)
    with pytest.raises(dw.OptionError, match="legal_moves"):
        puzzle.value = 0
    with pytest.raises(dw.OptionError, match="cannot change"):
        puzzle.coach = True


def test_every_mistake_of_a_review_is_a_puzzle(kernel, best):
    match = dw.Match("ur", tokens=2, seats=["random", best], seed=5)
    match.play()
    mistakes = dw.review(match, by=best).mistakes
    assert mistakes
    for mistake in mistakes:
        puzzle = dw.Puzzle(mistake.state, by=best)
        puzzle.value = mistake.played
        assert puzzle.loss == pytest.approx(mistake.loss)
