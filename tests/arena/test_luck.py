"""What may and may not go into a score."""

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.arena.marking.luck import score_of, weigh_rolls
from dragonwidgets.arena.marking.sitting import Mark, Terms, _Sitting
from dragonwidgets.chances.evaluator import player_of, quick_model
from dragonwidgets.players.seats import bot_seat
from dragonwidgets.report.display import wilson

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


def terms(rounds, *panel):
    rules = dw.Match("ur", tokens=2).rules
    return Terms(rules, tuple(bot_seat(bot, bot) for bot in panel), rounds, seed=1)


def test_each_round_has_a_game_against_each_rival_from_each_seat():
    games, seats = terms(2, "random", "furthest", "hunter").fixtures()
    assert games.seating.T.tolist() == [[0, 1], [1, 0], [0, 2], [2, 0], [0, 3], [3, 0]] * 2
    assert seats.tolist() == [0, 1] * 6


@pytest.mark.parametrize(("moves", "games"), [(1, 6), (20, 12), (10**6, 60)])
def test_a_bot_that_is_too_slow_is_marked_on_whole_rounds(moves, games):
    asked = []

    def bot(state, choices):
        asked.append(state)
        return choices[0]

    panel = terms(10, "random", "furthest", "hunter")
    sitting = _Sitting(player_of(bot_seat("it", bot)), panel, lambda: len(asked) > 5 * moves)
    mark = sitting.sit(Mark("it"), lambda share: None)
    assert (mark.games, bool(mark.notes)) == (games, games < 60)


def test_a_few_games_claim_no_more_precision_than_plain_ones():
    won = np.tile([[[1.0, 0.0]]], (5, 1, 1))
    won[0, 0, 0] = 0
    assert score_of(won, won * 0).interval == pytest.approx(wilson(4, 10))


def test_the_roll_at_which_a_bot_forfeits_keeps_its_luck():
    """To leave it out would be to choose which rolls count by what they were."""
    sitting = _Sitting(player_of(bot_seat("it", "random")), panel := terms(1, "random"), bool)
    state = panel.rules.position([[4, -1], [6, -1]], die=2)
    sitting._rolls, sitting._forfeited = [(state, None)] * 2, [0]
    alone, _ = weigh_rolls(quick_model(sitting._expert), [(state, None)], np.array([0]))
    assert sitting._weigh(np.array([2]), np.array([0])) == pytest.approx(alone) != [0]
