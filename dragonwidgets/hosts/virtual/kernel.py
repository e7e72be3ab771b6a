"""One visitor's widgets, and as much of Jupyter's kernel as a page needs to use them.

It runs no code that it is sent, and opens no widget on request. Of a widget's state, a browser can
set only what a person types or slides.

Each widget is sent as it is made, and never in answer to a page's request for all states. A page
reads nothing past a `comm_open` until that widget's script has loaded, so it misses no update.
After the answer to such a request it would drop them all until then.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import ipywidgets

from dragonwidgets.hosts.virtual import wire
from dragonwidgets.hosts.virtual.comms import Comm, current

T = TypeVar("T")

ROOT_ID = "root"  # every page shows the widget of this name, which is its own kernel's

_WIDGET, _CONTROL = "jupyter.widget", "jupyter.widget.control"
_WIDGET_PROTOCOL = {"version": ipywidgets.__protocol_version__}
_SETTABLE = {ipywidgets.Text: str, ipywidgets.IntSlider: int}
_UNPROMPTED = ("catch-up", "recall", "ping")  # the actions that a page sends by itself
_KERNEL_INFO = {
    "status": "ok",
    "protocol_version": "5.3",
    "implementation": "dragonwidgets",
    "language_info": {"name": "python"},
}


class VirtualKernel:
    def __init__(
        self,
        send: Callable[[bytes], None],
        send_deflated: Callable[[Sequence[bytes]], None] = lambda messages: None,
    ) -> None:
        self.comms: dict[str, Comm] = {}
        self.on_use: Callable[[], None] = lambda: None  # is told when a person taps or types
        self._send, self._send_deflated = send, send_deflated
        self._control: str | None = None
        self._muted = False

    def run(self, work: Callable[[], T]) -> T:
        token = current.set(self)
        try:
            return work()
        finally:
            current.reset(token)

    def open_page(self) -> None:
        """Makes the root widget at once: a page gives up on one that follows its first answer."""
        self._root = self.run(lambda: ipywidgets.Box(model_id=ROOT_ID, _dom_classes=["dw-root"]))

    def show(self, widget: ipywidgets.Widget) -> None:
        """Make this the page's content."""
        self._root.children = [widget]

    def add(self, opened: Comm, data: dict[str, Any], buffers: Any) -> None:
        self.comms[opened.comm_id] = opened
        content = {"comm_id": opened.comm_id, "target_name": _WIDGET, "data": data}
        self._write("comm_open", content, None, _WIDGET_PROTOCOL, buffers or ())

    def add_packed(self, messages: Sequence[bytes]) -> None:
        """Open models that have no widget behind them, by messages that are ready to send."""
        self._send_deflated(messages)

    def remove(self, comm_id: str) -> None:
        self.comms.pop(comm_id, None)
        self._write("comm_close", {"comm_id": comm_id, "data": {}})

    def publish(self, comm_id: str, data: dict[str, Any], buffers: Any = None) -> None:
        self._write("comm_msg", {"comm_id": comm_id, "data": data}, None, None, buffers or ())

    def receive(self, request: wire.Request) -> None:
        kind, content = request.header["msg_type"], request.content
        self._write("status", {"execution_state": "busy"}, request)
        if kind == "kernel_info_request":
            self._write("kernel_info_reply", _KERNEL_INFO, request)
        elif kind == "comm_info_request":  # from a page that has waited four seconds for states
            self._write("comm_info_reply", {"status": "ok", "comms": {}}, request)
        elif isinstance(comm_id := content.get("comm_id"), str):
            if kind == "comm_open" and content.get("target_name") == _CONTROL:
                self._control = comm_id
            elif kind == "comm_msg" and isinstance(data := content.get("data"), dict):
                self._deliver(comm_id, data, request)
        self._write("status", {"execution_state": "idle"}, request)

    def close(self) -> None:
        """Free whatever is left, without a word to the page."""
        self.mute()
        for left in list(self.comms.values()):
            if left.widget:
                left.widget.close()
        self.comms.clear()

    def mute(self) -> None:
        self._muted = True

    def _write(self, kind: str, content: dict[str, Any], *more: Any) -> None:
        if not self._muted:
            self._send(wire.write(kind, content, *more))

    def _deliver(self, comm_id: str, data: dict[str, Any], request: wire.Request) -> None:
        if comm_id == self._control:
            self.publish(comm_id, {"method": "update_states", "states": {}, "buffer_paths": []})
        elif (target := self.comms.get(comm_id)) and (allowed := _allowed(target.widget, data)):
            if allowed.get("content", {}).get("action") not in _UNPROMPTED:
                self.on_use()
            message = {"content": {"data": allowed}, "buffers": request.buffers}
            self.run(lambda: target.handle(message))


def _allowed(widget: ipywidgets.Widget, data: dict[str, Any]) -> dict[str, Any] | None:
    """The part of a browser's message that its widget may hear."""
    method, content, state = map(data.get, ("method", "content", "state"))
    if method == "custom" and isinstance(content, dict):
        return {"method": method, "content": content}
    value = state.get("value") if method == "update" and isinstance(state, dict) else None
    if type(value) is _SETTABLE.get(type(widget)):
        return {"method": method, "state": {"value": value}}
    return None
