"""The part of a review that answers "was the die fair?"."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.coach.fairness import FacesRolled
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.words import (
    Text,
    _,
    _c,
    in_a_row,
    percent,
)

_UNUSUAL = 5  # games in 100
_MOST_COLUMNS = 8  # of faces; with more, each has a row


def _verdict(faces: FacesRolled, moment: Moment) -> Text:
    games, normal = round(100 * faces.usual), _("These counts are normal.")
    if games > 100 - _UNUSUAL:
        return in_a_row(normal, _("A fair die is seldom more even than this."))
    if games >= _UNUSUAL:
        usual = _("A fair die is at least this uneven in about {games} of 100 games.", games=games)
        return in_a_row(normal, usual)
    whose = _("The rolls of {name} were unusually uneven.", name=moment.name(faces.oddest))
    if games:
        return in_a_row(
            whose, _("Even a fair die does that in about {games} of 100 games.", games=games)
        )
    return in_a_row(whose, _("A fair die does that in fewer than 1 of 100 games."))


def faces_rolled(faces: FacesRolled, moment: Moment) -> Markup:
    rules = moment.state.rules
    lines: list[list[object]] = [[_c("heads the faces of a die", "Rolled"), *rules.rolls]]
    for seat, counts in enumerate(faces.counts):
        lines.append([tag("span.dw-chip", moment.name(seat), style=moment.tint(seat)), *counts])
    lines.append([_("A fair die"), *map(percent, rules.chances.values())])
    if len(rules.rolls) > _MOST_COLUMNS:
        lines = [list(line) for line in zip(*lines, strict=True)]
    head = tag("tr", *(tag("th", cell, scope="col") for cell in lines[0]))
    rows = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))
        for name, *cells in lines[1:]
    )
    return join(
        tag("div", tag("h3", _("Was the die fair?")), tag("p", _verdict(faces, moment))),
        tag("table", head, *rows),
    )
