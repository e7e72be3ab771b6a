"""How results show themselves: as tables and as plots."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from dragonwidgets.markup import tag

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Z_95 = 1.959964

_NOTE: dict[str, Any] = {"va": "center", "color": "#8c1400", "size": "small", "parse_math": False}


class Tabular:
    """A result with one table, as HTML in a notebook and as text elsewhere."""

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        """The caption, the headings and the rows."""
        raise NotImplementedError

    def _notes(self) -> list[str]:
        """Sentences below the table, for what is too long for a cell."""
        return []

    def _repr_html_(self) -> str:
        caption, headings, rows = self._table()
        head = tag("thead", tag("tr", *(tag("th", heading) for heading in headings)))
        body = (tag("tr", *(tag("td", tag("bdi", cell)) for cell in row)) for row in rows)
        # The two classes keep MathJax from reading a name with $ in it as a formula.
        table = tag("table", head, tag("tbody", *body))
        lines = (line for note in self._notes() for line in note.split("\n"))
        parts = [tag("p", tag("b", caption)), table, *(tag("p", line) for line in lines)]
        return str(tag("div.tex2jax_ignore.mathjax_ignore", *parts))

    def __repr__(self) -> str:
        caption, headings, rows = self._table()
        lines = [list(map(str, row)) for row in (headings, *rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([caption, *padded, *self._notes()])


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The 95% confidence interval of a win rate, which stays sound near 0 and 1."""
    if not games:
        return (0.0, 1.0)
    centre = wins + Z_95**2 / 2
    reach = Z_95 * (wins * (games - wins) / games + Z_95**2 / 4) ** 0.5
    return (
        max(0, centre - reach) / (games + Z_95**2),
        min(1, (centre + reach) / (games + Z_95**2)),
    )


def span(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def axes(given: "Axes | None", height: float = 3.2) -> "Axes":
    if given is not None:
        return given
    from matplotlib import pyplot  # slow to import, and only plots need it

    made = pyplot.subplots(figsize=(6.8, height), layout="constrained")[1]
    made.spines[["top", "right"]].set_visible(False)
    return made


def plot_chances(
    given: "Axes | None",
    title: str,
    chances: Sequence[tuple[str, float, tuple[float, float], str]],
    even: float,
    measure: str = "Win rate",
    notes: Mapping[str, str] | None = None,
) -> "Axes":
    """A bar for each (label, chance, interval, colour), and a line at the even share.

    `notes` has words to write beside the bars of some labels.
    """
    from matplotlib.ticker import PercentFormatter

    plot = axes(given, 1.3 + 0.38 * len(chances))
    for row, (label, chance, (low, high), colour) in enumerate(chances):
        error = [[max(0, chance - low)], [max(0, high - chance)]] if high > low else None
        plot.barh(row, chance, color=colour, xerr=error, capsize=3)
        # Its backing keeps the dotted line out of the figure.
        backing = {"facecolor": plot.get_facecolor(), "edgecolor": "none", "pad": 1}
        figure = plot.annotate(f"{chance:.1%}", (high, row), (5, 0), textcoords="offset points")
        figure.set(va="center", bbox=backing)
        if notes and label in notes:
            # Inside a long bar, and beyond the figure of a short one.
            inside = chance > max(end for _, _, (_, end), _ in chances) / 2
            place, gap = ((0, row), (6, 0)) if inside else ((high, row), (44, 0))
            plot.annotate(notes[label], place, gap, textcoords="offset points", **_NOTE)
    plot.axvline(even, color="#555555", linestyle=":", zorder=0)
    plot.set_yticks(range(len(chances)), [label[:30] for label, *_ in chances], parse_math=False)
    plot.set_title(title, parse_math=False)
    plot.set(xlabel=measure, ylim=(len(chances) - 0.4, -0.6), xmargin=0.14)
    plot.xaxis.set_major_formatter(PercentFormatter(1))
    return plot
