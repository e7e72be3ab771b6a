"""Paints as SVG, measured in cells about the origin."""

from collections.abc import Iterable
from math import cos, pi, sin
from zlib import crc32

from dragonwidgets.engine.yards import Spot
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.words import reader

UNITS = 100  # a cell, since browsers draw very small text badly, however it is scaled
FONT = "Arial, Helvetica, sans-serif"


def polar(radius: float, angle: float, about: Spot = (0, 0)) -> Spot:
    return about[0] + radius * cos(angle), about[1] + radius * sin(angle)


def language_tag() -> str:
    """Names the reader's language for a picture, so that a browser picks its right fonts."""
    return reader().code.replace("_", "-")


def _units(length: float) -> str:
    return f"{round(length * UNITS, 1) + 0:g}"


def _points(spots: Iterable[Spot]) -> str:
    return " ".join(f"{_units(x)},{_units(y)}" for x, y in spots)


class Brush:
    def __init__(self, within: "Brush | None" = None) -> None:
        """`within` is the brush that this one's work will be pasted into."""
        self._parts: list[Markup] = []
        self.stamped: set[str] = within.stamped if within else set()

    def done(self) -> Markup:
        return join(*self._parts)

    def sheet(self, width: float, height: float, pixels: tuple[int, int]) -> str:
        """A whole SVG of so many cells, stretched over so many pixels."""
        view = " ".join(map(_units, (-width / 2, -height / 2, width, height)))
        size = {"width": pixels[0], "height": pixels[1], "preserveAspectRatio": "none"}
        space = "http://www.w3.org/2000/svg"
        return tag("svg", self.done(), xmlns=space, viewBox=view, lang=language_tag(), **size)

    def paste(self, part: Markup, at: Spot = (0, 0), scale: float = 1) -> None:
        """`part` is in this brush's own units."""
        moved = f"translate({_points([at])})" + f" scale({scale:.3g})" * (scale != 1)
        self._parts.append(tag("g", part, transform=moved))

    def stamp(self, part: Markup, at: Spot = (0, 0), scale: float = 1) -> None:
        """As `paste`, for what comes often. Its name is of its text, so one page can hold many."""
        name = f"dw-{crc32(part.encode()):x}"
        known = name in self.stamped
        self.stamped.add(name)
        self.paste(tag("use", href=f"#{name}") if known else tag("g", part, id=name), at, scale)

    def box(
        self,
        width: float,
        height: float,
        corner: float,
        colour: str,
        at: Spot = (0, 0),
        **more: object,
    ) -> None:
        lengths = map(_units, (at[0] - width / 2, at[1] - height / 2, width, height, corner))
        sizes = dict(zip(("x", "y", "width", "height", "rx"), lengths, strict=True))
        self._parts.append(tag("rect", **sizes, fill=colour, **more))

    def disc(self, radius: float, colour: str, at: Spot = (0, 0), **more: object) -> None:
        cx, cy, r = map(_units, (*at, radius))
        self._parts.append(tag("circle", cx=cx, cy=cy, r=r, fill=colour, **more))

    def shape(self, corners: Iterable[Spot], colour: str) -> None:
        self._parts.append(tag("polygon", points=_points(corners), fill=colour))

    def line(self, points: Iterable[Spot], width: float, colour: str) -> None:
        pen = {"stroke_width": _units(width), "stroke_linecap": "round", "stroke_linejoin": "round"}
        self._parts.append(
            tag("polyline", points=_points(points), fill="none", stroke=colour, **pen)
        )

    def text(
        self,
        words: object,
        size: float,
        colour: str,
        at: Spot = (0, 0),
        width: float | None = None,
        halo: str | None = None,
    ) -> None:
        """Bold, and centred. With a `width`, it is just that wide in whatever font the page has."""
        x, y, font_size = map(_units, (at[0], at[1] + size * 0.35, size))
        style = {"font_family": FONT, "font_weight": 700, "text_anchor": "middle", "fill": colour}
        if reader().direction == "rtl":
            style["direction"] = "rtl"
        if width:
            style |= {"textLength": _units(width), "lengthAdjust": "spacingAndGlyphs"}
        if halo:
            style |= {"stroke": halo, "stroke_width": _units(size / 5), "paint_order": "stroke"}
            style["stroke_linejoin"] = "round"
        self._parts.append(tag("text", words, x=x, y=y, font_size=font_size, **style))

    def star(self, radius: float, colour: str, at: Spot = (0, 0.02)) -> None:
        tips = (polar(radius * (0.46 if n % 2 else 1), (n / 5 - 0.5) * pi, at) for n in range(10))
        self.shape(tips, colour)

    def chevron(self, heading: float, size: float, colour: str) -> None:
        wings = [polar(size, heading - 2), polar(size * 0.6, heading), polar(size, heading + 2)]
        self.line(wings, size * 0.42, colour)

    def arrow(self, heading: float, colour: str) -> None:
        self.line([polar(-0.26, heading), (0, 0)], 0.15, colour)
        head = [polar(0.34, heading), polar(0.26, heading - 1.6), polar(0.26, heading + 1.6)]
        self.shape(head, colour)

    def round_arrow(self, radius: float, colour: str) -> None:
        end = -1.0
        self.line((polar(radius, end - n * 0.3) for n in range(17)), radius * 0.3, colour)
        head = [polar(radius * 0.5, end), polar(radius * 1.5, end), polar(radius * 1.15, end + 0.7)]
        self.shape(head, colour)
