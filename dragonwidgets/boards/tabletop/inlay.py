"""Tiles of shell, lapis lazuli and red limestone, after the board from the royal tombs at Ur.

The original's are pale. These are dark, with a quiet pattern, so that both sides' tokens stand out.
"""

from itertools import product
from math import pi, sin

from dragonwidgets.engine.drawing.brush import Brush, polar
from dragonwidgets.engine.yards import Spot

BITUMEN, SHELL, LAPIS, LIMESTONE = "#17120f", "#a9824a", "#22304f", "#7c3420"
GROUND, GOLD, CARNELIAN = "#4a2a1a", "#e8b23c", "#c8432a"

_QUARTERS = [(x, y) for x in (-0.2, 0.2) for y in (-0.2, 0.2)]


def _bead(brush: Brush, at: Spot, radius: float) -> None:
    for share, colour in ((1, BITUMEN), (0.8, SHELL), (0.58, LAPIS)):
        brush.disc(radius * share, colour, at)


def rosette(brush: Brush) -> None:
    for petal in range(8):
        angle, colour = petal * pi / 4, (GOLD, CARNELIAN)[petal % 2]
        reach = 0.48 if petal % 2 else 0.39
        for grow, ink in ((0.014, BITUMEN), (0, colour)):
            shares = [n / 10 for n in range(11)]
            edge = [(s * (reach + grow), (0.095 + grow) * sin(pi * s**1.5)) for s in shares]
            outline = edge + [(along, -aside) for along, aside in reversed(edge)]
            brush.shape((polar(a, angle + pi / 2, polar(b, angle)) for b, a in outline), ink)
    _bead(brush, (0, 0), 0.085)


def _five_beads(brush: Brush) -> None:
    for x, y in [(0, 0), *_QUARTERS]:
        _bead(brush, (x * 1.2, y * 1.2), 0.115)


def _four_eyes(brush: Brush) -> None:
    for ends in ([(-0.4, 0), (0.4, 0)], [(0, -0.4), (0, 0.4)]):
        brush.line(ends, 0.05, LIMESTONE)
    for x, y in _QUARTERS:
        x, y = x * 1.08, y * 1.08
        for width, height, ink in ((0.175, 0.115, BITUMEN), (0.14, 0.088, SHELL)):
            lid = [(n / 5 * width, height * (1 - (n / 5) ** 2)) for n in range(-5, 6)]
            brush.shape([(x + a, y + b * side) for side in (1, -1) for a, b in lid[::side]], ink)
        brush.disc(0.058, LAPIS, (x, y))


def _twenty_dots(brush: Brush) -> None:
    for at in _QUARTERS:
        brush.box(0.36, 0.36, 0, LIMESTONE, at)
        brush.box(0.3, 0.3, 0, GROUND, at)
        for x, y in [(0, 0), *_QUARTERS]:
            brush.disc(0.036, SHELL, (at[0] + x * 0.43, at[1] + y * 0.43))


def _toothed(brush: Brush) -> None:
    for side, tooth in product(range(4), range(-2, 3)):
        angle = side * pi / 2
        corners = [(0.4, tooth * 0.14 - 0.07), (0.4, tooth * 0.14 + 0.07), (0.29, tooth * 0.14)]
        brush.shape((polar(b, angle + pi / 2, polar(a, angle)) for a, b in corners), LIMESTONE)
    for x, y in [(0, 0), *_QUARTERS]:
        _bead(brush, (x * 0.75, y * 0.75), 0.085)


PATTERNS = (_five_beads, _four_eyes, _twenty_dots, _toothed)


def blank(brush: Brush) -> None:
    for size, colour in ((1, BITUMEN), (0.95, SHELL), (0.89, BITUMEN), (0.86, GROUND)):
        brush.box(size, size, 0.01, colour)


def entrance(brush: Brush, heading: float, colour: str) -> None:
    """A side's first cell: an arrow, in a frame of its colour."""
    brush.box(0.8, 0.8, 0.04, "none", stroke=colour, stroke_width=8)
    brush.arrow(heading, colour)


def pointer(brush: Brush, heading: float) -> None:
    """The original has none, but nobody who comes to it knows the way round."""
    for grow, colour in ((0.035, BITUMEN), (0, "#ffc21f")):
        back = polar(0.345 - grow * 0.7, heading)
        wings = [polar(0.1 + grow * 1.6, heading + side * pi / 2, back) for side in (-1, 1)]
        brush.shape([polar(0.465 + grow, heading), *wings], colour)
