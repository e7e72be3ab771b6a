"""The gallery's cards, each with the tables that one tap can start."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from dragonwidgets.boards.catalogue import BOARDS, WHEEL_MODES
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.players.builtin import LEVELS
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.words import _

_MOST_BOTS = 3  # in a game of luck, where more would only mean more waiting


@cache  # or every visit to the gallery would check each game's rules again
def _party_sizes(game: GameSpec) -> tuple[int, ...]:
    """Lists the numbers of players for which a game's own rules are accepted."""
    sizes = []
    for people in range(2, len(game.sides) + 1):
        with suppress(OptionError):
            new_rules(game, game.usual_sides(people), {})
            sizes.append(people)
    return tuple(sizes)


class Offer(NamedTuple):
    name: str  # in a link
    title: str
    blurb: str
    spec: GameSpec
    options: str = ""  # of every link on its card
    usual_seats: str = ""  # of its Play button, if not the game's own
    made: str | None = None  # the game of a file, as a link has it

    @property
    def picture(self) -> str:
        return f"games/{self.name}.svg" if self.made else f"{self.name}.webp"

    @property
    def query(self) -> str:
        return f"game={quote(self.name)}{self.options}"

    @property
    def play(self) -> str:
        return self.query + (f"&seats={self.usual_seats}" if self.usual_seats else "")

    @property
    def set_up(self) -> str:
        """The query of its form, for a table of one's own."""
        if self.name == WHEEL_MODES["snakes"]:
            return f"setup=dragon-wheel&mode=snakes{self.options}&seats={self.usual_seats}"
        return f"setup={self.name}"

    @property
    def against_the_computer(self) -> dict[str, str]:
        """The query for each level. A game of luck has one, called ""."""
        rivals = len(self.usual_seats.split(",") if self.usual_seats else self.spec.seats) - 1
        if dict(self.spec.usual)["tokens"] == 1:
            return {"": self._table([HUMAN, *["furthest"] * min(rivals, _MOST_BOTS)])}
        return {level: self._table([HUMAN, *[level] * rivals]) for level in LEVELS}

    @property
    def among_people(self) -> dict[int, str]:
        """The query for each number of people who can share a device."""
        return {people: self._table([HUMAN] * people) for people in _party_sizes(self.spec)}

    def _table(self, seats: list[str]) -> str:
        """Dragon Wheel's own rules have no end, and whoever picks their rivals wants one."""
        has_an_end = dict(self.spec.usual)["stop_at_win"] or self.options or self.made
        return f"{self.query}{'' if has_an_end else '&stop_at_win=true'}&seats={','.join(seats)}"


@cache
def presets() -> tuple[Offer, ...]:
    boards = [
        Offer(name, card.title, card.blurb, GAMES[card.games[0]])
        for name, card in BOARDS.items()
        if card.games
    ]
    snakes = GAMES[WHEEL_MODES["snakes"]]
    blurb = _("Up the ladders, down the snakes, and the first to square 100 wins.")
    working = "&jumps=true&stop_at_win=true"
    classic = Offer(snakes.name, title_of(snakes), blurb, snakes, working, f"{HUMAN},{HUMAN}")
    return *boards[:3], classic, *boards[3:]
