"""What a banner says at a table that several devices share."""

from collections.abc import Callable, Iterator
from functools import partial

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.engine.state import State
from dragonwidgets.hosts.virtual.banner import Banner, Earlier, Prompt
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, tag
from dragonwidgets.table.seatings.room import Room
from dragonwidgets.table.seatings.shared import Shared
from dragonwidgets.words import _, _n, in_a_row

_REMATCH = Prompt(_("You can start a rematch."), ["play-again", "noted"])


class TurnBanner(Banner):
    """Lets the others go on when somebody does not tap, in a room or a class."""

    def __init__(
        self, viewer: Guest[Shared], earlier: Earlier | None, presenter: Presenter
    ) -> None:
        self._viewer, self._room = viewer, viewer.seating
        self._stalled_at: State | None = None
        super().__init__(earlier, presenter)

    def _add_buttons(self) -> None:
        viewer, room = self._viewer, self._room
        self._offer(
            "help-out", _("Play their turn"), lambda: viewer.ask(room.help_out, self._stalled_at)
        )
        self._offer("here", _("I\u2019m here"), viewer.table.take_attendance)

    def _prompts(self, moment: Moment) -> Iterator[Prompt]:
        viewer, room = self._viewer, self._room
        if room.attendance.was_played_for(viewer.visitor) and not moment.outcome.is_final:
            yield Prompt(_("Your turn was played for you, so that the game could go on."), ["here"])
        state, stalled = room.match.state, room.stalled_seat
        may_help = viewer.seat is not None or viewer.in_charge
        if stalled not in (None, viewer.seat) and may_help and not self.presenter.skips(state):
            self._stalled_at = state
            name = tag("bdi.dw-name", room.name_at(state.turn))
            yield self._about_the_stalled(name, room.is_away(state.turn))
        yield from super()._prompts(moment)

    def _about_the_stalled(self, name: Markup, away: bool) -> Prompt:
        words = _("{name} is away.", name=name) if away else _("Waiting for {name}.", name=name)
        return Prompt(words, ["help-out"])


class RoomBanner(TurnBanner):
    _room: Room
    _news_of: tuple[str, int] | None = None
    _noted: Prompt | None = None  # advice that was tapped away

    def __init__(
        self,
        viewer: Guest[Room],
        earlier: Earlier | None,
        ask_for_a_name: Callable[[], None],
        presenter: Presenter,
    ) -> None:
        self._ask_for_a_name = ask_for_a_name
        super().__init__(viewer, earlier, presenter)

    def update(self, moment: Moment) -> None:
        self._age_news()
        if self._room.match.history or len(self._room.ledger.holders) > 1:
            self._earlier = None
        if self._noted == _REMATCH and not self._room.match.state.outcome.is_final:
            self._noted = None
        super().update(moment)

    def _add_buttons(self) -> None:
        viewer, room, offer, ask = self._viewer, self._room, self._offer, self._viewer.ask
        super()._add_buttons()
        offer("confirm", _("Start again"), partial(viewer.answer, True))
        offer("decline", _("Keep playing"), partial(viewer.answer, False), gold=False)
        # Translators: "it" is a seat, here and in "Give it back".
        offer("take-back", _("Take it back"), partial(ask, room.give_back, viewer.visitor))
        offer("give-back", _("Give it back"), self._give_back)
        # Translators: without the empty seats.
        offer("close-seats", _("Play without"), partial(ask, room.close_empty_seats))
        offer("add-bots", _("Add bots"), partial(ask, room.add_bots))
        offer("stand-in", _("Seat a bot"), self._seat_a_bot, gold=False)
        offer("join-in", _("Join in"), self._ask_for_a_name)
        offer("make-room", _("Free a seat"), partial(ask, room.make_room))
        offer(
            "open-seats",
            _("Rematch"),
            partial(viewer.ask_first, partial(room.reopen_seats, viewer.visitor)),
        )
        offer("play-again", _("Rematch"), self._rematch)
        offer("noted", _("OK"), self._note, gold=False)

    def _prompts(self, moment: Moment) -> Iterator[Prompt]:
        viewer, room = self._viewer, self._room
        if viewer.asked and viewer.in_charge:
            yield Prompt(_("This ends the match for everybody."), ["confirm", "decline"])
        if viewer.visitor in room.returned.values():
            yield Prompt(_("A bot took your seat while you were away."), ["take-back"])
        yield from super()._prompts(moment)
        # A way on comes before any news, which would hide it.
        stands = room.stands_at_an_empty_seat and not self.presenter.skips(room.match.state)
        if stands and room.may_settle_seats(viewer.visitor):
            yield self._about_empty_seats()
        if room.may_rematch(viewer.visitor) and not viewer.in_charge and self._noted != _REMATCH:
            yield _REMATCH
        if (countdown := self._countdown()) and viewer.in_charge:
            yield Prompt(in_a_row(_("Are you there?"), countdown), ["here"])
        elif countdown:
            yield Prompt(in_a_row(_("The host is away."), countdown))
        if viewer.news:
            yield Prompt(viewer.news, ["noted"])
        if viewer.in_charge and not moment.outcome.is_final:
            yield from self._about_seats(moment)
        if (advice := self._advice()) and advice != self._noted:
            yield advice

    def _about_the_stalled(self, name: Markup, away: bool) -> Prompt:
        words, buttons = super()._about_the_stalled(name, away)
        may_replace = away and self._viewer.in_charge
        return Prompt(in_a_row(words, self._countdown()), [*buttons, *["stand-in"] * may_replace])

    def _countdown(self) -> str | None:
        if (handover := self._room.handover) is None:
            return None
        heir, seconds = handover
        if heir == self._viewer.visitor:
            return _n(
                "You become host in {count} second.", "You become host in {count} seconds.", seconds
            )
        return _n(
            "{name} becomes host in {count} second.",
            "{name} becomes host in {count} seconds.",
            seconds,
            name=tag("bdi.dw-name", self._room.name_of(heir)),
        )

    def _about_seats(self, moment: Moment) -> Iterator[Prompt]:
        room = self._room
        if room.returned:
            name = moment.name(min(room.returned))
            yield Prompt(_("{name} is back, and a bot has their seat.", name=name), ["give-back"])
        if room.empty_seats and not room.match.history:
            yield self._about_empty_seats()

    def _about_empty_seats(self) -> Prompt:
        empty = len(self._room.empty_seats)
        words = _n("One seat is empty.", "{count} seats are empty.", empty)
        enough = len(self._room.match.seats) - empty > 1
        return Prompt(words, ["close-seats", "add-bots"] if enough else ["add-bots"])

    def _advice(self) -> Prompt | None:
        """Says how somebody without a seat can get one, to them and to the host."""
        viewer, room = self._viewer, self._room
        if viewer.seat is None and room.empty_seats:
            return Prompt(_("You are watching. A seat is free."), ["join-in", "noted"])
        if room.empty_seats or not room.onlookers:
            return None
        if viewer.in_charge and room.bot_seats:
            return Prompt(
                _("Somebody has no seat. They can have a bot\u2019s."), ["make-room", "noted"]
            )
        if viewer.in_charge and room.has_closed_seats:
            words = _("Somebody has no seat. A rematch opens the closed ones.")
            return Prompt(words, ["open-seats", "noted"])
        if viewer.seat is not None:
            return None
        if room.bot_seats:
            words = _("You are watching. To play, ask the host to free a bot\u2019s seat.")
            return Prompt(words, ["noted"])
        if room.has_closed_seats:
            words = _("You are watching. To play, ask the host to start a rematch with all seats.")
            return Prompt(words, ["noted"])
        return Prompt(
            _("You are watching. You can play when somebody leaves their seat."), ["noted"]
        )

    def _age_news(self) -> None:
        """Drops the news once play has moved on."""
        news, steps = self._viewer.news, len(self._viewer.match.history)
        if news is None:
            self._news_of = None
        elif self._news_of is None or self._news_of[0] != news:
            self._news_of = (news, steps)
        elif steps - self._news_of[1] > 2 * len(self._viewer.match.seats):
            self._viewer.news = self._news_of = None

    def _note(self) -> None:
        if self._shown.words == self._viewer.news:
            self._viewer.news = None
        else:
            self._noted = self._shown
        self.update(self.presenter.moment())

    def _rematch(self) -> None:
        if self._room.match.state.outcome.is_final:  # else a friend was quicker
            self._viewer.start_again()

    def _seat_a_bot(self) -> None:
        if self._stalled_at:
            self._viewer.ask(self._room.seat_a_bot, self._stalled_at.turn)

    def _give_back(self) -> None:
        if returned := self._room.returned:
            self._viewer.ask(self._room.give_back, returned[min(returned)])
