from pathlib import Path

import numpy as np
import pytest

import dragonwidgets as dw

BOARDS = Path(__file__).parents[1] / "data" / "boards"
SEVEN = {4: 14, 9: 31, 28: 84, 17: 7, 54: 34, 87: 24, 98: 79}


def jumps(value, **rules):
    return dict(dw.Match("snakes-and-ladders", jumps=value, **rules).rules.jumps)


@pytest.mark.parametrize(
    "data",
    [
        b"3,25\n17,5",
        b"FROM;To\r\n3;25\r\n\r\n;\r\n17,0;5,0\r\n",
        "from\tto\n3\t25\n17.0\t5\n".encode("utf-16"),
        "3,25\n17,5\n".encode("utf-16-le"),
        "\ufefffrom,to\n3,25\n17,5".encode(),
        'Zoë\'s board, 2026\n\nfrom,to,notes\n3,25,"up, up"\n17,5,café\n'.encode("cp1252"),
        b"notes to self,To square,From square\nladder,25,3\n,5,17\nonly a note,,\n",
        b"sep=;\rvon;nach\r3;25\r17;5\r",
        b"#,from,to\n1,3,25\n2,17,5\n",
        b",,\n,3,25\n,17,5\n",
        b"id,from,to,length,added\n0,3,25,22,2026-01-05\n1,17,5,12,2026-01-06\n",
        b"Ladders\n3 25\n\nSnakes:\n17 5\n",
        b"ladder 3 25\nsnake 17 5\n",
        b'[{"to": 25, "from": 3, "kind": "ladder"}, {"from": "17", "to": 5.0}]',
        b'{"title": "Mine", "jumps": [[3, 25], [17, 5]]}',
        pytest.param(b"3,25\n17,5\n" + b",,\n" * 300_000, id="padded"),
        b"# mine\n 3   25\n17 5\n",
    ],
)
def test_a_file_is_read_as_it_was_meant(tmp_path, data):
    (tmp_path / "board.csv").write_bytes(data)
    assert jumps(tmp_path / "board.csv") == jumps(str(tmp_path / "board.csv")) == {3: 25, 17: 5}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"from,to\n3,25\n\n17,101", "row 4: a square must be .* not 101"),
        (b"3,25\n17.5,5", "row 2: .* not '17.5'"),
        (b"3,2S\n17,5", "row 1: .* not '2S'"),
        (b"3,25\n#REF!,5", "row 2: .* not '#REF!'"),
        (b"3,25\n17", "row 2: .* not ''"),
        (b"3,25\n3,9", "row 2: square 3 already jumps to 25"),
        (b"3,25\n25,3", "3 → 25 → 3 make a cycle"),
        (b"100,1", "row 1: square 100 is the finish"),
        (b'3,25,"up\n17,5\n', "row 1 opens a quotation mark"),
        (b"", "has no jumps"),
        (b"3,25,17,5\n4,14,,", "row 1: the columns 1, 2, 3, 4 all hold numbers"),
        (b"from,to,Snake top,Snake foot\n3,25,17,5", "'Snake top', 'Snake foot'"),
        (b"from,to\n3,25,17", "the columns 'from', 'to', 3"),
        (b"Ladders: 3-25 and 4-14\n17,5", "row 1: .* is not one jump"),
        (b"30 2\n3 25\n17 5", "row 1 may hold counts"),
        (b"2\n3,25\n17,5", "row 1: '2' is one number, such as a count"),
        (b'{"snakes": [[17, 5]], "funFacts": [12, 45]}', "key 'funFacts' .* no kind of jump"),
        (b'{"snakes": [[17, 5]], "stars": [[12, 45]]}', "key 'stars' .* no kind of jump"),
        (b"snake,5,17", "this snake would lead up"),
        (b'{"snakes": [[5, 17]]}', "this snake would lead up"),
        (b'{"size": 20, "3": 15}', "'size': 20 is not a jump"),
        (b'{"3": 25, "3": 9}', "the key '3' twice"),
        (b'{"3": 25, "ladders": "4-14"}', "not 'ladders'"),
        (b"[3, 25, 17, 5]", "jumps must be"),
        (b'{"3": 25', "not valid JSON"),
        pytest.param(b"3,25\n" * 190_000, "a table can have 100,000 characters", id="long"),
        (b"PK\x03\x04", "Save it as CSV"),
        pytest.param(b"3,25\n" * 300_000, "too large", id="huge"),
    ],
)
def test_a_bad_file_is_refused_with_its_row(tmp_path, data, message):
    (tmp_path / "board.csv").write_bytes(data)
    with pytest.raises(dw.OptionError, match=message):
        jumps(tmp_path / "board.csv")


@pytest.mark.parametrize(
    "given",
    [
        *(BOARDS / name for name in ("side-by-side.csv", "string-keys.json", "sections.json")),
        np.array(list(SEVEN.items())),
        np.array(list(SEVEN.items()), float),
        {str(start): end for start, end in SEVEN.items()},
    ],
)
def test_boards_as_people_write_them(given):
    assert jumps(given) == SEVEN
    race = dw.analyze("snakes-and-ladders", jumps=given, finish="exact")
    assert race.mean_rolls == pytest.approx(42.318302)


def test_row_numbers_are_not_squares():
    assert jumps(BOARDS / "numbered-heads.csv") == {17: 7, 54: 34, 87: 24, 98: 79}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("counts-first.txt", "line 1 may hold counts"),
        ("keywords.txt", "line 1: 'board' .* number of squares: Game.track"),
        ("counted-sections.txt", "line 1: .* one jump to a row"),
        ("pairs-on-a-line.txt", "line 1: .* one jump to a row"),
    ],
)
def test_a_number_that_may_be_no_square_is_refused_with_its_line(name, message):
    with pytest.raises(dw.OptionError, match=message):
        jumps(BOARDS / name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(dw.OptionError, match=r"Cannot read .*nowhere\.csv"):
        jumps(tmp_path / "nowhere.csv")


def test_a_trap_is_refused_only_if_a_pawn_can_fall_into_it():
    wall = dict.fromkeys(range(51, 57), 45)
    with pytest.raises(dw.OptionError, match="square 50 is trapped for ever"):
        jumps(wall)
    with pytest.raises(dw.OptionError, match="square 50 is trapped for ever"):
        jumps(wall | {2: 60})
    assert jumps(wall | dict.fromkeys(range(1, 7), 60))
