"""`dw.balance`: what a designer wants to know of a game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Flags, Turn
from dragonwidgets.batch.runner import NOBODY, Fixtures, play, simple_player
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.chances.exact import whole_game
from dragonwidgets.engine.errors import OptionError, check_names, whole_number
from dragonwidgets.engine.given_names import side_name
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.engine.yards import Point
from dragonwidgets.players.seats import Seat
from dragonwidgets.report.display import Z_95, Tabular, plot_chances, span, wilson
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import rules_for
from dragonwidgets.rulebook.making import changed, make_rules
from dragonwidgets.words import (
    _,
    _n,
    in_a_row,
    isolated,
    listed,
    percent,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_GAMES = 200_000
MOST_ROLLS = 10_000  # of one game

_BOT = "hunter"
_SKILL_SHARE = 0.15  # of the games, since the expert's are slow


class Figure(NamedTuple):
    """A value, with its 95% interval. Where it is exact, all three are the same."""

    value: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.value


def _exactly(value: float) -> Figure:
    return Figure(*[float(value)] * 3)


def _mean(sample: NDArray[np.int32]) -> Figure:
    mean, reach = float(sample.mean()), float(Z_95 * sample.std(ddof=1) / len(sample) ** 0.5)
    return Figure(mean, mean - reach, mean + reach)


def _share(count: int, games: int) -> Figure:
    return Figure(count / games, *wilson(count, games))


def _special_squares(rules: Rules) -> dict[Point, str]:
    """Lists the special squares, with what each does."""
    spec, jumps = rules.spec, dict(rules.jumps)
    safe, miss = {spec.cells[cell] for cell in rules.safe} & set(spec.safe), dict(spec.miss)
    found = {}
    for path in dict.fromkeys(spec.paths[side] for side in rules.sides):
        for square, at in enumerate(path, 1):
            deeds = [f"to {jumps[square] or 'the yard'}"] if square in jumps else []
            deeds += [f"miss {miss[at]}"] if at in miss else []
            deeds += ["roll again"] * (at in spec.again) + ["safe"] * (at in safe)
            found[at] = ", ".join(deeds)
    return {at: deeds for at, deeds in found.items() if deeds}


def _without(rules: Rules, point: Point) -> Rules:
    spec, options = rules.spec, changed(rules)
    spec = replace(
        spec,
        safe=tuple(at for at in spec.safe if at != point),
        again=tuple(at for at in spec.again if at != point),
        miss=tuple(each for each in spec.miss if each[0] != point),
    )
    options["safe_cells"] = rules.safe_cells and bool(spec.safe)
    options["jumps"] = [jump for jump in rules.jumps if spec.paths[0][jump[0] - 1] != point]
    return make_rules(spec, rules.sides, options)


class Balance(Tabular):
    """The result of `balance`. It shows itself as a table. Each Figure has its 95% interval.

    length    a Figure: the rolls of a whole game, by all players, up to its first winner
    wins      a Figure for each seat's share of the wins
    landings  by cell number, how often one player lands there in a game, for `board.heatmap`.
              Both ends of a jump count.
    effects   by special square, a Figure for the rolls that it adds to a game, or below 0 takes
              from it. It is -inf if the game could not end without that square.
    skill     a Figure: how much more than a fair share "expert" wins, among "random" bots
    exact     whether all this comes from chains; else it is from games between "hunter" bots
    seed      repeats those games
    """

    def __init__(self, rules: Rules, games: int, seed: int) -> None:
        self.rules, self._games, self.seed = rules, games, seed
        self.exact = whole_game.can_follow(rules)
        if self.exact:
            wins, rolls, moves = whole_game.course(rules)
            self.length, self.wins = _exactly(rolls), tuple(map(_exactly, wins))
        else:
            moves = np.zeros((len(rules.rolls), rules.last + 2))
            winners, self._rolls = self._play(rules, moves)
            counts = np.bincount(winners, minlength=rules.players).tolist()
            self.length, self.wins = _mean(self._rolls), tuple(_share(n, games) for n in counts)
        self.landings = self._landings(moves / rules.players)

    @cached_property
    def effects(self) -> dict[int | Point, Figure]:
        """A square is its number on a track, and its (column, row) on paths of your own."""
        spec, squares = self.rules.spec, _special_squares(self.rules)
        found: dict[int | Point, Figure] = {}
        with progress_bar("Weighing each square") as show:
            for at in squares:
                found[spec.paths[0].index(at) + 1 if spec.numbered else at] = self._effect(at)
                show(100 * len(found) / len(squares))
        return found

    @cached_property
    def skill(self) -> Figure:
        """It is 0 in a game without choices."""
        rules = self.rules
        if rules.tokens == 1:
            return _exactly(0)
        games = -(-round(self._games * _SKILL_SHARE) // rules.players) * rules.players
        seats = np.arange(games) % rules.players
        seating = (seats != np.arange(rules.players)[:, None]).astype(np.uint8)
        players = [player_of(Seat("expert", "expert")), simple_player("random")]
        winners = play(Fixtures(opening(rules), self.seed, range(games), seating), players).winners
        rate = _share(int(np.count_nonzero(winners == seats)), games)
        return Figure(*(end - 1 / rules.players for end in rate))

    @property
    def headline(self) -> str:
        """The length and the seats' wins, in a sentence each."""
        rules = self.rules
        length = _n(
            "A game for {players} takes about {count} roll.",
            "A game for {players} takes about {count} rolls.",
            round(self.length.value),
            players=rules.players,
        )
        shares = (
            in_a_row(isolated(side_name(rules.spec, side)), percent(share.value))
            for side, share in zip(rules.sides, self.wins, strict=True)
        )
        # Translators: {shares} is such as "Red 52%, Blue 48%".
        return in_a_row(length, _("Wins: {shares}.", shares=listed(shares)))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each seat's share of the wins."""
        return plot_chances(ax, self._caption, list(self._bars()), 1 / self.rules.players)

    def _play(
        self, rules: Rules, moves: Floats | None = None
    ) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
        def count(turn: Turn, chosen: Flags) -> None:
            assert moves is not None
            played = np.bincount(turn.roll[chosen], minlength=moves.size)
            moves[:] += played.reshape(moves.shape) / self._games

        fixtures = Fixtures(opening(rules), self.seed, range(self._games), give_up=MOST_ROLLS)
        bots = [simple_player(_BOT)] * rules.players
        winners, rolls = play(fixtures, bots, watch=None if moves is None else count)[:2]
        if (winners == NOBODY).any():
            raise OptionError(
                _("Some games take over {limit} rolls: too long to weigh.", limit=MOST_ROLLS)
            )
        return winners, rolls

    def _effect(self, point: Point) -> Figure:
        try:
            plain = _without(self.rules, point)
            if not self.exact:  # on the same dice, which narrows the interval
                return _mean(self._rolls - self._play(plain)[1])
            if whole_game.can_follow(plain):
                return _exactly(self.length.value - whole_game.course(plain).rolls)
            return Figure(*(self.length.value - end for end in _mean(self._play(plain)[1])))
        except OptionError:
            return _exactly(-inf)

    def _landings(self, moves: Floats) -> dict[int, float]:
        rules, counts = self.rules, np.zeros(self.rules.last + 2)  # the yard comes last
        for face, place in zip(*np.nonzero(moves), strict=True):
            if walk := rules.tables.walk(int(place) + YARD, rules.rolls[face]):
                np.add.at(counts, [walk[-1], *rules.tables.leaps(walk[-1])], moves[face, place])
        return dict(enumerate(counts[:-1].tolist(), 1))

    @property
    def _caption(self) -> str:
        basis = "exact" if self.exact else f"from {self._games:,} games"
        return f"{self.rules.spec.title} for {self.rules.players} players ({basis})"

    def _bars(self) -> Iterator[tuple[str, float, tuple[float, float], str]]:
        for side, (rate, low, high) in zip(sides_of(self.rules), self.wins, strict=True):
            yield side.name, rate, (low, high), side.colour

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def row(name: str, figure: Figure, form: str, unit: str = "") -> list[str]:
            ends = f"{figure.low:{form}} to {figure.high:{form}}" * (figure.low != figure.high)
            return [name, f"{figure.value:{form}}{unit}", ends]

        rows = [row("Length", self.length, ",.1f", " rolls")]
        rows += [
            [f"{name} wins", f"{rate:.1%}", span(ends)]
            for name, rate, ends, _colour in self._bars()
        ]
        rows.append(row("Skill: the expert's wins over a fair share", self.skill, "+.1%"))
        deeds = _special_squares(self.rules).values()
        for (square, effect), deed in zip(self.effects.items(), deeds, strict=True):
            rows.append(row(f"Square {square}: {deed}", effect, "+.2f", " rolls"))
        columns = 2 if self.exact else 3
        return self._caption, ["", "Figure", "95% interval"][:columns], [r[:columns] for r in rows]

    def _notes(self) -> list[str]:
        cells = sorted(list(self.landings)[: self.rules.goal], key=lambda n: -self.landings[n])
        return [f"Tokens land most on {', '.join(map(str, cells[:3]))}, and least on {cells[-1]}."]


def balance(
    game: str | Game | Rules,
    *,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    games: int = 4_000,
    seed: int | None = None,
    **house_rules: Unpack[HouseRules],
) -> Balance:
    """Measure a game: its length, its fairness, its squares, and how much skill counts.

    With one token each and no captures, that is exact. Otherwise `games` games are played, and as
    many again for each special square; `seed` repeats them. The other options are those of `train`.

    Returns a Balance, with `length`, `wins`, `landings`, `effects`, `skill` and `plot()`.
    Raises OptionError for a bad option, and if games take over 10,000 rolls.
    """
    check_names(house_rules, ("players", "sides", "games", "seed", *RULE_OPTIONS))
    rules, games = (
        rules_for(game, players, sides, house_rules),
        whole_number("games", games, 100, MAX_GAMES),
    )
    report = Balance(rules, games, seed_or_fresh(seed))
    _ready = report.effects, report.skill  # now, so that showing it takes no time
    return report
