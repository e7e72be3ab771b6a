"""Tints the cells by a value each, and shows the scale."""

from pathlib import Path
from typing import Any

import numpy as np

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import join, tag
from dragonwidgets.scene.meshes import Meshes, vertex_colours
from dragonwidgets.scene.scope import WidgetScope, set_class
from dragonwidgets.scene.shape import Floats, merge, rgb

# From light to dark, so that it reads without colour, but never too dark for a square's number.
_SCALE = ("#fffbea", "#ffdf6b", "#ff9a3c", "#f0483e", "#b8207c")


class Heatmap(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._legend = self.scope.html("dw-scale")
        self._assemble("dw-heatmap", Path(__file__).with_name("heatmap.css"), [self._legend])
        self._scenery = WidgetScope()
        self._mesh: Any = None

    def show(self, values: Floats, label: str) -> None:
        if self._mesh is None:
            self._lay_tiles()
        low, high = min(0.0, values.min()), max(0.0, values.max())
        along = (values - low) / (high - low or 1) * (len(_SCALE) - 1)
        channels = np.array([rgb(colour) for colour in _SCALE]).T
        colours = np.stack([np.interp(along, range(len(_SCALE)), each) for each in channels], 1)
        attribute = self._mesh.geometry.attributes["color"]
        attribute.array = vertex_colours(np.repeat(colours, len(attribute.array) // len(values), 0))
        ramp = tag("span.dw-ramp", style=f"--ramp: {', '.join(_SCALE)}")
        self._legend.value = join(tag("bdi", label), f"{low:.3g}", ramp, f"{high:.3g}")
        set_class(self.widget, "dw-hidden", False)

    def clear(self) -> None:
        if self._mesh is not None and self._view is self.presenter.view:
            self._parent.remove(self._mesh)
        self._scenery.close()
        self._mesh = None
        set_class(self.widget, "dw-hidden", True)

    def update(self, moment: Moment) -> None:
        if self._mesh and (self._view, self._game) != (
            self.presenter.view,
            moment.state.rules.game,
        ):
            self.clear()

    def send_changes(self) -> None:
        self._scenery.send_changes()
        super().send_changes()

    def close(self) -> None:
        self._scenery.close()
        super().close()

    def _lay_tiles(self) -> None:
        self._view, self._game = self.presenter.view, self.presenter.match.rules.game
        self._parent, tiles = self._view.cell_covers(self._game)
        make = Meshes(self._scenery)
        self._mesh = make.mesh(merge(tiles), make.unlit(), name="heatmap")
        self._parent.add(self._mesh)
