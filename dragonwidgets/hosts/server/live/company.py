"""Words who sits in a room's seats, as one visitor sees them."""

from functools import lru_cache
from typing import Literal

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.table.seatings.room import Room
from dragonwidgets.words import _c, _n, reader

Standing = Literal["bot", "empty", "away", "own", "present"]

_WORDS: dict[Standing, str] = {
    # Translators: this and the next four stand in small type after a seat's name. Keep them short.
    "bot": _c("seat", "bot"),
    "empty": _c("seat", "free"),
    "away": _c("seat", "away"),
    "own": _c("seat", "you"),
    "present": _c("seat", "here"),
}


def standings(viewer: Guest[Room]) -> list[Standing]:
    def standing(seat: int) -> Standing:
        if not viewer.match.seats[seat].is_human:
            return "bot"
        absence = viewer.seating.absence(viewer.visitor, seat)
        return absence or ("own" if viewer.plays(seat) else "present")

    return list(map(standing, range(viewer.match.rules.players)))


def sitters(viewer: Guest[Room], moment: Moment) -> list[Markup]:
    """Gives each seat's name and standing, and its wins once anybody has any."""
    score = viewer.seating.ledger.score
    code, counts = reader().code, any(score)
    # During a try, or while another game's board is built, the moment may have other seats.
    seats = zip(range(len(moment.names)), standings(viewer), score, strict=False)
    return [
        _sitter(code, moment.name(seat), standing, wins if counts and standing != "empty" else None)
        for seat, standing, wins in seats
    ]


@lru_cache(maxsize=4096)  # every board asks at every move
def _sitter(language: str, name: Markup, standing: Standing, wins: int | None) -> Markup:
    words = tag(f"small.dw-is-{standing}", " ", _WORDS[standing])
    return join(name, words, None if wins is None else _wins(wins))


def _wins(wins: int) -> Markup:
    words = _n("{count} win", "{count} wins", wins)
    return tag("b.dw-wins", " ", wins, role="img", aria_label=words, title=words)
