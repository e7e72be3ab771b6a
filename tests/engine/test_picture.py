from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.play.presets import GAMES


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
    assert len(before) < 16_000


def test_each_step_to_the_goal_looks_different_and_tokens_count_from_1():
    rules = dw.Match("royal-race", seats=["human"] * 2, tokens=2).rules
    pictures = [rules.position([[at, -1], [-1, -1]])._repr_svg_() for at in range(50, 57)]
    assert len(set(pictures)) == 7
    parts = list(ElementTree.fromstring(pictures[0]))
    numbers = [parts[index + 1].text for index, part in enumerate(parts) if "circle" in part.tag]
    assert numbers == ["1", "2"] * 2
