"""What every strip has."""

from collections.abc import Iterable
from pathlib import Path

import ipywidgets

from dragonwidgets.boards.host import Host
from dragonwidgets.boards.moment import Moment
from dragonwidgets.scene.kit import Kit


class Strip:
    widget: ipywidgets.Widget

    def __init__(self, host: Host) -> None:
        self.host = host
        self.kit = Kit()

    def update(self, moment: Moment) -> None:
        """Called when the board has come to rest, so that no strip gives a result away."""

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        """Whatever the browser sent that is not a move, unchecked."""

    def close(self) -> None:
        self.kit.close()

    def _assemble(self, name: str, css: Path, parts: Iterable[ipywidgets.Widget]) -> None:
        self.widget = self.kit.box(f"dw-strip {name}", [self.kit.style(css), *parts])
