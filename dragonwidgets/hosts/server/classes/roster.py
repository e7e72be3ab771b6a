"""Who sits where in a class: pupils join and leave, and the teacher renames or removes them."""

from functools import partial

from dragonwidgets.engine.errors import IllegalActionError, OptionError
from dragonwidgets.hosts.server.classes.pupil import ClassTable, Pupil
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.table.seatings.names import numbered, visible_name
from dragonwidgets.words import _

MAX_PUPILS = 120
MAX_NAME_LENGTH = 24

REMOVED = _("The teacher has taken you out of this class.")
LEFT = _("You have left the class. Join again with its code.")
MOVED = _("The teacher has moved your seat to another browser.")
_NO_NAME = _("Type your first name.")


class Roster:
    def __init__(self, group: SchoolClass) -> None:
        self._group = group

    async def join(self, visitor: str, typed: str, *, alone: bool) -> Pupil:
        """Seats a pupil. One who has joined before keeps their seat and their name."""
        group = self._group
        async with group.turn:
            if known := group.pupil(visitor):
                return known
            self._free_name(typed)  # a refusal comes before any change
            if len(list(group.pupils())) >= MAX_PUPILS:
                raise IllegalActionError(
                    _("This class is full: it can have {most} pupils.", most=MAX_PUPILS)
                )
            only = group.pupil(group.only_pupil or "")
            await self._expect_names()
            alone = alone or group.plan.size == 1
            place = None if alone else self._free_seat()
            table, seat = place or (await group.open_table(alone=alone), 0)
            await table.make(partial(table.seating.seat, visitor, seat, self._free_name(typed)))
            await group.catch_up()
            if only:
                only.table.refresh()  # that pupil can no longer leave
            group.comebacks.note_newcomer(pupil := Pupil(visitor, table, seat), group.pupils())
            return pupil

    async def leave(self, visitor: str) -> None:
        async with self._group.turn:
            if self._group.only_pupil == visitor and (pupil := self._group.pupil(visitor)):
                await self._take_out(pupil, by_choice=True)

    async def rename(self, key: str, typed: str) -> None:
        async with self._group.turn:
            pupil = self._group.by_key(key)
            name = self._free_name(typed, pupil)
            await self._expect_names()
            await pupil.table.make(
                partial(pupil.table.seating.seat, pupil.visitor, pupil.seat, name)
            )

    async def remove(self, key: str) -> None:
        async with self._group.turn:
            await self._take_out(self._group.by_key(key), by_choice=False)

    async def give_back(self, key: str, to: str) -> None:
        """Gives a pupil's seat, name and rolls to the browser in which they have joined again."""
        group = self._group
        async with group.turn:
            earlier, newcomer = group.by_key(key), group.by_key(to)
            if earlier == newcomer:
                raise OptionError(_("Choose two different names."))
            was, now_is = earlier.visitor, newcomer.visitor
            try:
                await self._vacate(newcomer, keeps_name=False)
                # Their own table comes last, so that until all is stored it can be done again.
                for table in sorted(group.tables, key=lambda table: table is earlier.table):
                    await table.make(partial(table.seating.hand_over, was, now_is))
            finally:
                group.dismiss("", now_is)  # their page comes back, to wherever they now sit
            earlier.table.touch()  # which moves it from one browser's gallery to the other's
            group.comebacks.forget(was)
            group.dismiss(MOVED, was)
            await group.catch_up()

    async def tell_apart(self, key: str, other: str) -> None:
        """Notes that a newcomer is not the earlier pupil of that name."""
        group = self._group
        async with group.turn:
            group.comebacks.rule_out(group.by_key(key), group.by_key(other))

    async def _expect_names(self) -> None:
        if self._group.plan.nameless:
            await self._group.amend(nameless=False)

    async def _take_out(self, pupil: Pupil, *, by_choice: bool) -> None:
        await self._vacate(pupil, keeps_name=by_choice)
        self._group.dismiss(LEFT if by_choice else REMOVED, pupil.visitor)
        await self._group.catch_up()

    async def _vacate(self, pupil: Pupil, *, keeps_name: bool) -> None:
        table = pupil.table
        await table.make(partial(table.seating.vacate, pupil.seat, keeps_name=keeps_name))
        table.touch()  # which takes it off that pupil's gallery
        self._group.comebacks.forget(pupil.visitor)

    def _free_seat(self) -> tuple[ClassTable, int] | None:
        """Finds an empty seat, or else a bot's, in a game that is still on."""
        tables = self._group.tables
        shared = [t for t in tables if not t.seating.ledger.alone and not t.match.state.over]
        empty = ((table, seat) for table in shared for seat in table.seating.empty_seats)
        taken = (
            (t, seat) for t in shared if t.seating.ledger.holders for seat in t.seating.bot_seats
        )
        return next(empty, None) or next(taken, None)

    def _free_name(self, typed: str, own: Pupil | None = None) -> str:
        """Checks a name and makes it unique: a second Ana becomes Ana 2."""
        name = visible_name(" ".join(typed.split())[: 2 * MAX_NAME_LENGTH], _NO_NAME)
        if len(name) > MAX_NAME_LENGTH:
            raise OptionError(
                _("A name can have {most} letters. A first name is enough.", most=MAX_NAME_LENGTH)
            )
        return numbered(name, (pupil.name for pupil in self._group.pupils() if pupil != own))
