"""Dragon Wheel's scene graph. A surface is built when it is first played, and then kept."""

from collections.abc import Mapping
from typing import Any

import pythreejs as three

from dragonwidgets.boards.common.halos import halos
from dragonwidgets.boards.common.pieces import actor
from dragonwidgets.boards.common.wood import grain
from dragonwidgets.boards.dragon_wheel import furniture, ludo, snakes
from dragonwidgets.boards.dragon_wheel.figures import GOLD, die_wings, pawn
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.dice import die
from dragonwidgets.scene.lights import sun
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.scene.script import Setup
from dragonwidgets.scene.shape import merge
from dragonwidgets.scene.solids import torus

SETUP = Setup(distance=38, tilt=(19, 17))

_BACKGROUND = "#170a26"
_DIE_SIZE = 1.45
# Numbers are drawn over snakes and ladders. Pieces count as transparent so as to come later.
_LATE: dict[str, Any] = {"transparent": True, "blending": "NoBlending"}
_OVER: dict[str, Any] = {"casts": True, "renderOrder": 2}


def _common(rules: Rules, _other: Rules, scope: WidgetScope) -> list[Any]:
    """All that the two games share."""
    make = Meshes(scope)
    plastic = make.glossy(140, "#3a342c", **_LATE)
    ember = make.glossy(160, "#2a2018", emissive="#300400", **_LATE)
    gilt = make.glossy(160, "#080602", **_LATE)
    streaks = make.texture(grain())
    wood = make.glossy(110, "#16120e", emissive="#080100", map=streaks)
    dragon = [
        make.mesh(die(_DIE_SIZE, "#e8481a", "#fff0b8"), ember, name="die", **_OVER),
        make.mesh(die_wings(_DIE_SIZE), gilt, **_OVER),
    ]
    pawns = [
        make.mesh(pawn(side.colour), plastic, name=actor(player, token), **_OVER)
        for player, side in enumerate(sides_of(rules))
        for token in range(rules.tokens)
    ]
    return [
        # Its sky leans towards the viewer, to light the faces that the sun leaves dark.
        three.HemisphereLight("#fff0e2", "#4a2440", 0.4, position=(0, 1, 0.8)),
        sun("#ffe8c8", 0.95, (-17, 21, -9), reach=12.5),
        # After what lies on them, so that their hidden parts are never shaded.
        make.mesh(furniture.table(), make.matte(), renderOrder=2, receiveShadow=False),
        make.mesh(furniture.woodwork(), wood, casts=True, renderOrder=1),
        make.mesh(torus(1.36, 0.085).painted(GOLD), plastic, name="goal-ring", **_OVER),
        make.group("dragon", dragon),
        *pawns,
        *halos(make, rules.tokens, 0.5),
    ]


def _surface(rules: Rules, _other: Rules, scope: WidgetScope) -> list[Any]:
    make, on_wheel = Meshes(scope), rules.game == "ludo-wheel"
    shape = merge([(ludo if on_wheel else snakes).surface(rules), furniture.brasswork()])
    parts = [make.mesh(shape, make.glossy(140, "#24201a"), casts=True)]
    if not on_wheel:
        sheet = make.texture(snakes.numbers(rules), anisotropy=4)
        ink = make.unlit(map=sheet, transparent=True, depthTest=False)
        parts.append(make.mesh(snakes.number_sheet(), ink, renderOrder=1))
    return parts


# Both games' rules name each part, so that a view and the one that replaces it share no mesh.


def common(modes: Mapping[str, Rules]) -> Scenery:
    return Scenery(_common, tuple(modes.values()))


def surface(modes: Mapping[str, Rules], game: str) -> Scenery:
    return Scenery(_surface, (modes[game], *(modes[other] for other in modes if other != game)))


class WheelScene:
    def __init__(self, scope: WidgetScope, modes: Mapping[str, Rules], first: Rules) -> None:
        self._scope, self._modes = scope, modes
        self._surfaces = {game: Meshes(scope).group(game, []) for game in modes}
        self.lay(first)
        shared = scope.lay(common(modes))
        children = [*shared[:4], *self._surfaces.values(), *shared[4:]]
        fog = three.Fog(_BACKGROUND, 38, 70)
        self.graph = three.Scene(children=children, background=_BACKGROUND, fog=fog)

    def has(self, game: str) -> bool:
        return bool(self._surfaces[game].children)

    def lay(self, rules: Rules) -> None:
        parts = self._scope.lay(surface(self._modes, rules.game))
        self._surfaces[rules.game].children = tuple(parts)
