"""The Tabletop's scene graph: a printed board in a wooden frame, with raised tiles."""

from typing import Any

import numpy as np
import pythreejs as three

from dragonwidgets.boards.common.halos import halos
from dragonwidgets.boards.common.jumps import ladder, snake
from dragonwidgets.boards.common.pieces import actor
from dragonwidgets.boards.common.wood import grain, plank
from dragonwidgets.boards.tabletop.dice import Dice
from dragonwidgets.boards.tabletop.layout import JUMP_SCALE, TABLE_TOP, Layout
from dragonwidgets.boards.tabletop.printing import Print, tiles
from dragonwidgets.engine.drawing.squares import inscribed, walls
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.lights import sun
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.scope import Scenery, WidgetScope, Worded
from dragonwidgets.scene.shape import Shape, blend, merge, rgb
from dragonwidgets.scene.solids import card, disc, lathe, puck, ring, slab, sphere
from dragonwidgets.words import Text

# The cloth near the board, far from it, and the frame's wood.
_SETTINGS = {
    "plain": ("#1c3a5e", "#0b1426", "#a85a28"),
    "painted": ("#1c3a5e", "#0b1426", "#c98340"),
    "storybook": ("#1c3a5e", "#0b1426", "#b8382c"),
    "inlaid": ("#4a3320", "#150e0a", "#5e2e16"),
}
_MOST_RAISED = 400  # more tiles are too small for their edges to show
_MOST_DETAILED = 40  # snakes and ladders
_MOST_SHADOWS = 16  # of tokens; each is a draw call
_LATE: dict[str, Any] = {"transparent": True, "blending": "NoBlending"}  # drawn after the numbers


def landing(token: int) -> str:
    return f"landing-{token}"


def _pawn(colour: str) -> Shape:
    profile = [(0.33, 0), (0.35, 0.05), (0.33, 0.12), (0.24, 0.18), (0.15, 0.36), (0.11, 0.55)]
    body = lathe([*profile, (0.19, 0.58), (0.19, 0.62), (0.08, 0.66)], 20).painted(colour)
    body = body.shaded(blend(colour, "#000000", 0.5), 0.5 - body.points[:, 1] * 1.2)
    head = sphere(0.2, 16).at(0, 0.79, 0).painted(blend(colour, "#ffffff", 0.1))
    # A white foot on a dark one, so that it stands out on a cell of its own colour.
    feet = [disc(0.42, 20).at(0, 0.012, 0).painted("#1a1420"), puck(0.385, 0.04, 0.02, 20)]
    return merge([*feet, body, head])


def _counter(colour: str) -> Shape:
    pale = rgb(colour).mean() > 0.7
    dot = disc(0.055, 10).at(0, 0.165, 0).painted("#1d3f94" if pale else "#fff3d6")
    dots = [
        dot.at(x * 0.125, 0, z * 0.125) for x, z in ((0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
    ]
    rim = disc(0.46, 24).at(0, 0.012, 0).painted("#0c0806")
    collar = puck(0.41, 0.08, 0.03, 24).painted("#ffffff")
    return merge([rim, collar, puck(0.36, 0.16, 0.06, 24).painted(colour), *dots])


def _cloth(layout: Layout) -> Shape:
    """A pool of light, with the board's soft shadow painted on."""
    near, far, _ = _SETTINGS[layout.rules.spec.look]
    reach, half = layout.span * 1.1 + 4, np.array(layout.half)
    blur = layout.span * 0.05 + 0.2
    marks = [
        np.unique(
            [
                *np.linspace(-reach, reach, 15),
                *(s * (h + n * blur / 2) for s in (-1, 1) for n in range(5)),
            ]
        )
        for h in half
    ]
    x, z = (axis.ravel() for axis in np.meshgrid(*marks))
    wide = len(marks[0])
    corner = np.arange(len(x)).reshape(-1, wide)[:-1, :-1].ravel()
    faces = np.stack(
        [corner, corner + wide, corner + 1, corner + 1, corner + wide, corner + wide + 1], 1
    )
    cloth = Shape.of(np.stack([x, np.full_like(x, TABLE_TOP), z], 1), faces.reshape(-1, 3))
    cloth = cloth.painted(near).shaded(far, np.hypot(x, z) / reach * 1.25 - 0.25)
    beyond = (np.abs(np.stack([x, z], 1) - blur * 0.4) - half).clip(0)
    return cloth.shaded("#04060c", 0.8 * (1 - np.linalg.norm(beyond, axis=1) / (blur * 1.6)))


def _frame(layout: Layout) -> Shape:
    colour, rail = _SETTINGS[layout.rules.spec.look][2], layout.rail
    parts = []
    for (along, away), turn in ((layout.half, 0), (layout.half[::-1], 90)):
        side = plank(2 * along, rail, 0.16 - TABLE_TOP + turn / 9000, colour, rail * 0.22)
        parts += [side.at(0, TABLE_TOP, away - rail / 2).turned("y", turn + t) for t in (0, 180)]
    return merge(parts)


def _brass(layout: Layout) -> Shape:
    (x, z), rail = layout.half, layout.rail
    cap = slab(rail * 1.3, rail * 1.3, 0.2 - TABLE_TOP, rail * 0.3, rail * 0.15, 3).painted(
        "#d9982f"
    )
    stud = sphere(rail * 0.3, 10).at(0, 0.18 - TABLE_TOP, 0).painted("#ffd86b")
    corner = merge([cap, stud]).at(x - rail / 2, TABLE_TOP, z - rail / 2).mirrored()
    return merge([corner, corner.scaled(1, 1, -1)])


def _relief(layout: Layout, size: tuple[float, float]) -> Shape:
    """The field and its tiles, which take the print from straight above."""
    look, printed = layout.rules.spec.look, tiles(layout)
    flat_goals = look == "inlaid" or layout.hub
    raised = [point for point, tile in printed.items() if not (tile.goal and flat_goals)]
    width, corner = {"painted": (0.95, 0.04), "inlaid": (0.995, 0.02)}.get(look, (0.93, 0.12))
    tile = slab(width, width, layout.tile_top, corner, min(corner, 0.04), 2)
    if len(raised) > _MOST_RAISED:
        tile = card(width, width).at(0, layout.tile_top, 0)
    whole = merge([card(*size), *(tile.at(*layout.at(point)) for point in raised)])
    return whole.textured(whole.points[:, ::2] / size * (1, -1) + 0.5)


def _jumps(layout: Layout) -> list[Shape]:
    coarse = len(layout.jumps) > _MOST_DETAILED
    # Each lies a hair above the last, so that crossings do not flicker.
    return [
        (ladder if end > start else snake)(layout.spine(start, end), coarse=coarse)
        .scaled(JUMP_SCALE)
        .at(0, n % 7 * 0.005, 0)
        for n, (start, end) in enumerate(layout.jumps)
    ]


def _walls(layout: Layout) -> list[Shape]:
    edges, colour = walls(layout.rules), _SETTINGS[layout.rules.spec.look][2]
    wall = (
        slab(1.1, 0.1, 0.17, 0.04, 0.02, 2)
        if len(edges) < _MOST_RAISED
        else card(1.1, 0.16).at(0, 0.1, 0)
    )
    return [
        wall.painted(colour)
        .turned("y", 90 * (x == to_x))
        .at(*layout.at(((x + to_x) / 2, (y + to_y) / 2)))
        for (x, y), (to_x, to_y) in edges
    ]


def _pieces(make: Meshes, layout: Layout) -> list[Any]:
    rules = layout.rules
    plastic = make.glossy(130, "#403a32", **_LATE)
    figure = _counter if rules.spec.look == "inlaid" else _pawn
    casts = rules.players * rules.tokens <= _MOST_SHADOWS
    # Only the first of each kind: the bridge copies it for the others.
    tokens = [
        make.mesh(figure(side.colour), plastic, name=actor(player, 0), casts=casts, renderOrder=2)
        for player, side in enumerate(sides_of(rules))
    ]
    bright = ring(0.33, 0.5, 24).at(0, 0.01, 0).painted("#3dffb0")
    target = merge([ring(0.28, 0.55, 24).painted("#1c0d24"), bright]).at(0, 0.03, 0)
    return [*tokens, *halos(make, 1, 0.46), make.mesh(target, make.unlit(), name=landing(0))]


def _scenery(rules: Rules, scope: WidgetScope) -> list[Any]:
    layout = Layout(rules)
    make, printing, span = Meshes(scope), Print(layout), layout.span + 3
    paper = make.texture(printing.surface(), anisotropy=4)
    wood = make.glossy(110, "#16120e", map=make.texture(grain()))
    parts = [
        three.HemisphereLight("#fff4e8", "#403848", 0.42, position=(0, 1, 0.8)),
        sun("#fff0dc", 0.72, (-0.9 * span, 1.6 * span, -0.45 * span), reach=span * 0.85),
        make.mesh(_cloth(layout), make.unlit(dithering=True), renderOrder=2),
        make.mesh(_frame(layout), wood, casts=True),
        make.mesh(
            merge([_brass(layout), *_jumps(layout), *_walls(layout)]),
            make.glossy(140, "#24201a"),
            casts=True,
        ),
        make.mesh(
            _relief(layout, printing.size),
            make.glossy(90, "#030303", map=paper),
            casts=layout.tile_top > 0.1,
        ),
        make.group("dice", Dice(layout.rules.faces).meshes(make)),
        *_pieces(make, layout),
    ]
    if lettering := printing.lettering():
        sheet = make.texture(lettering, anisotropy=4)
        ink = make.unlit(map=sheet, transparent=True, depthTest=False)
        parts.append(make.mesh(card(*printing.size).at(0, layout.tile_top, 0), ink, renderOrder=1))
    return parts


def scenery(rules: Rules, language: str) -> Scenery:
    """Our own labels and signs are worded. What people typed is the same in every language."""
    squares = inscribed(rules).values()
    has_words = any(isinstance(each.label, Text) or each.jump is not None for each in squares)
    return Scenery(Worded(_scenery, language if has_words else "en"), (rules,))


def build(scope: WidgetScope, layout: Layout, language: str) -> Any:
    children = scope.lay(scenery(layout.rules, language))
    return three.Scene(children=children, background=_SETTINGS[layout.rules.spec.look][1])
