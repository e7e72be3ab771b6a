"""What the page for a table of one's own offers, filled in with what was sent before."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.engine.errors import DragonError, OptionError, RuleConflictError
from dragonwidgets.engine.moves import USUAL_DIE
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.pages.links import Query, last, listed, read_option, write_option
from dragonwidgets.players.seats import HUMAN, check_name
from dragonwidgets.rulebook.game import game_of
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.rulebook.wording import rule_words
from dragonwidgets.words import _, capital, reason

_EXTRAS = {
    "coach": _("Coach: hints, and a review at the end"),
    "toolbar": _("Toolbar: undo, log, replay and more"),
    "odds": _("Live chances to win"),
    "auto_move": _("Play forced moves automatically"),
}
_PLAYERS = {
    HUMAN: _("Person"),
    "easy": _("Easy bot"),
    "medium": _("Medium bot"),
    "hard": _("Hard bot"),
    "random": _("Random bot"),
    "furthest": _("Furthest bot"),
    "hunter": _("Hunter bot"),
    "": _("Nobody"),
}
_OPPOSITE = {"opposite": _("Two players sit opposite, which is fairest")}
# By a rule, and the option that would mend it.
_CONFLICTS = {
    ("safe_cells", "game"): _(
        "Snakes & Ladders has no starts or stars. Untick this, or set “Game” to Ludo Wheel."
    ),
    ("jumps", "game"): _(
        "Ludo Wheel has no snakes or ladders. Set “Game” to Snakes & Ladders, or leave these as "
        "scenery."
    ),
    ("goal_cells", "tokens"): _(
        "Each token needs a goal cell. Lower “Tokens each”, or change “Goal”."
    ),
    ("blockades", "tokens"): _(
        "A block takes two tokens. Set “Tokens each” to 2 or more, or untick this."
    ),
    ("captures", "enter_on"): _(
        "Everybody would enter on one cell and be captured, for ever. Change “Leave the yard on”, "
        "or untick this."
    ),
}


class Mistake(NamedTuple):
    field: str | None  # None if it is no field's, as in an address that was typed
    words: str


def _checkboxes(game: GameSpec) -> dict[str, str]:
    rules = game_of(game).rules
    names = (name for name, rule in HOUSE_RULES.items() if rule.checkbox)
    return {name: capital(rule_words(rules, name, getattr(rules, name) or True)) for name in names}


def _bad_name(query: Query) -> bool:
    try:
        for name in filter(None, map(str.strip, query.get("names", []))):
            check_name(name)
    except OptionError:
        return True
    return False


def explain(error: DragonError, query: Query) -> Mistake:
    """An error in the form's own words."""
    if isinstance(error, RuleConflictError):
        words = _CONFLICTS.get((error.rule, error.needs))
        board = BOARDS.get(last(query, "game"), BOARDS["ludo"])
        if label := _checkboxes(GAMES[board.games[0] if board.games else "ludo"]).get(error.needs):
            words = words or _("Tick “{rule}” too, or untick this.", rule=label)
        return Mistake(error.rule, words) if words else Mistake(None, reason(error))
    if len(seats := query.get("seats", [])) > 1 and sum(map(bool, seats)) < 2:
        return Mistake(
            "seats", _("A match needs two players. Change a “Nobody” to a person or a bot.")
        )
    if _bad_name(query):
        return Mistake("seats", _("A name can have 200 characters, with no tab or line break."))
    return Mistake(None, reason(error))


def _sent(query: Query, name: str) -> str:
    """What a link says of a field, as the form spells it: "0" and "Off" are "false"."""
    text = last(query, name)
    if name not in (*HOUSE_RULES, *_EXTRAS, *_OPPOSITE):
        return text
    with suppress(OptionError):
        if isinstance(value := read_option(name, text), int):
            return str(value).lower()
    return text.lower()


def _switches(
    labels: Mapping[str, str], game: GameSpec, query: Query
) -> list[tuple[str, str, str, bool]]:
    """Each checkbox's name, its label, what a tick sends, and whether it is ticked.

    A tick sends the link's way of having that rule, or else the game's own.
    """
    rules, usual, switches = game_of(game).rules, dict(game.usual), []
    for name, label in labels.items():
        value = usual.get(name)
        with suppress(OptionError):  # a blank leaves the game's own, as it does in a link
            value = read_option(name, _sent(query, name))
        ticked = value or usual.get(name) or True
        words = capital(rule_words(rules, name, ticked)) if name in HOUSE_RULES else label
        switches.append((name, words, write_option(name, ticked), bool(value)))
    return switches


def rule_fields(game: GameSpec, query: Query, without: Collection[str] = ()) -> dict[str, object]:
    """The house rules and the extras."""
    usual = dict(game.usual)
    choices = {name: rule.menu for name, rule in HOUSE_RULES.items() if rule.menu}
    if usual["faces"] != USUAL_DIE:
        del choices["enter_on"]
    if BOARDS[board_for(game.name)].has_its_own_look or game.numbered:
        del choices["goal_cells"]
    label, counts = choices["tokens"]
    choices["tokens"] = label, dict(list(counts.items())[: max(4, usual["tokens"])])
    rules = _checkboxes(game)
    if not usual["stacking"]:
        del rules["blockades"]
    if not game.safe:
        del rules["safe_cells"]
    switches, extras = (
        _switches({k: v for k, v in labels.items() if k not in without}, game, query)
        for labels in (rules, _EXTRAS)
    )
    sent = {name: _sent(query, name) for name in query}
    return {"sent": sent, "choices": choices, "switches": switches, "extras": extras}


def form_fields(board: str, query: Query) -> dict[str, object]:
    game = GAMES[BOARDS[board].games[0]]
    blank = [""] * len(game.sides)
    seats = [*(listed(query, "seats") or game.seats), *blank]
    names = [*listed(query, "names"), *blank]
    seats = ["hard" if seat == "expert" else seat for seat in seats]
    own_starts = len(set(game.paths)) > 2 and not game.opposite
    return rule_fields(game, query) | {
        "board": board,
        "seats": list(zip(game.sides, seats, names, strict=False)),
        "players": _PLAYERS,
        "seating": _switches(_OPPOSITE if own_starts else {}, game, query),
    }
