from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.drawing.heat import SCALE
from dragonwidgets.rulebook.presets import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_match_draws_every_token_and_keeps_names_as_text(game):
    match = dw.Match(game, names=["<script>&", "B"], dice=[dw.games[game].rules.top], tokens=3)
    before = match.state._repr_svg_()
    match.roll()
    match.move(0)
    match.undo()
    picture = ElementTree.fromstring(match._repr_svg_())
    assert len(picture.findall("{*}circle")) == 6
    assert "<script>&" in picture.find("{*}title").text
    assert match.state.after(match.legal_moves()[0])._repr_svg_() != before
    assert len(before) < (40_000 if game == "goose" else 16_000)  # which has pictures


def test_each_step_to_the_goal_looks_different_and_tokens_count_from_1():
    rules = dw.Match("royal-race", seats=["human"] * 2, tokens=2).rules
    pictures = [rules.position([[at, -1], [-1, -1]])._repr_svg_() for at in range(50, 57)]
    assert len(set(pictures)) == 7
    parts = list(ElementTree.fromstring(pictures[0]))
    numbers = [parts[index + 1].text for index, part in enumerate(parts) if "circle" in part.tag]
    assert numbers == ["1", "2"] * 2


def test_a_heat_map_tints_the_cell_that_it_names_and_keeps_its_label_as_text():
    rules = dw.Match("snakes-and-ladders", sides=[0, 1]).rules
    picture = ElementTree.fromstring(rules.position([[36], [-1]]).svg({37: 2}, "<b>"))
    hot = [cell for cell in picture.iterfind(".//{*}rect") if cell.get("fill") == SCALE[-1]]
    token = picture.find("{*}circle")
    x, y, width = (int(hot[0].get(name)) for name in ("x", "y", "width"))
    assert x < int(token.get("cx")) < x + width
    assert y < int(token.get("cy")) < y + width
    assert "<b>" in "".join(picture.itertext())
    with pytest.raises(dw.OptionError, match="two readings"):
        rules.position([[36], [-1]]).svg([1] * 100)


def test_a_film_has_no_script_and_a_limit():
    match = dw.Match("ludo-wheel", names=["<script>", "B"], seed=1)
    for _ in range(5_001):
        if len(match.history) == 20:
            assert ElementTree.fromstring(match.svg()).find(".//{*}script") is None
        match.roll()
        match.move()
    with pytest.raises(dw.OptionError, match="at most 5,000 rolls"):
        match.svg()
