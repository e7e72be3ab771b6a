"""Whoever has a seat, is there and is willing has a way on within a minute, on their own screen."""

import random

import pytest

from dragonwidgets.pages.links import pack_game
from dragonwidgets.rulebook.game import Game, spec_of
from dragonwidgets.table.attendance import now
from tests.app.classroom import group_of, school
from tests.app.test_rooms import banner
from tests.school import act

SHORT = pack_game(spec_of(Game.track(6, finish="clamp")))
TICK = 7  # seconds between two looks
IN_THE_WAY = ("dw-here", "dw-noted", "dw-give-back")


def offered(screen, names):
    """Lists those of these buttons that the screen shows."""
    return [name for name in names if screen.find(name) and screen.shows(name)]


class Party:
    """People who come, go and fall silent at one table of four seats."""

    def __init__(self, served, seed):
        self.served, self.luck = served, random.Random(seed)
        self.here, self.gone, self.asleep, self.guests = [], [], [], 0
        self.news_tapped = 0

    @property
    def seated(self):
        return [screen for screen in self.here if self.has_seat(screen)]

    @property
    def progress(self):
        match = self.table.match
        return id(match), len(match.history), len(self.table.seating.empty_seats)

    @property
    def may_stand_still(self):
        return False

    async def arrive(self):
        self.guests += 1
        self.here.append(await self.admit(f"Guest {self.guests}"))

    async def meddle(self):
        """Has one thing happen that is no play."""
        served, luck = self.served, self.luck
        what, screen = luck.choice(self.happenings), luck.choice(self.here)
        if what == "arrive" and self.table.seating.empty_seats:
            await self.arrive()
        elif what == "return" and self.gone:
            back = self.gone.pop()
            self.here.append(await served.visit(f"match={back.match}", again=back))
        elif what == "wake" and self.asleep:
            self.here.append(self.asleep.pop())
        elif what == "close" and self.seated[1:]:
            self.here.remove(screen)
            self.gone.append(screen)
            await screen.leave()
        elif what == "doze" and self.seated[1:]:  # their connection lives on
            self.here.remove(screen)
            self.asleep.append(screen)
        elif what == "change seats":
            await self.change_seats(screen)
        await served.settle()

    async def ways_on(self):
        """Each seated screen's, all at one time: an "I'm here" on one can take away another's."""
        while True:
            tapped = self.news_tapped
            ways = {screen: await self.way_on(screen) for screen in self.seated}
            if self.news_tapped == tapped:
                return ways

    async def way_on(self, screen):
        """Names a button that moves play on, after tapping away any news that hides one."""
        if not screen.widget("dw-roll")["disabled"]:
            return "dw-roll"
        while not (ways := offered(screen, self.ways)) and (news := offered(screen, IN_THE_WAY)):
            self.news_tapped += 1
            await self.served.click(screen, news[0])
            await self.served.skip(0.1)
        return self.luck.choice(ways) if ways else None

    async def bots_have_played(self):
        while True:
            await self.served.settle()
            state, seats = self.table.match.state, self.table.match.seats
            if state.over or seats[state.turn].is_human:
                return
            await self.here[0].catch_up()


class Friends(Party):
    ticks = 70
    ways = ("dw-help-out", "dw-add-bots", "dw-close-seats", "dw-play-again")
    happenings = ("arrive", "return", "wake", "close", "doze", *["change seats"] * 6)

    async def begin(self):
        seats = ",".join(["human"] * 4)
        self.host = await self.served.visit(
            f"game=own&made={SHORT}&room=1&seats={seats}&speed=1000"
        )
        self.table = self.served.table(self.host)
        self.here.append(self.host)

    async def admit(self, name):
        return await self.served.join(self.host, self.table.seating.empty_seats[0], name)

    def has_seat(self, screen):
        return " you" in screen.text("dw-company")

    async def change_seats(self, screen):
        """The host, too, may end up without one."""
        if self.has_seat(screen) and self.seated[1:]:
            seats = range(self.table.match.rules.players)
            screen.click("dw-leave", next(s for s in seats if screen.shows("dw-leave", s)))
            await self.served.settle()
        empty = self.table.seating.empty_seats
        if empty and not self.has_seat(screen) and self.luck.random() < 0.7:
            self.guests += 1
            screen.type("dw-your-name", f"Guest {self.guests}")
            screen.click("dw-sit", self.luck.choice(empty))

    async def way_on(self, screen):
        if screen.shows("dw-overlay") and not screen.widget("dw-again")["disabled"]:
            return "dw-again"
        return await super().way_on(screen)


class Pupils(Party):
    ticks = 25  # by when bots have filled the table
    ways = ("dw-help-out",)
    happenings = ("arrive", "return", "wake", "close", "doze")

    async def begin(self):
        self.teacher, self.here = await school(self.served, "Ana", made=SHORT, size=4)
        (self.table,) = group_of(self.served).tables

    @property
    def may_stand_still(self):
        return self.table.match.state.over  # the next round is the teacher's to start

    async def admit(self, name):
        self.served.visitors.append(pupil := await self.teacher.admit(name))
        return pupil

    def has_seat(self, screen):
        return True

    async def way_on(self, screen):
        if self.table.match.state.turn in self.table.seating.empty_seats:
            return next(iter(offered(screen, ["dw-add-bots"])), None)
        return await super().way_on(screen)


class TimedPupils(Pupils):
    """Nobody ever taps, and the teacher's timer is their way on."""

    async def begin(self):
        await super().begin()
        await self.teacher.do("timer", seconds=20)

    async def way_on(self, screen):
        return None


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", [Friends, Pupils, TimedPupils])
async def test_whoever_is_seated_and_willing_has_a_way_on_within_a_minute(served, kind, seed):
    served.stop_the_clock()
    party = kind(served, seed)
    served.script(*party.luck.choices([1, 2, 6], k=99))  # a 6 wins
    await party.begin()
    await party.arrive()
    stuck_since, rolls = {}, None
    for _ in range(party.ticks):
        if party.luck.random() < 0.4:
            await party.meddle()
        await served.skip(TICK)
        await party.bots_have_played()
        if party.may_stand_still:
            await party.teacher.do(f"round {party.table.seating.ledger.round + 1}")
            await party.bots_have_played()
        if rolls != (rolls := party.progress[:2]):
            stuck_since = {}
        ways = await party.ways_on()
        stuck_since = {s: stuck_since.get(s, now() - TICK) for s, way in ways.items() if not way}
        for screen, since in stuck_since.items():
            assert now() - since < 60, (screen.text(), banner(screen))
        # Nobody taps until everybody could, so each wait runs its full length.
        if ways and not stuck_since:
            (screen, way), before = party.luck.choice(list(ways.items())), party.progress
            act(screen) if way == "dw-roll" else screen.click(way)
            await served.settle()
            assert (party.progress != before, screen.text("dw-warning")) == (True, ""), way
