"""Positions, history, copies, subscribers and sides."""

import copy
import pickle

import pytest

import dragonwidgets as dw
from tests.match.test_match import rolls

COPIERS = [dw.Match.copy, copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_independent_and_has_the_same_dice_to_come(copier, kernel):
    board = dw.DragonWheel("snakes", seed=1)
    match, heard = board.match, []
    match.subscribe(heard.append)
    twin = copier(match)
    assert rolls(twin, 5) == [1, 6, 5, 2, 3]
    assert (match.history, heard) == ((), [])
    assert rolls(match, 5) == [1, 6, 5, 2, 3]
    assert copier(match).history == match.history == twin.history == tuple(heard)
    assert dw.Match.from_json(match.to_json()).state == match.state


def test_history_has_every_roll_and_move_in_order():
    match = dw.Match("ludo-dash", dice=[6, 2, 3])
    start = match.state
    rolls(match, 3)
    moves = [step.move and step.move.end for step in match.history]
    assert moves == [None, 0, None, 2, None, None]
    assert [step.is_roll for step in match.history] == [True, False] * 3
    states = [start, *(step.after for step in match.history)]
    assert [step.before for step in match.history] == states[:-1]
    assert states[-1] == match.state


def test_subscribers_hear_all_in_order_whatever_another_does():
    match, heard = dw.Match("ludo-wheel", dice=[6, 1, 2]), []
    stop_moving = match.subscribe(lambda step: step.is_roll and match.move())
    stop_failing = match.subscribe(lambda step: 1 / 0)
    stop = match.subscribe(heard.append, on_change=lambda: heard.append("changed"))
    with pytest.raises(ZeroDivisionError):
        match.roll()
    assert tuple(heard) == match.history
    assert len(heard) == 2
    stop_moving()
    with pytest.raises(ZeroDivisionError):
        match.roll()
    stop_failing()
    match.undo()
    stop()
    stop()
    match.roll()
    assert heard[3:] == ["changed"]


@pytest.mark.parametrize("die", [None, 4])
def test_a_match_from_a_position_plays_undoes_saves_and_resets(die):
    rules = dw.Match("royal-race", sides=[0, 2]).rules
    start = rules.position([[10, 20, -1, -1], [3, 56, -1, -1]], die=die)
    match = dw.Match.from_state(start, seats=["human", "expert"], seed=1)
    assert match.names == ("Ruby", "Emerald")
    for _ in range(9):
        assert dw.Match.from_json(match.to_json()).history == match.history
        if match.state.die is None:
            match.roll()
        match.move(next(iter(match.legal_moves()), None))
        match.play()
    assert [step.die for step in match.history if step.is_roll][:5] == [1, 6, 5, 2, 3]
    rewound = match.copy()
    while rewound.can_undo:
        rewound.undo()
    match.reset()
    assert match.state == rewound.state == start
    assert match.rematch().state == dw.Match("royal-race", sides=[0, 2]).state


def test_opposite_sides_are_fairer_and_the_default_stays():
    def first_wins(**options):
        seats = ["hunter"] * 2
        return dw.simulate("royal-race", 20_000, seats=seats, seed=1, **options).win_rate[0]

    assert first_wins() == first_wins(sides=[0, 1]) == pytest.approx(0.559, abs=0.012)
    assert first_wins(sides=[0, 2]) == first_wins(sides=[3, 1]) == pytest.approx(0.505, abs=0.012)


def test_sides_work_wherever_seats_do():
    match = dw.Match("ludo-dash", sides=[3, 1], dice=[6])
    rolls(match, 1)
    assert (match.names, match.state.cell(0, 0)) == (("Blue", "Green"), 18)
    assert "Blue" in repr(dw.odds(match.state))
    assert "Blue (furthest)" in repr(dw.simulate("ludo-dash", 1, sides=[3, 1]))
    assert dw.aec_env("ludo-dash", sides=[3, 1]).unwrapped.match.rules == match.rules
    result = dw.tournament(dict.fromkeys("abc", "random"), 6, sides=[0, 2])
    assert set(result.games.values()) == {4}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sides": [0, 0]}, "a side of its own"),
        ({"sides": [0, 4]}, r"sides\[1\] must be a whole number from 0 to 3"),
        ({"sides": [0, 2], "seats": ["human"] * 3}, "3 seats but 2 sides"),
        ({"sides": 2}, "must be a list"),
        ({"dice": {6: 0.5, 5: 0.1}}, "loaded die"),
        ({"dice": {6, 5}}, "in order"),
        ({"enter_on": {1: False, 6: True}}, "must list its rolls"),
        ({"ladders": {3: 25}}, "Did you mean 'jumps'"),
    ],
)
def test_what_could_be_misread_is_refused(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Match("royal-race", **options)


def test_every_public_call_explains_itself_and_its_types_are_exported():
    for name in set(dw.__all__) - {"Bot", "games", "languages"}:
        assert getattr(dw, name).__doc__, name
    for name in dir(dw.Match):
        assert name.startswith("_") or getattr(dw.Match, name).__doc__, name
    match = dw.Match("ludo-dash", tokens=2, dice=[6])
    match.roll()
    step = match.history[0]
    results = [step, step.events[0], match.seats[0], match.rules]
    results += [dw.analyze("ludo-dash"), dw.odds(match.state, games=1), dw.simulate("ludo-dash", 1)]
    assert all(getattr(dw, type(result).__name__) is type(result) for result in results)
