"""Who sits at the table, and in which colours."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import NamedTuple

from dragonwidgets.engine.errors import OptionError, quote, unknown, whole_number
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.players.builtin import BOTS, EXPERT_BOTS, Bot
from dragonwidgets.words import Text, _, _c, in_a_row, reason

HUMAN = "human"
MAX_NAME_LENGTH = 200


class Seat(NamedTuple):
    """One of `match.seats`, which can be passed as `seats=` to another match.

    `player` is "human", a built-in bot, or the name of the callable in `bot`.
    """

    name: str
    player: str
    bot: Bot | None = None

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN and self.bot is None

    @property
    def needs_expert(self) -> bool:
        """Whether it is a built-in bot that plays from the expert's evaluator."""
        return self.player in EXPERT_BOTS and self.bot is None


class Seating(NamedTuple):
    seats: tuple[Seat, ...]
    sides: tuple[int, ...]


def _as_list(option: str, given: object, game: GameSpec, fewest: int = 2) -> list[object]:
    most = len(game.sides)
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise OptionError(
            _(
                "{option} must be a list, with one entry a seat, not {given}.",
                option=option,
                given=quote(given),
            )
        )
    entries = list(islice(given, most + 1))
    if not fewest <= len(entries) <= most:
        # Translators: {room} is a number or a range, and {option} is a key such as "seats".
        words = _("{title} seats {room} players, but {option} lists {count}.")
        if len(entries) > most:
            words = _("{title} seats {room} players, but {option} lists more.")
        span = _c("range of numbers", "{low} to {high}", low=fewest, high=most)
        room = span if most > fewest else most
        raise OptionError(
            words.filled(title=title_of(game), room=room, option=option, count=len(entries))
        )
    return entries


def unequal_lists(seats: int, entries: int, option: str) -> Text:
    # Translators: {option} is the English key "names" or "sides".
    return _(
        "There are {seats} seats but {count} {option}.", seats=seats, count=entries, option=option
    )


def check_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise OptionError(
            _("A name must be text that is not blank, not {given}.", given=quote(name))
        )
    if len(name) > MAX_NAME_LENGTH:
        raise OptionError(
            _(
                "The name {given} is over {limit} characters long.",
                given=quote(name),
                limit=MAX_NAME_LENGTH,
            )
        )
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise OptionError(
            _("The name {given} has a line break or a control character in it.", given=quote(name))
        )
    # A plain copy: a subclass of str, such as Markup, might be trusted by whatever shows it.
    return "".join(list(name))


def read_sides(game: GameSpec, given: object, fewest: int = 2) -> tuple[int, ...]:
    entries = enumerate(_as_list("sides", given, game, fewest))
    sides = tuple(whole_number(f"sides[{i}]", side, 0, len(game.sides) - 1) for i, side in entries)
    if len(set(sides)) < len(sides):
        raise OptionError(
            _("Each seat needs a side of its own, but sides is {sides}.", sides=list(sides))
        )
    return sides


def sides_in_play(game: GameSpec, players: object, sides: object) -> tuple[int, ...]:
    """Picks the colours that play, from a number of players, their sides, both or neither."""
    most = len(game.sides)
    count = len(game.seats) if players is None else whole_number("players", players, 2, most)
    colours = read_sides(game, game.usual_sides(count) if sides is None else sides)
    if players is not None and count != len(colours):
        raise OptionError(f"There are {count} players but {len(colours)} sides.")
    return colours


def make_seat(name: str, player: object, others: Iterable[Seat] = ()) -> Seat:
    """A bot goes by its own name, numbered if one of the `others` has another bot of that name."""
    if callable(player):
        taken = {seat.player: seat.bot for seat in others if seat.bot is not None}
        label = own = str(getattr(player, "__name__", type(player).__name__))[:100]
        number = len(taken)
        while taken.get(label, player) is not player:
            number += 1
            label = f"{own} {number}"
        return Seat(name, label, player)
    if not isinstance(player, str) or (player != HUMAN and player not in BOTS):
        error = unknown("seat", player, [HUMAN, *BOTS])
        raise OptionError(
            in_a_row(
                reason(error), _("A callable {form} is a seat too.", form="(state, moves) -> move")
            )
        )
    return Seat(name, player)


def bot_seat(name: object, bot: object) -> Seat:
    """Makes a seat where no person can play."""
    name = check_name(name)
    try:
        seat = make_seat(name, bot)
    except OptionError as error:
        raise OptionError(f"{quote(name)} cannot play. {error}") from None
    if seat.is_human:
        raise OptionError(f'{quote(name)} must be a bot: there is no "human" seat here.')
    return seat


def make_seating(
    game: GameSpec, seats: object, names: object = None, sides: object = None, fewest: int = 2
) -> Seating:
    called = None if names is None else _as_list("names", names, game, fewest)
    colours = None if sides is None else read_sides(game, sides, fewest)
    usual = (game.seats + game.seats[-1:] * len(game.sides))[: len(colours or called or game.seats)]
    players = _as_list("seats", usual if seats is None else seats, game, fewest)
    for option, listed in (("names", called), ("sides", colours)):
        if listed and len(listed) != len(players):
            raise OptionError(unequal_lists(len(players), len(listed), option))
    colours = colours or game.usual_sides(len(players))
    table: list[Seat] = []
    for index, player in enumerate(players):
        name = called[index] if called else None
        if isinstance(player, Seat):
            name = player.name if name is None else name
            player = player.player if player.bot is None else player.bot
        name = game.sides[colours[index]].name if name is None else check_name(name)
        table.append(make_seat(name, player, table))
    return Seating(tuple(table), colours)
