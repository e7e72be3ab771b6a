"""Scenery is the same for everybody, and nobody can change it. So it is built once, and what is
kept of it is no widget, only the states that a page is sent."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import pythreejs as three

from dragonwidgets.app.kernels.comms import Model, current
from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.scene.scope import SceneryMaker, WidgetScope

_MOST_KEPT = 48  # each is up to about a megabyte


class _Scenery(NamedTuple):
    models: dict[str, Model]
    parts: list[str]


_kept: dict[Hashable, _Scenery] = {}


class _Part(three.Object3D):  # type: ignore[misc]
    """Takes a part's place among the children of a live scene."""

    def __init__(self, model_id: str, models: dict[str, Model]) -> None:
        """It puts these `models` into the current kernel, until it is closed."""
        self._stands_for, self._models, self._kernel = model_id, models, current.get()
        self.keys: list[str] = []
        for comm_id, model in models.items():
            self._kernel.add(comm_id, model)

    @property
    def model_id(self) -> str:
        return self._stands_for

    def close(self) -> None:
        models, self._models = self._models, {}
        for comm_id in reversed(models):
            self._kernel.remove(comm_id)


def _build(make: SceneryMaker) -> _Scenery:
    kernel = VirtualKernel(lambda frame: None, None)
    try:
        parts = kernel.run(lambda: make(WidgetScope()))
        return _Scenery(dict(kernel.models), [part.model_id for part in parts])
    finally:
        kernel.close()


class SharingScope(WidgetScope):
    def scenery(self, key: Hashable, make: SceneryMaker) -> Sequence[Any]:
        models, parts = _kept[key] = _kept.pop(key) if key in _kept else _build(make)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
        return [self.own(_Part(part, {} if n else models)) for n, part in enumerate(parts)]
