"""The class's pooled dice as four bar charts, each with what to expect of a fair die."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from dragonwidgets.engine.rules import sides_of
from dragonwidgets.hosts.server.classes.forecast import GAMES, Forecast
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.rulebook.wording import a_roll

_MOST_BARS = 12
_MOST_SPANS = 8  # their labels are wider
_ROUND_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1_000)


class Bar(NamedTuple):
    label: str
    seen: int
    chance: float
    colour: str | None = None


class Chart(NamedTuple):
    name: str
    title: str
    unit: str  # of what is counted
    bars: Sequence[Bar]
    basis: str | None  # of its curve, where that is shown

    @property
    def total(self) -> int:
        return sum(bar.seen for bar in self.bars)

    @property
    def top(self) -> float:
        """A hidden curve has no say in the scale, which would hint at it."""
        expected = [bar.chance * self.total for bar in self.bars if self.basis]
        return max([1, *expected, *(bar.seen for bar in self.bars)])


def _span(low: int, high: int) -> str:
    return f"{low}\u2013{high}" if high > low else str(low)


def _faces(group: SchoolClass) -> list[Bar]:
    seen = sum((table.seating.ledger.faces for table in group.tables), Counter[int]())
    rolls, chances = group.rules.rolls, group.rules.chances
    step = 1 if len(rolls) <= 20 else ceil(len(rolls) / 10)
    parts = (rolls[at : at + step] for at in range(0, len(rolls), step))
    return [
        Bar(_span(p[0], p[-1]), sum(seen[r] for r in p), sum(chances[r] for r in p)) for p in parts
    ]


def _waits(group: SchoolClass) -> list[Bar]:
    seen = sum((table.seating.ledger.waits for table in group.tables), Counter[int]())
    miss = 1 - group.rules.chances[group.rules.top]
    step = max(1, round(1 / (6 * (1 - miss))))
    most = _MOST_BARS if step == 1 else _MOST_SPANS
    bars, last = [], 1 + step * (most - 1)
    for low in range(1, last, step):
        count = sum(times for wait, times in seen.items() if low <= wait < low + step)
        bars.append(Bar(_span(low, low + step - 1), count, miss ** (low - 1) * (1 - miss**step)))
    longer = sum(times for wait, times in seen.items() if wait >= last)
    return [*bars, Bar(f"{last}+", longer, miss ** (last - 1))]


def _lengths(group: SchoolClass, expected: Forecast) -> list[Bar]:
    seen = [result.rolls for table in group.tables for result in table.seating.ledger.results]
    low, high = np.quantile(expected.lengths, [0.005, 0.97])
    step = next((s for s in _ROUND_STEPS if (high - low) / s < _MOST_SPANS - 1), _ROUND_STEPS[-1])
    starts = range(int(low) // step * step, int(high) + 1, step)
    edges = [0, *starts[1:], np.inf]
    counts, chances = (np.histogram(n, edges)[0].tolist() for n in (seen, expected.lengths))
    labels = [*(_span(start, start + step - 1) for start in starts[:-1]), f"{starts[-1]}+"]
    if len(starts) > 1 and starts[0]:
        labels[0] = f"<{starts[1]}"
    return [Bar(name, n, c / GAMES) for name, n, c in zip(labels, counts, chances, strict=True)]


def _wins(group: SchoolClass, expected: Forecast | None) -> list[Bar]:
    seen = Counter(
        result.winner for table in group.tables for result in table.seating.ledger.results
    )
    return [
        Bar(side.name, seen[seat], expected.wins[seat] if expected else 0, side.colour)
        for seat, side in enumerate(sides_of(group.rules))
    ]


def charts(group: SchoolClass) -> list[Chart]:
    expected = group.forecast
    simulated = "simulated" if expected else None
    every = [
        Chart("faces", "Faces rolled", "roll", _faces(group), "exact"),
        Chart("waits", f"Rolls until {a_roll([group.rules.top])}", "wait", _waits(group), "exact"),
        Chart(
            "lengths",
            "Rolls in a game",
            "game",
            _lengths(group, expected) if expected else [],
            simulated,
        ),
        Chart(
            "wins",
            "Wins by seat",
            "game",
            _wins(group, expected),
            "exact" if expected and expected.exact else simulated,
        ),
    ]
    return [c if c.name in group.plan.curves else c._replace(basis=None) for c in every]
