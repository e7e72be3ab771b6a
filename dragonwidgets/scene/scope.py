"""Ownership of widgets. Closing a widget closes none of its parts, so a scope remembers each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import ipywidgets

from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.assets import stylesheet
from dragonwidgets.words import Text, local, speaking

W = TypeVar("W", bound=ipywidgets.Widget)


class Scenery(NamedTuple):
    """Parts of a scene that Python never changes: `make(*arguments, scope)` builds them.

    A server builds each once, in another process, so both must be fit to pickle.
    """

    make: Callable[..., Sequence[Any]]
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Worded:
    """The `make` of scenery that has words in it, and so is another in each language."""

    make: Callable[..., Sequence[Any]]
    language: str

    def __call__(self, *arguments: Any) -> Sequence[Any]:
        with speaking(self.language):
            return self.make(*arguments)


def _parts(widget: ipywidgets.Widget) -> list[ipywidgets.Widget]:
    values = (getattr(widget, name) for name in widget.keys)
    every = (part for v in values for part in (v if isinstance(v, tuple | list) else [v]))
    return [part for part in every if isinstance(part, ipywidgets.Widget)]


class WidgetScope:
    """Makes the widgets of a HUD and owns those of a scene, until `close()`."""

    def __init__(self) -> None:
        self._owned: dict[int, ipywidgets.Widget] = {}
        self._changed: dict[ipywidgets.Widget, set[str]] = {}  # the traits, since it was made
        self._styles: dict[type, ipywidgets.Widget] = {}
        # Stylesheets do all the styling, so one empty layout serves every widget.
        self.layout = self.own(ipywidgets.Layout())

    def own(self, widget: W) -> W:
        """Takes a widget, and every widget that it refers to."""
        if id(widget) not in self._owned:
            for part in _parts(widget):
                self.own(part)
            self.take(widget)
        return widget

    def take(self, widget: ipywidgets.Widget) -> None:
        """Takes this one widget, and none that it refers to."""
        self._owned[id(widget)] = widget
        widget.observe(self._note_change)

    def disown(self, widget: ipywidgets.Widget) -> None:
        """Lets a widget go, so that it stays open when the scope closes."""
        if self._owned.pop(id(widget), None):
            self._changed.pop(widget, None)
            widget.unobserve(self._note_change)

    def pass_on(self, widget: ipywidgets.Widget, heir: "WidgetScope") -> None:
        """Gives another scope a widget, and whatever of this one's it refers to."""
        waiting, seen = [widget], {id(widget)}
        for each in waiting:
            waiting += [part for part in _parts(each) if id(part) not in seen]
            seen.update(map(id, waiting))
        for each in reversed(waiting):
            if id(each) in self._owned:
                self.disown(each)
                heir.take(each)

    def lay(self, scenery: Scenery) -> Sequence[Any]:
        return scenery.make(*scenery.arguments, self)

    def make(self, kind: Any, classes: str, **traits: object) -> Any:
        """Makes any ipywidgets control, with CSS classes and no layout or style of its own."""
        if hasattr(kind, "style"):
            style = kind.style.klass
            if style not in self._styles:
                self._styles[style] = style()
            traits["style"] = self._styles[style]
        return self.own(kind(layout=self.layout, _dom_classes=classes.split(), **traits))

    def box(self, classes: str, children: Iterable[ipywidgets.Widget]) -> ipywidgets.Box:
        return self.make(ipywidgets.Box, classes, children=tuple(children))

    def html(self, classes: str, value: str = "") -> ipywidgets.HTML:
        return self.make(
            ipywidgets.HTML, classes, value=str(join(value) if isinstance(value, Text) else value)
        )

    def style(self, *paths: Path) -> ipywidgets.HTML:
        """Makes an unseen widget that brings stylesheets into the page while it is shown."""
        return self.html("dw-style", tag("style", Markup(stylesheet(*paths))))

    def button(self, classes: str, text: str, action: Callable[[], None]) -> ipywidgets.Button:
        button = self.make(ipywidgets.Button, f"dw-button {classes}", description=local(text))
        button.on_click(lambda _: action())
        return button

    def send_changes(self) -> None:
        """Send again whatever has changed since its widget was made.

        A page drops a widget's updates until that widget's script has loaded.
        """
        for widget, names in list(self._changed.items()):
            widget.send_state(names.intersection(widget.keys))

    def close(self) -> None:
        # Containers go before their parts, so the browser never draws with a part missing.
        for widget in reversed(self._owned.values()):
            widget.close()
        self._owned.clear()
        self._changed.clear()

    def _note_change(self, change: Any) -> None:
        self._changed.setdefault(change["owner"], set()).add(change["name"])


def set_class(widget: ipywidgets.DOMWidget, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def grey_out(button: ipywidgets.Button, reason: str | None) -> None:
    """Disable a button and say why, or enable it with None."""
    words = local(reason) if reason else ""
    if (button.tooltip or "") != words:
        with button.hold_sync():
            button.disabled, button.tooltip = bool(words), words
