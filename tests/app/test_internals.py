"""What the virtual kernels assume of ipywidgets and Voilà. If one of these fails after an upgrade,
hosts/virtual/ or hosts/server/kernels/ needs to follow."""

import inspect
import json
import re
from posixpath import normpath

import ipywidgets
import pytest
from ipywidgets.widgets import widget as widget_module
from jupyter_server.services.kernels.connection import base as theirs

from dragonwidgets.hosts.virtual import wire
from dragonwidgets.hosts.virtual.comms import widgets_in_kernels
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from tests.light import Visitor


def test_a_widget_opens_through_the_comm_package_and_is_found_through_one_table():
    kernel = VirtualKernel(print)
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


def test_the_request_for_all_states_is_answered_as_by_an_empty_kernel(kernel):
    def request(kind, **content):
        header = {"msg_id": "1", "msg_type": kind, "session": ""}
        return wire.Request(header, {"comm_id": "control", **content}, [])

    messages = []
    ours = VirtualKernel(messages.append)
    ours.receive(request("comm_open", target_name="jupyter.widget.control"))
    ours.receive(request("comm_msg", data={"method": "request_states"}))
    control = ipywidgets.comm.create_comm()
    ipywidgets.Widget.handle_control_comm_opened(control, {"metadata": {"version": "1.0.0"}})
    control.handle_msg({"content": {"data": {"method": "request_states"}}})
    assert json.loads(wire.as_older(messages[-2]))["content"]["data"] == kernel.messages[-1][1]


async def test_a_board_comes_compressed_or_plain_as_its_page_can_take_it(served):
    sizes = {}
    for offer in (True, False):
        visitor = await Visitor(served.url, keep=True, deflates=offer).arrive("game=dragon-wheel")
        served.visitors.append(visitor)
        sizes[offer] = visitor.socket.protocol._wire_bytes_in
        assert (visitor.text(), len(visitor.widgets) > 100) == (
            "Roll the dragon dice to begin.",
            True,
        )
    assert sizes[True] < 330_000 < sizes[False] / 2


async def test_voila_renders_the_page_without_a_kernel_and_serves_its_scripts(served):
    page = (await served.get("?game=ludo-dash")).body.decode()
    config = json.loads(re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', page, re.S)[1])
    assert (config["kernelId"], '"model_id": "root"' in page) == ("board", True)
    assert "<title>Ludo Dash 3D</title>" in page
    static, extensions = config["fullStaticUrl"], config["fullLabextensionsUrl"]
    scripts = [f"{extensions}/{e['name']}/{e['load']}" for e in config["federated_extensions"]]
    assert len(scripts) == 4
    for script in (f"{static}/voila.js", *scripts):
        answer = await served.get(normpath(script.replace("\\", "/"))[1:])
        assert (answer.code, answer.headers["Cache-Control"]) == (200, "max-age=31536000")
    for nothing in (f"{static}/nothing.js", f"{static}/..%2Findex.html.j2"):
        assert (await served.get(nothing[1:])).code == 404


async def test_no_route_of_voilas_own_is_mounted(served):
    await served.start(token="s3")
    visitor = await served.visit("game=ludo-dash&token=s3")
    for address in ("login", "logout", "voila/templates/lab/static/voila.js", "voila/api/themes/x"):
        assert b"There is no such page" in (await served.get(address, by=visitor)).body


@pytest.mark.parametrize("buffers", [[], [b"", b"\0\1\2"]])
def test_our_framing_is_that_of_jupyters_server(buffers):
    ours = wire.write("comm_msg", {"data": "雨"}, None, None, buffers)
    channel, parts = theirs.deserialize_msg_from_ws_v1(ours)
    assert (channel, parts[4:]) == ("iopub", buffers)
    assert theirs.serialize_msg_to_ws_v1(parts, channel) == ours
    older = wire.as_older(ours)
    whole = theirs.deserialize_binary_message(older) if buffers else json.loads(older)
    assert (whole["content"], whole["buffers"]) == ({"data": "雨"}, buffers)
    sent = theirs.serialize_binary_message(whole)
    for raw, protocol in ((ours, wire.PROTOCOL), (older, None), (sent, None)):
        assert wire.read(raw, protocol)[1:] == ({"data": "雨"}, buffers)
