"""The one way to fail: say what went wrong, and offer to try again."""

from collections.abc import Callable
from typing import NamedTuple

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.table.attendance import now
from dragonwidgets.words import Text, _, reason

OK = _("OK")

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 3, 60


class Alert(NamedTuple):
    """Words over a board, with one button, which calls `answer`."""

    words: str
    button: str = OK
    answer: Callable[[], object] = lambda: None

    @classmethod
    def of_failure(cls, words: str, try_again: Callable[[], object]) -> "Alert":
        return cls(words, _("Try again"), try_again)


class Retries:
    """Answers a failure's alert where there may be nobody to, less and less often."""

    def __init__(self) -> None:
        self._latest, self._pause = now(), 0.0

    def sweep(self, alert: Alert | None) -> None:
        waited = now() - self._latest
        if alert and waited > self._pause:
            is_new = waited > 2 * _LONGEST_PAUSE_SECONDS
            longer = min(_LONGEST_PAUSE_SECONDS, max(_FIRST_PAUSE_SECONDS, 2 * self._pause))
            self._latest, self._pause = now(), _FIRST_PAUSE_SECONDS if is_new else longer
            alert.answer()


def in_words(error: Exception) -> str:
    if isinstance(words := reason(error), Text):
        return words
    cause = error if isinstance(error, DragonError) else f"{type(error).__name__}: {error}"
    return f"{cause!s:.200}"


def guarded(action: Callable[[], object], tell: Callable[[str], object]) -> None:
    """Does an action and tells what goes wrong, since an error on the loop reaches nobody."""
    try:
        action()
    except DragonError as error:
        tell(reason(error))
    except Exception as error:
        tell(_("Something went wrong: {cause}", cause=in_words(error)))
        raise
