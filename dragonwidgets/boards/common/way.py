"""The whole way that a token went in one move, and what was written on it."""

from itertools import pairwise

from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import signposts
from dragonwidgets.engine.step import Step


def turning_points(step: Step) -> list[int]:
    """Lists each progress where the token set out, bounced, jumped or came to rest."""
    points: list[int] = []
    for kind, _, _, path in step.events:
        if kind == "moved":
            bounced = step.die > 0 and max(path) != path[-1]
            points = [path[0], *[max(path)] * bounced, path[-1]]
        elif kind == "jumped":
            points.append(path[-1])
    return points


def _landings(step: Step) -> list[int]:
    return [event.path[-1] for event in step.events if event.kind in ("moved", "jumped")]


def detour(step: Step) -> str | None:
    """Words a move that was more than a walk, such as "climbed from 3 to 25"."""
    rules, landings, legs = step.before.rules, _landings(step), []
    if len(turning_points(step)) > len(landings) + 1:
        to = f"to {landings[0] + 1}" if rules.spec.numbered else "from the goal"
        legs.append(f"bounced back {to}")
    for start, end in pairwise(landings):
        verb = "went" if start + 1 in signposts(rules) else "climbed" if end > start else "slid"
        where = "back to the start" if end == YARD else f"to {end + 1}"
        legs.append(f"{verb} {where}" if legs else f"{verb} from {start + 1} {where}")
    return ", then ".join(legs) or None


def labels_met(step: Step) -> str:
    """Gives the labels of the squares that the token landed on."""
    rules = step.before.rules
    path, labels = rules.spec.paths[rules.sides[step.before.turn]], dict(rules.spec.labels)
    met = dict.fromkeys(labels.get(path[at], "") for at in _landings(step) if at != YARD)
    return " · ".join(filter(None, met))
