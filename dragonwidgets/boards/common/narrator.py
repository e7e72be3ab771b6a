"""Decides what a board's status line tells. Each board has its own words for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.phrases import BACK_TO_GAME, misses, place_of, victims
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import signposts
from dragonwidgets.engine.state import Move
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, sentences
from dragonwidgets.words import Text, _, in_a_row

Sentences = list[str | None]  # each is whole, and None is left out

# Each kind of jump: as the first thing that is told of a move, and after another.
_TO_THE_START = _("{name} went from {start} back to the start."), _("Then back to the start.")
_BY_A_SIGN = _("{name} went from {start} to {end}."), _("Then to {end}.")
_BY_A_LADDER = _("{name} climbed from {start} to {end}."), _("Then up to {end}.")
_BY_A_SNAKE = _("{name} slid from {start} to {end}."), _("Then down to {end}.")


class Narrator(ABC):
    """Only whoever plays the turn is told what to do."""

    # Translators: {place} is such as "2nd".
    finished = _("{name} finished {place}.")
    # Translators: {rivals} is one name, two names, or such as "3 rivals".
    captured = _("{name} captured {rivals}.")
    # Translators: a token has left its yard, and is on the track.
    left_the_yard = _("{name} entered.")
    reached_the_goal: Text | None = _("{name} reached the goal.")

    def __init__(self, moment: Moment) -> None:
        self.moment, self.state = moment, moment.state
        self.name = moment.name(moment.state.turn)
        self.is_mine = moment.mine[moment.state.turn]

    def status(self) -> Markup:
        return sentences(*self._sentences())

    def deeds(self, step: Step, move: Move) -> Sentences:
        """Words all that the latest move did, from its way to what it costs."""
        moment, seat = self.moment, step.before.turn
        name, told = moment.name(seat), Sentences(self._detour(step))
        if place := place_of(moment, seat):
            told.append(self.finished.filled(name=name, place=place))
        elif move.captures:
            told.append(self.captured.filled(name=name, rivals=victims(moment, move)))
        elif self.reached_the_goal and move.start < step.before.rules.goal <= move.end:
            told.append(self.reached_the_goal.filled(name=name))
        elif not told:
            told.append((self.entered if move.start == YARD else self.walked)(name, step, move))
        return [*told, misses(name, moment.way.turns_missed)]

    def again(self, step: Step) -> Text | None:
        """Says so, if whoever made this step rolls again."""
        if (step.before.turn, step.before.round) != (self.state.turn, self.state.round):
            return None
        return _("Roll again.") if self.is_mine else _("{name} rolls again.", name=self.name)

    def next_turn(self) -> Text:
        return _("{name} to roll.", name=self.name)

    def rolling(self) -> Text:
        return _("{name} is rolling…", name=self.name)

    def roll(self, *, to_you: bool = False) -> Text:
        if to_you and self.moment.is_you(self.state.turn):
            return _("You rolled {die}.", die=self.state.die)
        return _("{name} rolled {die}.", name=self.name, die=self.state.die)

    @abstractmethod
    def opening(self) -> Sentences: ...

    @abstractmethod
    def rolled(self) -> Sentences:
        """Tells of a roll that waits, and of what to do with it."""

    @abstractmethod
    def played(self, step: Step) -> Sentences:
        """Tells of a move or a pass, and of what comes next."""

    @abstractmethod
    def won(self) -> Text: ...

    def entered(self, name: str, step: Step, move: Move) -> Text:
        if step.before.rules.spec.numbered:
            return self.walked(name, step, move)
        return self.left_the_yard.filled(name=name)

    def walked(self, name: str, step: Step, move: Move) -> Text:
        if step.before.rules.spec.numbered:
            if step.die < 0:
                return _("{name} moved back to {end}.", name=name, end=move.end + 1)
            # Translators: {end} is the number of a square, as {start} is elsewhere.
            return _("{name} moved to {end}.", name=name, end=move.end + 1)
        if step.die < 0:
            return _("{name} moved back {steps}.", name=name, steps=-step.die)
        # Translators: {steps} is how many cells.
        return _("{name} moved {steps}.", name=name, steps=step.die)

    def _sentences(self) -> Sentences:
        moment, last = self.moment, self.moment.last
        if interruption := self._interruption():
            return [interruption]
        if moment.outcome.is_final:
            way = self._detour(last) if last and last.before.turn == moment.featured else ()
            return [*way, self.won()]
        if moment.playing and moment.playing.is_roll:
            return [self.rolling()]
        if self.state.die is not None:
            return self.rolled()
        if last is None:
            return self.opening() if self.is_mine else [self.next_turn()]
        return self.played(last)

    def _detour(self, step: Step) -> Iterator[Text]:
        """Words the latest move if it was more than a walk, with a sentence for each leg."""
        rules, way, name = step.before.rules, self.moment.way, self.moment.name(step.before.turn)
        if (bounced := way.bounce is not None) and rules.spec.numbered:
            yield _("{name} bounced back to {end}.", name=name, end=way.landings[0] + 1)
        elif bounced:
            yield _("{name} bounced back from the goal.", name=name)
        for earlier, (start, end) in enumerate(pairwise(way.landings), bounced):
            kind = _BY_A_LADDER if end > start else _BY_A_SNAKE
            if start + 1 in signposts(rules):
                kind = _TO_THE_START if end == YARD else _BY_A_SIGN
            yield kind[earlier > 0].filled(name=name, start=start + 1, end=end + 1)

    def _interruption(self) -> Text | None:
        """Says why play stands still, if it does."""
        moment = self.moment
        if replay := moment.replay:
            words = _("Replay, turn {turn} of {turns}. Press {button}.")
            return words.filled(turn=replay.turn, turns=replay.turns, button=BACK_TO_GAME)
        absence = moment.absences[self.state.turn] if moment.absences else None
        if moment.playing or moment.outcome.is_final or not absence:
            return None
        if absence == "away":
            return _("Waiting for {name}, who is away.", name=self.name)
        has_a_host = moment.offers_restart and not moment.in_charge
        return in_a_row(
            # Translators: {name} is the colour of a seat that is empty.
            _("Nobody plays {name} yet.", name=self.name),
            _("The host can go on without.") if has_a_host else None,
        )
