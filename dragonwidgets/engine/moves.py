"""What each roll does to one token, and where tokens meet."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

YARD = -1

Finish = Literal["clamp", "exact", "bounce"]
Faces = tuple[tuple[int, int], ...]  # each roll, from the lowest up, with its weight


def plain_die(top: int) -> Faces:
    """1 to `top`, all equally likely."""
    return tuple((roll, 1) for roll in range(1, top + 1))


USUAL_DIE = plain_die(6)


@dataclass
class MoveTables:
    """Where a roll takes a token that has the board to itself. Both engines look it up here."""

    last: int
    lanes: tuple[tuple[int | None, ...], ...]  # [seat][progress]: the shared cell
    rolls: tuple[int, ...]
    enter_on: tuple[int, ...]
    walk_in: bool
    finish: Finish
    jumps: dict[int, int]  # by square, which is progress plus one
    chain_jumps: bool

    def reach(self, start: int, die: int) -> int | None:
        """The progress that a roll counts to, even past the goal; None if it cannot move."""
        if start == YARD:
            if die not in self.enter_on:
                return None
            if not self.walk_in:
                return 0
        too_far = start + die > self.last
        if not die or start == self.last or (too_far and self.finish == "exact"):
            return None
        return self.last if too_far and self.finish == "clamp" else max(YARD, start + die)

    def walk(self, start: int, die: int) -> tuple[int, ...]:
        """Each progress that a token steps on, before any jump; empty if it cannot move."""
        reach, way = self.reach(start, die), 1 if die > 0 else -1
        steps = () if reach is None else range(start + way, reach + way, way)
        return tuple(map(self.bounced, steps))

    def bounced(self, step: int) -> int:
        return min(step, 2 * self.last - step)

    def leaps(self, progress: int) -> tuple[int, ...]:
        """Where the snakes and ladders take a token that lands here, one after another."""
        squares: list[int] = []
        square = progress + 1
        while square in self.jumps and (self.chain_jumps or not squares):
            square = self.jumps[square]
            squares.append(square - 1)
        return tuple(squares)

    # The yard comes last in the tables below, so that its progress of -1 indexes them directly.

    @cached_property
    def ends(self) -> dict[int, tuple[int | None, ...]]:
        """`[die][start]`: where a token comes to rest, or None if the roll cannot move it."""
        rests = [(progress, *self.leaps(progress))[-1] for progress in range(self.last + 1)]
        rests.append(YARD)

        def end(start: int, die: int) -> int | None:
            reach = self.reach(start, die)
            return None if reach is None else rests[self.bounced(reach)]

        def row(die: int) -> tuple[int | None, ...]:
            plain = rests[die:-1] if die > 0 else []  # from the starts that stay short of the goal
            return (*plain, *(end(at, die) for at in (*range(len(plain), self.last + 1), YARD)))

        return {die: row(die) for die in self.rolls}

    @cached_property
    def meetings(self) -> tuple[tuple[tuple[tuple[int, int], ...], ...], ...]:
        """`[player][progress]`: each rival, with the progress that puts it on the same cell."""
        visitors: dict[int | None, list[tuple[int, int]]] = {None: []}
        for player, lane in enumerate(self.lanes):
            for cell, at in {cell: at for at, cell in enumerate(lane) if cell is not None}.items():
                visitors.setdefault(cell, []).append((player, at))
        return tuple(
            tuple(tuple([met for met in visitors[cell] if met[0] != player]) for cell in lane)
            for player, lane in enumerate(self.lanes)
        )
