"""A stand-in for the kernel's event loop, and ways to use a board without a browser."""

import html
import re
from dataclasses import dataclass

import comm
import ipywidgets

from dragonwidgets.boards.strips.heatmap import Heatmap
from dragonwidgets.hosts.notebook import host
from dragonwidgets.table import clock
from dragonwidgets.work.workers import AtOnce


@dataclass
class Pending:
    due: float
    work: object
    timers: list

    def cancel(self):
        self.timers[:] = [timer for timer in self.timers if timer is not self]


class Kernel:
    def __init__(self, monkeypatch):
        self.now = 0.0
        self.timers = []
        self.messages = []
        monkeypatch.setattr(host, "_threads", AtOnce())
        monkeypatch.setattr(clock, "running_loop", lambda: self)
        monkeypatch.setattr("dragonwidgets.boards.common.playback.monotonic", lambda: self.now)
        # This clock runs far ahead of a bot's thread, so the board waits for that instead.
        monkeypatch.setattr("dragonwidgets.table.own_bots._PROMPT_SECONDS", 30)
        monkeypatch.setattr(
            comm.DummyComm,
            "publish_msg",
            lambda _, kind, data=None, **more: self.messages.append((kind, data)),
        )

    def is_closed(self):
        return False

    def call_later(self, seconds, work):
        self.timers.append(Pending(self.now + seconds, work, self.timers))
        return self.timers[-1]

    def call_soon_threadsafe(self, work):
        self.call_later(0, work)

    def wait(self, seconds=60):
        end = self.now + seconds
        while self.timers and (timer := min(self.timers, key=lambda t: t.due)).due <= end:
            timer.cancel()
            self.now = timer.due
            timer.work()
        self.now = end

    @property
    def widgets(self):
        return len(ipywidgets.widgets.widget._instances)


def find_all(widget, css_class):
    found = [widget] if css_class in widget._dom_classes else []
    for child in getattr(widget, "children", ()):
        found += find_all(child, css_class)
    return found


def find(board, css_class):
    return find_all(board, css_class)[0]


def text(board, css_class="dw-status"):
    return html.unescape(re.sub(r"<[^>]*>", "", find(board, css_class).value))


def click(board, *css_classes):
    """Clicks whether or not the button is enabled, as any browser can."""
    for css_class in css_classes:
        find(board, css_class).click()


def frame(board):
    return find(board, "dw-window").channel.frame


def resting_poses(board):
    return at_rest(frame(board))


def at_rest(sent):
    """Each pose, without how its actor gets there."""
    journeys = ("legs", "wait", "toss", "whirl")
    return {
        name: {key: value for key, value in pose.items() if key not in journeys}
        for name, pose in sent["poses"].items()
    }


def send(board, content=None, files=(), **fields):
    """What a tap or a key sends."""
    content = {"serial": frame(board)["serial"], **fields} if fields else content
    find(board, "dw-window").channel._handle_custom_msg(content, files)


def heat_mesh(board):
    return board._strips._open[Heatmap]._mesh
