"""Each seat's chance to win from a position: exact where that is possible, else estimated."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, overload

import numpy as np

from dragonwidgets.batch.runner import Fixtures, play_batch
from dragonwidgets.chances.evaluator import Evaluator, player_of
from dragonwidgets.chances.exact.without_choices import exact_model
from dragonwidgets.engine.errors import OptionError, whole_number
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, State, advance, checked, legal_moves
from dragonwidgets.players.seats import Seat, make_seating
from dragonwidgets.report.display import Tabular, plot_chances, span, wilson
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.slow import Slow, finish

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ASSUMED_BOT = "furthest"


class Odds(Tabular, Sequence[float]):
    """The result of `odds`: a sequence of win chances, one a seat. It shows itself as a table.

    If it is not `exact`, each chance is within `error`, and inside its one of `intervals`, with
    95% confidence.
    """

    def __init__(self, rules: Rules, chances: Iterable[float], playouts: int = 0) -> None:
        self._rules, self._playouts = rules, playouts
        self._chances = tuple(map(float, chances))
        self.exact = not playouts
        self.intervals = tuple(
            wilson(round(chance * playouts), playouts) if playouts else (chance, chance)
            for chance in self._chances
        )
        pairs = zip(self._chances, self.intervals, strict=True)
        self.error = max(abs(end - chance) for chance, ends in pairs for end in ends)

    @overload
    def __getitem__(self, seat: int) -> float: ...
    @overload
    def __getitem__(self, seat: slice) -> Sequence[float]: ...
    def __getitem__(self, seat: int | slice) -> float | Sequence[float]:
        return self._chances[seat]

    def __len__(self) -> int:
        return len(self._chances)

    def __eq__(self, other: object) -> bool:
        return self._chances == tuple(other) if isinstance(other, Sequence) else NotImplemented

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A bar for each seat's chance."""
        return plot_chances(ax, self._caption, list(self._bars()), 1 / len(self), "Chance to win")

    @property
    def _caption(self) -> str:
        basis = "exact" if self.exact else f"an estimate from {self._playouts:,} games"
        return f"{self._rules.spec.title}: chances to win ({basis})"

    def _bars(self) -> Iterator[tuple[str, float, tuple[float, float], str]]:
        for side, chance, interval in zip(sides_of(self._rules), self, self.intervals, strict=True):
            yield side.name, chance, interval, side.colour

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        columns = 2 if self.exact else 3
        rows = ([name, f"{chance:.2%}", span(ends)] for name, chance, ends, _ in self._bars())
        return (
            self._caption,
            ["Seat", "Chance", "95% interval"][:columns],
            [r[:columns] for r in rows],
        )


def work_out(state: State, bots: Sequence[str], playouts: int) -> Slow[Odds]:
    """Works the odds out exactly, or else by having those built-in bots play on."""
    rules = state.rules
    if state.die is not None and len(moves := legal_moves(state)) < 2:
        state = advance(state, moves[0] if moves else None)
    if state.winner is not None:
        return Odds(rules, (seat == state.winner for seat in range(rules.players)))
    if model := (yield from exact_model(rules)):
        return Odds(rules, Evaluator(rules, model).chances(state))
    # Always the same dice, so that the estimate moves only when the position does.
    players = [player_of(Seat(bot, bot)) for bot in bots]
    winners, _, _ = yield from play_batch(Fixtures(state, 0, range(playouts)), players)
    return Odds(rules, np.bincount(winners, minlength=rules.players) / playouts, playouts)


def odds(state: State, *, seats: Iterable[str] | None = None, games: int = 10_000) -> Odds:
    """Each seat's chance to win from a position, such as `match.state`.

    With one token each it is usually exact. Otherwise `games` games are played out by the built-in
    bots in `seats`, which are all "furthest" unless you say otherwise.

    Returns Odds: a chance for each seat, with `exact`, `error` and `plot()`.
    Raises OptionError for a bad option, or a state that is not a position of its game.
    """
    state = checked(state)
    players = state.rules.players
    named = [ASSUMED_BOT] * players if seats is None else seats
    table = make_seating(state.rules.spec, named).seats
    if len(table) != players or any(seat.bot or seat.is_human for seat in table):
        raise OptionError(f"seats must name {players} built-in bots. dw.simulate takes any bot.")
    games = whole_number("games", games, 1, 200_000)
    with progress_bar("Working out the odds") as show:
        bots = [seat.player for seat in table]
        return finish(work_out(state, bots, games), lambda share: show(share * 100))
