"""Hints during a match, and its review at the end."""

from functools import partial
from pathlib import Path

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips import coach_words
from dragonwidgets.boards.strips.faces import faces_rolled
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.coach.review import WORST_SHOWN, ReviewedRoll
from dragonwidgets.engine.state import State
from dragonwidgets.markup import Markup, tag
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.scene.scope import grey_out, set_class
from dragonwidgets.table import coach_jobs
from dragonwidgets.table.coach_jobs import Findings, Hint
from dragonwidgets.table.slot import IfItFails
from dragonwidgets.words import (
    _,
    _c,
    local,
)


def _first_win(match: Match) -> State | None:
    """It stays the same object while the others race on for their places."""
    states = (*(step.before for step in match.history), match.state)
    return next((state for state in states if state.winner is not None), None)


class CoachStrip(Strip):
    folds = False

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        scope, button = self.scope, self._button
        self._words = scope.html("dw-coach-words")
        # A button has one meaning for good, so that a doubled or late click cannot mean another.
        self._buttons = {
            "hint": button("dw-ask-hint dw-on", _("Hint"), self._give_hint),
            "try": button("dw-try dw-on", _("Try from here"), self._try_from_here),
            "review": button(
                "dw-open-review", _c("look back at a match", "Review"), self._open_review
            ),
        }
        self._story, self._accounts = scope.html("dw-story"), scope.html("dw-accounts")
        self._faces = scope.html("dw-faces")
        self._mistakes = [
            button("dw-mistake", "", partial(self._show_mistake, rank))
            for rank in range(WORST_SHOWN)
        ]
        close = button("dw-close-review dw-on", _("Close"), self._close_review)
        findings = scope.box("dw-findings", [self._accounts, *self._mistakes])
        card = scope.box("dw-review-card", [close, self._story, findings, self._faces])
        self._panel = scope.box("dw-review dw-hidden", [card])
        parts = [self._words, *self._buttons.values(), self._panel]
        self._assemble("dw-coach", Path(__file__).with_name("coach.css"), parts)
        self._review: Findings | None = None
        self._reviewed: State | None = None  # the win that the review leads up to
        self._awaits_study = False  # a review was asked for before the coach was ready
        self._lost_a_try = False  # to a reload
        self._mistake: ReviewedRoll | None = None
        self._pointing: Markup | None = None  # the words that go with the board's pointers

    def update(self, moment: Moment) -> None:
        presenter = self.presenter
        # A study is costly, so a board without the coach has one only for a review.
        is_needed = presenter.settings.coach or presenter.trying or self._awaits_study
        ready = is_needed and presenter.table.turns.coaching.is_ready(moment.state.rules)
        if ready and self._awaits_study:
            self._open_review()
        if self._reviewed is not None and self._reviewed is not _first_win(presenter.real_match):
            self._review = self._reviewed = None
            self._close_review()
        if not moment.pointers:
            self._mistake = self._pointing = None
        won, choices = presenter.match.state.winner is not None, moment.state.rules.tokens > 1
        offered = {
            "hint": choices and moment.state.winner is None and not (won or self._mistake),
            "try": self._mistake is not None,
            "review": presenter.trying
            or (won and (moment.replay or moment.state.winner is not None)),
        }
        for name, button in self._buttons.items():
            set_class(button, "dw-hidden", not offered[name])
        waiting = None if ready else _("The coach is still studying this game.")
        no_choice = (
            None if moment.moves[1:] else _("There is a hint when you have a choice of moves.")
        )
        grey_out(self._buttons["hint"], moment.why_disabled or waiting or no_choice)
        set_class(self._buttons["review"], "dw-on", not presenter.trying and not self._mistake)
        self._words.value = tag("p", self._pointing or self._prompt(moment), role="status")

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        if sent.get("action") == "hint":
            self._give_hint()
        elif sent.get("action") == "recall" and sent.get("trying") is True:
            self._lost_a_try = not self.presenter.trying
            self.presenter.view.stage.remember("trying", False)
            self.update(self.presenter.moment())

    def withdraw(self) -> None:
        self._try_out(None)
        self.presenter.review(None)

    @property
    def _is_reviewing(self) -> bool:
        return self._awaits_study or (self._reviewed is not None and self._job.busy)

    def _prompt(self, moment: Moment) -> str:
        if self.presenter.trying:
            return _("This is only a try, and is not saved. The real match stays as it was.")
        if self._lost_a_try:
            return _("The reload ended your try. This is the real match.")
        if moment.state.winner is not None:
            return (
                _("Looking at every roll…") if self._is_reviewing else _("Was it luck, or skill?")
            )
        if moment.state.rules.tokens == 1:
            return _("No choices here: the dice decide. See who was lucky at the end.")
        return (
            _("Stuck? Ask for a hint.")
            if moment.moves[1:]
            else _("Hints come when you have a choice.")
        )

    def _is_choosing(self, state: State) -> bool:
        presenter, moment = self.presenter, self.presenter.moment()
        choosing = presenter.listening and bool(moment.moves[1:]) and state.winner is None
        return choosing and state == moment.state == presenter.match.state

    def _give_hint(self) -> None:
        state = self.presenter.match.state
        if self._is_choosing(state) and self.presenter.table.turns.coaching.is_ready(state.rules):
            if_it_fails = IfItFails(_("There is no hint."), self._give_hint)
            self._job.start(coach_jobs.hint(state), partial(self._show_hint, state), if_it_fails)

    def _show_hint(self, state: State, hint: Hint) -> None:
        if self._is_choosing(state):
            self._pointing, pointers = coach_words.hint(hint)
            self.presenter.review(None, pointers)

    def _open_review(self) -> None:
        presenter = self.presenter
        self._awaits_study = self._lost_a_try = False
        self._try_out(None)
        if (match := presenter.match).state.winner is None:
            return
        if not presenter.table.turns.coaching.is_ready(match.rules):
            self._awaits_study = True
            self.update(presenter.moment())
            return
        if presenter.reviewing is not None:
            presenter.review(None)
        if self._review is not None:
            self._show_review(self._review)
        elif not self._is_reviewing:
            self._reviewed = _first_win(match)
            take = partial(self._take_review, self._reviewed)
            if_it_fails = IfItFails(_("There is no review."), self._open_review)
            self._job.start(coach_jobs.review(match), take, if_it_fails)
            self.update(presenter.moment())

    def _take_review(self, end: State | None, review: Findings) -> None:
        if end is self._reviewed:
            self._review = review
            self._show_review(review)
            self.update(self.presenter.moment())

    def _show_review(self, review: Findings) -> None:
        moment = self.presenter.moment()
        self._story.value = coach_words.story(review, moment)
        self._accounts.value = coach_words.accounts(review, moment)
        self._faces.value = faces_rolled(review.faces, moment)
        worst = coach_words.worst(review, moment)
        for rank, button in enumerate(self._mistakes):
            set_class(button, "dw-hidden", rank >= len(worst))
            if rank < len(worst):
                button.description = local(coach_words.mistake_title(review, worst[rank], moment))
        set_class(self._panel, "dw-hidden", False)

    def _close_review(self) -> None:
        set_class(self._panel, "dw-hidden", True)

    def _show_mistake(self, rank: int) -> None:
        presenter, review = self.presenter, self._review
        moment = presenter.moment()
        if review and not presenter.trying and (worst := coach_words.worst(review, moment)[rank:]):
            self._close_review()
            self._mistake = roll = worst[0]
            self._pointing, pointers = coach_words.mistake(review, roll, moment)
            presenter.review(roll.number, pointers)

    def _try_from_here(self) -> None:
        """Plays on from the mistake with other dice, and the expert for those at other screens."""
        if (roll := self._mistake) is None:
            return
        match, plays = self.presenter.match, self.presenter.viewer.plays
        seats = [
            seat._replace(player="expert") if seat.is_human and not plays(index) else seat
            for index, seat in enumerate(match.seats)
        ]
        seats[roll.seat] = seats[roll.seat]._replace(player=HUMAN, bot=None)
        self._try_out(Match.from_state(roll.state, seats=seats))

    def _try_out(self, match: Match | None) -> None:
        presenter = self.presenter
        if presenter.trying != (match is not None):
            presenter.view.stage.remember("trying", match is not None)
        presenter.try_out(match)
