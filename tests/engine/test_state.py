import re

import numpy as np
import pytest

import dragonwidgets as dw

RULES = dw.Match("royal-race", seats=["human"] * 2).rules
ROWS = [[10, -1, -1, -1], [3, 56, -1, -1]]


def test_a_position_is_rolled_moved_and_passed():
    state = RULES.position(np.array(ROWS), turn=1)
    assert " ".join(dw.State._fields) == "rules positions turn die winner sixes round misses"
    assert state.rules.chances == pytest.approx(dict.fromkeys(range(1, 7), 1 / 6))
    assert state.legal_moves() == ()
    (move,) = state.rolled(4).legal_moves()
    assert state.rolled(4).after(move) == RULES.position([ROWS[0], [7, 56, -1, -1]], round=2)
    stuck = RULES.position([[-1] * 4, ROWS[1]], die=3)
    assert stuck.after(None) == stuck._replace(turn=1, die=None)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda state: state.after(None), r"call rolled\(die\) first"),
        (lambda state: state.rolled(2).after(None), "Take one from legal_moves"),
        (lambda state: state.rolled(2).after(0), "0 is not a legal move"),
        (lambda state: state.rolled(2).rolled(3), "waiting already"),
        (lambda state: RULES.position([[56] * 4, ROWS[1]]).rolled(1), "game is over"),
    ],
)
def test_an_action_out_of_order_says_what_to_do(action, message):
    with pytest.raises(dw.IllegalActionError, match=message):
        action(RULES.position(ROWS))


CALLS = [
    dw.odds,
    dw.Match.from_state,
    dw.State.legal_moves,
    dw.State._repr_svg_,
    lambda state: state.rolled(1),
    lambda state: state.after(None),
    lambda state: state.cell(0, 0),
    lambda state: state.threats(0, 0),
]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"positions": ((120,), (0,))}, "positions[0][0] must be a whole number from -1 to 24"),
        ({"positions": ((0,), (-5,))}, "positions[1][0] must be"),
        ({"positions": ((1.0,), (True,))}, "not 1.0"),
        ({"positions": (3, 4)}, "positions[0] must be a list of 1"),
        ({"positions": ((3,),)}, "positions must be a list of 2"),
        ({"positions": ((24,), (24,))}, "the first ends this game"),
        ({"positions": ((24,), (0,)), "die": 3}, "no roll can be waiting"),
        ({"turn": 2}, "turn must be"),
        ({"die": 0}, "die must be"),
        ({"winner": 1}, "cannot be the winner"),
        ({"sixes": -1}, "sixes must be"),
        ({"round": 0}, "round must be"),
        ({"rules": "ludo-dash"}, "Expected rules"),
    ],
)
def test_every_call_that_takes_a_state_checks_it(change, message):
    state = dw.Match("ludo-dash", seats=["human"] * 2).state._replace(**change)
    for call in CALLS:
        with pytest.raises(dw.OptionError, match=re.escape(message)):
            call(state)


def test_the_only_player_who_has_finished_is_the_winner():
    state = dw.Match("ludo-dash").state._replace(positions=[[3], [24], [-1], [-1]])
    assert dw.odds(state) == (0, 1, 0, 0)
    assert repr(dw.Match.from_state(state)) == "<Match of Ludo Dash 3D: Green has won>"
