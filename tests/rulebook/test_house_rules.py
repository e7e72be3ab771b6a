import pytest

import dragonwidgets as dw


def position(game, positions, die, turn=0, **rules):
    match = dw.Match(game, seats=["human"] * len(positions), **rules)
    return match.rules.position(positions, turn, die)


def ends(state):
    return [move.end for move in state.legal_moves()]


@pytest.mark.parametrize(("finish", "expected"), [("clamp", [47]), ("exact", []), ("bounce", [44])])
def test_finishes(finish, expected):
    assert ends(position("ludo-wheel", ((45,), (-1,)), 5, finish=finish)) == expected


def test_jumps_follow_a_chain_and_a_bounce():
    rules = {"jumps": {3: 25, 25: 10, 97: 2}, "finish": "bounce"}
    assert ends(position("snakes-and-ladders", ((-1,), (-1,)), 3, **rules)) == [9]
    assert ends(position("snakes-and-ladders", ((97,), (-1,)), 5, **rules)) == [1]


def test_enter_on():
    assert ends(position("ludo-dash", ((-1,), (-1,)), 1, enter_on=[1, 6])) == [0]
    assert ends(position("ludo-dash", ((-1,), (-1,)), 6, enter_on=5)) == []


def test_the_third_six_forfeits_the_turn():
    match = dw.Match("ludo-dash", dice=[6, 6, 6], three_sixes=True)
    for _ in range(3):
        match.roll()
        match.move()
    assert (match.state.positions[0], match.state.turn) == ((6,), 1)


def test_a_capture_rolls_again_only_with_the_bonus():
    for bonus, turn in ((False, 1), (True, 0)):
        state = position("ludo-dash", ((5,), (1,)), 2, capture_bonus=bonus)
        after = state.after(state.legal_moves()[0])
        assert (after.positions, after.turn) == (((7,), (-1,)), turn)


def test_starts_and_stars_are_safe():
    def captures(rival, die):
        state = position("ludo-dash", ((5,), (rival,)), die, safe_cells=True)
        return state.legal_moves()[0].captures

    assert [captures(0, 1), captures(1, 2), captures(3, 4)] == [(), ((1, 0),), ()]


def test_a_blockade_can_be_neither_passed_nor_landed_on():
    def reach(die):
        return ends(position("royal-race", ((12, 56), (2, 2)), die, tokens=2, blockades=True))

    assert [reach(die) for die in (2, 3, 4)] == [[14], [], []]


def test_a_state_names_a_tokens_cell_and_who_threatens_it():
    state = position("royal-race", ((14, 3), (-1, 50), (-1, -1)), None, tokens=2)
    assert (state.cell(1, 1), state.cell(1, 0)) == (11, None)
    assert state.threats(1, 1) == ()
    state = state._replace(positions=((13, 8), (-1, 50), (-1, -1)))
    assert (state.threats(0, 0), state.threats(1, 1)) == (((1, 0),), ((0, 1),))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("ludo-dash", {"jumps": True}, "numbered squares"),
        ("ludo-dash", {"blockades": True}, "needs tokens=2"),
        ("ludo-wheel", {"three_sixes": True}, "needs six_again"),
        ("ludo-wheel", {"capture_bonus": True}, "needs captures"),
        ("ludo-wheel", {"safe_cells": True}, "needs captures"),
        ("snakes-and-ladders", {"safe_cells": True, "captures": True}, "starts and stars"),
        ("ludo-wheel", {"captures": True, "enter_on": range(1, 7)}, "could never end"),
        ("ludo-dash", {"tokens": 9}, "from 1 to 8"),
        ("ludo-dash", {"finish": "exakt"}, "Did you mean 'exact'"),
        ("ludo-dash", {"captures": "no"}, "True or False"),
        ("ludo-dash", {"enter_on": []}, "1 to 6 rolls"),
        ("ludo-dash", {"safe_cell": True}, "Did you mean 'safe_cells'"),
    ],
)
def test_what_means_nothing_is_refused_with_the_reason(game, options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Match(game, **options)


def turns_after(rolls, game="ludo-dash", **rules):
    """Whose turn it is after each roll, with the first legal move played."""
    match, turns = dw.Match(game, seats=["human"] * 2, dice=rolls, **rules), []
    for _ in rolls:
        match.roll()
        match.move(next(iter(match.legal_moves()), None))
        turns.append(match.state.turn)
    return turns


def test_tries_are_only_for_a_player_with_nobody_on_the_board():
    assert turns_after([1, 2, 3, 1, 6, 1, 1, 1, 1, 1], tries=3) == [0, 0, 1, 1, 1, 0, 0, 0, 1, 0]
    assert position("royal-race", [[56, -1], [0, 0]], 2, tokens=2, tries=2).after(None).turn == 0
    assert position("royal-race", [[55, -1], [0, 0]], 2, tokens=2, tries=2).after(None).turn == 1


def test_a_six_that_cannot_be_played_rolls_again_only_with_always():
    assert turns_after([6], enter_on=1) == [1]
    assert turns_after([6, 6, 6], enter_on=1, six_again="always", three_sixes=True) == [0, 0, 1]


def test_a_six_means_the_highest_roll():
    assert turns_after([6, 8, 8, 8], faces=8, three_sixes=True) == [1, 1, 1, 0]


def test_walk_in_start_on_board_and_the_goal_bonus():
    assert ends(position("ludo-dash", [[-1], [-1]], 6, walk_in=True)) == [5]
    assert dw.Match("ludo-dash", start_on_board=True).state.positions == ((0,),) * 4
    for bonus, turn in ((True, 0), (False, 1)):
        state = position("ludo", [[55, 3], [-1, -1]], 1, tokens=2, goal_bonus=bonus)
        assert state.after(state.legal_moves()[0]).turn == turn


def test_without_stacking_only_a_capture_or_the_goal_takes_a_cell_that_is_taken():
    rules = {"tokens": 3, "die": 2}
    assert ends(position("ur", [[0, 2, 12], [-1, -1, 14]], **rules)) == [4, 14]
    assert ends(position("ur", [[5, 6, 14], [7, 8, -1]], **rules)) == [8]
    assert ends(position("ur", [[5, 6, 14], [7, 8, -1]], captures=False, **rules)) == []
    with pytest.raises(dw.OptionError, match=r"Two tokens stand on \(1, 1\)"):
        position("ur", [[5, 6, 14], [5, 8, -1]], **rules)
