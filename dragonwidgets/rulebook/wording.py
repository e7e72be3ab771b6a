"""How a game is played, in sentences that are made from its rules."""

from collections.abc import Mapping

from dragonwidgets.engine.drawing.squares import Square, inscribed, is_cut_short
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.rulebook.house_rules import ANY, HOUSE_RULES, Topic, Wording
from dragonwidgets.rulebook.making import changed
from dragonwidgets.rulebook.sentences import (
    TWO_DICE,
    a_roll,
    any_roll_enters,
    has_rosettes,
    two_sided_dice,
)
from dragonwidgets.words import Text, _, _c, _n, capital, in_a_row, isolated, listed, one_of, spelt

__all__ = ["TWO_DICE", "a_roll", "any_roll_enters", "capital", "two_sided_dice"]


def _worded(wordings: Mapping[object, Wording], value: object, rules: BaseRules) -> str:
    wording = wordings.get(value, wordings.get(ANY, ""))
    if isinstance(wording, Text):
        return wording.filled(six=rules.top, a_six=a_roll([rules.top]))
    return wording(rules) if callable(wording) else wording


def rule_words(rules: BaseRules, name: str, value: object) -> str:
    """Such as "a 6 rolls again", with this value of that house rule."""
    return _worded(HOUSE_RULES[name].line, value, rules)


def changes_in_words(rules: Rules) -> list[str]:
    """A phrase for each house rule that is not the game's own."""
    return [rule_words(rules, name, value) for name, value in changed(rules).items()]


def how_to_play(rules: BaseRules, *, printed: bool = False) -> list[str]:
    """Gives the Rules. A `printed` board has simpler marks and dice."""
    topics: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    for name, rule in HOUSE_RULES.items():
        text = dict.fromkeys(rule.text, rule.on_paper) if printed and rule.on_paper else rule.text
        if rule.matters(rules) and (words := _worded(text, getattr(rules, name), rules)):
            topics[rule.topic].append(words)
    causes = topics[Topic.ROLL_AGAIN_AFTER]
    if rules.spec.again and has_rosettes(rules, printed):
        causes.append(_c("Roll again after …", "landing on a rosette"))
    elif rules.spec.again:
        causes.append(_c("Roll again after …", "landing on a round arrow"))
    if causes:
        # Translators: {causes} lists the phrases whose context is "Roll again after …".
        topics[Topic.ROLL_AGAIN_AFTER] = [_("Roll again after {causes}.", causes=one_of(causes))]
    if rules.most_missed == 1:
        topics[Topic.MISSING] = [_("End a move on an hourglass, and you miss a turn.")]
    elif rules.most_missed:
        topics[Topic.MISSING] = [
            _("End a move on an hourglass, and you miss as many turns as it shows.")
        ]
    topics[Topic.PASSING].append(_("If you cannot move, your turn passes."))
    return [capital(sentence) for sentences in topics.values() for sentence in sentences]


def who_plays(rules: BaseRules) -> str:
    """Says how many a printed board is for, and how many tokens they need."""
    players = one_of(map(spelt, range(2, rules.players + 1)))
    if rules.players > 3:
        players = _c("range of numbers", "{low} to {high}", low=spelt(2), high=spelt(rules.players))
    # Translators: {players} is "2", "2 or 3", or a range such as "2 to 4".
    return _n(
        "This game is for {players} players, with {count} token each.",
        "This game is for {players} players, with {count} tokens each.",
        rules.tokens,
        count=spelt(rules.tokens),
        players=players,
    )


def turns_in_words(turns: int) -> Text:
    # Translators: how many turns a player misses.
    return _n("a turn", "{count} turns", turns, count=spelt(turns))


def square_words(square: Square) -> Text:
    """All that a square says and does."""
    jump = _("Go to square {square}", square=square.jump) if square.jump else _("Go to the start")
    miss = _n("Miss a turn", "Miss {count} turns", square.miss, count=spelt(square.miss))
    return in_a_row(
        square.label and isolated(square.label),
        None if square.jump is None else jump,
        miss if square.miss else None,
        _c("on a square", "Roll again") if square.again else None,
        between=" · ",
    )


def labels_in_words(rules: BaseRules, *, cut_short: bool = False) -> list[str]:
    """Each label, after the numbers of its squares; or only those that their squares cut short."""
    path, places = rules.spec.paths[0], dict[str, list[str]]()
    for at, square in inscribed(rules).items():
        if square.label and (not cut_short or is_cut_short(square)):
            numbers = places.setdefault(square.label, [])
            numbers += [str(path.index(at) + 1)] if rules.spec.numbered else []
    placed = _("{place}: {reason}")
    return [
        placed.filled(place=listed(at), reason=isolated(label)) if at else isolated(label)
        for label, at in places.items()
    ]


def place_words(rules: BaseRules, progress: int) -> str:
    if progress == YARD:
        # Translators: a place in a move such as "yard → 6".
        return _c("place", "yard")
    if progress < rules.goal:
        return str(progress + 1)
    if rules.goal_cells:
        return _c("place", "goal {cell}", cell=progress + 1 - rules.goal)
    return _c("place", "goal")


def move_words(rules: BaseRules, move: Move | None) -> Text:
    """Tokens and cells count from 1, as they do on the boards."""
    if move is None:
        return _c("no move can be made", "pass")
    # Translators: {start} and {end} are numbers or places. From right to left, the arrow is ←.
    words = _("token {token}: {start} → {end}")
    if move.captures:
        words = _("token {token}: {start} → {end}, capturing")
    start, end = place_words(rules, move.start), place_words(rules, move.end)
    return words.filled(token=move.token + 1, start=start, end=end)
