"""Words who sits in a room's seats, as one visitor sees them."""

from typing import Literal

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.table.seatings.room import Room

Standing = Literal["bot", "empty", "away", "own", "present"]

_WORDS: dict[Standing, str] = {
    "bot": "bot",
    "empty": "free",
    "away": "away",
    "own": "you",
    "present": "here",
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
    # During a try, or while another game's board is built, the moment may have other seats.
    seats = zip(range(len(moment.names)), standings(viewer), score, strict=False)
    return [
        join(
            moment.name(seat),
            tag(f"small.dw-is-{standing}", " ", _WORDS[standing]),
            _wins(wins) if any(score) and standing != "empty" else None,
        )
        for seat, standing, wins in seats
    ]


def _wins(wins: int) -> Markup:
    words = "1 win" if wins == 1 else f"{wins} wins"
    return tag("b.dw-wins", " ", wins, role="img", aria_label=words, title=words)
