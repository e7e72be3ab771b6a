"""Dragon Wheel's top bar, control panel and legend."""

from functools import partial

import ipywidgets

from dragonwidgets.boards.catalogue import WHEEL_MODES
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator
from dragonwidgets.boards.common.phrases import why_stuck
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.state import Move
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class

_FACES = "⚀⚁⚂⚃⚄⚅"


class _Narrator(Narrator):
    def opening(self) -> Markup:
        return join("Roll the dragon dice to begin.")

    def rolled(self) -> Markup:
        advice = " Move. Or tap a pawn." if self.moment.moves[1:] else " Move."
        return join(self.name, f" rolled {self.state.die}.", advice if self.is_mine else None)

    def played(self, step: Step) -> Markup:
        name = self.moment.name(step.before.turn)
        if step.move is None:
            return join(name, f" {why_stuck(step.before, 'enter')}.")
        again = join(" ", self.again()) if self.rolls_again(step) else None
        return join(name, " ", self.deeds(step, step.move), ".", again)

    def won(self) -> Markup:
        return join(self.moment.name(self.moment.featured), " wins!")

    def captured(self, rivals: Markup) -> Markup:
        return join("sent ", rivals, " home")

    def reached_the_goal(self) -> None:
        """Has no words, since this board announces no winner."""

    def entered(self, step: Step, move: Move) -> str:
        return self.walked(step, move) if step.before.rules.spec.numbered else "entered the wheel"

    def walked(self, step: Step, move: Move) -> str:
        return f"moved to {'square' if step.before.rules.spec.numbered else 'cell'} {move.end + 1}"


class Hud:
    def __init__(self, scope: WidgetScope, controls: Controls, window: ipywidgets.Widget) -> None:
        self._modes = {
            game: scope.button("dw-mode", GAMES[game].title, partial(controls.switch, game))
            for game in WHEEL_MODES.values()
        }
        self._turn = scope.html("dw-turn")
        self._die = scope.html("dw-die")
        self._roll = scope.button("dw-roll", "Roll Dragon Dice", controls.roll)
        self._move = scope.button("dw-move", "Move", controls.move)
        self._reset = scope.button("dw-reset", "Reset", controls.reset)
        self._status = scope.html("dw-status")
        self._legend = scope.html("dw-legend")
        self._listed: object = None
        title = scope.html("dw-title", tag("h1", "DRAGON WHEEL"))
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
        grey_out(self._move, moment.why_not_now or ("Roll first." if state.die is None else None))
        self._die.value = tag("span", _FACES[die - 1], role="img", aria_label=f"Die: {die}")
        verb = " wins!" if state.over else "\u2019s turn"
        self._turn.value = tag("p", moment.name(state.turn), verb, style=moment.tint(state.turn))
        offer_restart(self._reset, moment)
        if self._listed != (listed := (moment.names, moment.marks)):
            self._listed, seats = listed, range(state.rules.players)
            chips = (tag("li", moment.name(seat), style=moment.tint(seat)) for seat in seats)
            self._legend.value = tag("ul", *chips)
        for game, button in self._modes.items():
            set_class(button, "dw-on", game == state.rules.game)
            offer_restart(button, moment)
