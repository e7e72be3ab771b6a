"""The page that one student gets back. It names no other student."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from dragonwidgets.arena.marking.luck import Score
from dragonwidgets.arena.marking.sitting import Choice, Mark, Terms
from dragonwidgets.engine.state import picture
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.report.display import span
from dragonwidgets.report.pages import bar, page, provenance
from dragonwidgets.rulebook.lookup import describe
from dragonwidgets.rulebook.pasting import to_repeat
from dragonwidgets.rulebook.wording import capital, move_words

_STATUS = {
    "ok": "It was marked.",
    "check": "It was marked, but read the notes below.",
    "failed": "It could not be marked.",
}


def in_games(count: int) -> str:
    return f"In {count:,} game{'s' * (count != 1)}"


def file_names(marks: Iterable[Mark]) -> Iterator[str]:
    """Names the pages, so that they differ even where letter case does not count."""
    used = Counter[str]()
    for mark in marks:
        words = mark.name if mark.id in ("", mark.name) else f"{mark.name} {mark.id}"
        stem = re.sub(r"[^\w-]+", "_", words).strip("_")[:60] or "student"
        used[stem.casefold()] += 1
        number = used[stem.casefold()]
        yield f"{stem}{f'.{number}' * (number > 1)}-feedback.html"


def _scores(mark: Mark, panel: Mapping[str, Score]) -> Markup:
    def row(name: str, found: Score, kind: str) -> Markup:
        figures = f"{found.score:.1%}", span(found.interval), f"{found.win_rate:.1%}"
        cells = (tag("td", figure) for figure in figures)
        return tag(kind, tag("th", name, scope="row"), bar(found.score, found.interval), *cells)

    assert mark.score is not None
    headings = (tag("th", words) for words in ("Bot", "", "Score", "95% interval", "Games won"))
    others = (row(name, found, "tr.quiet") for name, found in panel.items())
    return tag(
        "div", tag("table.own", tag("tr", *headings), row("Yours", mark.score, "tr"), *others)
    )


def _code(to_repeat_it: str) -> Markup:
    setting = to_repeat_it.partition(": ")[2]
    code = f"import dragonwidgets as dw\n{setting}\nbot(state, state.legal_moves())"
    return tag("details", tag("summary", "To repeat it"), tag("pre", code, tabindex=0))


def _choice(choice: Choice) -> Markup:
    loss, state, played, best = choice
    rules, drawn = state.rules, picture(state)
    words = join(
        tag("b", f"{100 * loss:.1f} points lost."),
        tag("p.played", f"✗ It played {move_words(rules, played)}."),
        tag("p.better", f"★ Better was {move_words(rules, best)}."),
    )
    return tag("figure", Markup(drawn), tag("figcaption", words, _code(to_repeat(state))))


def feedback_page(mark: Mark, terms: Terms, panel: Mapping[str, Score]) -> bytes:
    file = join("The file was ", tag("code", mark.file), ". ") if mark.file else None
    parts = [tag("p", file, _STATUS[mark.status])]
    if mark.score:
        rivals = " and ".join(seat.player for seat in terms.panel)
        parts += [
            _scores(mark, panel),
            tag(
                "p",
                f"It played {mark.games:,} games of {describe(terms.rules)}, against {rivals}, "
                "from every seat. The score is its share of the wins, "
                "with the luck of the dice taken out. The grey rows are those bots' own scores.",
            ),
        ]
    if mark.notes:
        parts += [tag("h2", "Notes"), *(tag("p.note", note.words) for note in mark.notes)]
    if mark.faults:
        parts.append(tag("h2", f"Faults, which forfeited {mark.forfeits:,} of its games"))
    for games, words, repeat in mark.faults:
        parts += [tag("p.note", tag("b", f"{in_games(games)}: "), capital(words)), _code(repeat)]
    if mark.costliest:
        parts += [
            tag("h2", "Its costliest choices"),
            tag("p", "A point is one win in 100 games, as the coach sees it."),
            tag("section", *map(_choice, mark.costliest)),
        ]
    parts.append(tag("p", provenance(terms.seed)))
    return page(mark.name if mark.id in ("", mark.name) else f"{mark.name} ({mark.id})", *parts)
