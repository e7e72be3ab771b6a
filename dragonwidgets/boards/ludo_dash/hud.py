"""Ludo Dash's heading, badges and dock."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.narrator import Narrator, Sentences
from dragonwidgets.boards.common.phrases import (
    latest_die,
    place_of,
    why_stuck,
)
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import a_roll, any_roll_enters
from dragonwidgets.scene.scope import WidgetScope, grey_out
from dragonwidgets.words import Text, _, in_a_row

_REACHED_AND_WINS = _("{name} reached the goal and wins.")
_NEEDS_TO_LEAVE = _("{name} needs {rolls} to leave home.")


class _Narrator(Narrator):
    finished = _("{name} reached the goal in {place} place.")
    captured = _("{name} bumped {rivals} back home!")
    left_the_yard = _("{name} entered the track.")

    def opening(self) -> Sentences:
        rules = self.state.rules
        told: Sentences = [_("Roll to start.")]
        if not any_roll_enters(rules) and max(self.state.positions[self.state.turn]) == YARD:
            told.append(_("You need {rolls} to leave home.", rolls=a_roll(rules.enter_on)))
        return told

    def rolled(self) -> Sentences:
        return [self.roll(), _("Tap a token.") if self.moment.moves[1:] else None]

    def played(self, step: Step) -> Sentences:
        name = self.moment.name(step.before.turn)
        if step.move is None:
            return [why_stuck(step.before, name, _NEEDS_TO_LEAVE)]
        if step.after.winner != step.before.winner:
            return [_REACHED_AND_WINS.filled(name=name)]
        return [*self.deeds(step, step.move), self.again(step)]

    def won(self) -> Text:
        name = self.moment.name(self.moment.featured)
        if self.moment.places:
            return _("{name} won. Everybody has finished.", name=name)
        return _REACHED_AND_WINS.filled(name=name)

    def walked(self, name: str, step: Step, move: Move) -> Text:
        return _("{name} moved to tile {end}.", name=name, end=move.end + 1)


def _progress(moment: Moment, player: int) -> str:
    tokens, last = moment.state.positions[player], moment.state.rules.last
    if place := place_of(moment, player):
        # Translators: {place} is such as "2nd". This and the next few have room for 12 letters.
        return _("{place} place", place=place)
    if min(tokens) == last:
        return _("Goal reached")
    if max(tokens) == YARD:
        # Translators: the player's token has not entered yet.
        return _("At home")
    if len(tokens) > 1:
        return _("{done} / {tokens} in goal", done=tokens.count(last), tokens=len(tokens))
    return _("Tile {tile} / {tiles}", tile=tokens[0] + 1, tiles=last)


def _rules_text(rules: Rules) -> str:
    entry = _("Roll {rolls} to enter.", rolls=a_roll(rules.enter_on))
    if rules.finish == "clamp":
        one, all_ = _("Reaching the goal wins."), _("Reaching the goal with every token wins.")
    else:
        one = _("An exact roll into the goal wins.")
        all_ = _("An exact roll into the goal with every token wins.")
    return in_a_row(
        _("Any roll enters.") if any_roll_enters(rules) else entry,
        _("Landing on another token bumps it home.") if rules.captures else None,
        all_ if rules.tokens > 1 else one,
    )


def _die(moment: Moment) -> Markup:
    if moment.outcome.is_final:
        return tag("span.dw-trophy", "🏆", role="img", aria_label=_("Trophy"))
    return latest_die(moment)


class Hud:
    def __init__(
        self, scope: WidgetScope, rules: Rules, controls: Controls, window: ipywidgets.Widget
    ) -> None:
        heading = join(
            tag("h1", TITLES["ludo-dash"]),
            tag(
                "p.dw-subtitle",
                _(
                    "A cleaner mobile-first 3D board with touch-friendly controls "
                    "and drag-to-rotate view."
                ),
            ),
            tag("p.dw-hint", _("Drag on the board to rotate it.")),
        )
        self._badges = scope.html("dw-badges")
        self._status = scope.html("dw-status")
        self._players = scope.html("dw-players")
        self._written: object = None  # what the badges and the players show
        self._die = scope.html("dw-die")
        self._roll = scope.button("dw-roll", _("Roll Dice"), controls.roll)
        self._reset = scope.button("dw-reset", _("New Match"), controls.reset)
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
        race = state.positions, moment.featured, moment.round, moment.outcome, moment.places
        if self._written != (written := (race, moment.names, moment.marks)):
            self._written = written
            self._write_players(moment)

    def _write_players(self, moment: Moment) -> None:
        featured, name = moment.featured, moment.name(moment.featured)
        if moment.outcome.is_final:
            badge = _("{name} wins", name=name)
        else:
            # Translators: a small badge that says whose turn it is.
            badge = _("{name} turn", name=name)
        self._badges.value = join(
            tag("p.dw-turn", badge, style=moment.tint(featured)),
            tag("p.dw-round", _("Round {round}", round=moment.round)),
        )
        cards = (
            tag(
                "li.dw-on" if player == featured else "li",
                tag("b", moment.name(player)),
                tag("small", _progress(moment, player)),
                style=moment.tint(player),
            )
            for player in range(len(moment.names))
        )
        self._players.value = tag("ul", *cards)
