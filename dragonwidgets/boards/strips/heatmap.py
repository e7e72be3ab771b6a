"""Tints the cells by a value each, and shows the scale."""

from pathlib import Path
from typing import Any

import numpy as np

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.drawing.heat import SCALE, Heat
from dragonwidgets.markup import join, tag
from dragonwidgets.scene.meshes import Meshes, vertex_colours
from dragonwidgets.scene.scope import WidgetScope, set_class
from dragonwidgets.scene.shape import merge, rgb


class Heatmap(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._legend = self.scope.html("dw-scale")
        self._assemble("dw-heatmap", Path(__file__).with_name("heatmap.css"), [self._legend])
        self._scenery = WidgetScope()
        self._mesh: Any = None
        self.shown: Heat | None = None

    def show(self, heat: Heat) -> None:
        self.shown = heat
        self.presenter.view.tint_flat(heat)
        if self._mesh is None:
            self._lay_tiles()
        cells, first = self.presenter.view.route_cells(self.presenter.match.rules)
        colours, (low, high) = np.roll([*map(rgb, heat.colours)], first, axis=0), heat.ends
        attribute = self._mesh.geometry.attributes["color"]
        attribute.array = vertex_colours(np.repeat(colours, len(attribute.array) // cells, 0))
        ramp = tag("span.dw-ramp", style=f"--ramp: {', '.join(SCALE)}")
        self._legend.value = join(tag("bdi", heat.label), f"{low:.3g}", ramp, f"{high:.3g}")
        set_class(self.widget, "dw-hidden", False)

    def clear(self) -> None:
        if self._mesh is not None:
            self._parent.remove(self._mesh)
        self._scenery.close()
        self._mesh = self.shown = None
        self.presenter.view.tint_flat(None)
        set_class(self.widget, "dw-hidden", True)

    def update(self, moment: Moment) -> None:
        if self._mesh and self._game != moment.state.rules.game:
            self.clear()

    def send_changes(self) -> None:
        self._scenery.send_changes()
        super().send_changes()

    def close(self) -> None:
        self._scenery.close()
        super().close()

    def _lay_tiles(self) -> None:
        self._game = self.presenter.match.rules.game
        self._parent, tiles = self.presenter.view.cell_covers(self._game)
        make = Meshes(self._scenery)
        self._mesh = make.mesh(merge(tiles), make.unlit(), name="heatmap")
        self._parent.add(self._mesh)
