"""What every strip has."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.scene.scope import WidgetScope
from dragonwidgets.table.alerts import Alert
from dragonwidgets.table.slot import JobSlot


class Strip:
    """One part of the extras below a board."""

    folds = True  # into the sheet, where the screen is small
    widget: ipywidgets.Widget

    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.scope = WidgetScope()
        workers, visitor = presenter.table.host.workers, presenter.viewer.visitor
        self._job = JobSlot(workers, visitor, presenter.attempt, self._offer_again)

    def update(self, moment: Moment) -> None:
        """Shows a moment. The board is at rest by then, so that no strip gives a result away."""

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        """Hears whatever the browser sent that is not a move, unchecked."""

    def send_changes(self) -> None:
        """Sends its changes again, for a page that may have missed them."""
        self.scope.send_changes()

    def withdraw(self) -> None:
        """Ends whatever only this strip can end, as it is taken off a board that goes on."""

    def close(self) -> None:
        self._job.cancel()
        self.scope.close()

    def _offer_again(self, failure: Alert) -> None:
        self.presenter.show_alert(failure)
        self.update(self.presenter.moment())

    def _button(self, classes: str, text: str, action: Callable[[], None]) -> ipywidgets.Button:
        attempt = partial(self.presenter.attempt, action)
        return self.scope.button(f"dw-tool {classes}", text, attempt)

    def _assemble(self, name: str, css: Path, parts: Iterable[ipywidgets.Widget]) -> None:
        self.widget = self.scope.box(f"dw-strip {name}", [self.scope.style(css), *parts])
