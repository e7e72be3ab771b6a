from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.tabletop.layout import Layout
from dragonwidgets.boards.tabletop.printing import Print
from dragonwidgets.boards.tabletop.route import draw_route
from dragonwidgets.engine.drawing.brush import UNITS, Brush
from tests.rulebook.test_game import POND


@pytest.mark.parametrize("game", [dw.games["ur"], dw.games["ludo"], POND], ids=repr)
def test_the_route_lies_on_the_boards_own_print_and_passes_over_all_but_its_marks(game):
    rules, spec = game.rules, game.rules.spec
    layout, picture = Layout(rules), draw_route(rules, 1)
    Print(layout).paint_surface(board := Brush())
    assert board.done() in picture
    way = ElementTree.fromstring(picture).find("svg/g/g/g")[-1]
    lines = [
        np.array([corner.split(",") for corner in line.get("points").split()], float) / UNITS
        for line in way.iter("polyline")
    ]
    inked = [at for line in lines for leg in pairwise(line) for at in np.linspace(*leg, 5)]
    path = spec.paths[rules.sides[1]]
    bare = {at for at in path if min(dist(layout.on_sheet(at), ink) for ink in inked) > 0.45}
    assert bare == {*spec.safe, *spec.again} & {*path}
