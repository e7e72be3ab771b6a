"""The Tabletop's heading, players, status, buttons and result."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator
from dragonwidgets.boards.common.phrases import place_of, why_stuck
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.boards.common.way import labels_met
from dragonwidgets.boards.tabletop.cards import Cards
from dragonwidgets.engine.state import Rules, legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class

_CONFETTI = 28


def _verdict(moment: Moment) -> Markup:
    winner = moment.featured
    return join("You win!") if moment.is_you(winner) else join(moment.name(winner), " wins!")


class _Narrator(Narrator):
    @property
    def _is_you(self) -> bool:
        return self.moment.is_you(self.state.turn)

    def opening(self) -> Markup:
        return self.next_turn()

    def next_turn(self) -> Markup:
        return join("Your turn.") if self._is_you else super().next_turn()

    def rolling(self) -> Markup:
        return join("You are rolling…") if self._is_you else super().rolling()

    def rolled(self) -> Markup:
        advice = "" if legal_moves(self.state) else " No move."
        advice = " Tap a token, or where it lands." if self.moment.moves[1:] else advice
        return join("You" if self._is_you else self.name, f" rolled {self.state.die}.", advice)

    def played(self, step: Step) -> Markup:
        told = self.deeds(step, step.move) if step.move else why_stuck(step.before, "enter")
        label = labels_met(step)
        ending = join(": ", tag("bdi.dw-said", label)) if label else "."
        prompt = self.again() if self.rolls_again(step) else self.next_turn()
        return join(self.moment.name(step.before.turn), " ", told, ending, " ", prompt)

    def won(self) -> Markup:
        return _verdict(self.moment)


def _player(moment: Moment, player: int) -> Markup:
    tokens, rules = moment.state.positions[player], moment.state.rules
    standing = f"{sum(at >= rules.goal for at in tokens)}/{len(tokens)}"
    if len(tokens) == 1:
        standing = f"{tokens[0] + 1}/{rules.last + 1}"
    role = "CPU" if moment.bots[player] else "You" if moment.is_you(player) else None
    waits = moment.state.misses[player] if moment.state.misses else 0
    share = (sum(tokens) + len(tokens)) / (len(tokens) * (rules.last + 1))
    return tag(
        "li.dw-on" if player == moment.featured else "li",
        tag("b", moment.name(player)),
        role and tag("small", " ", role),
        tag("span.dw-count.dw-waits", f" misses {waits}")
        if waits
        else tag("span.dw-count", " ", place_of(moment, player) or standing),
        style=f"{moment.tint(player)}; --share: {share:.0%}",
    )


def _die(moment: Moment) -> Markup:
    if moment.last is None or (moment.playing and moment.playing.is_roll):
        return tag("span", "?", role="img", aria_label="No roll yet")
    return tag("span", moment.last.die, role="img", aria_label=f"Die: {moment.last.die}")


def _result(moment: Moment) -> Markup:
    places = [tag("li", tag("b", place_of(moment, p)), " ", moment.name(p)) for p in moment.places]
    confetti = (tag("i", style=f"--n: {n}") for n in range(_CONFETTI))
    return tag(
        "div",
        tag("div.dw-confetti", *confetti, aria_hidden="true"),
        tag("div.dw-cup", "🏆", aria_hidden="true"),
        tag("h2", _verdict(moment)),
        tag("ol.dw-places", *places) if places else tag("p", f"In round {moment.round}"),
        style=moment.tint(moment.featured),
    )


class Hud:
    def __init__(
        self, scope: WidgetScope, rules: Rules, controls: Controls, window: ipywidgets.Widget
    ) -> None:
        self._players, self._status = scope.html("dw-players"), scope.html("dw-status")
        self._die, self._result = scope.html("dw-die"), scope.html("dw-result")
        self._roll = scope.button("dw-roll", "Roll", controls.roll)
        self._cards = cards = Cards(scope, rules, controls)
        self._reset = scope.button("dw-tool dw-reset", "New match", cards.ask_to_reset)
        opener = scope.button("dw-tool dw-rules", "Rules", cards.show_rules)
        back, more = shared_buttons(scope, controls)
        heading = [
            scope.html("dw-title", tag("h1", tag("bdi", rules.spec.title))),
            opener,
            self._reset,
        ]
        self._again = scope.button("dw-again", "Play again", controls.reset)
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
        self._die.value = _die(moment)
        # A roll that code made, and that leaves no choice, is played by this button too.
        grey_out(self._roll, moment.why_no_roll if moment.moves[1:] else moment.why_not_now)
        self._players.value = tag("ul", *(_player(moment, p) for p in range(len(moment.names))))
        for button in (self._reset, self._again):
            offer_restart(button, moment)
        ended = moment.outcome.is_final and not moment.replay
        self._result.value = _result(moment) if ended else ""
        set_class(self._overlay, "dw-hidden", not ended)
