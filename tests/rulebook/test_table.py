"""Everything that names the house rules agrees with their one table."""

import json
from dataclasses import fields, replace
from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.match import record
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.wording import changes_in_words, how_to_play, rule_words

ROOT = Path(__file__).parents[2]
SINCE_1 = "tokens enter_on finish stop_at_win six_again three_sixes captures capture_bonus"
SINCE_1 += " safe_cells blockades jumps"
SINCE_2 = "faces walk_in stacking goal_bonus tries chain_jumps start_on_board"
SINCE_3 = "goal_cells clear_start must_enter must_capture again_before_jump"


def test_the_engine_the_types_and_the_docs_have_every_row():
    assert [field.name for field in fields(dw.Rules)] == ["spec", "sides", *HOUSE_RULES, "blank"]
    assert dw.HouseRules.__annotations__.keys() == HOUSE_RULES.keys()
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in manual and name in dw.HouseRules.__doc__ for name in HOUSE_RULES)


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
