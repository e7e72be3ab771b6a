from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.drawing.lettering import characters, fit
from dragonwidgets.engine.drawing.squares import middle, walls
from dragonwidgets.engine.rules import drawn_jumps


def texts(svg):
    found = ElementTree.fromstring(svg).findall(".//{*}text")
    return [text.text.replace("\u2068", "").replace("\u2069", "") for text in found]


@pytest.mark.parametrize("squares", [2, 3, 7, 24, 63, 100, 2000])
def test_a_spiral_winds_inward_without_a_gap(squares):
    rules = dw.Game.track(squares, layout="spiral", finish="clamp").rules
    path = rules.spec.paths[0]
    assert (len(set(path)), {dist(*step) for step in pairwise(path)}) == (squares, {1})
    assert squares < 24 or (walls(rules) and middle(rules).points().isdisjoint(path))


def test_a_labelled_jump_is_a_sign_and_the_goose_has_no_ladder():
    game = dw.Game.track(20, jumps={3: 9, 12: 4, 15: 0}, labels={3: "Fly"})
    assert drawn_jumps(game.rules) == ((12, 4),)
    assert {"Fly", "→ 9", "→ start"} <= set(texts(game.svg()))
    assert drawn_jumps(dw.games["goose"].rules) == ()


def test_a_label_stays_text_and_a_long_one_is_printed_whole_below_the_board():
    task = "好きな動物の名前を三つ、大きな声で言ってみましょう"
    game = dw.Game.track(24, labels={2: "<b>&", 5: task, 9: "🌧 Rain"})
    printed = texts(game.svg())
    assert {"<b>&", "🌧", "Rain", f"5: {task}"} <= set(printed)
    assert not any(text.startswith(("2:", "9:")) for text in printed)


def test_words_are_never_broken_inside_a_character():
    assert characters("e\u0301👨‍👩‍👧🇯🇵🇫🇷👍🏽") == ["e\u0301", "👨‍👩‍👧", "🇯🇵", "🇫🇷", "👍🏽"]
    assert fit("Name a fruit", 0.86, 0.63).texts == ["Name", "a fruit"]
    assert fit("くだものの名前", 0.86, 0.63).whole
    cut = fit("W" * 80, 0.86, 0.63)
    assert (cut.whole, cut.texts) == (False, ["WWWWW…"])
