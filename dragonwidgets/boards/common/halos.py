"""The rings that show which tokens may be chosen, on the boards that are lit."""

from typing import Any

from dragonwidgets.boards.common.pieces import halo
from dragonwidgets.scene.meshes import Meshes
from dragonwidgets.scene.shape import merge
from dragonwidgets.scene.solids import ring


def halos(make: Meshes, tokens: int, radius: float) -> list[Any]:
    """White between dark, so that it shows on any tile."""
    backing = ring(radius * 0.8, radius * 1.24, 28).painted("#1c0d24")
    shape = merge([backing, ring(radius * 0.9, radius * 1.15, 28).at(0, 0.01, 0)]).at(0, 0.05, 0)
    material = make.unlit()
    return [make.mesh(shape, material, name=halo(token)) for token in range(tokens)]
