"""Paints small pictures with smooth edges, in cells about their own centre."""

from collections.abc import Iterable
from math import cos, pi, sin

from PIL import Image, ImageDraw

from dragonwidgets.engine.yards import Spot

_FINEST = 360  # pixels a cell, before shrinking


def polar(radius: float, angle: float, about: Spot = (0, 0)) -> Spot:
    return about[0] + radius * cos(angle), about[1] + radius * sin(angle)


class Brush:
    def __init__(self, pixels: int, width: float = 1, height: float = 1) -> None:
        self._size = (round(pixels * width), round(pixels * height))
        self._scale = pixels * max(2, min(4, _FINEST // pixels))
        self._picture = Image.new("RGBA", (round(self._scale * width), round(self._scale * height)))
        self._pen = ImageDraw.Draw(self._picture)

    def done(self) -> Image.Image:
        return self._picture.resize(self._size, Image.Resampling.BOX)

    def box(
        self, width: float, height: float, corner: float, colour: str, at: Spot = (0, 0)
    ) -> None:
        ends = [(at[0] + side * width / 2, at[1] + side * height / 2) for side in (-1, 1)]
        self._pen.rounded_rectangle(self._pixels(ends), int(corner * self._scale), colour)

    def disc(self, radius: float, colour: str, at: Spot = (0, 0)) -> None:
        ends = [(at[0] + side * radius, at[1] + side * radius) for side in (-1, 1)]
        self._pen.ellipse(self._pixels(ends), colour)

    def shape(self, corners: Iterable[Spot], colour: str) -> None:
        self._pen.polygon(self._pixels(corners), colour)

    def line(self, points: Iterable[Spot], width: float, colour: str) -> None:
        points = list(points)
        self._pen.line(self._pixels(points), colour, max(1, round(width * self._scale)))
        for point in points:
            self.disc(width / 2, colour, point)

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
        self.line((polar(radius, end - n * 0.2) for n in range(25)), radius * 0.3, colour)
        head = [polar(radius * 0.5, end), polar(radius * 1.5, end), polar(radius * 1.15, end + 0.7)]
        self.shape(head, colour)

    def _pixels(self, spots: Iterable[Spot]) -> list[tuple[float, float]]:
        width, height = self._picture.size
        return [(x * self._scale + width / 2, y * self._scale + height / 2) for x, y in spots]
