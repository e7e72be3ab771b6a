"""What the coach says and draws on a board, for a child to read."""

from collections.abc import Sequence

from dragonwidgets.boards.common.moment import Moment, Pointer, PointerKind
from dragonwidgets.boards.table.coach_jobs import Findings, Hint
from dragonwidgets.coach.advice import Advice
from dragonwidgets.coach.review import WORST_SHOWN, ReviewedRoll
from dragonwidgets.engine.state import Move
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import move_words

STAR, CROSS = "★", "✗"

_MOST_POINTS = 240  # of one line of the chart


def _basis(exact: bool) -> str:
    return "exact" if exact else "estimated"


def _percents(chances: Sequence[float]) -> list[str]:
    """With a decimal where whole numbers would not tell the best from the next."""
    whole = [f"{chance:.0%}" for chance in chances]
    return [f"{chance:.1%}" for chance in chances] if whole.count(whole[0]) > 1 else whole


def hint(advice: Hint) -> tuple[Markup, tuple[Pointer, ...]]:
    moves, chances = zip(*advice.moves, strict=True)
    best, *others = _percents(chances)
    pointers = [
        Pointer(move, figure, "other") for move, figure in zip(moves[1:], others, strict=True)
    ]
    words = join(
        tag("b", f"{STAR} is best:"),
        f" {best} to win ({_basis(advice.exact)}).",
        f" Others: {', '.join(others)}." if others else " The others are the same move.",
        tag("span.dw-spoken", f" Press {moves[0].token + 1} for the best move."),
    )
    return words, (*pointers, Pointer(moves[0], f"{STAR} {best}", "best"))


def marked(
    advice: Advice, played: Move, moment: Moment
) -> tuple[Markup, Markup, tuple[Pointer, ...]]:
    """For a puzzle: the verdict, a row for each move, and the pointers at them."""
    rules, rows, pointers = moment.state.rules, [], []
    choices = [(played if m.start == played.start else m, c) for m, c in advice]
    (best, highest), loss = choices[0], choices[0][1] - dict(choices)[played]
    for move, chance in choices:
        kind: PointerKind = "best" if chance == highest else "played" if move == played else "other"
        sign, figure = {"best": STAR, "played": CROSS, "other": ""}[kind], f"{chance:.1%}"
        pointers.append(Pointer(move, f"{sign} {figure}".strip(), kind))
        parts = sign, move_words(rules, move).capitalize(), f"{figure} to win"
        rows.append(tag(f"li.dw-{kind}", *(tag("span", part) for part in parts)))
    verdict = join(tag("b.dw-best", "Yes!"), f" Token {played.token + 1} is best")
    if loss:
        cost = f"{100 * loss:.1f}" if loss >= 0.0005 else "under 0.1"
        verdict = join(
            f"Token {played.token + 1} loses {cost} points. ",
            tag("b.dw-best", f"Token {best.token + 1} is best"),
        )
    return join(verdict, f" ({_basis(advice.exact)})."), tag("ol", *rows), tuple(reversed(pointers))


def worst(review: Findings, moment: Moment) -> list[ReviewedRoll]:
    """Those of the people at this screen; for somebody who only watches, of everybody."""
    theirs = [roll for roll in review.mistakes if moment.mine[roll.seat] or not any(moment.mine)]
    return theirs[:WORST_SHOWN]


def _who(moment: Moment, seat: int) -> Markup:
    return join("You") if moment.is_you(seat) else moment.name(seat)


def _points(share: float) -> str:
    points = round(abs(share) * 100)
    return f"{points} point{'s' * (points != 1)}"


def mistake_title(roll: ReviewedRoll, moment: Moment) -> str:
    whose = "" if moment.is_you(roll.seat) else f" by {moment.names[roll.seat][:12]}"
    return f"{str(roll.verdict).capitalize()} move{whose}: lost {_points(roll.loss)}"


def mistake(
    review: Findings, roll: ReviewedRoll, moment: Moment
) -> tuple[Markup, tuple[Pointer, ...]]:
    assert roll.played is not None
    assert roll.best is not None
    reached = review.chances[roll.number, roll.seat]
    best, played = _percents([reached + roll.loss, reached])
    words = join(
        _who(moment, roll.seat),
        f" rolled {roll.state.die} and moved ",
        tag("b.dw-worse", f"{CROSS} ({played} to win)"),
        ". Better was ",
        tag("b", f"{STAR} ({best})"),
        f", {_basis(review.exact)}.",
        tag(
            "span.dw-spoken",
            f" Token {roll.played.token + 1} moved; {roll.best.token + 1} was best.",
        ),
    )
    marks = (
        Pointer(roll.played, f"{CROSS} {played}", "played"),
        Pointer(roll.best, f"{STAR} {best}", "best"),
    )
    return words, marks


def _chart(review: Findings, moment: Moment) -> Markup:
    count = len(review.rolls)
    step = -(-max(count, 1) // _MOST_POINTS)
    marked = worst(review, moment)
    rolls = sorted({*range(0, count, step), count, *(roll.number for roll in marked)})

    def place(roll: int, seat: int) -> tuple[float, float]:
        return round(100 * roll / max(count, 1), 2), round(
            100 - 100 * review.chances[roll, seat], 1
        )

    lines = (
        tag(
            "polyline",
            points=" ".join("{},{}".format(*place(roll, seat)) for roll in rolls),
            style=moment.tint(seat),
        )
        for seat in sorted(range(len(moment.names)), key=lambda seat: moment.mine[seat])
    )
    flags = (
        tag("i", rank, style="left: {}%; top: {}%".format(*place(roll.number, roll.seat)))
        for rank, roll in enumerate(marked, 1)
    )
    picture = tag("svg", *lines, viewBox="0 0 100 100", preserveAspectRatio="none")
    return tag(
        "div.dw-chart",
        tag("div.dw-scale-of", *(tag("span", f"{share}%") for share in (100, 50, 0))),
        tag("div.dw-plot", picture, *flags),
        tag("div.dw-span", tag("span", "Start"), tag("span", f"{count:,} rolls")),
        role="img",
        aria_label="Each player's chance to win, from the first roll to the last",
    )


def _luck(review: Findings, moment: Moment) -> Markup:
    seats = sorted(range(len(review.luck)), key=lambda seat: -review.luck[seat])
    choices = moment.state.rules.tokens > 1
    rows = (
        tag(
            "tr",
            tag("th.dw-chip", moment.name(seat), style=moment.tint(seat), scope="row"),
            tag("td", f"{round(100 * review.luck[seat]):+}".replace("-", "\u2212")),
            tag("td", round(100 * review.loss[seat])) if choices else None,
        )
        for seat in seats
    )
    headings = ["Player", "Luck", "Lost by moves"][: 2 + choices]
    lead = review.luck[seats[0]] - review.luck[seats[1]]
    verdict = join(_who(moment, seats[0]), f" had the most luck, by {_points(lead)}.")
    if round(100 * lead) == 0:
        verdict = join("Nobody had the most luck.")
    return join(
        tag("p.dw-verdict", verdict),
        tag("table", tag("tr", *(tag("th", h, scope="col") for h in headings)), *rows),
    )


def story(review: Findings, moment: Moment) -> Markup:
    return join(
        tag("h2", "Luck or skill?"),
        tag("p.dw-small", f"The chance to win, roll by roll ({_basis(review.exact)})"),
        _chart(review, moment),
        tag("p.dw-small", "A point is one more win in 100 games."),
    )


def accounts(review: Findings, moment: Moment) -> Markup:
    if moment.state.rules.tokens == 1:
        advice = "It was all luck! This game has no choices, so nobody made a mistake."
    elif worst(review, moment):
        advice = "The biggest mistakes. Tap one to see it."
    else:
        advice = "No big mistakes. Well played!"
    return join(_luck(review, moment), tag("p.dw-verdict", advice))
