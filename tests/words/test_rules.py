"""The Rules, the sheet, the coach and refusals, in a made-up language."""

import html
import json
import re
from urllib.parse import parse_qs
from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.drawing.lettering import width_of, wrapped
from dragonwidgets.engine.given_names import labels_of, seat_names, title_of
from dragonwidgets.pages.links import pack_game, read_link
from dragonwidgets.rulebook.definition import KEYS
from dragonwidgets.rulebook.game_file import read_game
from dragonwidgets.rulebook.jumps import check_jumps, read_board_file
from dragonwidgets.rulebook.wording import changes_in_words, how_to_play
from dragonwidgets.words import local, reason, speaking
from tests.app.test_typed import after_typing
from tests.boards.test_coach import badly_played, coached, shows
from tests.browser.servers import until
from tests.kernel import click, find, find_all, send, text
from tests.tables import seeded_table
from tests.words.made_up import LONGER, RIGHT_TO_LEFT, english_in

pytestmark = pytest.mark.usefixtures("made_up")


def assert_translated(words, allowed=()):
    assert words
    assert english_in(words, allowed) == []
    assert not re.search(r"\{\w+\}", words)


def texts_of(svg):
    return ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")


def test_the_rules_of_any_game_have_no_english():
    for game, options in map(seeded_table, range(40)):
        rules = dw.Match(game, **options).rules
        said = [*how_to_play(rules), *how_to_play(rules, printed=True), *changes_in_words(rules)]
        with speaking(LONGER):
            assert_translated(" ".join(map(local, said)))


@pytest.mark.parametrize("name", ["goose", "ur", "maedn", "snakes-and-ladders"])
def test_a_sheet_has_no_english_and_says_its_language(name):
    sheet = ElementTree.fromstring(dw.games[name].svg(language=LONGER))
    assert_translated(" ".join(sheet.itertext()))
    assert (sheet.get("lang"), sheet.get("direction")) == (LONGER, "ltr")


def test_a_sheet_is_english_unless_asked_and_refuses_an_unknown_language():
    with speaking(LONGER):
        assert "How to play" in dw.games["ur"].svg()
    with pytest.raises(dw.OptionError, match="Unknown language 'xx'"):
        dw.games["ur"].svg(language="xx")


def test_from_right_to_left_the_rules_change_sides_and_the_board_does_not():
    def places(language):
        texts = list(texts_of(dw.Game.track(12).svg(language=language)))
        heading = next(each for each in texts if each.get("font-size") == "25")
        return int(heading.get("x")), [each.attrib for each in texts if each.text.isdecimal()]

    (left, squares), (right, turned) = places("en"), places(RIGHT_TO_LEFT)
    assert (left + right, len(squares), squares) == (1000, 12, turned)


def test_lines_break_as_each_script_has_it():
    chinese = "掷骰子（点数为6）后，再走一步。"  # noqa: RUF001
    for room in range(3, 12):
        lines = wrapped(chinese, room)
        assert "".join(lines) == chinese
        assert not any(line[0] in "），。" or line[-1] == "（" for line in lines)  # noqa: RUF001
    assert width_of("की") > width_of("क") == width_of("के")
    assert wrapped("1: \u2068ab cd\u2069", 3) == ["1: \u2068ab\u2069", "\u2068cd\u2069"]


def test_what_was_typed_stays_and_nothing_stored_changes():
    own = dw.Game.track(9, title="Ludo", labels={2: "🪿 Goose"}, names=["Red", "Jade", "Tom"]).rules
    match = dw.Match("goose", names=[None, "Ruby"], seed=1)
    stored = match.to_json(), pack_game(match.rules.spec)
    with speaking(LONGER):
        typed = [title_of(own.spec), *labels_of(own.spec).values()]
        red, *others = seat_names(own, ["Red", "Jade", "Tom"])
        ours, person = seat_names(match.rules, match.names)
        assert [*map(local, [*typed, *others, person])] == [
            "Ludo",
            "🪿 Goose",
            "Jade",
            "Tom",
            "Ruby",
        ]
        assert_translated(local(red) + local(ours))
        assert (match.to_json(), pack_game(match.rules.spec)) == stored


def test_the_coach_speaks_no_english(kernel):
    board = coached(badly_played(), language=LONGER, odds=True)
    click(board, "dw-open-review")
    until(lambda: shows(board, "dw-review"))
    said = [button.description for button in find_all(find(board, "dw-coach"), "dw-button")]
    said += [text(board, part) for part in ("dw-story", "dw-accounts", "dw-faces", "dw-caption")]
    for button in ("dw-mistake", "dw-try", "dw-ask-hint"):
        click(board, button)
        kernel.wait()
        said.append(text(board, "dw-coach-words"))
    assert "★" in said[-1]
    assert_translated(" ".join(said))


@pytest.mark.parametrize("token", [0, 1])
def test_a_puzzle_speaks_no_english(kernel, token):
    state = dw.Match("ur", tokens=2).rules.position([[4, 12], [6, -1]], die=2)
    puzzle = dw.Puzzle(state, language=LONGER)
    assert_translated(text(puzzle, "dw-question"))
    send(puzzle, action="pick", token=token)
    kernel.wait()
    assert_translated(text(puzzle, "dw-question"))
    assert_translated(html.unescape(re.sub("<[^>]*>", " ", find(puzzle, "dw-answers").value)))


def after_missing_on(square):
    after_typing(miss=square)


def open_link(query):
    read_link(parse_qs(query))


def open_game(words):
    read_game(words.encode(), "1")


def open_board(words):
    check_jumps(read_board_file(words.encode(), "1", 100), dw.Game.track(100).rules.spec, True)


def open_edited_record(change):
    match = dw.Match("ur", seats=["random"] * 2, seed=1)
    match.play()
    dw.Match.from_json(json.dumps(json.loads(match.to_json()) | json.loads(change)))


@pytest.mark.parametrize(
    ("read", "given"),
    [
        (open_link, "game=ludo&tokens=99"),
        (open_link, "game=ludo&seats=human"),
        (open_link, "game=ludo&tokens=1&blockades=true"),
        (open_link, "game=ludo&jumps=3-9"),
        (open_link, "game=goose&faces=2,4"),
        (open_link, "game=own&made=1"),
        (after_missing_on, "3"),
        (open_game, "squares = 9\ntitle = 3"),
        (open_game, "squares = 9\nagain = {3 = 1}"),
        (open_game, "paths = [[[0, 0], [1, 5]], [[0, 0], [1, 1]]]"),
        (open_board, "3,9\n9,3"),
        (open_board, "3,900"),
        (open_board, "ladders\n3,9\n20,5"),
        (open_board, "3,9,12\n4,20,30"),
        (open_board, '{"3": [9]}'),
        (open_edited_record, '{"turns": [[0, 9, 0]]}'),
        (open_edited_record, '{"sides": [0, 0]}'),
        (open_edited_record, '{"version": 9}'),
    ],
)
def test_a_refusal_keeps_only_keys_in_english(read, given):
    with pytest.raises(dw.DragonError) as refusal:
        read(given)
    with speaking(LONGER):
        assert_translated(local(reason(refusal.value)), [*KEYS, *re.findall("[a-z]+", given)])
