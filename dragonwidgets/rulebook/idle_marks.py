"""Finds the missed turns, rolls again and stars that no move can ever set off."""

from collections.abc import Iterable

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.engine.yards import Point
from dragonwidgets.rulebook.dead_ends import place_name, reachable
from dragonwidgets.words import _, _c, capital

Mark = tuple[str, Point]  # the keyword of `Game` that lists it, and its place

MARK_WORDS = {
    # Translators: these name a mark on a board. {place} is a square, or a column and a row.
    "miss": _("the missed turn on {place}"),
    "again": _("the roll again on {place}"),
    "safe": _("the star on {place}"),
}


class _Moves:
    """Every move that a token can make, from its start or from where tokens are standing."""

    def __init__(self, rules: BaseRules, standing: Iterable[int]) -> None:
        self._rules, tables = rules, rules.tables
        self._rests = set(reachable(rules, standing))
        starts = (at for at in self._rests if not self._wins(at))
        counted = {tables.reach(at, die) for at in starts for die in rules.rolls}
        landings = (tables.bounced(at) for at in counted if at is not None)
        # By each progress that a move touches, where such moves end.
        self._ends: dict[int, set[int]] = {}
        for landing in landings:
            route = landing, *tables.leaps(landing)
            for at in route:
                self._ends.setdefault(at, set()).add(route[-1])

    def _wins(self, at: int) -> bool:
        return at >= self._rules.goal and self._rules.tokens == 1

    def _why_none_stops(self, at: int) -> str:
        if at not in self._ends:
            return _c("…, since …", "no roll ever brings a token there")
        if at not in self._ends[at]:
            end = min(self._ends[at])
            if end == YARD:
                return _c("…, since …", "a token there jumps to the yard")
            return _c("…, since …", "a token there jumps to square {square}", square=end + 1)
        return _c("…, since …", "a token there has finished") if self._wins(at) else ""

    def _why_no_roll(self, seat: int, at: int) -> str:
        rules = self._rules
        ends = self._ends.get(at, set()) - {at} if rules.again_before_jump else set()
        if not (why := self._why_none_stops(at)):
            ends.add(at)
        # A jump that wins may have the mark, as the last goose does: nobody misses that roll.
        if ends - rules.miss[seat].keys():
            return ""
        return _c("…, since …", "that move misses a turn, which cancels the roll") if ends else why

    def _why_no_shelter(self, seat: int, at: int) -> str:
        if at not in self._rests:
            return self._why_none_stops(at)
        met = any(theirs in self._rests for _seat, theirs in self._rules.tables.meetings[seat][at])
        return "" if met else _c("…, since …", "no rival can capture there")

    def why_idle(self, name: str, seat: int, at: int) -> str:
        """Why such a mark never acts on a seat at this progress; empty if it can."""
        if name == "again":
            return self._why_no_roll(seat, at)
        return self._why_no_shelter(seat, at) if name == "safe" else self._why_none_stops(at)


def idle_marks(rules: BaseRules, standing: Iterable[int] = ()) -> dict[Mark, str]:
    """Each mark that acts on no seat, with why. Stars are judged as if they were switched on."""
    spec = rules.spec
    marked = {"miss": dict(spec.miss), "again": spec.again, "safe": spec.safe}
    if not any(marked.values()):
        return {}
    moves, found = _Moves(rules, standing), {}
    paths = [{point: at for at, point in enumerate(spec.paths[side])} for side in rules.sides]
    for name, points in marked.items():
        for point in points:
            passing = ((seat, path[point]) for seat, path in enumerate(paths) if point in path)
            reasons = [moves.why_idle(name, seat, at) for seat, at in passing]
            if all(reasons):
                found[name, point] = next(iter(reasons), _c("…, since …", "nobody plays that path"))
    if spec.safe_starts and all(("safe", point) in found for point in spec.safe):
        # These stars do act: without any, the starts would not be safe.
        return {mark: why for mark, why in found.items() if mark[0] != "safe"}
    return found


def refuse_idle_marks(rules: BaseRules) -> None:
    for (name, point), why in idle_marks(rules).items():
        place = (
            place_name(rules, rules.spec.paths[0].index(point)) if rules.spec.numbered else point
        )
        # Translators: {mark} is such as "the star on square 9". {why} has the context "…, since …".
        words = _("{mark} can never act, since {why}. Move it, or take it off.")
        raise OptionError(capital(words.filled(mark=MARK_WORDS[name].filled(place=place), why=why)))
