"""A page of the server, which shares its scenery and the event loop with all the others."""

from collections.abc import Callable, Sequence
from functools import partial

from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.kernels.scenery import Built, SharingScope, building
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.hosts.virtual.visit import Visit
from dragonwidgets.scene.scope import Scenery, WidgetScope


class ServedVisit(Visit):
    host: ServerHost

    def __init__(
        self,
        host: ServerHost,
        visitor: str,
        owner: str,
        kernel: VirtualKernel,
        end: Callable[[str], None],
        pulse: Callable[[], None],
        language: str,
    ) -> None:
        """Limits count against `owner`. `pulse` asks the page for a sign of life."""
        super().__init__(host, visitor, kernel, end, language)
        self.owner, self.pulse = owner, pulse
        self._built: dict[Scenery, Built] = {}

    def new_scope(self) -> WidgetScope:
        return SharingScope(self._built)

    def with_scenery(
        self, needed: Callable[[], Sequence[Scenery]], then: Callable[[], None]
    ) -> None:
        def lay(built: dict[Scenery, Built]) -> bool:
            if there := built.keys() >= set(needed()):  # the rules may have changed meanwhile
                self._built.update(built)
                self.clock.call(then)
                self._built.clear()  # the page has it now
            return there

        async def fetch() -> None:
            laid, run = False, self.host.workers.run
            while not laid:
                built = {each: await run(building(each), self.visitor) for each in needed()}
                laid = await self.host.do_long(partial(lay, built), self.visitor)

        self.clock.start(fetch)
