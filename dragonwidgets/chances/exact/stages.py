"""Cuts a two-player game into stages, and gives each position a place in a table of those.

Near the goal a token can neither be captured nor move back. So the hands fall into bands by their
tokens there, and a hand only ever moves on to a lower band. A stage is a pair of bands. It needs
no values but its own, and those of the stages before it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances.exact.numbering import Numbers, Parts, numbering_of
from dragonwidgets.engine.state import Rules

Bands = NDArray[np.uint8]  # [hand]
Places = NDArray[np.intp]

MAX_HANDS = 2**16 - 1
PAGE = 4_096  # places; a stage starts on a new page

_LONGEST_STRETCH = 6  # cells before the last
_LEAST_HANDS = 300  # of a band: in a smaller stage, NumPy's calls cost more than their work


def _no_return(rules: Rules) -> int:
    """Finds the progress from which on a token only goes forward."""
    tables = rules.tables

    def may_go_back(at: int) -> bool:
        cells = [tables.lanes[seat][at] for seat in (0, 1) if tables.meetings[seat][at]]
        ends = [end for row in tables.ends.values() if (end := row[at]) is not None]
        return min(ends, default=at) < at or (rules.captures and not rules.safe.issuperset(cells))

    start = rules.last
    while start > max(0, rules.last - _LONGEST_STRETCH) and not may_go_back(start - 1):
        start -= 1
    return start


def bands_of(rules: Rules) -> Bands:
    beyond = np.maximum(numbering_of(rules).hands.astype(np.int32) - _no_return(rules) + 1, 0)
    # Any measure would do that grows as a token moves on. Squares tell more hands apart.
    _, kinds, counts = np.unique(-(beyond**2).sum(axis=0), return_inverse=True, return_counts=True)
    bands, band, held = [], 0, 0
    for count in counts.tolist():
        if held >= _LEAST_HANDS:
            band, held = band + 1, 0
        bands.append(band)
        held += count
    return np.array(bands, np.uint8)[kinds]


class Stage(NamedTuple):
    bands: tuple[int, int]  # the higher one first
    start: int  # its first place
    size: int

    @property
    def pages(self) -> range:
        return range(self.start // PAGE, -(-(self.start + self.size) // PAGE))

    def needs(self, other: "Stage") -> bool:
        """Whether play can lead from this stage to the other."""
        return other.bands[0] <= self.bands[0] and other.bands[1] <= self.bands[1]


class Layout:
    """The places of a table, stage by stage. Saved tables depend on it, so it must not change.

    Two hands that clash on one of the first eight shared cells have no place. That leaves no gaps
    in Ur, and needs only a small index.
    """

    def __init__(self, rules: Rules, bands: Bands) -> None:
        self.rules, self.bands, self.numbering = rules, bands, numbering_of(rules)
        views, runs, hands, _ = self.numbering.shape
        self.members = [np.flatnonzero(bands == band) for band in range(int(bands.max()) + 1)]
        claims, count = self.numbering.claims[:, 0], len(self.members)
        masks = np.arange(int(claims.max()) + 1).astype(np.uint8)

        # A row is one hand of the mover's, with all of the other's in one band that fit it.
        columns = np.zeros((views, len(masks), hands), np.uint16)
        widths = np.zeros((views, hands, count), np.intp)
        for view in range(views):
            for band, others in enumerate(self.members):
                fits = (masks[:, None] & claims[1 - view, others]) == 0
                columns[view][:, others] = fits.cumsum(axis=1, dtype=np.uint16) - fits
                widths[view, :, band] = runs * fits.sum(axis=1)[claims[view]]

        rows, self.size, self.stages = np.zeros_like(widths), 0, list[Stage]()
        for high, low in sorted(((i, j) for i in range(count) for j in range(i + 1)), key=sum):
            start = end = self.size
            for mine, theirs in sorted({(high, low), (low, high)}):
                width = widths[:, self.members[mine], theirs]
                rows[:, self.members[mine], theirs] = (
                    end + width.cumsum().reshape(views, -1) - width
                )
                end += int(width.sum())
            if end > start:
                self.stages.append(Stage((high, low), start, end - start))
            self.size = end + -end % PAGE
        self._rows, self._columns = rows.ravel(), columns.ravel()
        self._column_starts = (
            (np.arange(views)[:, None] * len(masks) + claims[:views]) * hands
        ).ravel()

    def places(self, parts: Parts) -> Places:
        views, runs, hands, _ = self.numbering.shape
        mine: Numbers = parts.mine + parts.view * hands if views > 1 else parts.mine
        places = self._rows.take(mine * len(self.members) + self.bands.take(parts.theirs))
        column = self._columns.take(self._column_starts.take(mine) + parts.theirs)
        places += column.astype(np.int32) * runs + parts.run if runs > 1 else column
        return places
