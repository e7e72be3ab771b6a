"""Who sits at the table."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import NamedTuple

from dragonwidgets.bots.builtin import BOTS, Bot
from dragonwidgets.engine.errors import OptionError, quote, unknown
from dragonwidgets.engine.games import Game

HUMAN = "human"
MAX_NAME_LENGTH = 200


class Seat(NamedTuple):
    name: str
    player: str  # "human", a built-in bot, or what a custom bot is called in a record
    bot: Bot | None = None

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN and self.bot is None


def _as_list(option: str, given: object, game: Game) -> list[object]:
    most = len(game.sides)
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise OptionError(f"{option} must be a list, with one entry a seat, not {quote(given)}.")
    entries = list(islice(given, most + 1))
    if not 2 <= len(entries) <= most:
        count = "more" if len(entries) > most else len(entries)
        raise OptionError(f"{game.title} seats 2 to {most} players, but {option} lists {count}.")
    return entries


def check_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise OptionError(f"A name must be text that is not blank, not {quote(name)}.")
    if len(name) > MAX_NAME_LENGTH:
        raise OptionError(f"The name {quote(name)} is over {MAX_NAME_LENGTH} characters long.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise OptionError(f"The name {quote(name)} has a line break or a control character in it.")
    # A plain copy: a subclass of str, such as Markup, might be trusted by whatever shows it.
    return "".join(list(name))


def _label(bot: Bot, taken: dict[str, Bot]) -> str:
    """A bot's own name, numbered if another bot at the table has it too."""
    label = name = str(getattr(bot, "__name__", type(bot).__name__))[:100]
    while taken.setdefault(label, bot) is not bot:
        label = f"{name} {len(taken) + 1}"
    return label


def can_play(player: str, game: Game) -> bool:
    return player != "expert" or game.rules.game == "royal-race"


def make_seats(game: Game, seats: object, names: object) -> tuple[Seat, ...]:
    called = None if names is None else _as_list("names", names, game)
    usual = game.seats[: len(called or game.seats)]
    players = _as_list("seats", usual if seats is None else seats, game)
    if called and len(called) != len(players):
        raise OptionError(f"There are {len(players)} seats but {len(called)} names.")
    table = []
    labels: dict[str, Bot] = {}
    for index, player in enumerate(players):
        name = called[index] if called else None
        name = game.sides[index].name if name is None else check_name(name)
        if callable(player):
            table.append(Seat(name, _label(player, labels), player))
        elif isinstance(player, str) and (player == HUMAN or player in BOTS):
            if not can_play(player, game):
                raise OptionError(f'"expert" has learnt only Royal Race, not {game.title}.')
            table.append(Seat(name, player))
        else:
            error = unknown("seat", player, [HUMAN, *BOTS])
            raise OptionError(f"{error} A callable (state, moves) -> move is a seat too.")
    return tuple(table)


def make_bot_seats(game: Game, seats: object, names: object, event: str) -> tuple[Seat, ...]:
    """The seats of a simulation or a tournament, where nobody is there to click."""
    table = make_seats(game._replace(seats=("furthest",) * len(game.seats)), seats, names)
    if any(seat.is_human for seat in table):
        raise OptionError(f'A {event} has no "human" seat: name a bot, or pass a callable.')
    return table
