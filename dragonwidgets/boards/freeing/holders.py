"""Finds out whether the user's code can still reach a board.

Python's own count of references cannot tell: ipywidgets holds every widget, and IPython every
result. So this follows references from the user's variables, and from the other widgets.
"""

import gc
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from logging import Logger
from types import FunctionType, ModuleType
from typing import Any

from comm.base_comm import BaseComm
from ipywidgets import Box, Output, Widget
from ipywidgets.widgets import widget as widget_module
from traitlets import directional_link, link

_MOST_SEARCHED = 300_000  # objects; past that, every board counts as held

# Each leads to boards without being anybody's way to them.
_NO_HOLDERS = (BaseComm, Logger, link, directional_link)
_INNER_PARTS = ("dragonwidgets.boards", "dragonwidgets.scene", "dragonwidgets.engine", "pythreejs")
_VIEW = "application/vnd.jupyter.widget-view+json"


def all_widgets() -> list[Widget]:
    return list(widget_module._instances.values())  # noqa: SLF001 - its public name is deprecated


def with_their_boxes(widgets: Iterable[Widget]) -> set[Widget]:
    """These, and every box that one of them is inside."""
    boxes = defaultdict(list)
    for box in all_widgets():
        for child in box.children if isinstance(box, Box) else ():
            boxes[child].append(box)
    found, waiting = set(), list(widgets)
    while waiting:
        if (widget := waiting.pop()) not in found:
            found.add(widget)
            waiting += boxes[widget]
    return found


def is_in_an_output(board: Widget) -> bool:
    """Whether an Output widget displays it, alone or in a box."""
    outputs = (each for out in all_widgets() if isinstance(out, Output) for each in out.outputs)
    shown = {output.get("data", {}).get(_VIEW, {}).get("model_id") for output in outputs}
    return any(widget.comm and widget.model_id in shown for widget in with_their_boxes([board]))


def _own_module(name: object) -> list[object]:
    """The variables of one of the user's own files."""
    module = sys.modules.get(name) if isinstance(name, str) else None
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    installed = not file or file.startswith((sys.prefix, sys.base_prefix)) or "-packages" in file
    ours = str(name).partition(".")[0] in ("dragonwidgets", "__main__")
    return [] if installed or ours else list(vars(module).values())


def _leads_to(value: Any) -> list[object]:
    kind = type(value)  # not isinstance, which a proxy would answer with code of its own
    if issubclass(kind, ModuleType):
        return _own_module(vars(value).get("__name__"))
    if issubclass(kind, FunctionType):
        parts = value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)
        return [*parts, sys.modules.get(value.__module__)]
    if issubclass(kind, type):
        own = value.__module__ == "__main__" or _own_module(value.__module__)
        return [*vars(value).values(), sys.modules.get(value.__module__)] if own else []
    inner = str(kind.__module__).startswith(_INNER_PARTS) and not issubclass(kind, Box)
    if inner or issubclass(kind, _NO_HOLDERS) or (kind is dict and "__builtins__" in value):
        return []
    return gc.get_referents(value)


def not_held(boards: Collection[Widget], shell: Any) -> list[Widget]:
    """The boards are not shown, so neither are their boxes, and what else is in those."""
    unseen = with_their_boxes(boards)
    while more := {part for w in unseen if isinstance(w, Box) for part in w.children} - unseen:
        unseen |= more
    level: list[object] = [*set(all_widgets()) - unseen]
    level += [v for name, v in list(shell.user_ns.items()) if name not in shell.user_ns_hidden]
    reached: dict[int, object] = {id(shell): shell}  # it leads to everything
    while level:
        fresh = {id(each): each for each in filter(gc.is_tracked, level) if id(each) not in reached}
        reached |= fresh
        if len(reached) > _MOST_SEARCHED:
            return []
        level = [further for value in fresh.values() for further in _leads_to(value)]
    return [board for board in boards if id(board) not in reached]
