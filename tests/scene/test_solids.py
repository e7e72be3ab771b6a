from math import pi, sin

import numpy as np
import pytest

from dragonwidgets.scene.solids import disc, plate, puck, slab


def polygon_area(radius, sides):
    return sides / 2 * radius**2 * sin(2 * pi / sides)


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (disc(2, 3), polygon_area(2, 3)),
        (disc(2, 37), polygon_area(2, 37)),
        (puck(2, 1, 0.3, 20), polygon_area(2, 20)),
        (plate(4, 3, 1), 4 * 3 - 4 + polygon_area(1, 24)),
        (slab(4, 3, 1, 1, 0.3), 4 * 3 - 4 + polygon_area(1, 8)),
    ],
)
def test_from_above_a_figure_is_covered_once_by_faces_that_face_up(shape, area):
    a, b, c = shape.points[shape.faces.T]
    seen = np.cross(b - a, c - a)[:, 1] / 2
    assert seen.min() > -1e-12
    assert seen.sum() == pytest.approx(area)


def test_a_disc_has_short_edges():
    shape = disc(1, 64)
    corners = shape.points[shape.faces]
    # A fan from one corner comes to 169.
    assert np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).sum() < 70
