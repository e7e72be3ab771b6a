"""Writes a board in each layout that a board file can have, with random spelling and padding."""

import csv
import io
import json
from itertools import zip_longest

ENDS = [("from", "to"), ("start", "end"), ("source", "target"), ("Start square", "Goes to")]
TITLES = ["Zoë's board", "Snakes and Ladders", "Chutes & Ladders 2026", "Saved 2026-01-05 10:30"]
NOTES = ["", "ouch", "well done, you", "mind the snake", "a ladder would help"]


def random_board(random):
    """Its ladders and its snakes, as (from, to). No two share a square."""
    squares = iter(random.sample(range(8, 100), 24))
    spans = [sorted(pair) for pair in zip(squares, squares, strict=True)]
    ladders, snakes = spans[: random.randint(1, 6)], spans[6 : random.randint(7, 12)]
    return {"ladder": ladders, "snake": [span[::-1] for span in snakes]}


def mixed(random, board):
    jumps = [(kind, *jump) for kind, jumps in board.items() for jump in jumps]
    return random.sample(jumps, len(jumps))


def shuffled(random, rows):
    order = random.sample(range(len(rows[0])), len(rows[0]))
    return [[row[column] for column in order] for row in rows]


def bare(random, board):
    return [jump for _, *jump in mixed(random, board)]


def unknown_header(random, board):
    return [["von", "nach"], *bare(random, board)]


def header(random, board):
    rows = [[n, *jump, random.choice(NOTES)] for n, jump in enumerate(bare(random, board), 1)]
    return shuffled(random, [["No", *random.choice(ENDS), "Note"], *rows])


def kind_column(random, board):
    return shuffled(random, [["type", *random.choice(ENDS)], *mixed(random, board)])


def kind_and_heights(random, board):
    rows = [[kind, *sorted(jump)] for kind, *jump in mixed(random, board)]
    return shuffled(random, [["kind", random.choice(["bottom", "foot"]), "top"], *rows])


def kind_beside(random, board):
    at, low_first = random.randrange(3), random.random() < 0.5
    rows = [(kind, sorted(jump) if low_first else jump) for kind, *jump in mixed(random, board)]
    return [[*jump[:at], kind, *jump[at:]] for kind, jump in rows]


def sections(random, board):
    heading = random.choice(["{}s", "{}s:", "[{}s]", "# {}s", "The {}s"])
    order = random.choice([list, sorted, lambda jump: sorted(jump, reverse=True)])
    kinds = random.sample(list(board), 2)
    return [row for kind in kinds for row in ([heading.format(kind)], *map(order, board[kind]))]


def sections_with_headers(random, board):
    ends = {"ladder": ["bottom", "top"], "snake": random.choice([["head", "tail"], ENDS[0]])}
    return [
        row for kind in board for row in ([kind], *shuffled(random, [ends[kind], *board[kind]]))
    ]


def side_by_side(random, board):
    joined = random.choice(["{} {}", "{}_{}"]).format
    ladder = random.choice([*ENDS[:2], ("bottom", "top"), ("tail", "head"), ("head", "tail")])
    snake = random.choice([*ENDS[:2], ("top", "bottom"), ("head", "tail")])
    top = [joined("ladder", end) for end in ladder] + [joined("snake", end) for end in snake]
    rows = [[*a, *b] for a, b in zip_longest(*board.values(), fillvalue=["", ""])]
    return shuffled(random, [top, *rows])


def two_header_rows(random, board):
    rows = [[*a, *b] for a, b in zip_longest(*board.values(), fillvalue=["", ""])]
    return [["Ladders", "", "Snakes", ""], [*random.choice(ENDS)] * 2, *rows]


TABLES = [bare, unknown_header, header, kind_column, kind_and_heights, kind_beside, sections]
TABLES += [sections_with_headers, side_by_side, two_header_rows]


def table_text(random, rows):
    text = io.StringIO()
    # Spaces cannot keep the place of an empty cell.
    separators = ",;\t|" + " " * all(cell != "" for row in rows for cell in row)
    writer = csv.writer(text, delimiter=random.choice(separators), lineterminator="\n")
    if random.random() < 0.5:
        writer.writerow([random.choice(TITLES)])
    for row in rows:
        text.write(random.choice(["", "", "", "\n", "# was 3,25 before\n"]))
        writer.writerow(row)
    spelt = random.choice([str, str.upper, str.title])(text.getvalue())
    return spelt.replace("\n", random.choice(["\n", "\r\n"]))


def mapping(random, board):
    return dict(bare(random, board))


def objects(random, board):
    keys = ["id", "type", *random.choice(ENDS)]
    rows = shuffled(random, [keys, *([n, *jump] for n, jump in enumerate(mixed(random, board)))])
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def under_keys(random, board):
    def heights(jumps):
        return [{"bottom": min(jump), "top": max(jump)} for jump in jumps]

    def named(jumps):
        return [dict(zip(random.choice(ENDS), jump, strict=True)) for jump in jumps]

    key = random.choice(["{}s", "{}Positions", "{}_list"])
    parts = {
        key.format(k): random.choice([list, dict, heights, named])(v) for k, v in board.items()
    }
    more = random.choice([{}, {"title": "Mine"}, {"start": 1, "end": 100}])
    return random.choice([more | parts, {"board": parts | more}])


NESTED = [bare, mapping, objects, under_keys]


def json_text(random, value):
    return json.dumps(value, indent=random.choice([None, 2]))
