"""The form that starts a class, and the plan that comes of it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from dragonwidgets.boards.catalogue import OWN
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import OptionError, unknown
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import Rules
from dragonwidgets.hosts.server.classes.forecast import SECONDS_A_ROLL, duration
from dragonwidgets.hosts.server.classes.plan import DICE, choose_favourite, read_number
from dragonwidgets.pages.links import Link, Query, last, read_link, unpack_game, write_link
from dragonwidgets.pages.setup_form import rule_fields
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.table.seatings.plan import Plan
from dragonwidgets.words import _, _n, in_a_row
from dragonwidgets.work.jobs import Job

Work = Callable[[Job[Any]], Awaitable[Any]]

USUAL_GAME = "ludo-dash"

_USUAL_SIZE = 4
_PASSED_ON = ("game", "made", "coach", "odds", "auto_move", "speed", *HOUSE_RULES)


def _last(query: Query, name: str, usual: str = "") -> str:
    return last(query, name) or usual


def _game(query: Query) -> GameSpec:
    if (name := _last(query, "game", USUAL_GAME)) == OWN:
        return unpack_game(_last(query, "made"))
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]


def _usual_size(game: GameSpec) -> int:
    return min(_USUAL_SIZE, len(game.sides))


def _size(game: GameSpec, query: Query) -> int:
    size = read_number(_last(query, "size", str(_usual_size(game))))
    if not 1 <= size <= len(game.sides):
        words = _("A table of {game} seats 1 to {most} pupils.")
        raise OptionError(words.filled(game=title_of(game), most=len(game.sides)))
    return size


def _link(query: Query) -> Link:
    """A class's games end with their winner, and its snakes and ladders work unless told not to."""
    game = _game(query)
    players = _usual_size(game) if (size := _size(game, query)) == 1 else size
    usual = {"game": [USUAL_GAME], "opposite": [str(len(set(game.paths)) > 2)]}
    if game.scenery and not dict(game.usual)["jumps"]:
        usual["jumps"] = ["true"]
    given = {name: query[name] for name in _PASSED_ON if _last(query, name)}
    if _last(query, "game") != OWN:  # the form keeps a made board while another game is chosen
        given.pop("made", None)
    return read_link(usual | given | {"seats": [HUMAN] * players, "stop_at_win": ["true"]})


def read_table(link: str) -> tuple[Rules, Settings]:
    """Reads a class's table from the link that its plan keeps."""
    read = read_link(parse_qs(link, keep_blank_values=True))
    return read.match.rules, read.settings


async def how_long(query: Query, work: Work) -> str:
    link = await work(Job(partial(_link, query)))
    rolls, minutes, most = await work(duration(link.match.rules))
    return in_a_row(
        _n(
            "A game is about {count} roll: {minutes} min at {seconds} seconds a roll.",
            "A game is about {count} rolls: {minutes} min at {seconds} seconds a roll.",
            rolls,
            minutes=minutes,
            seconds=SECONDS_A_ROLL,
        ),
        _("9 in 10 games end within {minutes} min.", minutes=most),
    )


async def read_plan(query: Query, work: Work) -> Plan:
    link = await work(Job(partial(_link, query)))
    rules, kind = link.match.rules, _last(query, "die", "fair")
    await work(duration(rules))  # refuses a game that is far too long
    favourite = choose_favourite(kind, _last(query, "face"), rules.rolls)
    return Plan(write_link(link), _size(rules.spec, query), kind != "fair", favourite)


def _usual_rules() -> list[Rules]:
    return [_link({"game": [name]}).match.rules for name in GAMES]


async def class_fields(query: Query, work: Work) -> dict[str, object]:
    game = await work(Job(partial(_game, query)))
    usual = await work(Job(_usual_rules, key="the classes' usual rules"))
    games = [(rules.game, title_of(rules.spec), await work(duration(rules))) for rules in usual]
    sizes = {
        str(n): _n("{count} pupil at a table", "{count} pupils at a table", n)
        for n in range(2, len(game.sides) + 1)
    }
    rolls = (roll for roll, _weight in dict(game.usual)["faces"])
    return rule_fields(game, query, without=("stop_at_win", "toolbar")) | {
        "games": games,
        "game": game,
        "chosen": _last(query, "game", USUAL_GAME),
        "sizes": {"1": _("Each alone, against the computer")} | sizes,
        "usual_size": str(_usual_size(game)),
        "dice": DICE,
        "faces": {"": _("Any, picked in secret")} | {str(roll): str(roll) for roll in rolls},
    }
