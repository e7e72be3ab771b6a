"""Royal Race's heading, pills, status line, button and win overlay."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator, Sentences
from dragonwidgets.boards.common.phrases import WINS, place_of, role_of, verdict
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.engine.state import legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class
from dragonwidgets.words import Text, _, _n, spelt


def _victory(moment: Moment) -> Text:
    name, tokens = moment.name(moment.state.winner or 0), moment.state.rules.tokens
    if tokens == 2:
        return _("{name} brought both tokens home.", name=name)
    # Translators: here home is the goal.
    return _n(
        "{name} brought the token home.",
        "{name} brought all {count} tokens home.",
        tokens,
        name=name,
        count=spelt(tokens),
    )


class _Narrator(Narrator):
    """It tells of no move but one that finishes."""

    def opening(self) -> Sentences:
        return [_("Roll the dice to start")]

    def next_turn(self) -> Text:
        if not self.is_mine:
            return _("{name} is thinking…", name=self.name)
        if self.moment.is_you(self.state.turn):
            return _("Your turn — roll the dice")
        return _("{name}\u2019s turn — roll the dice", name=self.name)

    def rolled(self) -> Sentences:
        roll = self.roll(to_you=True)
        if not legal_moves(self.state):
            return [roll, _("No move — pass turn.")]
        return [roll, _("Tap a glowing token.") if self.moment.moves else None]

    def played(self, step: Step) -> Sentences:
        mover, news = step.before.turn, None
        if place := place_of(self.moment, mover):
            words = WINS if mover == self.state.winner else self.finished
            news = words.filled(name=self.moment.name(mover), place=place)
        return [news, self.next_turn()]

    def won(self) -> Text:
        return _victory(self.moment)


def _pill(moment: Moment, player: int) -> Markup:
    state = moment.state
    tokens, on_turn = state.positions[player], player == state.turn and not moment.outcome.is_final
    count = f"{tokens.count(state.rules.last)}/{len(tokens)}"
    role = role_of(moment, player)
    # Translators: read aloud after the name of the player whose turn it is.
    to_play = _("to play")
    return tag(
        "li.dw-on" if on_turn else "li",
        tag("span.dw-who", role, role and " ", tag("b", moment.name(player))),
        " ",
        tag("span.dw-count", place_of(moment, player) or count),
        tag("span.dw-arrow", "◀\ufe0e", role="img", aria_label=to_play) if on_turn else None,
        style=moment.tint(player),
    )


def _heading(moment: Moment) -> Markup:
    you = (
        tag("p.dw-you", _("You: {name}", name=moment.name(player)), style=moment.tint(player))
        for player in range(len(moment.names))
        if moment.is_you(player)
    )
    race = _("A {number}-player Ludo-style race", number=spelt(len(moment.names)))
    return join(tag("h1", TITLES["royal-race"]), tag("p.dw-subtitle", race), *you)


def _result(moment: Moment) -> Markup:
    winner = moment.state.winner or 0
    heading = _("Computer wins!") if moment.bots[winner] else verdict(moment, winner)
    places = [
        tag("li", tag("b", place_of(moment, player)), " ", moment.name(player))
        for player in moment.places
    ]
    ranking = tag("ol.dw-places", *places) if places else None
    return join(tag("h2", heading), tag("p", _victory(moment)), ranking)


class Hud:
    def __init__(self, scope: WidgetScope, controls: Controls, window: ipywidgets.Widget) -> None:
        self._heading = scope.html("dw-heading")
        self._headed: object = None
        self._players = scope.html("dw-players")
        self._status = scope.html("dw-status")
        self._result = scope.html("dw-result")
        self._roll = scope.button("dw-roll", _("Roll dice"), controls.roll)
        self._reset = scope.button("dw-reset", _("Play again"), controls.reset)
        card = scope.box("dw-card", [self._result, self._reset])
        self._overlay = scope.box("dw-overlay dw-hidden", [card])
        table = scope.box("dw-table", [window, self._overlay])
        buttons = scope.box("dw-buttons", [self._roll, *shared_buttons(scope, controls)])
        self.parts = [self._heading, self._players, table, self._status, buttons]

    def write(self, moment: Moment) -> None:
        self._status.value = _Narrator(moment).status()
        seats = range(moment.state.rules.players)
        if self._headed != (headed := (moment.names, moment.marks, moment.mine)):
            self._headed, self._heading.value = headed, _heading(moment)
        self._players.value = tag("ul", *(_pill(moment, player) for player in seats))
        grey_out(self._roll, moment.why_no_roll)
        self._result.value = _result(moment) if moment.outcome.is_final else ""
        offer_restart(self._reset, moment)
        set_class(self._overlay, "dw-hidden", not moment.outcome.is_final)
