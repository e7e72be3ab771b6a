"""What a teacher can do to the play at all of a class's tables, and to its charts."""

from functools import partial
from typing import Any

from dragonwidgets.boards.common.settings import EXTRAS
from dragonwidgets.engine.errors import IllegalActionError, unknown
from dragonwidgets.hosts.server.classes.plan import CHARTS, TIMERS
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.words import _

MAX_ROUNDS = 50


class Controls:
    def __init__(self, group: SchoolClass) -> None:
        self._group = group

    async def play_turn(self, key: str, steps: int) -> None:
        """Plays a pupil's turn if their table is at so many steps, so a doubled click plays one."""
        table = (pupil := self._group.by_key(key)).table
        if len(table.match.history) == steps and table.seating.stalled_seat == pupil.seat:
            await table.make(partial(table.seating.play_their_turn, table.match.state))

    async def pause(self, *, paused: bool) -> None:
        await self._change_time(paused=paused)

    async def set_timer(self, seconds: int) -> None:
        if seconds not in TIMERS:
            raise unknown("timer", seconds, map(str, TIMERS))
        await self._change_time(timer=seconds)

    async def fill(self) -> None:
        """From now on bots take the empty seats, and give them up to pupils who come late."""
        async with self._group.turn:
            await self._group.amend(filling=True)
            await self._group.catch_up()

    async def start_round(self, number: int) -> None:
        """Starts the next round, if this one has begun. So a second press skips none."""
        group = self._group
        async with group.turn:
            if number == group.plan.round + 1 and group.round_has_begun:
                if number > MAX_ROUNDS:
                    raise IllegalActionError(
                        _("A class can play {most} rounds. Start another.", most=MAX_ROUNDS)
                    )
                await group.amend(round=number, paused=False)
            await group.catch_up()

    async def show_curve(self, chart: str, *, shown: bool) -> None:
        if chart not in CHARTS:
            raise unknown("chart", chart, CHARTS)
        async with self._group.turn:
            await self._group.amend(
                curves=[*(c for c in self._group.plan.curves if c != chart), *[chart] * shown]
            )

    async def switch(self, extra: str, *, on: bool) -> None:
        group = self._group
        if extra not in EXTRAS:
            raise unknown("extra", extra, EXTRAS)
        async with group.turn:
            await group.amend(switched=group.plan.switched | {extra: on})
            await group.catch_up()

    async def reveal(self) -> None:
        async with self._group.turn:
            await self._group.amend(revealed=True)

    async def _change_time(self, **changes: Any) -> None:
        async with self._group.turn:
            await self._group.amend(**changes)
            for table in self._group.tables:
                await table.settled()
                table.seating.restart_wait()
                table.refresh()
                table.turns.plan_afresh()
