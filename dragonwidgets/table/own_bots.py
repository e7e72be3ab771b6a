"""Asks a user's own bots for their moves, and tells what they printed and where they failed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import State
from dragonwidgets.match.match import Match
from dragonwidgets.players.asking import AbsentBot, users_lines, who
from dragonwidgets.players.builtin import Bot
from dragonwidgets.table.alerts import Alert
from dragonwidgets.table.changes import Action
from dragonwidgets.table.clock import Timer
from dragonwidgets.table.host import Host, Thought
from dragonwidgets.words import _

_PROMPT_SECONDS = 0.1  # nearly every bot answers within this, and is waited for
_POLL_SECONDS = 0.25
_PATIENCE_POLLS = 10
_KEPT_LINES = 60


class _Question(NamedTuple):
    match: Match
    state: State
    thought: Thought


def _name(bot: object) -> str:
    return getattr(bot, "__name__", "")


def _namespace(bot: Bot) -> dict[str, object]:
    """Finds where running its cell again would put a new definition of this bot, if anywhere."""
    name = _name(bot)
    at_top_level = name.isidentifier() and getattr(bot, "__qualname__", None) == name
    return getattr(bot, "__globals__", {}) if at_top_level else {}


def _definition(bot: Bot) -> object:
    return _namespace(bot).get(_name(bot))


def _how_to_mend(match: Match) -> str:
    turn = match.state.turn
    bot = match.seats[turn].bot
    if bot is None or isinstance(bot, AbsentBot):
        return ""
    if _namespace(bot):
        return "Mend it and run its cell: Try again takes the new definition."
    return f"Once it is mended, seat it with board.match.reseat({turn}, bot), or make a new board."


class OwnBots:
    def __init__(
        self,
        host: Host,
        attempt: Callable[[Callable[[], object]], None],
        play: Callable[[Action], None],
        alert: Callable[[Alert], None],
        fail: Callable[[str], None],
        on_output: Callable[[], None],
    ) -> None:
        self._host, self._attempt, self._play = host, attempt, play
        self._alert, self._fail, self._on_output = alert, fail, on_output
        self._timer = Timer(host.clock)
        self._question: _Question | None = None
        self._defined: dict[int, object] = {}  # by a bot's id, its name's meaning as it sat down
        self._output = ""  # of the bots that have ended
        self.output = ""  # the same, and what the one that is running has printed

    @property
    def thinking(self) -> bool:
        return self._question is not None

    def ask(self, match: Match) -> None:
        """Has the bot to act play its roll."""
        self._question = _Question(match, match.state, self._host.think(match.bot_move))
        self._question.thought.wait(_PROMPT_SECONDS)
        self._look(self._question, 0)

    def note_definitions(self, match: Match) -> None:
        """Notes what each new bot's name stands for now, so that a later definition shows."""
        bots = [seat.bot for seat in match.seats if seat.bot is not None]
        self._defined = {id(bot): self._defined.get(id(bot), _definition(bot)) for bot in bots}

    def take_new_definition(self, match: Match, *, even_if_older: bool = False) -> bool:
        """Seats what the cell of the bot to act defines now, if that was run again.

        A definition that was there when the bot sat down was passed over on purpose.
        """
        old = match.seats[match.state.turn].bot
        new = old and _definition(old)
        was_there = new is self._defined.get(id(old)) and not even_if_older
        if not callable(new) or new is old or was_there:
            return False
        # In place of all that the old one printed, such as its error.
        self._output = self._show(f"{_name(old)} was defined again. The new one plays now.\n")
        for index, seat in enumerate(match.seats):
            if seat.bot is old:
                match.reseat(index, new)
        return True

    def cancel(self) -> None:
        """Stops the bot, whose answer is no longer wanted."""
        self._timer.cancel()
        question, self._question = self._question, None
        if question:
            question.thought.stop()

    def _stop(self, question: _Question) -> None:
        """Stops the bot, since the user has lost patience."""
        if question is not self._question:
            return
        match, state, thought = question
        self.cancel()
        name = who(match.seats[state.turn])
        news = f"{name} was stopped."
        if not thought.wait(2 * _PROMPT_SECONDS):
            news = f"{name} was told to stop. If the kernel stays slow, restart it."
        self._report(match, thought, news, "It was stopped at")

    def _look(self, question: _Question, polls: int) -> None:
        match, state, thought = question
        if match.state is not state:
            self.cancel()
        elif not thought.wait(0):
            self._show(self._output + thought.printed)
            if polls == _PATIENCE_POLLS:
                words = _("{name} is still thinking…", name=who(match.seats[state.turn]))
                self._alert(Alert(words, _("Stop it"), partial(self._stop, question)))
            look_again = partial(self._look, question, polls + 1)
            self._timer.set(_POLL_SECONDS, partial(self._attempt, look_again))
        elif thought.error is None:
            self._question = None
            self._output = self._show(self._output + thought.printed)
            self._play(lambda played: played.move(thought.move))
        else:
            self._question, error = None, thought.error
            cause = error.__cause__ or error
            news = str(error) if isinstance(error, BotError) else f"The bot raised {error!r}."
            self._report(match, thought, news, f"{type(cause).__name__}: {cause!s:.300}, at")

    def _report(self, match: Match, thought: Thought, news: str, heading: str) -> None:
        cause = thought.error and (thought.error.__cause__ or thought.error)
        lines = users_lines(cause) if cause else []
        trace = "".join(f"{line}\n" for line in (heading, *(f"  {at}" for at in lines)))
        self._output = self._show(self._output + thought.printed + (trace if lines else ""))
        self._fail(f"{news}\n{_how_to_mend(match)}".strip())

    def _show(self, output: str) -> str:
        kept = "".join(output.splitlines(keepends=True)[-_KEPT_LINES:])[-_KEPT_LINES * 200 :]
        if kept != self.output:
            self.output = kept
            self._on_output()
        return kept
