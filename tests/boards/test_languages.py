"""Each board says everything in its own language."""

import html
import pickle
import re

import ipywidgets
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.tabletop.scene import scenery
from dragonwidgets.words import reader
from tests.kernel import click, find, find_all, send, text
from tests.words.made_up import english_in

pytestmark = pytest.mark.usefixtures("made_up")

# A last turn or two, in which something is captured, climbed or missed.
ENDINGS = {
    "ludo-dash": ([[17], [-1]], [1, 3, 6, 6], {}),
    "royal-race": ([[50, 54], [-1, -1]], [2, 1, 6], {"tokens": 2}),
    "snakes-and-ladders": ([[0], [6]], [2, 1], {"jumps": {3: 25, 25: 7}, "captures": True}),
    "goose": ([[61], [15]], [6, 3, 2], {}),
    "ur": ([[11, 12], [-1, 10]], [1, 0, 2, 2], {"tokens": 2}),
}


def shown(widget):
    """All that can be read or heard of a widget and its parts."""
    if "dw-style" in widget._dom_classes:
        return
    markup = widget.value if isinstance(widget, ipywidgets.HTML) else ""
    yield from (re.sub(r"<[^>]*>", " ", markup), *re.findall('aria-label="([^"]*)', markup))
    yield from (getattr(widget, name, None) or "" for name in ("description", "tooltip"))
    if channel := getattr(widget, "channel", None):
        yield from (words for name, words in widget.words.items() if name not in ("lang", "dir"))
        yield from (
            each["text"] for each in channel.frame["labels"] + widget.setup.get("notes", [])
        )
        yield from (re.sub(r"<[^>]*>", " ", channel.flat["svg"]), channel.flat["caption"])
        yield from (each[key] for each in channel.flat["choices"] for key in ("text", "spoken"))
    for child in getattr(widget, "children", ()):
        yield from shown(child)


def english_on(board):
    return english_in(html.unescape(" ".join(shown(board))))


@pytest.mark.parametrize("game", ENDINGS)
def test_a_played_match_shows_no_english(kernel, game):
    positions, dice, rules = ENDINGS[game]
    seats = ["human", "furthest"]
    state = dw.Match(game, seats=seats, **rules).rules.position(positions)
    match = dw.Match.from_state(state, seats=seats, dice=dice, seed=1)
    board = dw.show(match, language="eo", toolbar=True, odds=True, coach=True)
    send(board, action="go-flat")
    click(board, "dw-log", *["dw-rules"] * bool(find_all(board, "dw-how")))
    for _ in range(6):
        assert english_on(board) == []
        moves = match.legal_moves()
        tap = {"action": "pick", "token": moves[0].token} if moves[1:] else {"action": "advance"}
        send(board, **tap)
        assert english_on(board) == []
        kernel.wait(6)
    assert len(match.history) >= 4
    find(board, "dw-replay").value = 1
    assert english_on(board) == []


def test_two_boards_of_one_match_each_keep_their_own_language(kernel):
    other = dw.LudoDash(seats=["human", "furthest"], dice=[1, 2, 3, 4], language="eo")
    english, heard = dw.show(other.match), []
    other.observe(lambda _: heard.append(reader().code), "state")
    for board in (other, english):
        click(board, "dw-roll")
        kernel.wait()
        assert text(english) == "Green needs a 6 to leave home."
        assert "Ĝŕééñ" in text(other)
        assert english_in(text(other) + text(other, "dw-players")) == []
    assert (other.match.names, set(heard)) == (("Red", "Green"), {"en"})


def test_a_live_board_changes_its_language_and_keeps_the_rest(kernel):
    board = dw.Tabletop("goose", seats=["furthest", "human"], dice=[2], toolbar=True)
    renderer, widgets = board.renderer, kernel.widgets
    board.language = "he"
    words = find(board, "dw-window").words
    assert (words["lang"], words["dir"], "dw-rtl" in board._dom_classes) == ("he", "rtl", True)
    kernel.wait()
    assert not re.search("[A-Za-z]", text(board) + find(board, "dw-undo").description)
    board.language = "en"
    assert text(board) == "Red moved to 2. Your turn."
    assert (board.renderer, "dw-rtl" in board._dom_classes) == (renderer, False)
    assert kernel.widgets <= widgets + 5


def test_a_name_that_was_typed_stays_as_it_is(kernel):
    assert "Blue" in text(dw.Tabletop("goose", names=["Blue", "Ana"], language="eo"))


def test_a_puzzle_has_a_language(kernel):
    state = dw.Match("ur", tokens=2).rules.position([[11, 9], [-1, 10]], die=1)
    puzzle = dw.Puzzle(state, language="eo")
    send(puzzle, action="go-flat")
    puzzle.value = state.legal_moves()[0]
    assert english_on(puzzle) == []


@pytest.mark.parametrize("code", ["xx", "DE", None, ["en"]])
def test_an_unknown_language_is_refused_with_the_choices(kernel, code):
    with pytest.raises(dw.OptionError, match=f"Choose from: {', '.join(dw.languages)}"):
        dw.RoyalRace(language=code)
    assert (kernel.widgets, dw.languages["en"]) == (0, "English")


def test_only_scenery_with_our_words_in_it_is_another_in_each_language(kernel):
    goose, typed = dw.Match("goose").rules, dw.Match(dw.Game.track(20, labels={3: "Rain"})).rules
    assert scenery(typed, "eo") == scenery(typed, "en")
    assert pickle.loads(pickle.dumps(scenery(goose, "eo").make)) != scenery(goose, "en").make
    parts = dw.Tabletop("goose", language="eo").renderer.scene.children
    assert "Prison" not in parts[-1].material.map.name
    assert "Prison" in dw.Tabletop("goose").renderer.scene.children[-1].material.map.name
