"""Royal Race's heading, pills, status line, button and win overlay."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator
from dragonwidgets.boards.common.phrases import place_of
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.state import legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class

_PLAYERS = {2: "two", 3: "three", 4: "four"}
_EVERY_TOKEN = {1: "the token", 2: "both tokens", 3: "all three tokens", 4: "all four tokens"}


def _victory(moment: Moment) -> Markup:
    state = moment.state
    return join(
        moment.name(state.winner or 0), f" brought {_EVERY_TOKEN[state.rules.tokens]} home."
    )


class _Narrator(Narrator):
    """It tells of no move but one that finishes."""

    def opening(self) -> Markup:
        return join("Roll the dice to start")

    def next_turn(self) -> Markup:
        if not self.is_mine:
            return join(self.name, " is thinking…")
        whose = "Your" if self.moment.is_you(self.state.turn) else join(self.name, "\u2019s")
        return join(whose, " turn — roll the dice")

    def rolled(self) -> Markup:
        who = "You" if self.moment.is_you(self.state.turn) else self.name
        rolled = join(who, f" rolled {self.state.die}.")
        if not legal_moves(self.state):
            return join(rolled, " No move — pass turn.")
        return join(rolled, " Tap a glowing token." if self.moment.moves else None)

    def played(self, step: Step) -> Markup:
        mover = step.before.turn
        if place := place_of(self.moment, mover):
            news = " wins! " if mover == self.state.winner else f" is {place}. "
            return join(self.moment.name(mover), news, self.next_turn())
        return self.next_turn()

    def won(self) -> Markup:
        return _victory(self.moment)


def _pill(moment: Moment, player: int) -> Markup:
    state = moment.state
    tokens, on_turn = state.positions[player], player == state.turn and not moment.outcome.is_final
    count = f"{tokens.count(state.rules.last)}/{len(tokens)}"
    role = "CPU " if moment.bots[player] else "You " if moment.is_you(player) else None
    return tag(
        "li.dw-on" if on_turn else "li",
        tag("span.dw-who", role, tag("b", moment.name(player))),
        " ",
        tag("span.dw-count", place_of(moment, player) or count),
        tag("span.dw-arrow", "◀\ufe0e", role="img", aria_label="to play") if on_turn else None,
        style=moment.tint(player),
    )


def _result(moment: Moment) -> Markup:
    winner = moment.state.winner or 0
    if moment.bots[winner]:
        heading = join("Computer wins!")
    else:
        heading = join("You win!") if moment.is_you(winner) else join(moment.name(winner), " wins!")
    places = [
        tag("li", tag("b", place_of(moment, player)), " ", moment.name(player))
        for player in moment.places
    ]
    ranking = tag("ol.dw-places", *places) if places else None
    return join(tag("h2", heading), tag("p", _victory(moment)), ranking)


class Hud:
    def __init__(self, scope: WidgetScope, controls: Controls, window: ipywidgets.Widget) -> None:
        self._heading = scope.html("dw-heading")
        self._players = scope.html("dw-players")
        self._status = scope.html("dw-status")
        self._result = scope.html("dw-result")
        self._roll = scope.button("dw-roll", "Roll dice", controls.roll)
        self._reset = scope.button("dw-reset", "Play again", controls.reset)
        card = scope.box("dw-card", [self._result, self._reset])
        self._overlay = scope.box("dw-overlay dw-hidden", [card])
        table = scope.box("dw-table", [window, self._overlay])
        buttons = scope.box("dw-buttons", [self._roll, *shared_buttons(scope, controls)])
        self.parts = [self._heading, self._players, table, self._status, buttons]

    def write(self, moment: Moment) -> None:
        self._status.value = _Narrator(moment).status()
        seats = range(moment.state.rules.players)
        you = (
            tag("p.dw-you", "You: ", moment.name(player), style=moment.tint(player))
            for player in seats
            if moment.is_you(player)
        )
        subtitle = tag("p.dw-subtitle", f"A {_PLAYERS[len(seats)]}-player Ludo-style race")
        self._heading.value = join(tag("h1", "Royal Race"), subtitle, *you)
        self._players.value = tag("ul", *(_pill(moment, player) for player in seats))
        grey_out(self._roll, moment.why_no_roll)
        self._result.value = _result(moment) if moment.outcome.is_final else ""
        offer_restart(self._reset, moment)
        set_class(self._overlay, "dw-hidden", not moment.outcome.is_final)
