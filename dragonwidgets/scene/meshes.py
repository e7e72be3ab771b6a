"""From shapes and pictures to pythreejs widgets, as few of them as possible."""

import re
from typing import Any
from urllib.parse import quote

import numpy as np
import pythreejs as three
from numpy.typing import NDArray

from dragonwidgets.scene.scope import WidgetScope
from dragonwidgets.scene.shape import Shape

GAMMA = 2.2

_GRID = 2**11  # steps a unit: far finer than a pixel, and the zeros that it leaves compress well


def vertex_colours(srgb: NDArray[np.float64]) -> NDArray[np.uint16]:
    linear: NDArray[np.uint16] = np.round(srgb**GAMMA * 65535).astype(np.uint16)
    return linear


def _faces_to_draw(shape: Shape) -> NDArray[np.int64]:
    """Lists the faces that have an area, top first, which spares shading what gets covered."""
    a, b, c = shape.points[shape.faces.T]
    faces = shape.faces[np.abs(np.cross(b - a, c - a)).max(axis=1) > 1e-9]
    heights = shape.points[faces, 1].max(axis=1)
    ordered: NDArray[np.int64] = faces[np.argsort(-np.round(heights * 20), kind="stable")]
    return ordered


class Meshes:
    """Builds meshes for one scene. Equal arrays and geometries become one widget."""

    def __init__(self, scope: WidgetScope) -> None:
        self._scope = scope
        self._attributes: dict[tuple[str, bytes], three.BufferAttribute] = {}
        self._geometries: dict[tuple[int, ...], three.BufferGeometry] = {}

    def glossy(self, shine: float = 70, highlight: str = "#554e44", **traits: object) -> Any:
        """A lit material that takes its colours from the shape."""
        return self._material(
            three.MeshPhongMaterial, shininess=shine, specular=highlight, **traits
        )

    def matte(self, **traits: object) -> Any:
        """A lit material that is cheap enough to fill the window."""
        return self._material(three.MeshLambertMaterial, dithering=True, **traits)

    def unlit(self, **traits: object) -> Any:
        """A material that shows the shape's colours exactly."""
        return self._material(three.MeshBasicMaterial, lights=False, fog=False, **traits)

    def glow(self, **traits: object) -> Any:
        """Adds its light to what lies behind it, so black is invisible."""
        return self.unlit(transparent=True, blending="AdditiveBlending", depthWrite=False, **traits)

    def texture(self, svg: str, **traits: object) -> Any:
        """Makes a texture that the browser draws, with its own fonts, from an SVG.

        The sides must be powers of two. The picture's address goes as the texture's name, and
        js/three-view.js loads it: an ImageTexture would ask the host to resolve it, and Solara's
        answer is an error that takes the whole scene with it.
        """
        bare = re.sub(r"<!--.*?-->", "", svg, flags=re.DOTALL)
        uri = "data:image/svg+xml," + quote(bare, safe="<>/=\"',.:;() ")
        traits |= dict.fromkeys(("wrapS", "wrapT"), "MirroredRepeatWrapping")
        return self._scope.own(three.Texture(name=uri, encoding="sRGBEncoding", **traits))

    def mesh(self, shape: Shape, material: Any, *, casts: bool = False, **traits: object) -> Any:
        lit = not isinstance(material, three.MeshBasicMaterial)
        arrays: dict[str, NDArray[Any]] = {
            "position": (np.round(shape.points * _GRID) / _GRID).astype(np.float32),
            "color": vertex_colours(shape.colours),
        }
        if lit:
            arrays["normal"] = np.round(shape.normals * 127).astype(np.int8)
        if material.map is not None:
            arrays["uv"] = shape.uv.astype(np.float32)
        traits.setdefault("receiveShadow", lit)
        geometry = self._geometry(shape, arrays)
        return self._scope.own(three.Mesh(geometry, material, castShadow=casts, **traits))

    def group(self, name: str, children: list[Any]) -> Any:
        return self._scope.own(three.Group(name=name, children=children))

    def _material(self, kind: Any, **traits: object) -> Any:
        return self._scope.own(kind(vertexColors="VertexColors", **traits))

    def _geometry(self, shape: Shape, arrays: dict[str, NDArray[Any]]) -> Any:
        index_type = np.uint16 if len(shape.points) < 2**16 else np.uint32
        faces = _faces_to_draw(shape)
        index = self._attribute(faces.ravel().astype(index_type), normalized=False)
        attributes = {
            name: self._attribute(array, normalized=array.dtype != np.float32)
            for name, array in arrays.items()
        }
        key = (id(index), *map(id, attributes.values()))
        if key not in self._geometries:
            self._geometries[key] = three.BufferGeometry(index=index, attributes=attributes)
        return self._geometries[key]

    def _attribute(self, array: NDArray[Any], *, normalized: bool) -> Any:
        key = (f"{array.dtype}{array.shape}", array.tobytes())
        if key not in self._attributes:
            # The browser starts at version 1, and would send a message to say so.
            attribute = three.BufferAttribute(np.ascontiguousarray(array), normalized, version=1)
            self._attributes[key] = self._scope.own(attribute)
        return self._attributes[key]
