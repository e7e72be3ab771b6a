"""What the coach says and draws on a board, for a child to read."""

from collections.abc import Sequence
from operator import sub

from dragonwidgets.boards.common.moment import Moment, Pointer, PointerKind
from dragonwidgets.coach.advice import Advice
from dragonwidgets.coach.review import WORST_SHOWN, ReviewedRoll
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import move_words
from dragonwidgets.table.coach_jobs import Findings, Hint

STAR, CROSS = "★", "✗"

_FLAG_ROOM = 10  # in hundredths of the chart's width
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
    # In the order of the figures that are shown, which rounding can change.
    return sorted(theirs[:WORST_SHOWN], key=lambda roll: -sub(*_best_and_played(review, roll)))


def _who(moment: Moment, seat: int) -> Markup:
    return join("You") if moment.is_you(seat) else moment.name(seat)


def _points(share: float) -> str:
    points = round(abs(share) * 100)
    return f"{points} point{'s' * (points != 1)}"


def _reason(roll: ReviewedRoll) -> str:
    """The plainest thing that the best move had, and the one played had not."""
    state, played, best = roll.state, roll.played, roll.best
    assert played is not None
    assert best is not None
    rules, seat, (worse, better) = state.rules, roll.seat, map(state.after, (played, best))
    danger = [sum(bool(s.threats(seat, t)) for t in range(rules.tokens)) for s in (worse, better)]
    reasons = {
        "missed a capture": best.captures and not played.captures,
        "lost a turn": played.end in rules.miss[seat] and best.end not in rules.miss[seat],
        "missed an extra roll": better.round == state.round and better.turn == seat != worse.turn,
        "left a token in danger": danger[0] > danger[1],
        "left a token in the yard": best.start == YARD,
        "could have reached the goal": best.end >= rules.goal > played.end,
        "moved back": played.end < played.start,
    }
    plain = f"moved token {played.token + 1}, not {best.token + 1}"
    return next((words for words, holds in reasons.items() if holds), plain)


def _best_and_played(review: Findings, roll: ReviewedRoll) -> tuple[int, int]:
    """Gives both chances in whole points. What is said to be lost is their difference."""
    reached = review.chances[roll.number, roll.seat]
    return round(100 * (reached + roll.loss)), round(100 * reached)


def mistake_title(review: Findings, roll: ReviewedRoll, moment: Moment) -> str:
    whose = "" if moment.is_you(roll.seat) else f"{moment.names[roll.seat][:12]} "
    best, played = _best_and_played(review, roll)
    return f"Turn {roll.number}: {whose}{_reason(roll)}. Lost {_points((best - played) / 100)}."


def mistake(
    review: Findings, roll: ReviewedRoll, moment: Moment
) -> tuple[Markup, tuple[Pointer, ...]]:
    assert roll.played is not None
    assert roll.best is not None
    best, played = (f"{points}%" for points in _best_and_played(review, roll))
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


def _apart(places: Sequence[float]) -> list[float]:
    """Flags stand along the top, each as near to its place as the others allow."""
    moved, order = list(places), sorted(range(len(places)), key=lambda flag: places[flag])
    for rank, flag in enumerate(order):
        least = moved[order[rank - 1]] + _FLAG_ROOM if rank else 0
        moved[flag] = round(
            min(max(places[flag], least), 100 - _FLAG_ROOM * len(order[rank + 1 :])), 2
        )
    return moved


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
    points = [place(roll.number, roll.seat) for roll in marked]
    across = _apart([x for x, _ in points])
    flags = (tag("i", rank, style=f"left: {x}%") for rank, x in enumerate(across, 1))
    stems = (
        tag("line", x1=at, y1=0, x2=x, y2=y) for at, (x, y) in zip(across, points, strict=True)
    )
    picture = tag("svg", *lines, *stems, viewBox="0 0 100 100", preserveAspectRatio="none")
    return tag(
        "div.dw-chart",
        tag("div.dw-scale-of", *(tag("span", f"{share}%") for share in (100, 50, 0))),
        tag("div.dw-plot", picture, *flags),
        tag("div.dw-span", tag("span", "Start"), tag("span", f"{count:,} rolls")),
        role="img",
        aria_label="Each player's chance to win, from the first roll to the last",
    )


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "\u2212") if points else "0"


def _account(review: Findings, seat: int) -> list[int]:
    """Start, luck, own mistakes, others' mistakes and end. Luck takes up the rounding."""
    shares = (
        review.chances[0, seat],
        -review.loss[seat],
        review.gifts[seat],
        review.chances[-1, seat],
    )
    start, own, others, end = (round(100 * share) for share in shares)
    return [start, end - start - own - others, own, others, end]


def _verdict(review: Findings, moment: Moment, seats: Sequence[int]) -> Markup:
    luckiest, winner = seats[0], int(review.chances[-1].argmax())
    lead = (_account(review, luckiest)[1] - _account(review, seats[1])[1]) / 100
    verdict = join(_who(moment, luckiest), f" had the most luck, by {_points(lead)}")
    if luckiest == winner:
        return join(verdict, ", and won.") if lead else join("Nobody had the most luck.")
    by_play = [review.gifts[seat] - review.loss[seat] for seat in (winner, luckiest)]
    why = "with a better start"
    if by_play[0] > by_play[1]:
        why = f"with {_points(by_play[0] - by_play[1])} more from everybody's moves"
    return join(
        verdict, ". But ", "you" if moment.is_you(winner) else moment.name(winner), f" won, {why}."
    )


def _luck(review: Findings, moment: Moment) -> Markup:
    seats = sorted(range(len(review.luck)), key=lambda seat: -_account(review, seat)[1])
    headings = ["Start", "All dice", "Own slips", "Others' slips", "End"]
    columns = range(5) if moment.state.rules.tokens > 1 else (0, 1, 4)

    def row(seat: int) -> Markup:
        start, *changes, end = _account(review, seat)
        cells = [start, *map(_signed, changes), end]
        name = tag("th.dw-chip", moment.name(seat), style=moment.tint(seat), scope="row")
        return tag("tr", name, *(tag("td", cells[column]) for column in columns))

    head = (tag("th", words, scope="col") for words in ["Points", *(headings[c] for c in columns)])
    return join(
        tag("p.dw-verdict", _verdict(review, moment, seats)),
        tag("table", tag("tr", *head), *map(row, seats)),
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
