"""Missed turns, moves back, goal cells and duties: by hand, and against reference values."""

import json
from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.state import opening
from dragonwidgets.rulebook.making import make_rules
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.rulebook.wording import how_to_play

DATA = Path(__file__).parents[1] / "data"
LESSON = dw.Game.track(
    30, jumps={4: 11, 17: 0, 23: 14}, again=[7, 23], miss={9: 1, 20: 2}, finish="bounce"
)
CHERRIES = dw.Game.track(10, faces=[1, 2, 3, 4, -2, -2, -10], finish="clamp")


def turns_of(match, rolls):
    turns = []
    for _ in range(rolls):
        turns.append(match.state.turn)
        match.roll()
        match.move()
    return turns


def tokens_that_move(game, rows, die, **rules):
    state = dw.Match(game, seats=["human"] * 2, **rules).rules.position(rows, die=die)
    return [move.token for move in state.legal_moves()]


@pytest.mark.parametrize(
    ("game", "rolls", "first_wins"),
    [
        ("goose", 22.909997, 0.5152603),
        (LESSON, 15.992480, 0.5226401),
        (CHERRIES, 15.8019793, 0.5187205),
    ],
    ids=["goose", "lesson", "cherries"],
)
def test_the_chain_the_odds_the_solver_and_the_balance_have_the_reference_values(
    game, rolls, first_wins
):
    start = dw.Match(game).state
    assert dw.analyze(game).mean_rolls == pytest.approx(rolls, abs=1e-6)
    found = dw.odds(start)[0], dw.solve(game).chances(start)[0], dw.balance(game).wins[0].value
    assert found == pytest.approx([first_wins] * 3, abs=1e-7)


def test_the_goose_has_its_reference_turns_and_maedn_its_lengths():
    assert dw.analyze("goose").mean_turns == pytest.approx(19.340663, abs=1e-6)
    # The only tokens that stand together are in the yard, where entering is then a duty. So
    # "random" is random among distinct moves, as OpenSpiel's bots are.
    for players, rolls, within in ((2, 152.6, 3), (4, 435.8, 10)):
        played = dw.simulate("maedn", 3_000, seats=["random"] * players, seed=1)
        assert played.rolls.mean() == pytest.approx(rolls, abs=within)


def test_missed_turns_are_skipped_and_cancel_an_extra_roll():
    game = dw.Game.track(30, again=[2], miss={6: 2, 4: 1}, six_again=True)
    match = dw.Match(game, jumps={2: 6}, dice=[2, 1, 2, 1, 1, 1])
    assert turns_of(match, 1) == [0]
    assert (match.state.misses, "misses=(2, 0)" in repr(match.state)) == ((2, 0), True)
    assert dw.Match.from_json(dw.Match.from_state(match.state).to_json()).state == match.state
    # The second player lands on 4 as the first is due, and misses its own turn.
    assert turns_of(match, 5) == [1, 1, 1, 0, 0]
    assert match.state.round == 5
    assert turns_of(dw.Match(game, dice=[6, 4, 1]), 3) == [0, 1, 1]
    with pytest.raises(dw.OptionError, match="has turns to miss"):
        match.rules.position([[5], [0]], turn=0, misses=[1, 0])


def test_odds_and_the_solver_count_the_turns_that_are_left_to_miss():
    states = [LESSON.rules.position([[12], [19]], misses=[0, turns]) for turns in (0, 1, 2)]
    odds = [dw.odds(state)[0] for state in states]
    assert odds[0] + 0.03 < odds[1] < odds[2] - 0.03
    assert [dw.solve(LESSON).chances(state)[0] for state in states] == pytest.approx(odds)


def test_a_square_that_jumps_rolls_again():
    game = dw.Game.track(20, jumps={5: 9, 3: 5}, again=[5])
    assert turns_of(dw.Match(game, dice=[5, 1, 3, 1]), 4) == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("name", "turns", "again"),
    [("idle-again", [0, 1, 0, 0], [12]), ("again-on-arrival", [0, 0, 1, 0], [5])],
)
def test_a_version_2_record_replays_as_it_was_played(name, turns, again):
    match = dw.load(DATA / f"record-v2-{name}.json")
    assert [step.before.turn for step in match.history[::2]] == turns
    assert json.loads(match.to_json())["definition"]["again"] == again
    assert dw.Match.from_json(match.to_json()).history == match.history


def test_a_version_1_evaluator_keeps_the_rules_that_it_solved():
    old = dw.Evaluator.load(DATA / "solved-v1-idle-again.evaluator")
    start = dw.Match(dw.Game.track(8, jumps={2: 4}, faces=3)).state
    assert old.chances(start) == pytest.approx(list(dw.odds(start)))


def test_a_move_back_ends_at_the_yard_at_most_and_lands_as_any_other():
    rules = dw.Game.track(30, faces=[2, -3], jumps={5: 12, 9: 0}, captures=True, finish="clamp",
                          six_again=True).rules  # fmt: skip

    def move(mine, theirs, die):
        return rules.position([[mine], [theirs]], die=die).legal_moves()

    assert move(-1, 3, -3) == ()
    assert move(1, -1, -3) == (dw.Move(0, 1, -1),)
    assert move(7, 11, -3) == (dw.Move(0, 7, 11, ((1, 0),)),)
    assert move(6, -1, 2) == (dw.Move(0, 6, -1),)


@pytest.mark.parametrize(
    ("mine", "die", "tokens"),
    [
        ([-1, 0, 10, 20], 6, [1]),  # the start is cleared first
        ([-1, 0, 6, 20], 6, [2, 3]),  # it cannot be, and nothing can enter
        ([-1, -1, 10, 20], 6, [0, 1]),
        ([0, 5, 10, 20], 1, [0, 1, 2, 3]),  # with the yard empty, there is no duty
        ([38, 40, 41, 5], 2, [1, 2, 3]),
        ([39, 40, 43, 5], 4, [3]),
    ],
)
def test_the_duties_and_goal_cells_of_maedn(mine, die, tokens):
    assert tokens_that_move("maedn", [mine, [-1] * 4], die) == tokens


def test_a_capture_is_a_duty_after_the_other_two():
    rows = [[-1, 10, 19, 30], [5, -1, -1, -1]]  # the rival is on this side's 25
    assert tokens_that_move("maedn", rows, 6, must_capture=True) == [0]
    assert tokens_that_move("maedn", rows, 6, must_capture=True, must_enter=False) == [2]


def test_filled_goal_cells_win_and_are_then_left_alone():
    rules = dw.Match("maedn", seats=["human"] * 2, tokens=2, stop_at_win=False).rules
    before = rules.position([[39, 41], [3, -1]], die=1)
    won = before.after(before.legal_moves()[0])
    assert (won.winner, won._replace(turn=0).rolled(1).legal_moves()) == (0, ())
    with pytest.raises(dw.OptionError, match="a goal cell holds one"):
        rules.position([[43, 43], [3, -1]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"miss": {9: 9}}, r"miss\[9\] must be .* 1 to 8"),
        ({"miss": {30: 1}}, "on the goal"),
        ({"miss": [9, 12]}, r"such as \{9: 1\}"),
        ({"miss": {31: 1}}, "1 to 30"),
        ({"labels": {3: "a" * 81}}, "limit is 80"),
        ({"labels": {3: "a\nb"}}, "line break"),
        ({"labels": {3: 4}}, "must be text"),
        ({"labels": {3: "a", "3": "b"}}, "twice"),
        ({"layout": "round"}, "spiral"),
        ({"faces": [-1, -2]}, "moves forward"),
        ({"goal_cells": 2, "tokens": 3}, "a goal cell for each token"),
        ({"goal_cells": 2, "tokens": 2, "faces": [2, 4]}, "lock up|trapped"),
        ({"must_capture": True, "tokens": 2}, "captures"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Game.track(30, **options)


def test_the_new_rules_are_put_in_words():
    text = " ".join(how_to_play(dw.games["maedn"].rules))
    assert "clear your first cell if you can. Failing that, you must bring a token out" in text
    assert "goal cells holds one token" in text
    text = " ".join(how_to_play(dw.games["goose"].rules))
    assert ("→ 9" in text, "as many turns as it shows" in text, "ladder" in text) == (1, 1, 0)
    assert "→ start sends you back" in " ".join(how_to_play(LESSON.rules))
    assert "A minus moves it back" in " ".join(how_to_play(CHERRIES.rules))


def test_the_samples_of_the_newest_formats_open():
    game = dw.Game.load(DATA / "game-v2.toml")
    assert game == LESSON.replace(labels={9: "🌧 雨", 12: 'Say "hi"'}, layout="spiral")
    match = dw.load(DATA / "record-v3.json")
    assert (match.game, match.state.misses) == (game, (2, 0))
    assert dw.Evaluator.load(DATA / "solved-v2.evaluator").rules.most_missed == 1


def test_a_goal_that_cannot_hold_every_token_is_refused_but_opens_if_stored():
    options = {"tokens": 2, "goal_cells": 2, "jumps": {11: 3}, "finish": "clamp"}
    with pytest.raises(dw.OptionError, match="come to rest on only 1"):
        dw.Match(dw.Game.track(12), **options)
    old = dw.Match.from_state(opening(make_rules(find_game(dw.Game.track(12)), [0, 1], options)))
    assert dw.Match.from_json(old.to_json()).rules == old.rules
