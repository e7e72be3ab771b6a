"""Refuses rules under which a match could not end."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dragonwidgets.engine.errors import OptionError, RuleConflictError
from dragonwidgets.engine.given_names import side_name
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.words import Text, _, in_a_row, listed

# A jam that needs more steps than this to be found needs more luck than any match has.
_MOST_STEPS = 4_000

Place = tuple[int, int]  # a seat and a progress


def reachable(rules: BaseRules, standing: Iterable[int] = ()) -> dict[int, set[int]]:
    """Each progress that a token can come to, with those that one roll takes it to.

    `standing` has more progresses to set out from.
    """
    onward: dict[int, set[int]] = {}
    frontier = [0, *[YARD] * rules.captures] if rules.start_on_board else [YARD]
    frontier += standing
    while frontier:
        if (at := frontier.pop()) not in onward:
            onward[at] = {end for row in rules.tables.ends.values() if (end := row[at]) is not None}
            frontier += onward[at]
    return onward


def place_name(rules: BaseRules, progress: int) -> Text:
    if rules.spec.numbered:
        return _("square {number}", number=progress + 1)
    return _("cell {number}", number=progress + 1)


def _refuse_traps(rules: BaseRules, onward: dict[int, set[int]]) -> None:
    sources: dict[int, list[int]] = {}
    for at, ends in onward.items():
        for end in ends:
            sources.setdefault(end, []).append(at)
    trapped, frontier = set(onward), list(range(rules.goal, rules.last + 1))
    while frontier:
        if (at := frontier.pop()) in trapped:
            trapped.remove(at)
            frontier += sources.get(at, [])
    if trapped:
        at = max(trapped)
        words = _(
            "On this board a pawn on {place} is trapped for ever: no rolls lead from there "
            "to {goal}."
        )
        if at == YARD:
            words = _(
                "On this board a pawn in its yard is trapped for ever: no rolls lead from there "
                "to {goal}."
            )
        words = words.filled(place=place_name(rules, at), goal=place_name(rules, rules.last))
        exact = rules.finish == "exact" and not onward[at]
        advice = _("No roll is exact: try {option}.", option='finish="bounce"') if exact else None
        raise OptionError(in_a_row(words, advice))


def _refuse_a_deadly_entry(rules: BaseRules) -> None:
    """If every roll enters on one cell, each player captures the one before, for ever."""
    entries = {ends[YARD] for ends in rules.tables.ends.values()}
    cells = {None if end is None else rules.cell(seat, end) for end in entries for seat in (0, 1)}
    escapes = rules.six_again or rules.capture_bonus or rules.start_on_board
    escapes = escapes or bool(cells & rules.safe or entries & rules.again[0] or rules.flights)
    if rules.captures and len(cells) == 1 and None not in cells and not escapes:
        raise RuleConflictError(
            _(
                "This match could never end: every roll enters on the same cell, and "
                "captures whoever entered before. Narrow enter_on, or add six_again, "
                "capture_bonus or safe_cells."
            ),
            "captures",
            "enter_on",
        )


class _Jams:
    """Looks for tokens that all wait for each other, whatever is rolled."""

    def __init__(self, rules: BaseRules, places: set[int]) -> None:
        self._rules, self._reachable, self._steps = rules, places, 0

    def find(self) -> list[Place] | None:
        running = (at for at in self._reachable if YARD < at < self._rules.goal)
        for progress in sorted(running, reverse=True):
            for seat in range(self._rules.players):
                if jam := self._grow([(seat, progress)]):
                    return jam
        return None

    def _tokens_on(self, progress: int) -> int:
        """How many it takes to block."""
        return 2 if self._rules.blockades and progress < self._rules.goal else 1

    def _blockers(self, seat: int, start: int, die: int) -> Iterator[Place]:
        rules, tables = self._rules, self._rules.tables
        end = tables.ends[die][start]
        assert end is not None
        if rules.blockades:
            for step in tables.walk(start, die):
                yield from tables.meetings[seat][step]
        holds_one = rules.goal_cells if end >= rules.goal else not rules.stacking
        if holds_one and end not in (YARD, start):
            yield seat, end
            if not rules.captures or rules.cell(seat, end) in rules.safe:
                yield from tables.meetings[seat][end]

    def _grow(self, jam: list[Place]) -> list[Place] | None:
        rules = self._rules
        self._steps += len(jam)
        if self._steps > _MOST_STEPS:
            return None
        for seat, start in reversed(jam):
            for die in rules.rolls:
                if rules.tables.ends[die][start] is None:
                    continue
                blockers = list(self._blockers(seat, start, die))
                if not any(blocker in jam for blocker in blockers):
                    return self._add_one(jam, blockers)
        return jam

    def _add_one(self, jam: list[Place], blockers: list[Place]) -> list[Place] | None:
        rules, used = self._rules, Counter[int]()
        for seat, progress in jam:
            used[seat] += self._tokens_on(progress)
        taken = {rules.cell(*place) for place in jam} - {None}
        for seat, progress in blockers:
            spare = used[seat] + self._tokens_on(progress) <= rules.tokens
            free = progress in self._reachable and rules.cell(seat, progress) not in taken
            if spare and free and (found := self._grow([*jam, (seat, progress)])):
                return found
        return None


def refuse_a_small_goal(rules: BaseRules) -> None:
    """Refuses goal cells that cannot hold every token, since jumps or the die skip some."""
    cells = sum(at >= rules.goal for at in reachable(rules))
    if cells < rules.tokens:
        raise OptionError(
            _(
                "Nobody could win: {tokens} tokens need a goal cell each, and a token can "
                "come to rest on only {cells}. Change the jumps there, the die, or "
                "tokens.",
                tokens=rules.tokens,
                cells=cells,
            )
        )


def refuse_dead_ends(rules: BaseRules) -> None:
    if rules.finish == "bounce" and rules.top > rules.last + 1:
        raise OptionError(
            _("A roll of {roll} would bounce back off so short a path.", roll=rules.top)
        )
    if rules.players > 1:
        _refuse_a_deadly_entry(rules)
    onward = reachable(rules)
    _refuse_traps(rules, onward)
    hindering = rules.blockades or not rules.stacking or rules.goal_cells
    if hindering and (jam := _Jams(rules, set(onward)).find()):
        spec, standing = rules.spec, ((rules.sides[seat], at) for seat, at in jam)
        places = (
            # Translators: a player's token, and the column and row of its cell.
            _("{name} on {point}", name=side_name(spec, side), point=spec.paths[side][at])
            for side, at in standing
        )
        raise RuleConflictError(
            _(
                "This game can lock up: with {places}, no roll moves any of them. Use "
                "fewer tokens or more faces, or let tokens share cells.",
                places=listed(places),
            ),
            "blockades" if rules.blockades else "stacking",
            "faces",
        )
