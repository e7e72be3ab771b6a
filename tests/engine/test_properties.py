from hypothesis import given
from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.engine.games import GAMES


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
    assert after.turn in (before.turn, (before.turn + 1) % rules.players)
    finished = [p for p, tokens in enumerate(after.positions) if min(tokens) == rules.last]
    assert after.winner in (finished or [None])
    if after.turn == before.turn and not after.over:
        assert (before.die == 6 and rules.six_again) or (rules.capture_bonus and move.captures)


def play_out(match, random, limit=50_000):
    for _ in range(limit):
        match.roll()
        before, moves = match.state, match.legal_moves()
        check_turn(before, match.move(random.choice(moves) if moves else None), match.state)
        if match.state.winner is not None:
            return


@given(st.sampled_from(list(GAMES)), st.integers(0, 2**64), st.randoms(use_true_random=True))
def test_every_game_keeps_the_invariants_and_ends(game, seed, random):
    match = dw.Match(game, seed=seed)
    play_out(match, random)
    assert match.state.winner is not None
