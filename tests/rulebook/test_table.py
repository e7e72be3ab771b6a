"""Everything that names the house rules agrees with their one table."""

import json
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from urllib.parse import parse_qs

import pytest

import dragonwidgets as dw
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.match import record
from dragonwidgets.pages.links import Link, read_link, write_link
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, RULE_OPTIONS
from dragonwidgets.rulebook.pasting import to_repeat
from dragonwidgets.rulebook.wording import changes_in_words, how_to_play, rule_words
from dragonwidgets.table.keeping.closed_seats import without_seats

ROOT = Path(__file__).parents[2]
SINCE_1 = "tokens enter_on finish stop_at_win six_again three_sixes captures capture_bonus"
SINCE_1 += " safe_cells blockades jumps"
SINCE_2 = "faces walk_in stacking goal_bonus tries chain_jumps start_on_board"
SINCE_3 = "goal_cells clear_start must_enter must_capture again_before_jump"


def test_the_engine_the_types_and_the_docs_have_every_row():
    assert [field.name for field in fields(dw.Rules)] == ["spec", "sides", *HOUSE_RULES, "blank"]
    assert dw.HouseRules.__annotations__.keys() == set(RULE_OPTIONS)
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for name in HOUSE_RULES:
        assert (
            (f"| `{name}` |" in manual) == (name in dw.HouseRules.__doc__) == (name in RULE_OPTIONS)
        )


@pytest.mark.parametrize(
    "make",
    [
        partial(dw.Match, "goose"),
        partial(dw.analyze, "goose"),
        partial(dw.simulate, "goose"),
        partial(dw.Game.track, 20),
        dw.Game.track(20).replace,
        partial(dw.Game.track(20).replace, squares=30),
    ],
)
def test_the_rule_of_stored_games_is_no_option(make):
    with pytest.raises(dw.OptionError, match="again_before_jump"):
        make(again_before_jump=False)


def test_the_rule_of_stored_games_is_kept_by_every_reader(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text(
        "version = 2\nsquares = 20\nagain = [4]\njumps = { 2 = 4, 4 = 9 }\n"
        "chain_jumps = false\nagain_before_jump = false\n"
    )
    game = dw.Game.load(path)
    match = dw.Match(game.replace(title="Old").replace(squares=21), seats=["human"] * 3, dice=[4])
    linked = read_link(parse_qs(write_link(Link(match, Settings(), room=False)))).match
    by_option = read_link(parse_qs("game=goose&again_before_jump=false")).match
    match.roll()
    pasted = {"dw": dw}
    exec(to_repeat(match.state).partition(": ")[2], pasted)
    assert pasted["state"].after(match.legal_moves()[0]).turn == 1
    for each in (
        dw.Match.from_json(match.to_json()),
        linked,
        by_option,
        without_seats(match, [2], 1),
    ):
        assert not each.rules.again_before_jump
    match.move()
    assert match.state.turn == 1


def test_each_format_has_the_keys_that_it_was_released_with():
    by_version = {1: SINCE_1.split(), 2: SINCE_2.split(), 3: SINCE_3.split()}
    since = {name: version for version, names in by_version.items() for name in names}
    assert {name: rule.since for name, rule in HOUSE_RULES.items()} == since
    written = json.loads(dw.Match("ludo-dash").to_json())
    assert (written["version"], record.VERSION, list(written["rules"])) == (3, 3, list(since))
    old = json.loads((ROOT / "tests" / "data" / "record-v1.json").read_text(encoding="utf-8"))
    old["rules"]["tries"] = 1
    with pytest.raises(dw.RecordError, match="version 1 has no tries"):
        dw.Match.from_json(json.dumps(old))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_value_has_its_words(name):
    rules = dw.games["ludo"].rules
    for value in HOUSE_RULES[name].values or [getattr(rules, name)]:
        assert rule_words(rules, name, value)


@pytest.mark.parametrize(("faces", "top"), [(60, "a 60"), (8, "an 8"), (66, "a 66")])
def test_the_highest_roll_is_worded_as_itself(faces, top):
    rules = dw.Match(dw.Game.track(200), faces=faces, six_again=True, three_sixes=True).rules
    assert changes_in_words(rules)[:2] == [f"{top} rolls again", f"a third {faces} loses the turn"]
    assert f"Roll again after moving with {top}." in how_to_play(rules)


def test_other_sides_make_another_number_of_players():
    rules = replace(dw.Match("royal-race").rules, sides=(0, 2))
    assert (rules.players, rules) == (2, dw.Match("royal-race", sides=[0, 2]).rules)
