"""The part of a review that answers "was the die fair?"."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.coach.fairness import FacesRolled
from dragonwidgets.markup import Markup, join, tag

_UNUSUAL = 5  # games in 100
_MOST_COLUMNS = 8  # of faces; with more, each has a row


def _verdict(faces: FacesRolled, moment: Moment) -> Markup:
    games = round(100 * faces.usual)
    if games > 100 - _UNUSUAL:
        return join("These counts are normal. A fair die is seldom more even than this.")
    if games >= _UNUSUAL:
        return join(
            "These counts are normal. A fair die is at least this uneven in about "
            f"{games} of 100 games."
        )
    whose = join("The rolls of ", moment.name(faces.oddest), " were unusually uneven.")
    if games:
        return join(whose, f" Even a fair die does that in about {games} of 100 games.")
    return join(whose, " A fair die does that in fewer than 1 of 100 games.")


def faces_rolled(faces: FacesRolled, moment: Moment) -> Markup:
    rules = moment.state.rules
    lines: list[list[object]] = [["Rolled", *rules.rolls]]
    for seat, counts in enumerate(faces.counts):
        lines.append([tag("span.dw-chip", moment.name(seat), style=moment.tint(seat)), *counts])
    lines.append(["A fair die", *(f"{chance:.0%}" for chance in rules.chances.values())])
    if len(rules.rolls) > _MOST_COLUMNS:
        lines = [list(line) for line in zip(*lines, strict=True)]
    head = tag("tr", *(tag("th", cell, scope="col") for cell in lines[0]))
    rows = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))
        for name, *cells in lines[1:]
    )
    return join(
        tag("div", tag("h3", "Was the die fair?"), tag("p", _verdict(faces, moment))),
        tag("table", head, *rows),
    )
