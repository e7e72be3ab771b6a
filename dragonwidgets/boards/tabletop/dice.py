"""The right dice for a game: one or two cubes, four-sided ones with tips, or a spinner."""

from itertools import accumulate, combinations
from math import acos, ceil, cos, pi, sin
from typing import Any

import numpy as np

from dragonwidgets.engine.drawing.brush import Brush, polar
from dragonwidgets.engine.moves import USUAL_DIE, Faces
from dragonwidgets.rulebook.wording import TWO_DICE, two_sided_dice
from dragonwidgets.scene.dice import die, showing
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.script import Pose
from dragonwidgets.scene.shape import Shape, merge
from dragonwidgets.scene.solids import disc, polygon, puck, sphere

_APART = 1.25
_SECTORS = ("#ffd65c", "#6fd6f5", "#ff93bf", "#8fe59a", "#b99afa")
_DIAL = 0.95  # a spinner's radius
_DIAL_PIXELS = 256
_MOST_SECTORS = 20
_BETWEEN_TIPS = acos(-1 / 3)


def _tetrahedron() -> Shape:
    """About its centre, with one of its two white tips up. The tip to its right is dark."""
    turns = [
        (sin(_BETWEEN_TIPS) * cos(n * 2 * pi / 3), -1 / 3, sin(_BETWEEN_TIPS) * sin(n * 2 * pi / 3))
        for n in range(3)
    ]
    tips = np.array([(0, 1, 0), *turns]) * 0.72
    parts = []

    def facet(corners: np.ndarray, colour: str) -> None:
        outward = np.cross(corners[1] - corners[0], corners[2] - corners[0]) @ corners.sum(0) > 0
        parts.append(Shape.of(corners, [(0, 1, 2) if outward else (0, 2, 1)]).painted(colour))

    for face in combinations(range(4), 3):
        facet(tips[list(face)], "#2a4aa8")
        for white in {0, 2} & set(face):
            facet((tips[white] * 0.68 + tips[list(face)] * 0.32) * 1.02, "#ffffff")
    return merge(parts)


def _sectors(faces: Faces) -> dict[int, tuple[float, float]]:
    """The angles between which each roll lies, clockwise from the top."""
    total = sum(weight for _, weight in faces)
    edges = [-pi / 2 + 2 * pi * at / total for at in accumulate((w for _, w in faces), initial=0)]
    return {roll: (edges[n], edges[n + 1]) for n, (roll, _) in enumerate(faces)}


def _dial(faces: Faces) -> str:
    if len(faces) > _MOST_SECTORS:  # in ten bands, each marked with its highest roll
        step = ceil(len(faces) / 10)
        bands = (faces[at : at + step] for at in range(0, len(faces), step))
        faces = tuple((band[-1][0], sum(weight for _, weight in band)) for band in bands)
    brush, sectors = Brush(), _sectors(faces)
    for index, (start, end) in enumerate(sectors.values()):
        arc = [polar(0.75, angle) for angle in np.linspace(start, end, 24)]
        # The last must not be as the first, which is beside it.
        colour = index % len(_SECTORS) or 2 * (index == len(faces) - 1)
        brush.shape([(0, 0), *arc], _SECTORS[colour])
    for roll, (start, end) in sectors.items():
        if (size := min(0.24, (end - start) * 0.3)) > 0.055:
            words = str(roll).replace("-", "\u2212")
            size *= min(1, 2 / len(words))
            brush.text(words, size, "#20182c", polar(0.35, (start + end) / 2))
    return brush.sheet(1, 1, (_DIAL_PIXELS, _DIAL_PIXELS))


class Dice:
    """In a row about the origin, on y = 0, and one unit wide each."""

    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._cubes = {USUAL_DIE: 1, TWO_DICE: 2}.get(faces, 0)
        self._tipped = 0 if len(faces) < 3 else two_sided_dice(faces) or 0
        self.count = self._cubes or self._tipped or 1
        self.has_numbers = not (self._cubes or self._tipped)
        self.depth = 1.3 if self._cubes or self._tipped else 2 * _DIAL + 0.15
        self.width = self.depth + _APART * (self.count - 1)

    def meshes(self, make: Meshes) -> list[Any]:
        material = make.glossy(120, "#2a2620")
        if self._cubes or self._tipped:
            shape = die(0.92, "#fffaf0", "#20182c") if self._cubes else _tetrahedron()
            return [
                make.mesh(shape, material, name=f"die-{n}", casts=True, receiveShadow=False)
                for n in range(self.count)
            ]
        face = disc(_DIAL - 0.07, 48).at(0, 0.125, 0)
        face = face.textured(face.points[:, ::2] / (2 * _DIAL - 0.14) * (1, -1) + 0.5)
        printed = make.matte(map=make.texture(_dial(self._faces)))
        arrow = polygon([(0.5, 0), (-0.02, -0.13), (-0.2, 0), (-0.02, 0.13)]).painted("#20182c")
        needle = merge([arrow, sphere(0.1, 10).painted("#ffc21f")])
        return [
            make.mesh(puck(_DIAL, 0.12, 0.05, 48).painted("#d9982f"), material, casts=True),
            make.mesh(face, printed),
            make.mesh(needle, material, name="die-0"),
        ]

    def poses(self, roll: int | None, variety: int, seconds: float) -> dict[str, Pose]:
        """`variety` picks one of the ways to show the roll. With `seconds`, they are thrown."""
        roll = self._faces[0][0] if roll is None else roll
        if self._cubes:
            firsts = range(max(1, roll - 6), min(6, roll - 1) + 1) if self._cubes > 1 else [roll]
            first = firsts[variety % len(firsts)]
            shown = [
                Pose(at=(0, 0.46, 0), facing=showing(n))
                for n in (first, roll - first)[: self.count]
            ]
        elif self._tipped:
            dark = (0, 0, sin(_BETWEEN_TIPS / 2), cos(_BETWEEN_TIPS / 2))
            whites = ((n + variety) % self.count < roll for n in range(self.count))
            shown = [Pose(at=(0, 0.24, 0), facing=(0, 0, 0, 1) if up else dark) for up in whites]
        else:
            half = -sum(_sectors(self._faces)[roll]) / 4
            shown = [Pose(at=(0, 0.17, 0), facing=(0, sin(half), 0, cos(half)), axis=(0, 1, 0))]
        for index, pose in enumerate(shown):
            pose["at"] = at = ((index - (self.count - 1) / 2) * _APART, pose["at"][1], 0)
            if seconds:
                pose["toss"] = seconds
                if "axis" not in pose:
                    pose["legs"] = [{"to": at, "seconds": seconds * 0.7, "hop": 1.2}]
        return {f"die-{index}": pose for index, pose in enumerate(shown)}
