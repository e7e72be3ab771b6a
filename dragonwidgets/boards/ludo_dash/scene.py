"""Ludo Dash's scene graph."""

from typing import Any

import pythreejs as three

from dragonwidgets.boards.common.halos import halos
from dragonwidgets.boards.common.pieces import actor
from dragonwidgets.boards.ludo_dash import figures
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.dice import die
from dragonwidgets.scene.lights import lamp, sun
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.scene.script import Drag, Setup

SETUP = Setup(distance=19, tilt=(42, 33), drag=Drag(actor="turntable", carrier="board", limit=0.45))

_BACKGROUND = "#050a1a"


def _scenery(rules: Rules, scope: WidgetScope) -> list[Any]:
    make = Meshes(scope)
    satin = make.glossy(50, "#080c14")
    plastic = make.glossy(110, "#6a6a6a", emissive="#020202")
    gold = make.glossy(60, "#8a7440", emissive="#3a1e00")
    glass = make.glossy(90, "#101010", transparent=True, opacity=0.66, depthWrite=False)
    glow = make.glow()

    tokens = [
        make.mesh(figures.token(side.colour), plastic, casts=True, name=actor(player, token))
        for player, side in enumerate(sides_of(rules))
        for token in range(rules.tokens)
    ]
    cube = make.mesh(die(0.95, "#f6f8ff", "#101c40"), satin, name="die", receiveShadow=False)
    board = [
        make.mesh(figures.board(rules), satin, casts=True),
        make.mesh(figures.yard_plates(), glass, renderOrder=1),
        make.mesh(figures.lights(rules), glow, renderOrder=2),
        make.mesh(figures.goal_ring(), gold, name="goal-ring"),
        make.mesh(figures.gem(), gold, casts=True, name="gem", receiveShadow=False),
        make.group("die-stand", [cube]),
        *tokens,
        *halos(make, rules.tokens, 0.42),
    ]
    return [
        three.HemisphereLight("#d6e4ff", "#101a3c", 0.24, position=(0, 1, 0.7)),
        sun("#fff6ea", 0.86, (-10, 12, 3), reach=6.8),
        lamp("#3f7dff", 0.5, (-6, 3.5, -4), reach=16),
        lamp("#ffb640", 0.5, (5, 3.5, 4), reach=13),
        make.mesh(figures.platform(), make.matte(), renderOrder=1, receiveShadow=False),
        make.mesh(figures.platform_light(), glow),
        make.group("turntable", [make.group("board", board)]),
    ]


def scenery(rules: Rules) -> Scenery:
    return Scenery(_scenery, (rules,))


def build(scope: WidgetScope, rules: Rules) -> Any:
    children = scope.lay(scenery(rules))
    fog = three.Fog(_BACKGROUND, 19, 36)
    return three.Scene(children=children, background=_BACKGROUND, fog=fog)
