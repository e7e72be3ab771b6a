"""The class's pooled dice as four bar charts, each with what to expect of a fair die."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from dragonwidgets.engine.given_names import seat_names
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.hosts.server.classes.forecast import GAMES, Forecast
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.rulebook.wording import a_roll
from dragonwidgets.words import _, _n

_MOST_BARS = 12
_MOST_SPANS = 8  # their labels are wider
_ROUND_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1_000)

# Translators: this and the next name a chart's curve of what to expect.
_EXACT = _("Fair die, exact")
_SIMULATED = _("Fair die, simulated")


def _so_many_rolls(count: int) -> str:
    return _n("{count} roll", "{count} rolls", count)


def _so_many_waits(count: int) -> str:
    # Translators: a wait is a run of rolls until the highest face comes.
    return _n("{count} wait", "{count} waits", count)


def _so_many_games(count: int) -> str:
    return _n("{count} game", "{count} games", count)


class Bar(NamedTuple):
    label: str
    seen: int
    chance: float
    colour: str | None = None


class Chart(NamedTuple):
    name: str
    title: str
    counted: Callable[[int], str]  # words its total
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
    sides = sides_of(group.rules)
    names = seat_names(group.rules, [side.name for side in sides])
    return [
        Bar(names[seat], seen[seat], expected.wins[seat] if expected else 0, side.colour)
        for seat, side in enumerate(sides)
    ]


def charts(group: SchoolClass) -> list[Chart]:
    expected = group.forecast
    simulated = _SIMULATED if expected else None
    # Translators: {a_roll} is the die's highest face, such as "a 6".
    until = _("Rolls until {a_roll}", a_roll=a_roll([group.rules.top]))
    every = [
        Chart("faces", _("Faces rolled"), _so_many_rolls, _faces(group), _EXACT),
        Chart("waits", until, _so_many_waits, _waits(group), _EXACT),
        Chart(
            "lengths",
            _("Rolls in a game"),
            _so_many_games,
            _lengths(group, expected) if expected else [],
            simulated,
        ),
        Chart(
            "wins",
            _("Wins by seat"),
            _so_many_games,
            _wins(group, expected),
            _EXACT if expected and expected.exact else simulated,
        ),
    ]
    return [c if c.name in group.plan.curves else c._replace(basis=None) for c in every]
