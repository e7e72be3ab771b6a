import re
from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.chances.cache import fingerprint
from dragonwidgets.engine.drawing.lettering import characters, fit
from dragonwidgets.engine.drawing.squares import inscribed, middle, walls
from dragonwidgets.engine.rules import drawn_jumps
from tests.rulebook.test_game import DATA, POND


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


def test_a_word_on_every_square_can_keep_its_ladders_and_changes_no_play(tmp_path):
    game = dw.Game.load(DATA / "game-v3.toml")
    signed = game.replace(labelled_jumps="signs")
    assert (drawn_jumps(game.rules), drawn_jumps(signed.rules)) == (((2, 7), (11, 6)), ())
    assert {"cat", "→ start"} <= set(texts(game.svg()))
    assert "→ 7" not in texts(game.svg())
    veiled = {square.label for square in inscribed(game.rules).values() if square.crossed}
    assert {"dog", "duck", "lion", "sheep"} <= veiled <= set(texts(game.svg())) - {"cat"}
    assert not any(square.crossed for square in inscribed(signed.rules).values())
    assert fingerprint(game.rules) == fingerprint(signed.rules)
    match, other = (dw.Match(each, seats=["random"] * 2, seed=3) for each in (game, signed))
    match.play(), other.play()
    assert [step.die for step in match.history] == [step.die for step in other.history]
    assert dw.Match.from_json(match.to_json()).game == game != signed
    game.save(tmp_path / "new.toml"), signed.save(tmp_path / "old.toml")
    assert (tmp_path / "new.toml").read_bytes() == (DATA / "game-v3.toml").read_bytes()
    assert "labelled_jumps" not in (tmp_path / "old.toml").read_text()
    with pytest.raises(dw.OptionError, match="Choose from: signs, drawn"):
        game.replace(labelled_jumps=True)
    with pytest.raises(dw.OptionError, match="for a numbered track"):
        POND.replace(labelled_jumps="drawn")


@pytest.mark.parametrize(
    ("game", "yards", "starts"),
    [
        (dw.games["goose"], ["Red", "Blue"], 1),
        (dw.Game.track(30, title="<b>&", names=["Al", "Bo", "Cy"]), ["Al", "Bo", "Cy"], 1),
        (dw.games["ludo"].replace(seats=["human"] * 2), ["Red", "Green", "Yellow", "Blue"], 4),
    ],
    ids=repr,
)
def test_a_sheet_has_a_title_a_start_and_a_named_yard_for_each_who_can_play(game, yards, starts):
    printed = texts(game.svg())
    assert (printed[0], printed.count("START")) == (game.title, starts)
    assert re.findall(r"(\w+)\u2019s yard", " ".join(printed)) == yards


def test_a_label_stays_text_and_a_long_one_is_printed_whole_below_the_board():
    task = "好きな動物の名前を三つ、大きな声で言ってみましょう"
    game = dw.Game.track(24, labels={2: "<b>&", 5: task, 9: "🌧 Rain"})
    printed = texts(game.svg())
    assert {"<b>&", "🌧", "Rain"} <= set(printed)
    assert f"5: {task}" in "".join(printed)
    assert not any(text.startswith(("2:", "9:")) for text in printed)


def test_words_are_never_broken_inside_a_character():
    assert characters("e\u0301👨‍👩‍👧🇯🇵🇫🇷👍🏽") == ["e\u0301", "👨‍👩‍👧", "🇯🇵", "🇫🇷", "👍🏽"]
    assert fit("Name a fruit", 0.86, 0.63).texts == ["Name", "a fruit"]
    assert fit("くだものの名前", 0.86, 0.63).whole
    cut = fit("W" * 80, 0.86, 0.63)
    assert (cut.whole, cut.texts) == (False, ["WWWWW…"])
