"""One visitor's widgets, and as much of Jupyter's kernel as a page needs to use them.

It runs no code that it is sent, and opens no widget on request. Of a widget's state, a browser can
set only what a person types or slides.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import ipywidgets

from dragonwidgets.app.kernels import wire
from dragonwidgets.app.kernels.comms import Comm, Model, current

T = TypeVar("T")

ROOT_ID = "root"  # every page shows the widget of this name, which is its own kernel's

_WIDGET, _CONTROL = "jupyter.widget", "jupyter.widget.control"
_WIDGET_PROTOCOL = {"version": ipywidgets.__protocol_version__}
_SETTABLE = {ipywidgets.Text: str, ipywidgets.IntSlider: int}
_KERNEL_INFO = {
    "status": "ok",
    "protocol_version": "5.3",
    "implementation": "dragonwidgets",
    "language_info": {"name": "python"},
}


class VirtualKernel:
    def __init__(self, send: Callable[[str | bytes], None], protocol: str | None) -> None:
        self.models: dict[str, Model] = {}
        self.comms: dict[str, Comm] = {}  # of those that have a widget behind them
        self._send, self._protocol = send, protocol
        self._control: str | None = None
        # A page asks for all the widgets at once, and needs no news of them before that.
        self._watched = self._told_all = False

    def run(self, work: Callable[[], T]) -> T:
        token = current.set(self)
        try:
            return work()
        finally:
            current.reset(token)

    def show(self, widget: ipywidgets.Widget) -> None:
        """Make this the page's content."""
        self.run(lambda: ipywidgets.Box([widget], model_id=ROOT_ID))

    def add(self, comm_id: str, model: Model, live: Comm | None = None) -> None:
        self.models[comm_id] = model
        if live:
            self.comms[comm_id] = live
        if self._watched:
            data = {"state": model.state, "buffer_paths": list(model.buffers)}
            content = {"comm_id": comm_id, "target_name": _WIDGET, "data": data}
            self._write("comm_open", content, None, _WIDGET_PROTOCOL, list(model.buffers.values()))

    def remove(self, comm_id: str) -> None:
        self.comms.pop(comm_id, None)
        if self.models.pop(comm_id, None) and self._watched:
            self._write("comm_close", {"comm_id": comm_id, "data": {}})

    def publish(self, comm_id: str, data: dict[str, Any], buffers: Any = None) -> None:
        if self._watched:
            self._write("comm_msg", {"comm_id": comm_id, "data": data}, None, None, buffers or ())

    def receive(self, request: wire.Request) -> None:
        kind, content = request.header["msg_type"], request.content
        self._write("status", {"execution_state": "busy"}, request)
        if kind == "kernel_info_request":
            self._write("kernel_info_reply", _KERNEL_INFO, request)
        elif kind == "comm_info_request":  # a page that waited too long asks for them one by one
            self._watched = True
            comms = {comm_id: {"target_name": _WIDGET} for comm_id in list(self.models)}
            self._write("comm_info_reply", {"status": "ok", "comms": comms}, request)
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
        self.models.clear()

    def mute(self) -> None:
        self._watched = False

    def _write(self, kind: str, content: dict[str, Any], *more: Any) -> None:
        self._send(wire.write(kind, content, self._protocol, *more))

    def _deliver(self, comm_id: str, data: dict[str, Any], request: wire.Request) -> None:
        if comm_id == self._control:
            if data.get("method") == "request_states" and not self._told_all:
                self._send_states(comm_id)
        elif data.get("method") == "request_state" and (model := self.models.get(comm_id)):
            update = {"method": "update", "state": model.state, "buffer_paths": list(model.buffers)}
            self.publish(comm_id, update, list(model.buffers.values()))
        elif (target := self.comms.get(comm_id)) and (allowed := _allowed(target.widget, data)):
            message = {"content": {"data": allowed}, "buffers": request.buffers}
            self.run(lambda: target.handle(message))

    def _send_states(self, control: str) -> None:
        self._watched = self._told_all = True
        states, paths = {}, []
        buffers: list[object] = []
        for comm_id, model in list(self.models.items()):
            names = ("model_name", "model_module", "model_module_version")
            states[comm_id] = {n: model.state[f"_{n}"] for n in names} | {"state": model.state}
            paths += [[comm_id, "state", *path] for path in model.buffers]
            buffers += model.buffers.values()
        data = {"method": "update_states", "states": states, "buffer_paths": paths}
        self.publish(control, data, buffers)


def _allowed(widget: ipywidgets.Widget, data: dict[str, Any]) -> dict[str, Any] | None:
    """The part of a browser's message that its widget may hear."""
    method, content, state = map(data.get, ("method", "content", "state"))
    if method == "custom" and isinstance(content, dict):
        return {"method": method, "content": content}
    value = state.get("value") if method == "update" and isinstance(state, dict) else None
    if type(value) is _SETTABLE.get(type(widget)):
        return {"method": method, "state": {"value": value}}
    return None
