"""The Tabletop's heading, players, status, buttons and result."""

from functools import partial

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator, Sentences
from dragonwidgets.boards.common.phrases import latest_die, place_of, role_of, verdict, why_stuck
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.boards.tabletop.cards import Cards
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.state import Rules, legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class
from dragonwidgets.words import Text, _, _c

_CONFETTI = 28


class _Narrator(Narrator):
    @property
    def _is_you(self) -> bool:
        return self.moment.is_you(self.state.turn)

    def opening(self) -> Sentences:
        return [self.next_turn()]

    def next_turn(self) -> Text:
        return _("Your turn.") if self._is_you else super().next_turn()

    def rolling(self) -> Text:
        return _("You are rolling…") if self._is_you else super().rolling()

    def rolled(self) -> Sentences:
        roll = self.roll(to_you=True)
        if self.moment.moves[1:]:
            return [roll, _("Tap a token, or where it lands.")]
        return [roll, None if legal_moves(self.state) else _("No move.")]

    def played(self, step: Step) -> Sentences:
        prompt, label = self.again(step) or self.next_turn(), self.moment.way.label
        if step.move is None:
            return [why_stuck(step.before, self.moment.name(step.before.turn)), prompt]
        return [*self.deeds(step, step.move), label and tag("bdi.dw-said", label), prompt]

    def won(self) -> Text:
        return verdict(self.moment, self.moment.featured)


def _player(moment: Moment, player: int) -> Markup:
    tokens, rules = moment.state.positions[player], moment.state.rules
    standing = f"{sum(at >= rules.goal for at in tokens)}/{len(tokens)}"
    if len(tokens) == 1:
        standing = f"{tokens[0] + 1}/{rules.last + 1}"
    role = role_of(moment, player)
    waits = moment.state.misses[player] if moment.state.misses else 0
    share = (sum(tokens) + len(tokens)) / (len(tokens) * (rules.last + 1))
    return tag(
        "li.dw-on" if player == moment.featured else "li",
        tag("b", moment.name(player)),
        role and tag("small", " ", role),
        # Translators: very short, beside a name: how many turns that player has yet to miss.
        tag("span.dw-count.dw-waits", " ", _("misses {turns}", turns=waits))
        if waits
        else tag("span.dw-count", " ", place_of(moment, player) or standing),
        style=f"{moment.tint(player)}; --share: {share:.0%}",
    )


def _result(moment: Moment) -> Markup:
    places = [tag("li", tag("b", place_of(moment, p)), " ", moment.name(p)) for p in moment.places]
    confetti = (tag("i", style=f"--n: {n}") for n in range(_CONFETTI))
    return tag(
        "div",
        tag("div.dw-confetti", *confetti, aria_hidden="true"),
        tag("div.dw-cup", "🏆", aria_hidden="true"),
        tag("h2", verdict(moment, moment.featured)),
        tag("ol.dw-places", *places)
        if places
        else tag("p", _("In round {round}", round=moment.round)),
        style=moment.tint(moment.featured),
    )


class Hud:
    def __init__(
        self, scope: WidgetScope, rules: Rules, controls: Controls, window: ipywidgets.Widget
    ) -> None:
        self._players, self._status = scope.html("dw-players"), scope.html("dw-status")
        self._die, self._result = scope.html("dw-die"), scope.html("dw-result")
        self._roll = scope.button("dw-roll", _c("button", "Roll"), controls.roll)
        self._cards = cards = Cards(scope, rules, controls)
        self._reset = scope.button("dw-tool dw-reset", _("New match"), cards.ask_to_reset)
        opener = scope.button(
            "dw-tool dw-rules", _("Rules"), partial(controls.attempt, cards.show_rules)
        )
        back, more = shared_buttons(scope, controls)
        heading = [
            scope.html("dw-title", tag("h1", tag("bdi", title_of(rules.spec)))),
            opener,
            self._reset,
        ]
        self._again = scope.button("dw-again", _("Play again"), controls.reset)
        self._overlay = scope.box("dw-overlay dw-hidden", [self._result, self._again])
        self.parts = [
            scope.box(f"dw-heading dw-{rules.spec.look}", heading),
            self._players,
            window,
            scope.box("dw-dock", [self._status, self._die, self._roll, back, more]),
            self._overlay,
            *cards.parts,
        ]

    def write(self, moment: Moment) -> None:
        self._status.value = _Narrator(moment).status()
        self._cards.write(moment)
        self._die.value = latest_die(moment)
        # A roll that code made, and that leaves no choice, is played by this button too.
        grey_out(self._roll, moment.why_no_roll if moment.moves[1:] else moment.why_not_now)
        self._players.value = tag("ul", *(_player(moment, p) for p in range(len(moment.names))))
        for button in (self._reset, self._again):
            offer_restart(button, moment)
        ended = moment.outcome.is_final and not moment.replay
        self._result.value = _result(moment) if ended else ""
        set_class(self._overlay, "dw-hidden", not ended)
