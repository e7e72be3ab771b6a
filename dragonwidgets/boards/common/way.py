"""The whole way that a token went in one move, and what was written on it."""

from typing import NamedTuple

from dragonwidgets.engine.given_names import labels_of
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import has_finished
from dragonwidgets.engine.step import Step
from dragonwidgets.words import in_a_row


class Way(NamedTuple):
    """Its places are progress. A roll or a pass has none."""

    bounce: int | None = None  # where the token turned back
    landings: tuple[int, ...] = ()  # where the walk ended, and then each jump
    label: str = ""  # of the squares that it landed on
    turns_missed: int = 0

    @property
    def is_a_detour(self) -> bool:
        return self.bounce is not None or len(self.landings) > 1


def way_of(step: Step | None) -> Way:
    if step is None or step.move is None:
        return Way()
    rules, seat = step.before.rules, step.before.turn
    walk, *jumps = (event.path for event in step.events if event.kind in ("moved", "jumped"))
    landings, label = tuple(path[-1] for path in (walk, *jumps)), ""
    if rules.spec.labels:
        path, labels = rules.spec.paths[rules.sides[seat]], labels_of(rules.spec)
        met = dict.fromkeys(labels.get(path[at]) for at in landings if at != YARD)
        label = in_a_row(*met, between=" · ")
    bounce = max(walk) if step.die > 0 and max(walk) != walk[-1] else None
    missed = rules.miss[seat].get(step.move.end, 0)
    return Way(bounce, landings, label, 0 if missed and has_finished(step.after, seat) else missed)
