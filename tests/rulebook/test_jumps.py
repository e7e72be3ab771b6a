from pathlib import Path
from random import Random

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.rulebook.jumps import check_jumps, read_board_file
from tests.rulebook import layouts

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
        b"from,to,Snake top,Snake foot\n3,25,17,5",
        b"snakeHead,snakeTail,ladderHead,ladderTail\n17,5,25,3",
        b"Snakes\n5 17\nLadders\n3 25\n",
        b"Ladders (top to bottom)\n25 3\nSnakes (tail, head)\n5 17\n",
        b"Ladder bottom,Ladder top\n3,25\nSnakes\n5,17\n",
        b"# to,from\n25,3\n5,17\n",
        b"Snake Mountain\n3,25\n17,5\n",
        b"Ladder from 3 to 25\nSnake from 17 to 5\n",
        b"type,from,to\nLeiter,3,25\nSchlange,17,5\n",
        b"type,low,high\nL,3,25\nS,5,17\n",
        b"| from | to |\n|---|---|\n| 3 | 25 |\n| 17 | 5 |\n",
        b'{"start": 1, "end": 100, "ladders": {"3": 25}, "snakes": {"17": 5}}',
        b'{"ladders": [{"bottom": 3, "top": 25}], "chutes": {"big": {"top": 17, "bottom": 5}}}',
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
        (b"from,to,Portal,Exit\n3,25,17,5", "'Portal', 'Exit'"),
        (b"type,from,to\nladder,4,14\nskip turns,20,2", "row 3: 'skip turns' is no kind"),
        (b"type,from,to\nskip turns,20,2", "row 2: 'skip turns' is no kind"),
        (b"type,from,to\nLeiter,4,14\nSchlange,17,7\nPause,20,2", "row 4: 'Pause' is no kind"),
        (b"4,14,ladder\n20,2,bonus", "row 2: 'bonus' is no kind"),
        (b"Snakes\n17 7\nBonus squares\n20 2", "row 3: 'Bonus squares' is not one jump"),
        (b"Bonus\n20 2\nSnakes\n17 7", "row 2 is under no heading"),
        (b"what,from,to\nSnakes,,\n,17,7\nBonus,,\n,20,2", "row 4: 'Bonus' is not one jump"),
        (b"Snakes\n17 7\n19 62\nLadders\n4 14", "row 3: this snake would lead up"),
        (b"Snakes\nfrom,to\n7,17\nLadders\n4,14", "row 3: this snake would lead up"),
        (b"Here are my snakes\n7 17\n19 62", "row 2: this snake would lead up"),
        (b"snake head,snake tail\n7,17", "row 2: this snake would lead up"),
        (b"ladder head,ladder tail\n14,4\n9,31", "row 2: this ladder would lead down"),
        (b"type,from,to,type,from,to\nladder,4,14,snake,7,17", "row 2: this snake would lead up"),
        (b"4 14\n20 2 lose a turn", "row 2: 'lose a turn' is no kind"),
        (b"Snakes\n17,x\n62,19", "row 2: .* not 'x'"),
        pytest.param(b"from,to," * 21 + b"\n3,25", "over 20 lists side by side", id="wide"),
        (b"snake_head,snake_tail,ladder_head\n17,7,14", "row 2: the column 'ladder_head' has one"),
        (b"Ladders,Snakes\n4,17\n9,62", "row 2 stands under both"),
        (b"top,bottom\n14,4", "row 2 could be a ladder from 4 to 14, or a snake from 14 to 4"),
        (b"Ladders\ntop,bottom\n4,14", "row 3: the top, 4, is not above the bottom, 14"),
        (b"ladder,4,14,snake", "row 1 is called both"),
        (b"square,length\n4,10", "row 1: under 'square length'"),
        (b"destination,square\n14,4", "row 1: under 'destination square'"),
        (b"14 <- 4", "row 1: .* is not one jump"),
        (b"size,30\nfrom,to\n4,14", "row 1: .* cannot set the number of squares"),
        (b"10,10\nfrom,to\n4,14", "row 1: .* is not one jump"),
        (b"from,to,miss\n4,14,\n,,20", "row 3: '20' is not one jump"),
        (b'{"start": 1, "end": 30, "ladders": {"4": 14}}', "'end': 30.* beside other jumps"),
        (b'{"4": 14, "square 9": "31"}', "not 'square 9'"),
        (b'{"type": "snakes", "jumps": [[7, 17]]}', "this snake would lead up"),
        (b'[{"from": 4, "to": 14, "is": "ladder"}, {"from": 20, "to": 2, "is": "nap"}]', "'nap'"),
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


def read_text(text):
    entries = read_board_file(text.encode(), "board.csv", 100)
    return dict(check_jumps(entries, dw.games["snakes-and-ladders"].rules.spec, chained=True))


@pytest.mark.parametrize(
    ("layout", "write"),
    [
        *((layout, layouts.table_text) for layout in layouts.TABLES),
        *((layout, layouts.json_text) for layout in layouts.NESTED),
    ],
)
def test_a_generated_board_is_read_in_every_layout(layout, write):
    for seed in range(40):
        board = layouts.random_board(random := Random(seed))
        text = write(random, layout(random, board))
        assert read_text(text) == dict(board["ladder"] + board["snake"]), text


@pytest.mark.parametrize("layout", layouts.TABLES)
@pytest.mark.parametrize("stray", [[7], ["skip turns", 7, 2], [5, 6, 7, 2, 3]], ids=str)
def test_a_row_that_is_no_jump_is_refused_wherever_it_stands(layout, stray):
    for seed in range(10):
        rows = layout(random := Random(seed), layouts.random_board(random))
        if rows[0][0] == "Note" and len(stray) == 3:
            continue  # that would be a jump with a note
        rows.insert(random.randint(0, len(rows)), stray)
        text = layouts.table_text(random, rows)
        with pytest.raises(dw.OptionError, match=r"row \d+"):
            read_text(text)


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
