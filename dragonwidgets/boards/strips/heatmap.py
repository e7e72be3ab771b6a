"""Tints the cells by a value each, and shows the scale."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from dragonwidgets.boards.host import Host
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.games import GAMES
from dragonwidgets.engine.rules import Rules
from dragonwidgets.markup import join, tag
from dragonwidgets.scene.kit import Kit, set_class
from dragonwidgets.scene.meshes import Meshes, vertex_colours
from dragonwidgets.scene.shape import Floats, merge, rgb

# From light to dark, so that it reads without colour, but never too dark for a square's number.
_SCALE = ("#fffbea", "#ffdf6b", "#ff9a3c", "#f0483e", "#b8207c")


def read_values(values: object, rules: Rules) -> Floats:
    """One number for each cell of the route."""
    cells = len(GAMES[rules.game].cells)
    if isinstance(values, Mapping):
        listed: Any = [0] * cells
        for cell, value in values.items():
            listed[whole_number("A heatmap's cell", cell, 1, cells) - 1] = value
        values = listed
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"A heatmap takes numbers, not {quote(values)}.") from None
    if numbers.shape == (rules.last + 2,):
        numbers = numbers[1 : cells + 1]
    if numbers.shape != (cells,):
        raise OptionError(
            f"A heatmap takes {cells} values, one a cell; or the {rules.last + 2} of an "
            f"occupancy; or a mapping from cell numbers. This has the shape {numbers.shape}."
        )
    if not np.isfinite(numbers).all():
        raise OptionError(f"The value for cell {np.isfinite(numbers).argmin() + 1} is not finite.")
    return numbers


class Heatmap(Strip):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._legend = self.kit.html("dw-scale")
        self._assemble("dw-heatmap", Path(__file__).with_name("heatmap.css"), [self._legend])
        self._scenery = Kit()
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
        if self._mesh is not None and self._face is self.host.face:
            self._parent.remove(self._mesh)
        self._scenery.close()
        self._mesh = None
        set_class(self.widget, "dw-hidden", True)

    def update(self, moment: Moment) -> None:
        if self._mesh and (self._face, self._game) != (self.host.face, moment.state.rules.game):
            self.clear()

    def close(self) -> None:
        self._scenery.close()
        super().close()

    def _lay_tiles(self) -> None:
        self._face, self._game = self.host.face, self.host.match.rules.game
        self._parent, tiles = self._face.cell_covers(self._game)
        make = Meshes(self._scenery)
        self._mesh = make.mesh(merge(tiles), make.unlit(), name="heatmap")
        self._parent.add(self._mesh)
