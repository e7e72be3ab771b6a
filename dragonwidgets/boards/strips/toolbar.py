"""Undo, the move log, replay, download and upload, speed, mute, marks and forced moves."""

from functools import partial
from pathlib import Path

import ipywidgets

from dragonwidgets.boards.common.moment import LEAVE_THE_REPLAY, Moment
from dragonwidgets.boards.common.phrases import log_line
from dragonwidgets.boards.common.presenter import Presenter, turns_of
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.markup import tag
from dragonwidgets.match.match import Match
from dragonwidgets.match.record import with_extras
from dragonwidgets.scene.scope import grey_out, set_class
from dragonwidgets.table.slot import IfItFails
from dragonwidgets.words import _, _c, decimal, local

_SPEEDS = (0.5, 1, 2, 4)
_LOG_LINES = 100
_NO_SOUND = _("This board makes no sound.")


class Toolbar(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        scope = self.scope
        self._log_open = self._updating = False
        self._speed_shown: object = None

        def switch(name: str, label: str, setting: str) -> ipywidgets.Button:
            return self._button(f"dw-{name} dw-toggle", label, partial(self._toggle, setting))

        # Translators: the toolbar's buttons share a phone's width, so each is one short word.
        self._undo = self._button("dw-undo", _("Undo"), self._take_back)
        # Translators: a button that shows the list of the moves so far.
        self._show_log = self._button("dw-log dw-toggle", _("Log"), self._toggle_log)
        download = self._button("dw-download", _("Download"), self._send_record)
        # The bridge opens the file picker: a browser allows that only during the click.
        self._upload = self._button("dw-upload", _("Upload"), lambda: None)
        self._speed = self._button("dw-speed", "", self._next_speed)
        self._mute = switch("mute", _("Mute"), "muted")
        # Translators: a button that gives each player a shape, for those who confuse colours.
        self._marks = switch("marks", _c("button", "Marks"), "marks")
        # Translators: short for "Play forced moves automatically".
        self._auto = switch("auto", _("Auto"), "auto_move")
        self._auto.tooltip = local(_("Play forced moves automatically"))
        self._slider = scope.make(ipywidgets.IntSlider, "dw-replay", max=1, readout=False)
        self._slider.observe(self._on_slide, "value")
        self._position = scope.html("dw-position")
        self._log = scope.html("dw-moves dw-hidden")
        history = [self._undo, self._slider, self._position, self._show_log]
        extras = [download, self._upload, self._speed, self._mute, self._marks, self._auto]
        parts = [
            scope.box("dw-tools dw-history", history),
            scope.box("dw-tools", extras),
            self._log,
        ]
        self._assemble("dw-toolbar", Path(__file__).with_name("toolbar.css"), parts)

    def update(self, moment: Moment) -> None:
        presenter, settings = self.presenter, self.presenter.settings
        turns = turns_of(presenter.match)
        shown = turns if presenter.reviewing is None else presenter.reviewing
        self._updating = True
        # In two messages: a value that arrived before its range would be clamped, and sent back
        # as if the user had slid there. A slider also refuses an empty range.
        self._slider.max, self._slider.disabled = max(turns, 1), not turns
        if presenter.reviewing is None:
            self._slider.value = self._slider.max
        self._updating = False
        self._position.value = f"{shown} / {turns}"
        grey_out(self._undo, self._why_no_undo)
        grey_out(self._upload, moment.why_disabled or presenter.viewer.why_no_upload)
        grey_out(self._mute, None if presenter.view.audible else _NO_SOUND)
        if self._speed_shown != (speed := settings.speed):
            self._speed_shown, places = speed, len(f"{speed:g}".partition(".")[2])
            self._speed.description = local(_("Speed {speed}\u00d7", speed=decimal(speed, places)))
        set_class(self._mute, "dw-on", settings.muted)
        set_class(self._marks, "dw-on", settings.marks)
        set_class(self._auto, "dw-on", settings.auto_move)
        set_class(self._show_log, "dw-on", self._log_open)
        set_class(self._log, "dw-hidden", not self._log_open)
        if self._log_open:
            played = [step for step in presenter.match.history if not step.is_roll][:shown]
            lines = [
                tag("li", tag("small", turn), log_line(moment, step))
                for turn, step in reversed(list(enumerate(played, 1))[-_LOG_LINES:])
                if not presenter.skips(step.before)
            ]
            entries = lines or [tag("li", _("No moves yet."))]
            self._log.value = tag("ol", *entries, tabindex=0, aria_label=_("Moves, latest first"))

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        if sent.get("action") == "recall":
            self._recall(sent)
        elif sent.get("action") == "upload" and len(files) == 1:
            viewer = self.presenter.viewer
            if viewer.why_no_upload is None and not self.presenter.settings.disabled:
                viewer.open_record(files[0], self._check_record)

    @property
    def _why_no_undo(self) -> str | None:
        presenter = self.presenter
        if not presenter.in_charge and presenter.table.seating.offers_restart:
            return presenter.moment().why_disabled or _("Only the host can undo.")
        if presenter.reviewing is not None:  # it would delete turns that are not on the screen
            return LEAVE_THE_REPLAY
        return presenter.table.seating.why_no_undo

    def _take_back(self) -> None:
        def undo(match: Match) -> None:
            match.undo()
            while self.presenter.skips(match.state) and match.can_undo:
                match.undo()

        if not self._why_no_undo:
            self.presenter.viewer.undo(undo)

    def _check_record(self, match: Match) -> None:
        presenter = self.presenter
        if not presenter.view.can_show(match.rules):
            title = title_of(match.rules.spec)
            if match.rules.game in presenter.view.rules:
                raise RecordError(_("That record has other dice, or more tokens. Use a Tabletop."))
            raise RecordError(_("That record is of {title}. Open it on that board.", title=title))

    def _send_record(self) -> None:
        presenter = self.presenter
        name = f"{presenter.match.rules.game}.json"
        extras = [extra for extra in ("coach", "odds") if getattr(presenter.settings, extra)]

        def send(record: str) -> None:
            presenter.view.stage.download(name, with_extras(record, extras))

        if not self._job.busy:
            if_it_fails = IfItFails(_("There is no download."), self._send_record)
            self._job.start(presenter.table.seating.record(), send, if_it_fails)

    def _toggle_log(self) -> None:
        self._log_open = not self._log_open
        self.update(self.presenter.moment())

    def _toggle(self, setting: str) -> None:
        self._choose(setting, not getattr(self.presenter.settings, setting))

    def _next_speed(self) -> None:
        faster = (speed for speed in _SPEEDS if speed > self.presenter.settings.speed)
        self._choose("speed", next(faster, _SPEEDS[0]))

    def _choose(self, setting: str, value: object) -> None:
        self.presenter.view.stage.remember(setting, value)
        self._recall({setting: value})

    def _recall(self, chosen: dict[object, object]) -> None:
        """Take the settings that are sound. A reloaded page sends those that it remembers."""
        settings = self.presenter.settings
        for name, choices in (
            ("speed", _SPEEDS),
            ("muted", (False, True)),
            ("marks", (False, True)),
            ("auto_move", (False, True)),
        ):
            if chosen.get(name) in choices:
                setattr(settings, name, choices[choices.index(chosen[name])])

    def _on_slide(self, change: dict[str, int]) -> None:
        def go() -> None:
            turn = max(0, change["new"])
            self.presenter.review(turn if turn < turns_of(self.presenter.match) else None)

        if not self._updating:
            self.presenter.attempt(go)
