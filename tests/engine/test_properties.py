from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.engine.state import advance, legal_moves
from dragonwidgets.rulebook.presets import GAMES
from tests.tables import seeded_table


def check_turn(before, move, after):
    rules = before.rules
    expected = [list(tokens) for tokens in before.positions]
    if move:
        assert move.start == expected[before.turn][move.token] != rules.last
        assert move.start >= 0 or before.die in rules.enter_on
        expected[before.turn][move.token] = move.end
        for rival, token in move.captures:
            assert rules.captures
            assert rival != before.turn
            assert before.cell(rival, token) == after.cell(before.turn, move.token) is not None
            assert before.cell(rival, token) not in rules.safe
            expected[rival][token] = -1
    assert [list(tokens) for tokens in after.positions] == expected
    assert all(-1 <= at <= rules.last for tokens in after.positions for at in tokens)
    assert after.die is None
    assert rules.most_missed or after.turn in (before.turn, (before.turn + 1) % rules.players)
    finished = [p for p, tokens in enumerate(after.positions) if min(tokens) >= rules.goal]
    assert after.winner in (finished or [None])
    if (after.turn, after.round) == (before.turn, before.round) and not after.over:
        assert not move or move.end not in rules.miss[before.turn]
        landed = move and rules.tables.walk(move.start, before.die)[-1]
        earned = move and (
            landed in rules.flights
            or move.end in rules.again[before.turn]
            or (rules.capture_bonus and move.captures)
        )
        assert (
            earned
            or (before.die == rules.top and rules.six_again)
            or (not move and rules.tries > 1)
        )
    rules.position(*after[1:])


def play_out(match, random, limit=50_000):
    for _ in range(limit):
        match.roll()
        before, moves = match.state, match.legal_moves()
        check_turn(before, match.move(random.choice(moves) if moves else None), match.state)
        if match.state.winner is not None:
            return


@settings(max_examples=20)
@given(st.sampled_from(list(GAMES)), st.integers(0, 2**64), st.randoms(use_true_random=True))
def test_every_game_keeps_the_invariants_and_ends(game, seed, random):
    match = dw.Match(game, seed=seed)
    play_out(match, random)
    assert match.state.winner is not None


@pytest.mark.parametrize("seed", range(60))
def test_every_accepted_table_keeps_the_invariants_and_can_end(seed):
    (game, options), random = seeded_table(seed), Random(seed)
    match = dw.Match(game, **options)
    play_out(match, random, limit=100)
    # Six players with captures can chase each other for a very long time. That a match can end
    # is shown by steering the dice: everybody heads for the finish, and spares the others.
    assert steer_to_a_win(match.state, random).winner is not None


def steer_to_a_win(state, random):
    rules = state.rules
    rolls_left = {at: 999 * (at < rules.goal) for at in range(-1, rules.last + 1)}
    for _ in range(3):
        for at in reversed(range(-1, rules.goal)):
            ends = [ends[at] for ends in rules.tables.ends.values() if ends[at] is not None]
            rolls_left[at] = 1 + min(rolls_left[end] for end in [*ends, at])
    for _ in range(20_000):
        if state.winner is not None:
            break
        options = [
            (rolled, move)
            for rolled in (state._replace(die=die) for die in rules.rolls)
            for move in legal_moves(rolled) or [None]
        ]

        def merit(option):
            move = option[1]
            gain = rolls_left[move.start] - rolls_left[move.end] if move else 0
            return (not (move and move.captures), gain)

        state = advance(
            *(random.choice(options) if random.random() < 0.1 else max(options, key=merit))
        )
    return state
