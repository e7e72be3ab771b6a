"""A mark that can never act is refused in a new game, and taken off a stored one."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import parse_qs

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.state import opening
from dragonwidgets.pages.links import Link, Settings, read_link, unpack_game, write_link
from dragonwidgets.rulebook.definition import spec_from_data
from dragonwidgets.rulebook.game import game_of
from dragonwidgets.rulebook.idle_marks import idle_marks
from dragonwidgets.rulebook.pasting import to_repeat
from tests.tables import bot_step, made_definition, seeded_table

DATA = Path(__file__).parents[1] / "data"
# The samples have two missed turns and a star on 2 as well, and a roll again on 4.
LEAN = dw.Game.track(8, jumps={2: 5}, miss={4: 1}, again=[6], faces=3, captures=True)
FORKED = [[(0, 0), (2, 0), (2, 1), (6, 1)], [(0, 2), (2, 2), (2, 1), (6, 1)]]


def as_stored(**definition):
    """A game as an earlier release made it."""
    return game_of(spec_from_data(definition))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"jumps": {4: 11}, "miss": {4: 1}}, "missed turn on square 4 .* jumps to square 11"),
        ({"jumps": {4: 11, 11: 0}, "miss": {11: 1}}, "square 11 .* jumps to the yard"),
        ({"faces": [2, 3], "finish": "clamp", "miss": {1: 1}}, "no roll ever brings"),
        ({"start_on_board": True, "again": [1]}, "roll again on square 1 .* no roll ever"),
        ({"goal_cells": 2, "miss": {29: 1}}, "has finished"),
        ({"again": [30]}, "has finished"),
        ({"again": [9], "miss": {9: 1}}, "cancels the roll"),
        ({"again": [4], "jumps": {4: 9}, "miss": {9: 1}}, "cancels the roll"),
        ({"safe": [4], "jumps": {4: 9}, "captures": True}, "star on square 4 .* jumps"),
        ({"safe": [30], "captures": True}, "no rival can capture"),
    ],
)
def test_a_mark_that_can_never_act_is_refused_with_the_reason(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.Game.track(30, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"jumps": {4: 11, 11: 20}, "miss": {11: 1}, "chain_jumps": False},
        {"jumps": {9: 1}, "faces": [2, 3], "finish": "clamp", "miss": {1: 1}},
        {"again": [30], "tokens": 2},
        {"goal_cells": 2, "tokens": 2, "miss": {29: 1}},
        {"safe": [1], "start_on_board": True},
    ],
)
def test_a_mark_that_other_rules_let_act_is_taken_and_stored(options, tmp_path):
    game = dw.Game.track(30, **options)
    game.save(tmp_path / "game.toml")
    assert dw.Game.load(tmp_path / "game.toml") == game


def test_a_star_on_a_path_of_ones_own_needs_a_rival_unless_it_makes_the_starts_safe():
    with pytest.raises(dw.OptionError, match=r"star on \(1, 0\) can never act"):
        dw.Game("Fork", FORKED, safe=[(3, 1), (1, 0)], captures=True)
    assert dw.Game.track(30, safe=[30], safe_starts=True, captures=True).rules.safe == {0}


def test_stored_games_open_without_their_idle_marks(tmp_path):
    made = (DATA / "made-v1-idle-marks.txt").read_text().strip()
    assert dw.Game.load(DATA / "game-v2-idle-marks.toml") == game_of(unpack_game(made)) == LEAN
    linked = read_link(parse_qs(f"game=own&made={made}&seed=5&safe_cells=true&tokens=2")).match
    assert linked.to_json() == dw.Match(LEAN, seed=5, tokens=2).to_json()
    match, saved = dw.load(DATA / "record-v3-idle-marks.json"), DATA / "record-v3-idle-marks.json"
    assert match.game == LEAN
    assert json.loads(match.to_json())["turns"] == json.loads(saved.read_bytes())["turns"]
    dw.Evaluator.load(DATA / "solved-v2-idle-marks.evaluator").save(tmp_path / "again")
    solved = dw.Evaluator.load(tmp_path / "again")
    assert solved.rules == LEAN.rules
    for step in match.history:
        assert solved.chances(step.before) == pytest.approx(dw.solve(LEAN).chances(step.before))


def test_a_link_keeps_a_mark_that_its_house_rules_let_act():
    made = (DATA / "made-v1-idle-marks.txt").read_text().strip()
    rules = read_link(parse_qs(f"game=own&made={made}&jumps=none")).match.rules
    assert (rules.miss[0], rules.safe, rules.again[0]) == ({1: 2, 3: 1}, {1}, {5})


def test_a_record_keeps_a_mark_that_its_first_position_needs():
    rules = as_stored(squares=20, faces=[2, 4], finish="clamp", miss={3: 2}).rules
    for start in (rules.position([[0], [-1]]), rules.position([[3], [1]], misses=[0, 2])):
        match = dw.Match.from_state(start, dice=[2] * 4)
        for _ in range(4):
            match.roll()
            match.move()
        assert dw.Match.from_json(match.to_json()).history == match.history


def test_a_record_opens_even_if_its_game_could_not_end_without_the_mark():
    game = as_stored(squares=9, again=[1], miss={1: 1}, walk_in=False, captures=True)
    assert dw.Match.from_json(dw.Match(game).to_json()).game == game


def table_as_stored(seed, **limits):
    return seeded_table(seed, make=lambda random: as_stored(**made_definition(random)), **limits)


@pytest.mark.parametrize("seed", range(40))
def test_any_stored_match_replays_and_goes_on_as_it_would_have(seed):
    def course(match):
        for _ in range(150):
            if not match.state.over:
                bot_step(match)
        return [(step.after[1:-1], step.move) for step in match.history]

    game, options = table_as_stored(seed)
    match = dw.Match(game, **options)
    course(match)
    assert course(dw.Match.from_json(match.to_json())) == course(match)


def lone_moves(rules):
    """Each move that a token alone can come to make, as the state before it and the move."""
    places = [opening(rules).positions[0][0]]
    for at in places:
        for die in rules.rolls if at < rules.goal else ():
            state = rules.position([[at], [-1]], die=die)
            for move in state.legal_moves():
                places += [move.end] * (move.end not in places)
                yield state, move


def outcome(state, move, rules):
    after = state._replace(rules=rules).after(move)
    return after.turn, any(after.misses)


@pytest.mark.parametrize("seed", range(25))
def test_a_mark_is_idle_exactly_if_every_move_is_the_same_without_it(seed):
    random = Random(seed)
    again, miss, feet, ends = (random.sample(range(1, 12), 4) for _ in range(4))
    rules = replace(
        as_stored(squares=12, again=again, miss=dict.fromkeys(miss, 1), finish="clamp").rules,
        # Each leads up, so that there is no cycle. None wins, since such a jump may roll again.
        jumps=tuple((foot, end) for foot, end in zip(feet, ends, strict=True) if foot < end),
        chain_jumps=random.random() < 0.5,
        again_before_jump=random.random() < 0.5,
        start_on_board=random.random() < 0.5,
    )

    def acts(name, mark):
        # It is the only one of its kind, since two rolls again on one move act as one.
        one, none = (replace(rules, spec=replace(rules.spec, **{name: m})) for m in ((mark,), ()))
        return any(
            outcome(state, move, one) != outcome(state, move, none)
            for state, move in lone_moves(rules)
        )

    idle = {("again", at) for at in rules.spec.again if not acts("again", at)}
    idle |= {("miss", mark[0]) for mark in rules.spec.miss if not acts("miss", mark)}
    assert idle_marks(rules).keys() == idle


def test_goal_cells_roll_again_within_and_a_roll_back_leaves_them():
    game = dw.Game.track(10, tokens=2, goal_cells=3, goal_bonus=True, faces=[1, 2, -3])
    within, back = (game.rules.position([[7, -1], [-1, -1]], die=die) for die in (1, -3))
    assert within.after(dw.Move(0, 7, 8)).turn == 0
    assert back.legal_moves() == (dw.Move(0, 7, 4),)


def test_the_stars_of_ones_own_game_act_once_a_match_has_captures():
    game = dw.Game.track(20, safe=[3])
    match = dw.Match(game, captures=True, dice=[3, 3])
    for _turn in range(2):
        match.roll()
        match.move()
    assert match.state.positions == ((2,), (2,))
    in_a_match, in_the_game = (
        dw.simulate(each, games=50, seed=1, **options).rolls.tolist()
        for each, options in ((game, {"captures": True}), (game.replace(captures=True), {}))
    )
    assert in_a_match == in_the_game
    assert not dw.Match(game).rules.safe
    assert not dw.Match("ludo-wheel", captures=True).rules.safe


def test_stars_that_were_switched_off_stay_off_in_a_record_a_link_and_pasted_code():
    match = dw.Match(dw.Game.track(20, safe=[3]), captures=True, safe_cells=False)
    assert not match.rules.safe
    linked = read_link(parse_qs(write_link(Link(match, Settings(), room=False)))).match
    exec(to_repeat(match.state).partition(": ")[2], pasted := {"dw": dw})
    loaded = dw.Match.from_json(match.to_json())
    assert loaded.rules == linked.rules == pasted["state"].rules == match.rules
