"""The picture in Rules: the board as it is printed, with the way that one seat's tokens take."""

from itertools import pairwise
from math import atan2, pi

from dragonwidgets.boards.tabletop.layout import Layout
from dragonwidgets.boards.tabletop.printing import Print, tiles
from dragonwidgets.engine.drawing.brush import UNITS, Brush, polar
from dragonwidgets.engine.drawing.squares import inscribed
from dragonwidgets.engine.state import Rules
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.shape import rgb
from dragonwidgets.words import _

_LINE, _CASING = 0.13, 0.045


def _way(layout: Layout, side: int) -> Markup:
    """Draws a line from a dot to an arrow. It goes round each cell with a mark, not over it."""
    spec, brush = layout.rules.spec, Brush()
    marked = {at for at, tile in tiles(layout).items() if tile.safe or tile.again}
    marked |= inscribed(layout.rules).keys()
    stops = [(layout.on_sheet(at), at in marked) for at in spec.paths[side]]
    bold = max(1, layout.span / 8)  # the picture of a large board is no larger
    runs, way = [[stops[0][0]]], 0.0
    for (here, leaves), (there, enters) in pairwise(stops):
        way = atan2(there[1] - here[1], there[0] - here[0])
        edge = 0.5 / max(map(abs, polar(1, way))) + _LINE * bold / 2
        if leaves:
            runs.append([polar(edge, way, here)])
        runs[-1].append(polar(-edge, way, there) if enters else there)
    colour = spec.sides[side].colour
    casing = "#1a1420" if rgb(colour).max() > 0.6 else "#ffffff"
    frame = 0.9 + 0.12 * bold
    for grow, ink in ((_CASING * bold, casing), (0, colour)):
        for at in (at for at, has_mark in stops if has_mark):
            pen = round((0.07 * bold + grow) * UNITS)
            brush.box(frame, frame, 0.2, "none", at, stroke=ink, stroke_width=pen)
        for run in (run for run in runs if run[1:]):
            brush.line(run, _LINE * bold + 2 * grow, ink)
        if not stops[0][1]:
            brush.disc(0.24 * bold + grow, ink, stops[0][0])
        tips = (polar(0.34 * bold + 2 * grow, way + n * 2 * pi / 3, runs[-1][-1]) for n in range(3))
        brush.shape(tips, ink)
    return brush.done()


def draw_route(rules: Rules, seat: int) -> Markup:
    """Draws the route. A board that can stand upright is drawn so too, and the page shows one."""
    layout, brush = Layout(rules), Brush()
    printing = Print(layout)
    printing.paint_surface(brush)
    printing.paint_lettering(brush)
    brush.paste(_way(layout, rules.sides[seat]))
    whole, pictures, sheet = brush.done(), [], Brush()
    for kind, turn in (("dw-lying", 0), ("dw-standing", -90))[: 1 + layout.is_long]:
        copy = Brush(sheet)
        copy.stamp(whole)
        width, height = (round(side * UNITS) for side in printing.size[:: -1 if turn else 1])
        turned = tag("g", copy.done(), transform=f"rotate({turn})")
        view = f"{-width / 2} {-height / 2} {width} {height}"
        pictures.append(tag(f"svg.{kind}", turned, viewBox=view))
    label = _("The route, from its start to its arrow")
    return tag("div.dw-route", *pictures, role="img", aria_label=label)
