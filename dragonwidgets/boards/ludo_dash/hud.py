"""Ludo Dash's heading, badges and dock."""

import ipywidgets

from dragonwidgets.boards.face import Controls
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.phrases import entry_rolls, victims, why_stuck
from dragonwidgets.engine.rules import FACES, HOME, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.kit import Kit


def _outcome(moment: Moment, step: Step) -> Markup:
    before, after, move = step
    name = moment.name(before.turn)
    if move is None:
        return join(name, f" {why_stuck(before, 'leave home')}.")
    if after.winner != before.winner:
        return join(name, " reached the goal and wins.")
    if move.captures:
        deed = join("bumped ", victims(moment, move), " back home!")
    elif move.start == HOME:
        deed = join("entered the track.")
    elif move.end == before.rules.last:
        deed = join("reached the goal.")
    else:
        deed = join(f"moved to tile {move.end + 1}.")
    return join(name, " ", deed, " Roll again." if after.turn == before.turn else None)


def _status(moment: Moment) -> Markup:
    state = moment.state
    name = moment.name(state.turn)
    if moment.playing and moment.playing.is_roll:
        return join(name, " is rolling…")
    if state.die is not None:
        return join(name, f" rolled {state.die}.", " Tap a token." if moment.moves[1:] else None)
    if moment.last:
        return _outcome(moment, moment.last)
    if state.rules.enter_on == FACES:
        return join("Roll to start.")
    return join(f"Roll to start. You need {entry_rolls(state.rules)} to leave home.")


def _progress(tokens: tuple[int, ...], last: int) -> str:
    if min(tokens) == last:
        return "Goal reached"
    if max(tokens) == HOME:
        return "At home"
    if len(tokens) > 1:
        return f"{tokens.count(last)} / {len(tokens)} in goal"
    return f"Tile {tokens[0] + 1} / {last}"


def _rules_text(rules: Rules) -> str:
    entry = (
        "Any roll enters." if rules.enter_on == FACES else f"Roll {entry_rolls(rules)} to enter."
    )
    bumps = " Landing on another token bumps it home." if rules.captures else ""
    finish = "Reaching the goal" if rules.finish == "clamp" else "An exact roll into the goal"
    return f"{entry}{bumps} {finish}{' with every token' if rules.tokens > 1 else ''} wins."


def _die(moment: Moment) -> Markup:
    if moment.state.over:
        return tag("span.dw-trophy", "🏆", role="img", aria_label="Trophy")
    if moment.last is None or (moment.playing and moment.playing.is_roll):
        return tag("span", "?", role="img", aria_label="No roll yet")
    return tag("span", moment.last.die, role="img", aria_label=f"Die: {moment.last.die}")


class Hud:
    def __init__(
        self, kit: Kit, rules: Rules, controls: Controls, window: ipywidgets.Widget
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
        self._badges = kit.html("dw-badges")
        self._status = kit.html("dw-status")
        self._players = kit.html("dw-players")
        self._die = kit.html("dw-die")
        self._roll = kit.button("dw-roll", "Roll Dice", controls.roll)
        self._reset = kit.button("dw-reset", "New Match", controls.reset)
        rules_text = kit.html("dw-rules", tag("p", _rules_text(rules)))
        dock = [self._status, self._players, self._die, rules_text, self._roll, self._reset]
        self.parts = [
            kit.html("dw-heading", heading),
            self._badges,
            window,
            kit.box("dw-dock", dock),
        ]

    def write(self, moment: Moment) -> None:
        state = moment.state
        self._status.value = _status(moment)
        self._die.value = _die(moment)
        # A roll that code made, and that leaves no choice, is played by this button too.
        self._roll.disabled = not moment.my_turn or len(moment.moves) > 1
        self._reset.disabled = not moment.in_charge
        verb = " wins" if state.over else " turn"
        self._badges.value = join(
            tag("p.dw-turn", moment.name(state.turn), verb, style=moment.tint(state.turn)),
            tag("p.dw-round", f"Round {state.round}"),
        )
        cards = (
            tag(
                "li.dw-on" if player == state.turn else "li",
                tag("b", moment.name(player)),
                tag("small", _progress(tokens, state.rules.last)),
                style=moment.tint(player),
            )
            for player, tokens in enumerate(state.positions)
        )
        self._players.value = tag("ul", *cards)
