"""Lights. Their `shadow` and `target` raise an error in the browser unless given at once."""

from math import hypot
from typing import Any

import pythreejs as three

from dragonwidgets.scene.script import Vector


def sun(colour: str, intensity: float, position: Vector, reach: float) -> Any:
    """A light aimed at the origin, whose shadows cover everything within `reach` of it."""
    distance = hypot(*position)
    camera = three.OrthographicCamera(
        -reach, reach, reach, -reach, near=distance - reach, far=distance + reach
    )
    shadow = three.DirectionalLightShadow(camera=camera, mapSize=(1024, 1024), bias=-0.0012)
    return three.DirectionalLight(
        colour,
        intensity,
        position=position,
        castShadow=True,
        shadow=shadow,
        target=three.Object3D(),
    )


def lamp(colour: str, intensity: float, position: Vector, reach: float) -> Any:
    """An accent that casts no shadow."""
    unused = three.LightShadow(camera=three.PerspectiveCamera())
    return three.PointLight(colour, intensity, distance=reach, position=position, shadow=unused)
