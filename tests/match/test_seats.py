from collections import Counter

import pytest

import dragonwidgets as dw
from dragonwidgets.players.builtin import furthest, hunter

ENTER, RUN, CAPTURE = dw.Move(0, -1, 0), dw.Move(1, 30, 36), dw.Move(2, 4, 10, ((1, 0),))


def test_the_simple_bots():
    assert hunter([ENTER, RUN, CAPTURE]) == CAPTURE
    assert hunter([ENTER, RUN]) == ENTER
    assert furthest([ENTER, RUN, RUN._replace(token=3)]) == RUN


def test_a_table_of_bots_plays_the_same_game_from_the_same_seed():
    def ending():
        match = dw.Match("royal-race", seats=["random", "hunter", lambda s, m: m[-1]], seed=5)
        match.play()
        return match.state

    assert ending().over
    assert ending() == ending()


def test_a_random_bots_choices_go_neither_by_the_die_nor_by_its_last_choice():
    rules = dw.Match("royal-race", sides=[0, 2]).rules
    start = rules.position([[1, 11, 21, 31], [2, 12, 22, 32]], die=1)
    choices = Counter()
    for seed in range(300):
        match = dw.Match.from_state(start, seats=["random"] * 2, seed=seed)
        first = match.move(match.bot_move())
        choices[first.token < 2, match.roll() < 4, match.bot_move().token < 2] += 1
    assert len(choices) == 8
    assert min(choices.values()) > 20


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda state, moves: 1 / 0, "raised ZeroDivisionError"),
        (lambda state, moves: moves[0]._replace(end=56), "not one of the moves"),
        (lambda state, moves: None, "returned None"),
    ],
)
def test_a_faulty_bot_leaves_the_match_intact(bot, message):
    match = dw.Match("royal-race", seats=[bot, "human"], dice=[6])
    with pytest.raises(dw.BotError, match=message):
        match.play()
    assert (match.state.die, match.state.positions[0]) == (6, (-1,) * 4)
    assert match.move(0) == ENTER


def test_a_bot_that_plays_the_match_itself_is_caught():
    match = dw.Match("royal-race", seats=[lambda s, m: match.move(0), "human"], dice=[6])
    with pytest.raises(dw.BotError, match="itself"):
        match.play()
    assert match.state.die == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seats": ["human"]}, "seats 2 to 4 players, but seats lists 1"),
        ({"seats": ["human"] * 5}, "lists more"),
        ({"seats": "human"}, "must be a list"),
        ({"seats": ["human", "huntr"]}, "Did you mean 'hunter'"),
        ({"seats": ["human"] * 3, "names": ["A", "B"]}, "3 seats but 2 names"),
        ({"names": ["A", " "]}, "not blank"),
        ({"names": ["A", "B\n"]}, "line break"),
        ({"names": ["A", "B" * 201]}, "over 200 characters"),
    ],
)
def test_a_bad_table_is_refused(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Match("royal-race", **options)


def test_any_seat_can_be_handed_on_and_keeps_its_name_unless_it_is_given_one():
    match = dw.Match("ludo-dash", names=["Ana", "Bo"])
    match.reseat(0, "hunter")
    match.reseat(1, "random", "Cy")
    for seat in (-1, 2):
        with pytest.raises(dw.OptionError, match="from 0 to 1"):
            match.reseat(seat, "human")
    assert [(seat.name, seat.player) for seat in match.seats] == [
        ("Ana", "hunter"),
        ("Cy", "random"),
    ]


def test_undo_returns_to_each_human_decision_with_the_same_dice():
    match = dw.Match("royal-race", dice=[6, 2], seed=1)
    start = match.state
    match.roll()
    choice = match.state
    match.move(1)
    second_roll = match.state
    match.roll()
    match.move()
    match.play()
    end = match.state

    match.undo()
    assert match.state == second_roll
    match.roll()
    match.move()
    match.play()
    assert match.state == end
    for expected in (second_roll, choice, start):
        match.undo()
        assert match.state == expected
    with pytest.raises(dw.IllegalActionError, match="nothing to undo"):
        match.undo()
