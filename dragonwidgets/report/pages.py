"""Results as web pages that need no other file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from dragonwidgets.markup import Markup, tag
from dragonwidgets.version import __version__

Bar = tuple[float, tuple[float, float]]  # a chance, and its interval


def provenance(seed: int) -> str:
    """Says what it takes to repeat a result."""
    return f"Seed {seed}, with dragonwidgets {__version__}."


def page(title: str, *body: Markup) -> bytes:
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", title),
        tag("style", Markup(css)),
    )
    whole = tag("html", head, tag("body", tag("h1", tag("bdi", title)), *body), lang="en")
    return f"<!doctype html>\n{whole}\n".encode(errors="replace")


def bar(chance: float, interval: tuple[float, float], widest: float = 1) -> Markup:
    """A cell of a table."""
    rate, low, high = (f"{figure / widest:.1%}" for figure in (chance, *interval))
    return tag("td.bar", tag("i", style=f"--rate: {rate}; --low: {low}; --high: {high}"))


def table_page(
    caption: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    bars: Sequence[Bar | None],
    flagged: Sequence[bool],
    notes: Iterable[str],
) -> bytes:
    """Writes a table as a page. Each row's bar stands after its second cell."""
    widest = max((high for _, (_, high) in filter(None, bars)), default=1) or 1

    def line(cells: Sequence[object], its_bar: Bar | None, is_flagged: bool) -> Markup:
        written = [tag("td", tag("bdi", cell)) for cell in cells]
        drawn = bar(*its_bar, widest) if its_bar else tag("td")
        return tag("tr.faulty" if is_flagged else "tr", *written[:2], drawn, *written[2:])

    head = tag("tr", *(tag("th", words) for words in (*headings[:2], "", *headings[2:])))
    table = tag("table", head, *map(line, rows, bars, flagged))
    return page(caption, tag("div", table), *(tag("p", note) for note in notes))
