"""`dw.check`: an exercise marks itself."""

from dragonwidgets.engine.errors import DragonError, OptionError, quote
from dragonwidgets.lessons.exercises import EXERCISES
from dragonwidgets.markup import tag

BLANK = "Put your answer in place of the three dots, and run this cell again."


class Verdict:
    """The result of `check`. It is true if the answer is `right`; otherwise it has a `hint`."""

    def __init__(self, hint: str | None) -> None:
        self.right, self.hint = hint is None, hint

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return "✓ Right." if self.right else f"Not yet. {self.hint}"

    def _repr_html_(self) -> str:
        colour = "#1fa94f" if self.right else "#e8951f"
        style = f"border-left: 4px solid {colour}; padding: 4px 10px"
        return str(tag("p.tex2jax_ignore.mathjax_ignore", repr(self), style=style))


def check(exercise: str, answer: object) -> Verdict:
    """Mark an answer to an exercise of the lessons, such as "2.1".

    Returns a Verdict, which shows itself: right, or a hint that does not give the answer away.
    Raises OptionError if there is no such exercise.
    """
    if (mark := EXERCISES.get(str(exercise))) is None:
        raise OptionError(
            f"There is no exercise {quote(exercise)}. There are: {', '.join(EXERCISES)}."
        )
    if answer is None or answer is ...:
        return Verdict(BLANK)
    try:
        return Verdict(mark(answer))
    except DragonError as error:
        return Verdict(str(error))
