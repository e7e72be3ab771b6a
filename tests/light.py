"""A visitor without a browser, which loads the real page and speaks the widgets' own protocol."""

import asyncio
import html
import json
import re
from uuid import uuid4

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from dragonwidgets.hosts.virtual.wire import PROTOCOL


class Visitor:
    """`cookie` is an earlier visitor's, to come back as the same person."""

    def __init__(self, url, cookie="", keep=False, deflates=True):
        self.url, self.cookie, self._deflating = url, cookie, {} if deflates else None
        self.widgets, self.ended = {}, None  # `ended` is the code and reason of a closed socket
        self.heard = [] if keep else None
        self._answered, self._changed, self._classes = set(), asyncio.Event(), {}

    async def get(self, address, **options):
        headers = {"Cookie": self.cookie, **options.pop("headers", {})}
        page = await AsyncHTTPClient().fetch(
            self.url + address, raise_error=False, headers=headers, request_timeout=300, **options
        )
        cookies = [cookie.split(";")[0] for cookie in page.headers.get_list("Set-Cookie")]
        self.cookie = "; ".join(filter(None, [*cookies, self.cookie]))
        return page

    async def arrive(self, query, **headers):
        await self.get(f"?{query}")
        await self.connect(query, **headers)
        await self.until(lambda: self.has_board or self.ended)
        return self

    async def connect(self, query, **headers):
        address = f"ws{self.url[4:]}api/kernels/board/channels?session_id={uuid4()}&{query}"
        request = HTTPRequest(
            address, headers={"Cookie": self.cookie, **headers}, request_timeout=300
        )
        self.socket = await websocket_connect(
            request, subprotocols=[PROTOCOL], compression_options=self._deflating
        )
        self._reader = asyncio.create_task(self._read())
        control = {"comm_id": uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        self.request("comm_open", control)
        self.request("comm_msg", control | {"data": {"method": "request_states"}})

    async def leave(self):
        self.socket.close()
        await self._reader

    @property
    def has_board(self):
        return bool(self.widgets.get("root", {}).get("children"))

    @property
    def match(self):
        return re.search(r"match=(\w+)", self.widget("dw-gallery")["value"])[1]

    @property
    def frame(self):
        return self.widgets[self._channel]["frame"]

    def find(self, css_class):
        """The ids of the widgets that have this class, in the order that they were made."""
        known = self._classes.get(css_class)
        if not known or known[0] not in self.widgets:
            found = (k for k, w in self.widgets.items() if css_class in w.get("_dom_classes", ()))
            self._classes[css_class] = list(found)
        return self._classes[css_class]

    def widget(self, css_class, index=0):
        return self.widgets[self.find(css_class)[index]]

    def shows(self, css_class, index=0):
        return "dw-hidden" not in self.widget(css_class, index)["_dom_classes"]

    def text(self, css_class="dw-status"):
        return html.unescape(re.sub("<[^>]*>", "", self.widget(css_class)["value"]))

    def click(self, css_class, index=0):
        """Whether or not the button is enabled or shown, as any browser can."""
        self.tell(self.find(css_class)[index], method="custom", content={"event": "click"})

    def type(self, css_class, value):
        self.tell(self.find(css_class)[0], method="update", state={"value": value})

    def send(self, action, files=(), **more):
        """What a tap or a key sends."""
        content = {"action": action, "serial": self.frame["serial"], **more}
        self.tell(self._channel, files, method="custom", content=content)

    def tell(self, widget, files=(), **data):
        self.request("comm_msg", {"comm_id": widget, "data": data}, files)

    def request(self, kind, content, files=()):
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": "light", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        if not self.socket.protocol.is_closing():
            frame = serialize_msg_to_ws_v1([*parts, *files], "shell")
            writing = self.socket.write_message(frame, binary=True)
            writing.add_done_callback(lambda done: done.cancelled() or done.exception())
        return header["msg_id"]

    async def catch_up(self):
        """Until the server has read all that was sent, and this has all that it sent before."""
        if not self.ended:
            asked = self.request("kernel_info_request", {})
            await self.until(lambda: asked in self._answered or self.ended)

    async def until(self, condition):
        while not condition():
            assert not self.ended, self.ended
            self._changed.clear()
            await self._changed.wait()

    @property
    def _channel(self):
        return self.widget("dw-window")["channel"].removeprefix("IPY_MODEL_")

    async def _read(self):
        refusal = None
        while (raw := await self.socket.read_message()) is not None:
            if isinstance(raw, str):
                refusal = json.loads(raw)["refusal"]
                continue
            if self.heard is not None:
                self.heard.append(raw)
            header, parent, _, content = deserialize_msg_from_ws_v1(raw)[1][:4]
            if b'"kernel_info_reply"' in header:
                self._answered.add(json.loads(parent)["msg_id"])
            elif b'"status"' not in header:
                self._follow(json.loads(header)["msg_type"], json.loads(content))
            self._changed.set()
        self.ended = (self.socket.close_code, refusal)
        self._changed.set()

    def _follow(self, kind, content):
        data = content.get("data", {})
        if kind == "comm_open":
            self.widgets[content["comm_id"]] = data["state"]
        elif kind == "comm_close":
            del self.widgets[content["comm_id"]]
        elif data.get("method") == "update":
            self.widgets[content["comm_id"]].update(data["state"])
        elif "download" in data.get("content", {}):
            self.download = data["content"]["text"]
