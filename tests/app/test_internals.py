"""What dragonwidgets/app/kernels assumes of ipywidgets and Voilà. If one of these fails after an
upgrade, that folder needs to follow."""

import inspect
import json
import re
from posixpath import normpath

import ipywidgets
import pytest
from ipywidgets.widgets import widget as widget_module

from dragonwidgets.app.kernels import wire
from dragonwidgets.app.kernels.comms import widgets_in_kernels
from dragonwidgets.app.kernels.kernel import VirtualKernel


def test_a_widget_opens_through_the_comm_package_and_is_found_through_one_table():
    kernel = VirtualKernel(print, None)
    with widgets_in_kernels():
        button = kernel.run(ipywidgets.Button)
        assert kernel.comms[button.model_id].widget is button
        reference = f"IPY_MODEL_{button.model_id}"
        assert ipywidgets.widget_serialization["from_json"](reference, None) == reference
        with pytest.raises(LookupError):
            ipywidgets.Layout()  # outside any kernel
        kernel.close()
    assert (button.comm, kernel.comms) == (None, {})


def test_a_widget_uses_no_more_of_its_comm_than_ours_has():
    used = set(re.findall(r"self\.comm\.(\w+)", inspect.getsource(widget_module)))
    assert used - {"kernel"} == {"on_msg", "comm_id", "send", "close"}


def test_all_states_are_sent_as_ipywidgets_sends_them(kernel):
    def request(kind, **content):
        header = {"msg_id": "1", "msg_type": kind, "session": ""}
        return wire.Request(header, {"comm_id": "control", **content}, [])

    frames = []
    ours = VirtualKernel(frames.append, None)
    with widgets_in_kernels():
        ours.run(lambda: ipywidgets.Layout(model_id="a"))
        ours.receive(request("comm_open", target_name="jupyter.widget.control"))
        ours.receive(request("comm_msg", data={"method": "request_states"}))
        ours.close()
    ipywidgets.Layout(model_id="a")
    control = ipywidgets.comm.create_comm()
    ipywidgets.Widget.handle_control_comm_opened(control, {"metadata": {"version": "1.0.0"}})
    control.handle_msg({"content": {"data": {"method": "request_states"}}})
    assert json.loads(frames[-2])["content"]["data"] == kernel.messages[-1][1]


async def test_voila_renders_the_page_without_a_kernel_and_serves_its_scripts(served):
    page = (await served.get("?game=ludo-dash")).body.decode()
    config = json.loads(re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', page, re.S)[1])
    assert (config["kernelId"], '"model_id": "root"' in page) == ("board", True)
    assert "<title>Ludo Dash 3D</title>" in page
    scripts = [f"labextensions/{e['name']}/{e['load']}" for e in config["federated_extensions"]]
    assert len(scripts) == 4
    for script in ("static/voila.js", *scripts):
        assert (await served.get(normpath(f"voila/{script}".replace("\\", "/")))).code == 200
    for nothing in ("static/nothing.js", "static/..%2Findex.html.j2", "templates/x/static/y.js"):
        assert (await served.get(f"voila/{nothing}")).code in (403, 404)
