"""What ties a widget to the kernel that it was made in, in place of Jupyter's own comms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol
from uuid import uuid4

import comm
import ipywidgets
from ipywidgets.widgets import widget as widget_module


class Owner(Protocol):
    def add(self, opened: "Comm", data: dict[str, Any], buffers: Any) -> None: ...
    def add_packed(self, messages: Sequence[bytes]) -> None: ...
    def remove(self, comm_id: str) -> None: ...
    def publish(self, comm_id: str, data: dict[str, Any], buffers: Any = None) -> None: ...


current: ContextVar[Owner] = ContextVar("kernel")


class Comm:
    """As much of a `comm.base_comm.BaseComm` as a widget uses."""

    widget: ipywidgets.Widget | None = None

    def __init__(
        self, data: dict[str, Any], buffers: Any, comm_id: str | None = None, **_: object
    ) -> None:
        self._kernel, self.comm_id = current.get(), comm_id or uuid4().hex
        self._kernel.add(self, data, buffers)

    def on_msg(self, handle: Any) -> None:
        self.handle, self.widget = handle, handle.__self__

    def send(self, data: dict[str, Any], buffers: Any = None) -> None:
        self._kernel.publish(self.comm_id, data, buffers)

    def close(self) -> None:
        self._kernel.remove(self.comm_id)


class _NoTable(dict[str, ipywidgets.Widget]):
    """Stands in for ipywidgets' table of all widgets, through which one could name another's."""

    def __setitem__(self, key: str, widget: ipywidgets.Widget) -> None:
        pass


@contextmanager
def widgets_in_kernels() -> Iterator[None]:
    """Meanwhile, each new widget belongs to the `VirtualKernel` in whose `run` it is made."""
    if isinstance(widget_module._instances, _NoTable):
        yield
        return
    usual = comm.create_comm, widget_module._instances
    comm.create_comm, widget_module._instances = Comm, _NoTable()  # type: ignore[assignment]
    try:
        yield
    finally:
        comm.create_comm, widget_module._instances = usual
