"""Royal Race's scene graph: flat figures in exact colours, one above another."""

from itertools import pairwise
from typing import Any

import pythreejs as three

from dragonwidgets.boards.common.pieces import actor, halo
from dragonwidgets.boards.royal_race import counters
from dragonwidgets.boards.royal_race.layout import YARD_RADIUS, YARDS, cell_top, yard, yard_spot
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.scene.script import Setup
from dragonwidgets.scene.shape import Shape, blend, merge
from dragonwidgets.scene.solids import card, chevron, disc, plate, polygon, star

SETUP = Setup(distance=20, tilt=(0, 0))

_CREAM = "#f2ead7"
_PASTELS = ("#f9b9b7", "#b7d8f7", "#b4e8cd", "#fae7a2")
_DIAMOND = 1.98


def _track(rules: Rules) -> list[Shape]:
    """The ribbon that strings the cells together, and each seat's way on to it."""
    tops = [cell_top(cell) for cell in range(rules.ring)]
    steps = list(pairwise([*tops, tops[0]]))
    link = card(1, 0.26).at(0.5, -0.03, 0).painted(counters.TAN)
    parts = [link.aimed(here, ahead).at(*here) for here, ahead in steps]
    for side, start in zip(rules.sides, rules.starts, strict=True):
        # Seen along the track, a start cell has its yard on the left.
        gate = plate(1, 1.5, 0.49).at(0, -0.02, -0.26).painted(_PASTELS[side])
        arrow = chevron(0.36).at(0.02, 0.015, 0).painted(GAMES["royal-race"].sides[side].colour)
        marks = [gate] if start in rules.safe else [gate, arrow]
        parts.append(merge(marks).aimed(*steps[start]).at(*tops[start]))
    return parts


def _surface(rules: Rules) -> Shape:
    corners = [(0, -_DIAMOND), (_DIAMOND, 0), (0, _DIAMOND), (-_DIAMOND, 0)]
    parts = [polygon(corners).scaled(1.035).at(0, -0.02, 0).painted("#dcc9a0")]
    parts.append(polygon(corners).painted("#fffaee"))
    for index, (side, pastel) in enumerate(zip(GAMES["royal-race"].sides, _PASTELS, strict=True)):
        (x, z), shade = YARDS[index], blend(pastel, blend(side.colour, "#000000", 0.15), 0.24)
        parts.append(plate(5.92, 5.92, 0.45).at(x, 0.02, z).painted(pastel))
        x, z = yard(index)
        parts.append(disc(YARD_RADIUS, 72).at(x, 0.04, z).painted(shade))
        finish = plate(1.76, 1.76, 0.46).painted(blend(pastel, "#ffffff", 0.55))
        parts.append(finish.at(x, 0.05, z))
        for token in range(rules.tokens if index in rules.sides else 0):
            x, _, z = yard_spot(index, token, YARD)
            parts.append(disc(0.46, 28).at(x, 0.06, z).painted(blend(shade, pastel, 0.7)))
    parts += [
        star(0.33).at(0, 0.02, 0).at(*cell_top(cell)).painted("#d9a93c") for cell in rules.safe
    ]
    return merge([*parts, *_track(rules)])


def _scenery(rules: Rules, scope: WidgetScope) -> list[Any]:
    make = Meshes(scope)
    sheet = make.texture(counters.atlas(), minFilter="LinearMipMapNearestFilter")
    printed = make.unlit(map=sheet, transparent=True, depthWrite=False)
    cell = counters.cell_card()
    cells = merge(cell.at(*cell_top(index)) for index in range(rules.ring))
    children = [make.mesh(_surface(rules), make.unlit()), make.mesh(cells, printed)]
    for token in range(rules.tokens):
        children.append(make.mesh(counters.glow_card(), printed, name=halo(token), renderOrder=1))
        for player, side in enumerate(sides_of(rules)):
            shape = counters.token_card(token, side.colour)
            children.append(make.mesh(shape, printed, name=actor(player, token), renderOrder=2))
    return children


def scenery(rules: Rules) -> Scenery:
    return Scenery(_scenery, (rules,))


def build(scope: WidgetScope, rules: Rules) -> Any:
    children = scope.lay(scenery(rules))
    return three.Scene(children=children, background=_CREAM)
