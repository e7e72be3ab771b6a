import json
from pathlib import Path

import pytest
from hypothesis import given, settings

import dragonwidgets as dw
from tests.match.test_match import rolls
from tests.tables import bot_step, tables

SAMPLE = Path(__file__).parents[1] / "data" / "record-v1.json"
SAMPLE_2 = SAMPLE.with_name("record-v2.json")
BOTS = {"cautious": lambda state, moves: moves[-1]}


def test_a_version_1_record_opens_and_plays_on_with_its_dice(tmp_path):
    match = dw.load(SAMPLE, bots=BOTS)
    assert (match.names, match.rules.safe_cells) == (("Ana", "بدر", "Cy"), True)
    assert (match.state.positions, match.state.die) == (
        ((-1, -1, -1, -1), (19, -1, -1, -1), (-1, -1, -1, 30)),
        4,
    )
    match.save(tmp_path / "again.json")
    again, old = (json.loads(file.read_bytes()) for file in (tmp_path / "again.json", SAMPLE))
    assert all(again[key] == old[key] for key in ("game", "seats", "dice", "turns", "now"))
    match.move(next(iter(match.legal_moves()), None))
    match.play()
    assert (match.roll(), match.state.positions) == (
        2,
        ((-1, -1, -1, -1), (23, -1, -1, -1), (-1, -1, -1, 41)),
    )


@settings(max_examples=30)
@given(tables())
def test_any_table_goes_on_from_a_record_as_it_would_have(tmp_path_factory, table):
    def go_on(match, steps):
        for _ in range(steps):
            if not match.state.over:
                bot_step(match)
        return match.state

    path = tmp_path_factory.mktemp("records") / "match.json"
    match = dw.Match(table[0], **table[1])
    go_on(match, 101)
    match.save(path)
    assert go_on(dw.load(path), 100) == go_on(match, 100)


def test_a_match_with_only_scripted_dice_opens_with_the_rest_of_them():
    match = dw.Match("ludo-wheel", dice=[3, 6, 2])
    rolls(match, 1)
    again = dw.Match.from_json(match.to_json())
    assert rolls(again, 2) == [6, 2]
    with pytest.raises(dw.IllegalActionError, match="run out"):
        again.roll()


def test_a_record_that_is_cut_anywhere_says_so():
    whole = SAMPLE.read_bytes().rstrip()
    for length in range(1, len(whole), 7):
        with pytest.raises(dw.RecordError, match="cut short"):
            dw.Match.from_json(whole[:length])


def test_a_record_opens_without_its_bots_until_one_is_asked_to_move():
    match = dw.load(SAMPLE)
    assert match.history == dw.load(SAMPLE, BOTS).history
    assert match.to_json() == dw.load(SAMPLE, BOTS).to_json()
    with pytest.raises(dw.BotError, match=r"'cautious' is absent.* bots=\{'cautious'"):
        play_on(match)
    match.reseat(match.state.turn, BOTS["cautious"])
    play_on(match)


def play_on(match):
    for _ in range(20):
        match.play()
        if match.state.die is None:
            match.roll()
        match.move(next(iter(match.legal_moves()), None))


def version_2_match():
    rules = dw.Match("snakes-and-ladders", sides=[4, 1], jumps={}, tokens=2).rules
    start = rules.position([[10, -1], [3, 99]], turn=1, die=4, round=9)
    match = dw.Match.from_state(start, seats=["human", "random"], names=["Ana", None], seed=7)
    match.play()
    match.roll()
    return match


def test_a_version_2_record_opens_with_its_position_sides_and_blank_board():
    match = dw.load(SAMPLE_2)
    assert (match.names, match.rules.sides, match.rules.blank) == (("Ana", "Azure"), (4, 1), True)
    assert match.history[0].before[1:] == (((10, -1), (3, 99)), 1, 4, None, 0, 9, ())
    assert match.state[1:] == (((10, -1), (7, 99)), 0, 2, None, 0, 10, ())
    assert match.to_json() == version_2_match().to_json()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 1}, "has the sections of version 2"),
        ({"sides": [4, 4]}, 'in "sides": Each seat needs a side'),
        ({"sides": [4, 1, 0]}, "2 seats but 3 sides"),
        ({"sides": [4, 2]}, 'in "sides": .* checksum'),
        ({"blank": False}, 'in "blank": .* checksum'),
        ({"start": {"self": 1}}, 'in "start": its keys should be'),
    ],
)
def test_an_edit_of_version_2_is_found(change, message):
    with pytest.raises(dw.RecordError, match=message):
        dw.Match.from_json(json.dumps(json.loads(SAMPLE_2.read_bytes()) | change))


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["version"], 4, "newer"),
        (["version"], 2, 'in "sides": it is missing'),
        (["format"], "other", "not a record"),
        (["game"], "chess", 'in "game"'),
        (["turns", 4, 1], 7, "in turn 5"),
        (["turns", 4, 0], 9, "in turn 5"),
        (["turns", 0, 2], 3, "in turn 1: token 3 cannot move"),
        (["turns", 2], "x", "in turn 3"),
        (["turns", 2], [0, 1], r"in turn 3: .* is not \[seat, die, token\]"),
        (["turns"], [], 'in "now"'),
        (["now", "winner"], 0, 'in "now"'),
        (["dice", "seed"], "8", "in turn"),
        (["dice", "seed"], 7, 'in "dice"'),
        (["dice", "seed"], "seven", "not a string of digits"),
        (["rules", "jumps"], "board.csv", "not a list of pairs"),
        (["rules", "finish"], "bounce", 'in "rules": .* checksum'),
        (["seats", 0, "name"], "Eve", 'in "seats": .* checksum'),
        (["seats", 1, "player"], "os.system", "Unknown seat"),
        (["seats", 1], None, "not a seat"),
    ],
)
def test_an_edit_is_found(tmp_path, keys, value, message):
    part = whole = json.loads(SAMPLE.read_bytes())
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    (tmp_path / "edited.json").write_text(json.dumps(whole))
    with pytest.raises(dw.RecordError, match=message):
        dw.load(tmp_path / "edited.json", BOTS)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (SAMPLE.read_bytes()[:700], "cut short: its end is missing"),
        (SAMPLE.read_bytes().replace(b",", b";", 3), r"edited, at line \d+, column \d+"),
        (b"[" * 200_000, "not a record"),
        (b"\x89PNG", "not a record"),
        (b" " * 4_000_001, "limit is 4,000,000 bytes"),
    ],
    ids=["cut short", "edited", "nested", "binary", "huge"],
)
def test_damage_is_named(tmp_path, data, message):
    (tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(dw.RecordError, match=message):
        dw.load(tmp_path / "bad.json")


def test_a_failed_save_keeps_the_older_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "match.json").write_text("older")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(dw.RecordError, match="No space left"):
        dw.Match("ludo-dash").save(tmp_path / "match.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
