"""One visitor's widgets, and as much of Jupyter's kernel as a page needs to use them.

It runs no code that it is sent, and opens no widget on request. Of a widget's state, a browser can
set only what a person types or slides.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar
from uuid import uuid4

import comm
import ipywidgets
from ipywidgets.widgets import widget as widget_module

from dragonwidgets.app.kernels import wire

T = TypeVar("T")

ROOT_ID = "root"  # every page shows the widget of this name, which is its own kernel's

_CONTROL = "jupyter.widget.control"
_SETTABLE = {ipywidgets.Text: str, ipywidgets.IntSlider: int}
_KERNEL_INFO = {
    "status": "ok",
    "protocol_version": "5.3",
    "implementation": "dragonwidgets",
    "language_info": {"name": "python"},
}

_current: ContextVar["VirtualKernel"] = ContextVar("kernel")


class _Comm:
    """As much of a `comm.base_comm.BaseComm` as a widget uses."""

    widget: ipywidgets.Widget

    def __init__(self, comm_id: str | None = None, **opening: Any) -> None:
        self._kernel, self.comm_id = _current.get(), comm_id or uuid4().hex
        self._kernel.comms[self.comm_id] = self
        self._kernel.publish("comm_open", self.comm_id, **opening)

    def on_msg(self, handle: Any) -> None:
        self.handle, self.widget = handle, handle.__self__

    def send(self, **message: Any) -> None:
        self._kernel.publish("comm_msg", self.comm_id, **message)

    def close(self) -> None:
        self._kernel.comms.pop(self.comm_id, None)
        self._kernel.publish("comm_close", self.comm_id, data={})


class _NoTable(dict[str, ipywidgets.Widget]):
    """Stands in for ipywidgets' table of all widgets, through which one could name another's."""

    def __setitem__(self, key: str, widget: ipywidgets.Widget) -> None:
        pass


@contextmanager
def widgets_in_kernels() -> Iterator[None]:
    """Meanwhile, each new widget belongs to the `VirtualKernel` in whose `run` it is made."""
    usual = comm.create_comm, widget_module._instances
    comm.create_comm, widget_module._instances = _Comm, _NoTable()  # type: ignore[assignment]
    try:
        yield
    finally:
        comm.create_comm, widget_module._instances = usual


class VirtualKernel:
    def __init__(self, send: Callable[[str | bytes], None], protocol: str | None) -> None:
        self.comms: dict[str, _Comm] = {}
        self._send, self._protocol = send, protocol
        self._control: str | None = None
        # A page asks for all the widgets at once, and needs no news of them before that.
        self._watched = self._told_all = False

    def run(self, work: Callable[[], T]) -> T:
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)

    def show(self, widget: ipywidgets.Widget) -> None:
        """Make this the page's content."""
        self.run(lambda: ipywidgets.Box([widget], model_id=ROOT_ID))

    def publish(
        self, kind: str, comm_id: str, metadata: Any = None, buffers: Any = None, **content: Any
    ) -> None:
        if self._watched:
            self._write(kind, {"comm_id": comm_id, **content}, None, metadata, buffers or ())

    def receive(self, request: wire.Request) -> None:
        kind, content = request.header["msg_type"], request.content
        self._write("status", {"execution_state": "busy"}, request)
        if kind == "kernel_info_request":
            self._write("kernel_info_reply", _KERNEL_INFO, request)
        elif kind == "comm_info_request":  # a page that waited too long asks for them one by one
            self._watched = True
            comms = dict.fromkeys(self.comms, {"target_name": "jupyter.widget"})  # noqa: RUF024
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
            if hasattr(left, "widget"):
                left.widget.close()
        self.comms.clear()

    def mute(self) -> None:
        self._watched = False

    def _write(self, kind: str, content: dict[str, Any], *more: Any) -> None:
        self._send(wire.write(kind, content, self._protocol, *more))

    def _deliver(self, comm_id: str, data: dict[str, Any], request: wire.Request) -> None:
        if comm_id == self._control:
            if data.get("method") == "request_states" and not self._told_all:
                self._send_states(comm_id)
        elif (target := self.comms.get(comm_id)) and (allowed := _allowed(target.widget, data)):
            message = {"content": {"data": allowed}, "buffers": request.buffers}
            self.run(lambda: target.handle(message))

    def _send_states(self, control: str) -> None:
        self._watched = self._told_all = True
        models = {
            comm_id: {
                "model_name": each.widget._model_name,
                "model_module": each.widget._model_module,
                "model_module_version": each.widget._model_module_version,
                "state": each.widget.get_state(),
            }
            for comm_id, each in self.comms.items()
        }
        states, paths, buffers = widget_module._remove_buffers(models)
        data = {"method": "update_states", "states": states, "buffer_paths": paths}
        self.publish("comm_msg", control, data=data, buffers=buffers)


def _allowed(widget: ipywidgets.Widget, data: dict[str, Any]) -> dict[str, Any] | None:
    """The part of a browser's message that its widget may hear."""
    method, content, state = map(data.get, ("method", "content", "state"))
    if method == "request_state":
        return {"method": method}
    if method == "custom" and isinstance(content, dict):
        return {"method": method, "content": content}
    value = state.get("value") if method == "update" and isinstance(state, dict) else None
    if type(value) is _SETTABLE.get(type(widget)):
        return {"method": method, "state": {"value": value}}
    return None
