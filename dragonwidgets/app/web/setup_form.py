"""What the page for a table of one's own offers, filled in with what was sent before."""

from collections.abc import Collection
from typing import NamedTuple

from dragonwidgets.app.web.links import Query
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.design import Design
from dragonwidgets.engine.errors import DragonError, OptionError, RuleConflictError
from dragonwidgets.engine.route import USUAL_DIE
from dragonwidgets.play.presets import GAMES
from dragonwidgets.play.seats import HUMAN, check_name

_SWITCHES = {
    "stop_at_win": "The first to finish ends the match",
    "six_again": "A 6 rolls again",
    "three_sixes": "A third 6 loses the turn",
    "captures": "Landing on a rival sends it home",
    "capture_bonus": "A capture rolls again",
    "safe_cells": "Starts and stars are safe",
    "blockades": "Two tokens on a cell block rivals",
}
_EXTRAS = {
    "coach": "Coach: hints, and a review at the end",
    "toolbar": "Toolbar: undo, log, replay and more",
    "odds": "Live chances to win",
}
_LEVELS = {"Easy": "random", "Medium": "hunter", "Hard": "expert"}
_PLAYERS = {
    HUMAN: "Person",
    "random": "Easy bot (random)",
    "furthest": "Easy bot (furthest)",
    "hunter": "Medium bot (hunter)",
    "expert": "Hard bot (expert)",
    "": "Nobody",
}
_OPPOSITE = {"opposite": "Two players sit opposite, which is fairest"}
_CHOICES = {
    "tokens": ("Tokens each", {str(count): str(count) for count in range(1, 5)}),
    "enter_on": ("Leave home on", {"6": "A 6", "1,6": "A 1 or 6", "1,2,3,4,5,6": "Any roll"}),
    "finish": (
        "Finish",
        {"clamp": "Any roll that is enough", "exact": "Exact", "bounce": "Bounce"},
    ),
}
# By a rule, and the option that would mend it.
_CONFLICTS = {
    ("safe_cells", "game"): "Snakes & Ladders has no starts or stars. Untick this, or set "
    "“Game” to Ludo Wheel.",
    ("jumps", "game"): "Ludo Wheel has no snakes or ladders. Set “Game” to Snakes & Ladders, or "
    "leave these as scenery.",
    ("blockades", "tokens"): "A block takes two tokens. Set “Tokens each” to 2 or more, or untick "
    "this.",
    ("captures", "enter_on"): "Everybody would enter on one cell and be sent home, for ever. "
    "Change “Leave home on”, or untick this.",
}


class Mistake(NamedTuple):
    field: str | None  # None if it is no field's, as in an address that was typed
    words: str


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
        if error.needs in _SWITCHES:
            words = words or f"Tick “{_SWITCHES[error.needs]}” too, or untick this."
        return Mistake(error.rule, words) if words else Mistake(None, str(error))
    if len(seats := query.get("seats", [])) > 1 and sum(map(bool, seats)) < 2:
        return Mistake(
            "seats", "A match needs two players. Change a “Nobody” to a person or a bot."
        )
    if _bad_name(query):
        return Mistake("seats", "A name can have 200 characters, with no tab or line break.")
    return Mistake(None, str(error))


def levels(board: str) -> dict[str, str]:
    """The seats of the usual table at each level; none where there is nothing to be good at."""
    game = GAMES[BOARDS[board].games[0]]
    if dict(game.usual)["tokens"] == 1:
        return {}
    return {
        level: ",".join([HUMAN, *[bot] * (len(game.seats) - 1)]) for level, bot in _LEVELS.items()
    }


def _switches(labels: dict[str, str], game: Design, query: Query) -> list[tuple[str, str, bool]]:
    usual = dict(game.usual)
    return [
        (name, label, query[name][-1] == "true" if name in query else bool(usual.get(name)))
        for name, label in labels.items()
    ]


def rule_fields(game: Design, query: Query, without: Collection[str] = ()) -> dict[str, object]:
    """The house rules and the extras."""
    usual = dict(game.usual)
    choices = dict(_CHOICES)
    if usual["faces"] != USUAL_DIE:
        del choices["enter_on"]
    if usual["tokens"] > 4:
        choices["tokens"] = ("Tokens each", {str(n): str(n) for n in range(1, usual["tokens"] + 1)})
    # Where tokens cannot share a cell, there is no blockade to offer.
    rules = {k: v for k, v in _SWITCHES.items() if k != "blockades" or usual["stacking"]}
    if not game.safe_starts:
        rules["safe_cells"] = "The marked cells are safe"
    if usual["faces"] != USUAL_DIE:
        rules = {k: v.replace("6", str(usual["faces"][-1][0])) for k, v in rules.items()}
    switches, extras = (
        _switches({k: v for k, v in labels.items() if k not in without}, game, query)
        for labels in (rules, _EXTRAS)
    )
    sent = {name: texts[-1] for name, texts in query.items()}
    return {"sent": sent, "choices": choices, "switches": switches, "extras": extras}


def form_fields(board: str, query: Query) -> dict[str, object]:
    game = GAMES[BOARDS[board].games[0]]
    blank = [""] * len(game.sides)
    seats, names = [*query.get("seats", game.seats), *blank], [*query.get("names", []), *blank]
    own_starts = len(set(game.paths)) > 2 and not game.opposite
    return rule_fields(game, query) | {
        "board": board,
        "seats": list(zip(game.sides, seats, names, strict=False)),
        "players": _PLAYERS,
        "seating": _switches(_OPPOSITE if own_starts else {}, game, query),
    }
