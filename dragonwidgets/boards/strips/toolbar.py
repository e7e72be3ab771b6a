"""Undo, the move log, replay, download and upload, speed, mute and marks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from dragonwidgets.boards.host import Host
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.phrases import log_line
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.markup import tag
from dragonwidgets.play.match import Match
from dragonwidgets.scene.kit import set_class

_SPEEDS = (0.5, 1, 2, 4)
_LOG_LINES = 100


class Toolbar(Strip):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        kit = self.kit
        self._log_open = self._updating = False

        def tool(name: str, action: Callable[[], None], classes: str = "") -> Any:
            classes = f"dw-tool dw-{name.lower()} {classes}"
            return kit.button(classes, name, partial(host.attempt, action))

        self._undo = tool("Undo", self._take_back)
        self._show_log = tool("Log", self._toggle_log, "dw-toggle")
        download = tool("Download", self._send_record)
        # The bridge opens the file picker: a browser allows that only during the click.
        self._upload = tool("Upload", lambda: None)
        self._speed = tool("Speed", self._next_speed)
        self._mute = tool("Mute", partial(self._toggle, "muted"), "dw-toggle")
        self._marks = tool("Marks", partial(self._toggle, "marks"), "dw-toggle")
        self._slider = kit.make(ipywidgets.IntSlider, "dw-replay", max=1, readout=False)
        self._slider.observe(self._on_slide, "value")
        self._position = kit.html("dw-position")
        self._log = kit.html("dw-moves dw-hidden")
        history = [self._undo, self._slider, self._position, self._show_log]
        extras = [download, self._upload, self._speed, self._mute, self._marks]
        parts = [kit.box("dw-tools dw-history", history), kit.box("dw-tools", extras), self._log]
        self._assemble("dw-toolbar", Path(__file__).with_name("toolbar.css"), parts)

    def update(self, moment: Moment) -> None:
        host, match, settings = self.host, self.host.match, self.host.settings
        turns = match._rolls
        shown = turns if host.reviewing is None else host.reviewing // 2
        self._updating = True
        # In two messages: a value that arrived before its range would be clamped, and sent back
        # as if the user had slid there. A slider also refuses an empty range.
        self._slider.max, self._slider.disabled = max(turns, 1), not turns
        if host.reviewing is None:
            self._slider.value = self._slider.max
        self._updating = False
        self._position.value = f"{shown} / {turns}"
        self._undo.disabled = not match._in_charge or match._last_decision() is None
        self._upload.disabled = match._is_shared
        self._mute.disabled = not host.face.audible
        self._speed.description = f"Speed {settings.speed:g}\u00d7"
        set_class(self._mute, "dw-on", settings.muted)
        set_class(self._marks, "dw-on", settings.marks)
        set_class(self._show_log, "dw-on", self._log_open)
        set_class(self._log, "dw-hidden", not self._log_open)
        if self._log_open:
            played = min(shown, len(match._steps) // 2)
            lines = [
                tag("li", tag("small", turn + 1), log_line(moment, match._steps[2 * turn + 1]))
                for turn in reversed(range(max(0, played - _LOG_LINES), played))
            ]
            entries = lines or [tag("li", "No moves yet.")]
            self._log.value = tag("ol", *entries, tabindex=0, aria_label="Moves, latest first")

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        host = self.host
        if sent.get("action") != "upload" or len(files) != 1 or host.match._is_shared:
            return
        bots = {seat.player: seat.bot for seat in host.match._seats if seat.bot is not None}
        match = Match._from_record(files[0], bots)
        if match.rules.game not in host.face.rules:
            raise RecordError(f"That record is of {match._game.title}. Open it on that board.")
        host.attach(host.match._succeeded_by(match))

    def _take_back(self) -> None:
        match = self.host.match
        if match._in_charge and match._last_decision() is not None:
            match.undo()

    def _send_record(self) -> None:
        match = self.host.match
        self.host.face.stage.download(f"{match.rules.game}.json", match._record())

    def _toggle_log(self) -> None:
        self._log_open = not self._log_open
        self.update(self.host.moment())

    def _toggle(self, setting: str) -> None:
        setattr(self.host.settings, setting, not getattr(self.host.settings, setting))
        self.host.review(self.host.reviewing)

    def _next_speed(self) -> None:
        settings = self.host.settings
        settings.speed = next((speed for speed in _SPEEDS if speed > settings.speed), _SPEEDS[0])
        self.update(self.host.moment())

    def _on_slide(self, change: dict[str, int]) -> None:
        def go() -> None:
            turn = max(0, change["new"])
            self.host.review(2 * turn if turn < self.host.match._rolls else None)

        if not self._updating:
            self.host.attempt(go)
