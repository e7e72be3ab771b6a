"""Triangle meshes as NumPy arrays, which can be placed, painted and merged.

A mesh library would do this too, but importing trimesh beside SciPy costs each kernel
about 0.8 s and 40 MB. The y axis points up, x to the right and z towards the viewer.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def rgb(colour: str) -> Floats:
    return np.array([byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))])


def blend(colour: str, other: str, share: float) -> str:
    """`colour`, moved this share of the way to `other`."""
    mixed = rgb(colour) * (1 - share) + rgb(other) * share
    return "#" + bytes(round(channel * 255) for channel in mixed).hex()


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)


@dataclass(frozen=True)
class Shape:
    points: Floats
    faces: NDArray[np.int64]
    normals: Floats
    colours: Floats  # sRGB, from 0 to 1
    uv: Floats

    @classmethod
    def of(cls, points: ArrayLike, faces: ArrayLike) -> "Shape":
        """A white shape, shaded smoothly wherever faces share points."""
        at = np.asarray(points, dtype=float)
        corners = np.asarray(faces, dtype=np.int64)
        a, b, c = at[corners.T]
        normals = np.zeros_like(at)
        np.add.at(normals, corners.T, np.cross(b - a, c - a))
        return cls(at, corners, unit(normals), np.ones_like(at), at[:, ::2])

    def at(self, x: float, y: float, z: float) -> "Shape":
        return replace(self, points=self.points + np.array([x, y, z]))

    def mapped(self, matrix: ArrayLike) -> "Shape":
        linear = np.asarray(matrix, dtype=float)
        return replace(
            self,
            points=self.points @ linear.T,
            normals=unit(self.normals @ np.linalg.inv(linear)),
            faces=self.faces if np.linalg.det(linear) > 0 else self.faces[:, ::-1],
        )

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Shape":
        return self.mapped(np.diag([x, x if y is None else y, x if z is None else z]))

    def turned(self, axis: Literal["x", "y", "z"], degrees: float) -> "Shape":
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        angle = np.radians(degrees)
        matrix = np.eye(3)
        matrix[first, first] = matrix[second, second] = np.cos(angle)
        matrix[second, first], matrix[first, second] = np.sin(angle), -np.sin(angle)
        return self.mapped(matrix)

    def aimed(self, start: ArrayLike, end: ArrayLike) -> "Shape":
        """Turn a shape that points to the right until it points as from `start` to `end`."""
        x, _, z = np.subtract(end, start)
        return self.turned("y", float(np.degrees(np.arctan2(-z, x))))

    def mirrored(self) -> "Shape":
        """This shape together with its reflection from left to right."""
        return merge([self, self.scaled(-1, 1, 1)])

    def painted(self, colour: str) -> "Shape":
        return replace(self, colours=np.broadcast_to(rgb(colour), self.points.shape))

    def shaded(self, colour: str, shares: ArrayLike) -> "Shape":
        """Blend each point's colour towards another, by its own share."""
        share = np.clip(np.asarray(shares, dtype=float), 0, 1)[:, None]
        return replace(self, colours=self.colours * (1 - share) + rgb(colour) * share)

    def shadowed(
        self, colour: str, centre: tuple[float, float], half: float, blur: float
    ) -> "Shape":
        """Paint on the soft shadow of a square. A floor costs far less without a shadow map."""
        beyond = np.abs(self.points[:, ::2] - centre) - (half - blur)
        share = np.clip(1 - np.linalg.norm(beyond.clip(0), axis=1) / (2 * blur), 0, 1)
        return self.shaded(colour, share * share * (3 - 2 * share))

    def textured(self, uv: ArrayLike) -> "Shape":
        return replace(self, uv=np.asarray(uv, dtype=float))


def merge(shapes: Iterable[Shape]) -> Shape:
    """One shape out of many: each mesh costs widgets and a draw call."""
    parts = list(shapes)
    offsets = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    return Shape(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.faces + offset for part, offset in zip(parts, offsets, strict=True)]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.uv for part in parts]),
    )
