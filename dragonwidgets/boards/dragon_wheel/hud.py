"""Dragon Wheel's top bar, control panel and legend."""

from functools import partial

import ipywidgets

from dragonwidgets.boards.catalogue import BOARDS, WHEEL_MODES
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator, Sentences
from dragonwidgets.boards.common.phrases import SENT_HOME, WINS, die_face, why_stuck
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.engine.state import Move
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class
from dragonwidgets.words import Text, _, _c, local

_FACES = "⚀⚁⚂⚃⚄⚅"


class _Narrator(Narrator):
    captured = SENT_HOME
    left_the_yard = _("{name} entered the wheel.")
    reached_the_goal = None  # this board announces no winner

    def opening(self) -> Sentences:
        return [_("Roll the dragon dice to begin.")]

    def rolled(self) -> Sentences:
        return [
            self.roll(),
            # Translators: it tells the player to press the button "Move".
            _("Move.") if self.is_mine else None,
            _("Or tap a pawn.") if self.moment.moves[1:] else None,
        ]

    def played(self, step: Step) -> Sentences:
        if step.move is None:
            return [why_stuck(step.before, self.moment.name(step.before.turn))]
        return [*self.deeds(step, step.move), self.again(step)]

    def won(self) -> Text:
        return WINS.filled(name=self.moment.name(self.moment.featured))

    def walked(self, name: str, step: Step, move: Move) -> Text:
        if step.before.rules.spec.numbered:
            return _("{name} moved to square {end}.", name=name, end=move.end + 1)
        return _("{name} moved to cell {end}.", name=name, end=move.end + 1)


class Hud:
    def __init__(self, scope: WidgetScope, controls: Controls, window: ipywidgets.Widget) -> None:
        self._modes = {
            game: scope.button("dw-mode", TITLES[game], partial(controls.switch, game))
            for game in WHEEL_MODES.values()
        }
        self._turn = scope.html("dw-turn")
        self._die = scope.html("dw-die")
        self._roll = scope.button("dw-roll", _("Roll Dragon Dice"), controls.roll)
        self._move = scope.button("dw-move", _c("button", "Move"), controls.move)
        self._reset = scope.button("dw-reset", _("Reset"), controls.reset)
        self._status = scope.html("dw-status")
        self._legend = scope.html("dw-legend")
        self._listed: object = None
        title = scope.html("dw-title", tag("h1", local(BOARDS["dragon-wheel"].title).upper()))
        back, more = shared_buttons(scope, controls)
        buttons = [back, self._move, self._reset, more]
        self.parts = [
            scope.box("dw-top", [title, scope.box("dw-modes", self._modes.values()), self._turn]),
            window,
            scope.box("dw-panel", [self._die, self._roll, *buttons, self._status]),
            self._legend,
        ]

    def write(self, moment: Moment) -> None:
        state = moment.state
        die = moment.last.die if moment.last else 1
        self._status.value = _Narrator(moment).status()
        grey_out(self._roll, moment.why_no_roll)
        grey_out(
            self._move, moment.why_not_now or (_("Roll first.") if state.die is None else None)
        )
        self._die.value = die_face(_FACES[die - 1], die)
        name = moment.name(state.turn)
        turn = WINS.filled(name=name) if state.over else _("{name}\u2019s turn", name=name)
        self._turn.value = tag("p", turn, style=moment.tint(state.turn))
        offer_restart(self._reset, moment)
        if self._listed != (listed := (moment.names, moment.marks)):
            self._listed, seats = listed, range(state.rules.players)
            chips = (tag("li", moment.name(seat), style=moment.tint(seat)) for seat in seats)
            self._legend.value = tag("ul", *chips)
        for game, button in self._modes.items():
            set_class(button, "dw-on", game == state.rules.game)
            offer_restart(button, moment)
