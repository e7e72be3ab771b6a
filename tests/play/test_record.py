import json
from pathlib import Path

import pytest
from hypothesis import given, settings

import dragonwidgets as dw
from tests.tables import tables

SAMPLE = Path(__file__).parents[1] / "data" / "record-v1.json"
BOTS = {"cautious": lambda state, moves: moves[-1]}


def test_a_version_1_record_opens_and_plays_on_with_its_dice(tmp_path):
    match = dw.load(SAMPLE, bots=BOTS)
    assert (match.names, match.rules.safe_cells) == (("Ana", "بدر", "Cy"), True)
    assert (match.state.positions, match.state.die) == (
        ((-1, -1, -1, -1), (19, -1, -1, -1), (-1, -1, -1, 30)),
        4,
    )
    match.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == SAMPLE.read_bytes()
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
                match._bot_step()
        return match.state

    path = tmp_path_factory.mktemp("records") / "match.json"
    match = dw.Match(table[0], **table[1])
    go_on(match, 101)
    match.save(path)
    assert go_on(dw.load(path), 100) == go_on(match, 100)


def test_a_custom_bot_is_asked_for_by_name():
    with pytest.raises(dw.RecordError, match=r"bots=\{'cautious'"):
        dw.load(SAMPLE)


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["version"], 2, "newer"),
        (["format"], "other", "not a record"),
        (["game"], "chess", 'in "game"'),
        (["turns", 4, 1], 7, "in turn 5"),
        (["turns", 0, 2], 3, "in turn 1"),
        (["turns", 2], "x", "in turn 3"),
        (["turns"], [], 'in "now"'),
        (["now", "winner"], 0, 'in "now"'),
        (["dice", "seed"], "8", "in turn"),
        (["dice", "seed"], 7, 'in "dice"'),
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
        (SAMPLE.read_bytes()[:700], r"line \d+, column \d+"),
        (b"[" * 200_000, "not a record"),
        (b"\x89PNG", "not a record"),
        (b" " * 4_000_001, "limit is 4,000,000 bytes"),
    ],
    ids=["cut short", "nested", "binary", "huge"],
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
