"""The Tabletop's heading, players, status, buttons and result."""

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.phrases import (
    interruption,
    place_of,
    turns_missed,
    victims,
    why_stuck,
)
from dragonwidgets.boards.common.view import Controls, offer_restart, shared_buttons
from dragonwidgets.boards.tabletop.cards import Cards
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import signposts
from dragonwidgets.engine.state import Move, Rules, legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import WidgetScope, grey_out, set_class

_CONFETTI = 28


def _deed(moment: Moment, step: Step, move: Move) -> Markup:
    rules = step.before.rules
    if place := place_of(moment, step.before.turn):
        return join(f"finished {place}")
    if move.captures:
        return join("captured ", victims(moment, move))
    if move.end == YARD:
        return join("went back to the start")
    if leaps := [event.path[0] for event in step.events if event.kind == "jumped"]:
        way = "climbed" if move.end > leaps[0] else "slid"
        way = "went" if leaps[0] + 1 in signposts(rules) else way
        return join(f"{way} from {leaps[0] + 1} to {move.end + 1}")
    if move.start < rules.goal <= move.end:
        return join("reached the goal")
    if rules.spec.numbered:
        return join(f"moved {'back ' * (step.die < 0)}to {move.end + 1}")
    return join(
        "entered" if move.start == YARD else f"moved {'back ' * (step.die < 0)}{abs(step.die)}"
    )


def _outcome(moment: Moment, step: Step) -> Markup:
    before, _, move = step
    name, spec = moment.name(before.turn), before.rules.spec
    if move is None:
        return join(name, f" {why_stuck(before, 'enter')}.")
    path, labels = spec.paths[before.rules.sides[before.turn]], dict(spec.labels)
    stops = (event.path[-1] for event in step.events if event.kind in ("moved", "jumped"))
    said = dict.fromkeys(labels.get(path[stop], "") for stop in stops if stop != YARD)
    label, missed = " · ".join(filter(None, said)), turns_missed(step)
    return join(
        name,
        " ",
        _deed(moment, step, move),
        missed and f", and misses {missed}",
        *((": ", tag("bdi.dw-said", label)) if label else "."),
    )


def _verdict(moment: Moment) -> Markup:
    winner = moment.featured
    return join("You win!") if moment.is_you(winner) else join(moment.name(winner), " wins!")


def _status(moment: Moment) -> Markup:
    state, last = moment.state, moment.last
    name, you = moment.name(state.turn), moment.is_you(state.turn)
    if pause := interruption(moment):
        return pause
    if moment.outcome.is_final:
        return _verdict(moment)
    if moment.playing and moment.playing.is_roll:
        return join("You are" if you else join(name, " is"), " rolling…")
    if state.die is not None:
        advice = "" if legal_moves(state) else " No move."
        advice = " Tap a token, or where it lands." if moment.moves[1:] else advice
        return join("You" if you else name, f" rolled {state.die}.", advice)
    prompt = join("Your turn." if you else join(name, " to roll."))
    if last and (last.before.turn, last.before.round) == (state.turn, state.round):
        prompt = join("Roll again.")
    return join(_outcome(moment, last), " ", prompt) if last else prompt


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
        self._status.value = _status(moment)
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
