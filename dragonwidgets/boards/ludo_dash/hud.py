"""Ludo Dash's heading, badges and dock."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator
from dragonwidgets.boards.common.phrases import (
    entry_rolls,
    place_of,
    why_stuck,
)
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import any_roll_enters
from dragonwidgets.scene.scope import WidgetScope, grey_out


class _Narrator(Narrator):
    def opening(self) -> Markup:
        rules = self.state.rules
        if any_roll_enters(rules) or max(self.state.positions[self.state.turn]) != YARD:
            return join("Roll to start.")
        return join(f"Roll to start. You need {entry_rolls(rules)} to leave home.")

    def rolled(self) -> Markup:
        advice = " Tap a token." if self.moment.moves[1:] else None
        return join(self.name, f" rolled {self.state.die}.", advice)

    def played(self, step: Step) -> Markup:
        name, move = self.moment.name(step.before.turn), step.move
        if move is None:
            return join(name, f" {why_stuck(step.before, 'leave home')}.")
        if step.after.winner != step.before.winner:
            return join(name, " reached the goal and wins.")
        again = join(" ", self.again()) if self.rolls_again(step) else None
        return join(name, " ", self.deeds(step, move), "!" if move.captures else ".", again)

    def won(self) -> Markup:
        name = self.moment.name(self.moment.featured)
        if self.moment.places:
            return join(name, " won. Everybody has finished.")
        return join(name, " reached the goal and wins.")

    def finished(self, place: str) -> str:
        return f"reached the goal in {place} place"

    def captured(self, rivals: Markup) -> Markup:
        return join("bumped ", rivals, " back home")

    def entered(self, step: Step, move: Move) -> str:
        return "entered the track"

    def walked(self, step: Step, move: Move) -> str:
        return f"moved to tile {move.end + 1}"


def _progress(moment: Moment, player: int) -> str:
    tokens, last = moment.state.positions[player], moment.state.rules.last
    if place := place_of(moment, player):
        return f"{place} place"
    if min(tokens) == last:
        return "Goal reached"
    if max(tokens) == YARD:
        return "At home"
    if len(tokens) > 1:
        return f"{tokens.count(last)} / {len(tokens)} in goal"
    return f"Tile {tokens[0] + 1} / {last}"


def _rules_text(rules: Rules) -> str:
    entry = "Any roll enters." if any_roll_enters(rules) else f"Roll {entry_rolls(rules)} to enter."
    bumps = " Landing on another token bumps it home." if rules.captures else ""
    finish = "Reaching the goal" if rules.finish == "clamp" else "An exact roll into the goal"
    return f"{entry}{bumps} {finish}{' with every token' if rules.tokens > 1 else ''} wins."


def _die(moment: Moment) -> Markup:
    if moment.outcome.is_final:
        return tag("span.dw-trophy", "🏆", role="img", aria_label="Trophy")
    if moment.last is None or (moment.playing and moment.playing.is_roll):
        return tag("span", "?", role="img", aria_label="No roll yet")
    return tag("span", moment.last.die, role="img", aria_label=f"Die: {moment.last.die}")


class Hud:
    def __init__(
        self, scope: WidgetScope, rules: Rules, controls: Controls, window: ipywidgets.Widget
    ) -> None:
        heading = join(
            tag("h1", "Ludo Dash 3D"),
            tag(
                "p.dw-subtitle",
                "A cleaner mobile-first 3D board with touch-friendly controls "
                "and drag-to-rotate view.",
            ),
            tag("p.dw-hint", "Drag on the board to rotate it."),
        )
        self._badges = scope.html("dw-badges")
        self._status = scope.html("dw-status")
        self._players = scope.html("dw-players")
        self._die = scope.html("dw-die")
        self._roll = scope.button("dw-roll", "Roll Dice", controls.roll)
        self._reset = scope.button("dw-reset", "New Match", controls.reset)
        rules_text = scope.html("dw-rules", tag("p", _rules_text(rules)))
        back, more = shared_buttons(scope, controls)
        buttons = scope.box("dw-buttons", [self._roll, back, self._reset, more])
        dock = [self._status, self._players, self._die, rules_text, buttons]
        self.parts = [
            scope.html("dw-heading", heading),
            self._badges,
            window,
            scope.box("dw-dock", dock),
        ]

    def write(self, moment: Moment) -> None:
        state = moment.state
        self._status.value = _Narrator(moment).status()
        self._die.value = _die(moment)
        # A roll that code made, and that leaves no choice, is played by this button too.
        grey_out(self._roll, moment.why_no_roll if moment.moves[1:] else moment.why_not_now)
        offer_restart(self._reset, moment)
        featured, verb = moment.featured, " wins" if moment.outcome.is_final else " turn"
        self._badges.value = join(
            tag("p.dw-turn", moment.name(featured), verb, style=moment.tint(featured)),
            tag("p.dw-round", f"Round {moment.round}"),
        )
        cards = (
            tag(
                "li.dw-on" if player == featured else "li",
                tag("b", moment.name(player)),
                tag("small", _progress(moment, player)),
                style=moment.tint(player),
            )
            for player in range(state.rules.players)
        )
        self._players.value = tag("ul", *cards)
