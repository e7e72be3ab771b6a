"""Asks a user's own bots for their moves, and tells what they printed and where they failed."""

from collections.abc import Callable
from typing import NamedTuple

from dragonwidgets.boards.table.bot_thread import BotThread
from dragonwidgets.boards.table.clock import Clock, Timer
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import State
from dragonwidgets.match.match import Match
from dragonwidgets.players.asking import AbsentBot, users_lines, who
from dragonwidgets.players.builtin import Bot

_PROMPT_SECONDS = 0.1  # nearly every bot answers within this, and is waited for
_POLL_SECONDS = 0.25
_PATIENCE_POLLS = 10
_KEPT_LINES = 60


class _Thought(NamedTuple):
    match: Match
    state: State
    thread: BotThread


def _namespace(bot: Bot) -> dict[str, object]:
    """Where running its cell again would put a new definition of this bot; else empty."""
    name = getattr(bot, "__name__", "")
    at_top_level = name.isidentifier() and getattr(bot, "__qualname__", None) == name
    return getattr(bot, "__globals__", {}) if at_top_level else {}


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
        clock: Clock,
        attempt: Callable[[Callable[[], object]], None],
        play: Callable[[Callable[[Match], object]], None],
        warn: Callable[[str | None, str], None],
        on_output: Callable[[], None],
    ) -> None:
        """`warn` puts a text and its button on the boards, or takes them off."""
        self._attempt, self._play, self._warn, self._on_output = attempt, play, warn, on_output
        self._timer = Timer(clock)
        self._thought: _Thought | None = None
        self._output = ""  # of the bots that have ended
        self.output = ""  # the same, and what the one that is running has printed

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    def ask(self, match: Match) -> None:
        """Have the bot to act play its roll."""
        self._thought = _Thought(match, match.state, BotThread(match.bot_move))
        self._thought.thread.start()
        self._thought.thread.join(_PROMPT_SECONDS)
        self._look(self._thought, 0)

    def take_new_definition(self, match: Match) -> None:
        """If the cell of the bot to act was run again, seat what it defines now."""
        old = match.seats[match.state.turn].bot
        new = old and _namespace(old).get(getattr(old, "__name__", ""))
        if callable(new) and new is not old:
            for index, seat in enumerate(match.seats):
                if seat.bot is old:
                    match.reseat(index, new)

    def cancel(self) -> None:
        """Its answer is no longer wanted."""
        self._timer.cancel()
        thought, self._thought = self._thought, None
        if thought:
            thought.thread.stop()
            self._warn(None, "")

    def stop(self) -> None:
        """The user has lost patience."""
        assert self._thought is not None
        match, state, thread = self._thought
        self.cancel()
        thread.join(2 * _PROMPT_SECONDS)
        name = who(match.seats[state.turn])
        news = f"{name} was stopped."
        if thread.is_alive():
            news = f"{name} was told to stop. If the kernel stays slow, restart it."
        self._report(match, thread, news, "It was stopped at")

    def _look(self, thought: _Thought, polls: int) -> None:
        match, state, thread = thought
        if match.state is not state:
            self.cancel()
        elif thread.is_alive():
            self._show(self._output + thread.printed)
            if polls == _PATIENCE_POLLS:
                self._warn(f"{who(match.seats[state.turn])} is still thinking…", "Stop it")
            self._timer.set(
                _POLL_SECONDS, lambda: self._attempt(lambda: self._look(thought, polls + 1))
            )
        elif thread.error is None:
            self._thought = None
            self._output = self._show(self._output + thread.printed)
            self._play(lambda played: played.move(thread.move))
        else:
            self._thought, error = None, thread.error
            cause = error.__cause__ or error
            news = str(error) if isinstance(error, BotError) else f"The bot raised {error!r}."
            self._report(match, thread, news, f"{type(cause).__name__}: {cause!s:.300}, at")

    def _report(self, match: Match, thread: BotThread, news: str, heading: str) -> None:
        cause = thread.error and (thread.error.__cause__ or thread.error)
        lines = users_lines(cause) if cause else []
        trace = "".join(f"{line}\n" for line in (heading, *(f"  {at}" for at in lines)))
        self._output = self._show(self._output + thread.printed + (trace if lines else ""))
        self._warn(f"{news}\n{_how_to_mend(match)}".strip(), "Try again")

    def _show(self, output: str) -> str:
        kept = "".join(output.splitlines(keepends=True)[-_KEPT_LINES:])[-_KEPT_LINES * 200 :]
        if kept != self.output:
            self.output = kept
            self._on_output()
        return kept
