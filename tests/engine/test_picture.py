from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.engine.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_match_draws_every_token_and_keeps_names_as_text(game):
    match = dw.Match(game, names=["<script>&", "B"], dice=[6], tokens=3)
    before = match.state._repr_svg_()
    match.roll()
    match.move(0)
    match.undo()
    picture = ElementTree.fromstring(match._repr_svg_())
    assert len(picture.findall("{*}circle")) == 6
    assert "<script>&" in picture.find("{*}title").text
    assert match.state.after(match.legal_moves()[0])._repr_svg_() != before
    assert len(before) < 16_000
