"""Scenery is the same for everybody, and nobody can change it. So a worker builds it once, and
what is kept of it is no widget, only the compressed messages that a page is sent."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import pythreejs as three

from dragonwidgets.engine.rules import digest
from dragonwidgets.hosts.virtual import wire
from dragonwidgets.hosts.virtual.comms import current, widgets_in_kernels
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.work.jobs import Job, Lane


class Built(NamedTuple):
    messages: Sequence[bytes]  # from `wire.deflate`
    models: Sequence[str]  # that those open
    parts: Sequence[str]  # of the models, those that go into the scene


class _Part(three.Object3D):  # type: ignore[misc]
    """Takes a part's place among the children of a live scene."""

    def __init__(self, model_id: str, models: Sequence[str]) -> None:
        """Closing it closes these `models` on the page."""
        self._stands_for, self._models, self._kernel = model_id, models, current.get()
        self.keys: list[str] = []

    @property
    def model_id(self) -> str:
        return self._stands_for

    def close(self) -> None:
        models, self._models = self._models, ()
        for comm_id in reversed(models):
            self._kernel.remove(comm_id)


def _build(scenery: Scenery) -> Built:
    messages: list[bytes] = []
    kernel = VirtualKernel(messages.append)
    with widgets_in_kernels():
        try:
            parts = [part.model_id for part in kernel.run(lambda: WidgetScope().lay(scenery))]
            return Built(wire.deflate(messages, 9), list(kernel.comms), parts)
        finally:
            kernel.close()


def building(scenery: Scenery) -> Job[Built]:
    key = (scenery.make, *map(digest, scenery.arguments))
    return Job(partial(_build, scenery), Lane.DRAWING, key)


class SharingScope(WidgetScope):
    def __init__(self, built: Mapping[Scenery, Built]) -> None:
        """Whatever it is to lay must be in `built` by then."""
        super().__init__()
        self._built = built

    def lay(self, scenery: Scenery) -> Sequence[Any]:
        messages, models, parts = self._built[scenery]
        current.get().add_packed(messages)
        return [self.own(_Part(part, () if n else models)) for n, part in enumerate(parts)]
