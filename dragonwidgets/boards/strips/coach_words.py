"""What the coach says and draws on a board, for a child to read."""

from collections.abc import Sequence
from functools import partial
from operator import sub

from dragonwidgets.boards.common.moment import Moment, Pointer, PointerKind
from dragonwidgets.coach.advice import Advice
from dragonwidgets.coach.review import WORST_SHOWN, ReviewedRoll
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import move_words
from dragonwidgets.table.coach_jobs import Findings, Hint
from dragonwidgets.words import (
    Text,
    _,
    _c,
    _n,
    capital,
    decimal,
    in_a_row,
    listed,
    local,
    percent,
)

STAR, CROSS = "★", "✗"

_SIGNS = {"best": STAR, "played": CROSS, "other": ""}
_FLAG_ROOM = 10  # in hundredths of the chart's width
_MOST_POINTS = 240  # of one line of the chart


def _basis(exact: bool) -> Text:
    # Translators: these two fill {basis}, and say whether chances are known or only judged.
    return _c("chances", "exact") if exact else _c("chances", "estimated")


def _percents(chances: Sequence[float]) -> list[Text]:
    """With a decimal where whole numbers would not tell the best from the next."""
    whole = [percent(chance) for chance in chances]
    return [percent(chance, 1) for chance in chances] if whole.count(whole[0]) > 1 else whole


def _to_win(chance: Text) -> Text:
    # Translators: {chance} is a percentage.
    return _("{chance} to win", chance=chance)


def _pointer(move: Move, figure: str, kind: PointerKind) -> Pointer:
    return Pointer(move, local(in_a_row(_SIGNS[kind], figure)), kind)


def hint(advice: Hint) -> tuple[Markup, tuple[Pointer, ...]]:
    moves, chances = zip(*advice.moves, strict=True)
    best, *others = _percents(chances)
    pointers = [_pointer(*each, "other") for each in zip(moves[1:], others, strict=True)]
    rest = _("The others are the same move.")
    if others:
        rest = _("Others: {chances}.", chances=listed(others))
    key = _("Press {key} for the best move.", key=moves[0].token + 1)
    words = in_a_row(
        tag("b", _("★ is best:")),
        _("{chance} to win ({basis}).", chance=best, basis=_basis(advice.exact)),
        rest,
    )
    spoken = tag("span.dw-spoken", " ", key)
    return join(words, spoken), (*pointers, _pointer(moves[0], best, "best"))


def marked(
    advice: Advice, played: Move, moment: Moment
) -> tuple[Markup, Markup, tuple[Pointer, ...]]:
    """For a puzzle: the verdict, a row for each move, and the pointers at them."""
    rules, rows, pointers = moment.state.rules, [], []
    choices = [(played if m.start == played.start else m, c) for m, c in advice]
    (best, highest), loss = choices[0], choices[0][1] - dict(choices)[played]
    for move, chance in choices:
        kind: PointerKind = "best" if chance == highest else "played" if move == played else "other"
        pointers.append(_pointer(move, figure := percent(chance, 1), kind))
        parts = _SIGNS[kind], capital(move_words(rules, move)), _to_win(figure)
        rows.append(tag(f"li.dw-{kind}", *(tag("span", part) for part in parts)))
    is_best = partial(_("Token {token} is best ({basis}).").filled, basis=_basis(advice.exact))
    verdict = join(tag("b.dw-best", _("Yes!")), " ", is_best(token=played.token + 1))
    if loss:
        # Translators: {points} has a decimal place, as 2.5 has.
        cost = _("Token {token} loses {points} points.")
        if loss < 0.0005:
            cost = _("Token {token} loses under {points} points.")
        verdict = join(
            cost.filled(token=played.token + 1, points=decimal(max(100 * loss, 0.1), 1)),
            " ",
            tag("b.dw-best", is_best(token=best.token + 1)),
        )
    return verdict, tag("ol", *rows), tuple(reversed(pointers))


def worst(review: Findings, moment: Moment) -> list[ReviewedRoll]:
    """Those of the people at this screen; for somebody who only watches, of everybody."""
    theirs = [roll for roll in review.mistakes if moment.mine[roll.seat] or not any(moment.mine)]
    # In the order of the figures that are shown, which rounding can change.
    return sorted(theirs[:WORST_SHOWN], key=lambda roll: -sub(*_best_and_played(review, roll)))


def _points(points: int) -> Text:
    # Translators: a point is one more win in 100 games. This fills {points} in a review.
    return _n("{count} point", "{count} points", points)


def _reason(roll: ReviewedRoll) -> str:
    """The plainest thing that the best move had, and the one played had not."""
    state, played, best = roll.state, roll.played, roll.best
    assert played is not None
    assert best is not None
    rules, seat, (worse, better) = state.rules, roll.seat, map(state.after, (played, best))
    danger = [sum(bool(s.threats(seat, t)) for t in range(rules.tokens)) for s in (worse, better)]
    reasons = {
        # Translators: a slip may be anybody's, so a noun phrase may suit better than a verb.
        _c("slip", "missed a capture"): best.captures and not played.captures,
        _c("slip", "lost a turn"): played.end in rules.miss[seat]
        and best.end not in rules.miss[seat],
        _c("slip", "missed an extra roll"): better.round == state.round
        and better.turn == seat != worse.turn,
        _c("slip", "left a token in danger"): danger[0] > danger[1],
        _c("slip", "left a token in the yard"): best.start == YARD,
        _c("slip", "could have reached the goal"): best.end >= rules.goal > played.end,
        _c("slip", "moved back"): played.end < played.start,
    }
    plain = _c(
        "slip", "moved token {played}, not {best}", played=played.token + 1, best=best.token + 1
    )
    return next((words for words, holds in reasons.items() if holds), plain)


def _best_and_played(review: Findings, roll: ReviewedRoll) -> tuple[int, int]:
    """Gives both chances in whole points. What is said to be lost is their difference."""
    reached = review.chances[roll.number, roll.seat]
    return round(100 * (reached + roll.loss)), round(100 * reached)


def mistake_title(review: Findings, roll: ReviewedRoll, moment: Moment) -> Text:
    # Translators: {slip} is one of the phrases whose context is "slip".
    words = _("Turn {turn}: {slip}. Lost {points}.")
    if not moment.is_you(roll.seat):
        words = _("Turn {turn}, {name}: {slip}. Lost {points}.")
    return words.filled(
        turn=roll.number,
        name=local(moment.names[roll.seat])[:12],
        slip=_reason(roll),
        points=_points(sub(*_best_and_played(review, roll))),
    )


def mistake(
    review: Findings, roll: ReviewedRoll, moment: Moment
) -> tuple[Markup, tuple[Pointer, ...]]:
    assert roll.played is not None
    assert roll.best is not None
    best, played = (percent(points / 100) for points in _best_and_played(review, roll))
    # Translators: {move} is a token's mark with its chance, such as "✗ (40% to win)".
    deed = _("You rolled {die} and moved {move}.")
    if not moment.is_you(roll.seat):
        deed = _("{name} rolled {die} and moved {move}.")
    better = _("Better was {move}, {basis}.")
    tokens = _("Token {played} moved; {best} was best.")
    words = join(
        deed.filled(
            name=moment.name(roll.seat),
            die=roll.state.die,
            move=tag("b.dw-worse", f"{CROSS} (", _to_win(played), ")"),
        ),
        " ",
        better.filled(move=tag("b", f"{STAR} (", best, ")"), basis=_basis(review.exact)),
        tag(
            "span.dw-spoken",
            " ",
            tokens.filled(played=roll.played.token + 1, best=roll.best.token + 1),
        ),
    )
    return words, (_pointer(roll.played, played, "played"), _pointer(roll.best, best, "best"))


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
    across = _apart([x for x, _y in points])
    flags = (tag("i", rank, style=f"left: {x}%") for rank, x in enumerate(across, 1))
    stems = (
        tag("line", x1=at, y1=0, x2=x, y2=y) for at, (x, y) in zip(across, points, strict=True)
    )
    picture = tag("svg", *lines, *stems, viewBox="0 0 100 100", preserveAspectRatio="none")
    return tag(
        "div.dw-chart",
        tag("div.dw-scale-of", *(tag("span", percent(share)) for share in (1, 0.5, 0))),
        tag("div.dw-plot", picture, *flags),
        tag(
            "div.dw-span",
            tag("span", _c("of a match", "Start")),
            tag("bdi", _n("{count} roll", "{count} rolls", count)),
        ),
        role="img",
        aria_label=_("Each player's chance to win, from the first roll to the last"),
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


def _why_the_less_lucky_won(review: Findings, moment: Moment, winner: int, luckiest: int) -> Text:
    ahead = sub(*(review.gifts[seat] - review.loss[seat] for seat in (winner, luckiest)))
    words = {
        (True, True): _("But you won, with {points} more from everybody's moves."),
        (True, False): _("But you won, with a better start."),
        (False, True): _("But {name} won, with {points} more from everybody's moves."),
        (False, False): _("But {name} won, with a better start."),
    }[moment.is_you(winner), ahead > 0]
    return words.filled(name=moment.name(winner), points=_points(round(100 * ahead)))


def _verdict(review: Findings, moment: Moment, seats: Sequence[int]) -> Text:
    luckiest, winner = seats[0], int(review.chances[-1].argmax())
    lead = _account(review, luckiest)[1] - _account(review, seats[1])[1]
    if luckiest == winner and not lead:
        return _("Nobody had the most luck.")
    words = {
        (True, True): _("You had the most luck, by {points}, and won."),
        (True, False): _("You had the most luck, by {points}."),
        (False, True): _("{name} had the most luck, by {points}, and won."),
        (False, False): _("{name} had the most luck, by {points}."),
    }[moment.is_you(luckiest), luckiest == winner]
    words = words.filled(name=moment.name(luckiest), points=_points(lead))
    if luckiest == winner:
        return words
    return in_a_row(words, _why_the_less_lucky_won(review, moment, winner, luckiest))


def _luck(review: Findings, moment: Moment) -> Markup:
    seats = sorted(range(len(review.luck)), key=lambda seat: -_account(review, seat)[1])
    headings = [
        _c("of a match", "Start"),
        # Translators: these head narrow columns. Each word should have eight letters at most.
        _("All dice"),
        _("Own slips"),
        _("Others' slips"),
        _c("of a match", "End"),
    ]
    columns = range(5) if moment.state.rules.tokens > 1 else (0, 1, 4)

    def row(seat: int) -> Markup:
        start, *changes, end = _account(review, seat)
        cells = [start, *map(_signed, changes), end]
        name = tag("th.dw-chip", moment.name(seat), style=moment.tint(seat), scope="row")
        return tag("tr", name, *(tag("td", tag("bdi", cells[column])) for column in columns))

    head = (
        tag("th", words, scope="col") for words in [_("Points"), *(headings[c] for c in columns)]
    )
    return join(
        tag("p.dw-verdict", _verdict(review, moment, seats)),
        tag("table", tag("tr", *head), *map(row, seats)),
    )


def story(review: Findings, moment: Moment) -> Markup:
    return join(
        tag("h2", _("Luck or skill?")),
        tag(
            "p.dw-small", _("The chance to win, roll by roll ({basis})", basis=_basis(review.exact))
        ),
        _chart(review, moment),
        tag("p.dw-small", _("A point is one more win in 100 games.")),
    )


def accounts(review: Findings, moment: Moment) -> Markup:
    if moment.state.rules.tokens == 1:
        advice = _("It was all luck! This game has no choices, so nobody made a mistake.")
    elif worst(review, moment):
        advice = _("The biggest mistakes. Tap one to see it.")
    else:
        advice = _("No big mistakes. Well played!")
    return join(_luck(review, moment), tag("p.dw-verdict", advice))
