"""Dragon Wheel's scene graph. Both surfaces are in it, and a frame says which one shows."""

from collections.abc import Mapping
from typing import Any

import pythreejs as three

from dragonwidgets.boards.dragon_wheel import furniture, ludo, snakes
from dragonwidgets.boards.dragon_wheel.figures import GOLD, die_wings, pawn
from dragonwidgets.boards.halos import halos
from dragonwidgets.boards.pieces import actor
from dragonwidgets.engine.games import LUDO_WHEEL
from dragonwidgets.engine.rules import Rules
from dragonwidgets.scene.dice import die
from dragonwidgets.scene.kit import Kit
from dragonwidgets.scene.lights import sun
from dragonwidgets.scene.meshes import Meshes, data_uri
from dragonwidgets.scene.script import Setup
from dragonwidgets.scene.shape import merge
from dragonwidgets.scene.solids import torus

SETUP = Setup(distance=38, tilt=(19, 17))

_BACKGROUND = "#170a26"
_DIE_SIZE = 1.45


def build(kit: Kit, rules: Mapping[str, Rules]) -> Any:
    make = Meshes(kit)
    wheel, squares = rules["ludo-wheel"], rules["snakes-and-ladders"]
    lacquer = make.glossy(140, "#24201a")
    # Numbers are drawn over snakes and ladders. Pieces count as transparent so as to come later.
    over: dict[str, Any] = {"casts": True, "renderOrder": 2}
    plastic = make.glossy(140, "#3a342c", transparent=True)
    ember = make.glossy(160, "#2a2018", emissive="#300400", transparent=True)
    gilt = make.glossy(160, "#080602", transparent=True)
    wood = make.glossy(
        110, "#16120e", emissive="#080100", map=make.texture(data_uri(furniture.grain(), "jpeg"))
    )
    ink = make.unlit(
        map=make.texture(data_uri(snakes.numbers(squares))), transparent=True, depthTest=False
    )
    brass = furniture.brasswork()

    wheel_parts = [
        make.mesh(merge([ludo.surface(wheel), brass]), lacquer, casts=True),
        make.mesh(torus(1.36, 0.085).painted(GOLD), plastic, name="goal-ring", **over),
    ]
    square_parts = [
        make.mesh(merge([snakes.surface(squares), brass]), lacquer, casts=True),
        make.mesh(snakes.number_sheet(), ink, renderOrder=1),
    ]
    dragon_parts = [
        make.mesh(die(_DIE_SIZE, "#e8481a", "#fff0b8"), ember, name="die", **over),
        make.mesh(die_wings(_DIE_SIZE), gilt, **over),
    ]
    pawns = [
        make.mesh(pawn(side.colour), plastic, name=actor(player, token), **over)
        for player, side in enumerate(LUDO_WHEEL.sides[: wheel.players])
        for token in range(wheel.tokens)
    ]
    children = [
        # Its sky leans towards the viewer, to light the faces that the sun leaves dark.
        three.HemisphereLight("#fff0e2", "#4a2440", 0.4, position=(0, 1, 0.8)),
        sun("#ffe8c8", 0.95, (-17, 21, -9), reach=12.5),
        # After what lies on them, so that their hidden parts are never shaded.
        make.mesh(furniture.table(), make.matte(emissive="#030104"), renderOrder=2),
        make.mesh(furniture.woodwork(), wood, casts=True, renderOrder=1),
        make.group("ludo-wheel", wheel_parts),
        make.group("snakes-and-ladders", square_parts),
        make.group("dragon", dragon_parts),
        *pawns,
        *halos(make, wheel.tokens, 0.5),
    ]
    return three.Scene(
        children=children, background=_BACKGROUND, fog=three.Fog(_BACKGROUND, 38, 70)
    )
