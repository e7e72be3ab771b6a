import subprocess
import sys
from collections import Counter

import pytest

import dragonwidgets as dw


def rolls(match, count):
    dice = []
    for _ in range(count):
        dice.append(match.roll())
        match.move()
    return dice


def test_a_seed_repeats_its_dice_and_they_are_fair():
    dice = rolls(dw.Match("ludo-wheel", seed=7), 6000)
    assert dice[:50] == rolls(dw.Match("ludo-wheel", seed=7), 50)
    assert dice[:50] != rolls(dw.Match("ludo-wheel", seed=8), 50)
    assert sorted(Counter(dice)) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in Counter(dice).values())


def test_a_script_that_runs_out_says_so_unless_a_seed_takes_over():
    match = dw.Match("ludo-wheel", dice=[3])
    assert rolls(match, 1) == [3]
    with pytest.raises(dw.IllegalActionError, match="run out"):
        match.roll()
    assert len(rolls(dw.Match("ludo-wheel", dice=[3], seed=1), 5)) == 5


def after_a_reset(match):
    match.reset()
    return match


@pytest.mark.parametrize("again", [dw.Match.rematch, after_a_reset])
def test_a_new_start_has_new_dice_which_the_first_seed_decides(again):
    def series(seed):
        match = dw.Match("ludo-wheel", seed=seed)
        return [tuple(rolls(match := again(match) if n else match, 20)) for n in range(3)]

    assert series(1) == series(1)
    assert len({*series(1), *series(2)}) == 6


@pytest.mark.parametrize("again", [dw.Match.rematch, after_a_reset])
@pytest.mark.parametrize("waiting", [None, 5])
@pytest.mark.parametrize("steps", [0, 1, 2, 3])
def test_a_new_start_goes_on_with_the_rest_of_a_script(again, waiting, steps):
    start = dw.Match("ludo-wheel").state._replace(die=waiting)
    match, script = dw.Match.from_state(start, dice=[1, 2, 3]), [1, 2, 3]
    for _ in range(steps):
        match.move() if match.state.die else script.remove(match.roll())
    match = again(match)
    if match.state.die:
        match.move()
    assert rolls(match, len(script)) == script
    with pytest.raises(dw.IllegalActionError, match="run out"):
        match.roll()


def test_an_action_out_of_order_leaves_the_match_as_it_was():
    match = dw.Match("royal-race", dice=[6, 2])
    with pytest.raises(dw.IllegalActionError, match=r"Call roll\(\) first"):
        match.move()
    match.roll()
    before = match.state
    with pytest.raises(dw.IllegalActionError, match=r"Call move\(\) first"):
        match.roll()
    for token in (None, 4, -1, True, "0", 0.0, dw.Move(0, -1, 9)):
        with pytest.raises(dw.IllegalActionError, match="tokens 0, 1, 2, 3"):
            match.move(token)
    assert match.state == before
    assert match.move(2) == dw.Move(2, -1, 0)
    assert match.roll() == 2


def test_a_choice_of_two_is_not_made_for_a_person():
    match = dw.Match("royal-race", tokens=2, dice=[6])
    match.roll()
    with pytest.raises(dw.IllegalActionError, match="There is a choice: Ruby has rolled 6"):
        match.move()


def test_a_token_that_looks_like_an_index_of_the_moves_gets_a_hint():
    start = dw.Match("royal-race", sides=[0, 2]).rules.position([[-1, -1, 5, 9], [-1] * 4], die=2)
    for token, hinted in [(-3, False), (-2, True), (1, True), (4, False)]:
        with pytest.raises(dw.IllegalActionError, match=f"{token} is not a legal move") as refusal:
            dw.Match.from_state(start).move(token)
        assert (f"legal_moves()[{token}]" in str(refusal.value)) == hinted


def test_dragon_wheel_records_its_winner_and_goes_on():
    match = dw.Match("snakes-and-ladders", dice=[6] * 104)
    rolls(match, 103)
    assert (match.state.winner, match.state.over) == (0, False)
    assert match.state.positions == ((99,),) * 6


def test_play_stops_for_a_human():
    match = dw.Match("royal-race", dice=[1, 6, 2, 3, 4])
    rolls(match, 1)
    match.play()
    assert (match.state.turn, match.state.positions[1]) == (0, (2, -1, -1, -1))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("royal-rase", {}, "Did you mean 'royal-race'"),
        (None, {}, "Unknown game None"),
        ("ludo-dash", {"sead": 1}, "Did you mean 'seed'"),
        ("ludo-dash", {"seed": -1}, "seed must be a whole number"),
        ("ludo-dash", {"dice": [1, 7]}, r"dice\[1\] must be"),
        ("ludo-dash", {"dice": "123"}, "list of rolls"),
        ("ludo-dash", {"dice": 6}, "list of rolls"),
        ("ludo-dash", {"dice": iter(lambda: 1, 0)}, "at most 100,000"),
    ],
)
def test_a_bad_option_is_named(game, options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Match(game, **options)


def test_headless_play_loads_no_widget_library():
    program = (
        "import sys, dragonwidgets as dw;"
        "match = dw.Match('royal-race'); match.roll(); match.play();"
        "print({'ipywidgets', 'pythreejs', 'anywidget', 'traitlets', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
