"""Wording that follows the rules, for every board's status line."""

from dragonwidgets.boards.moment import Moment
from dragonwidgets.engine.rules import HOME, Rules
from dragonwidgets.engine.state import Move, State, forfeits
from dragonwidgets.markup import Markup, join


def entry_rolls(rules: Rules) -> str:
    """Such as "a 6", or "a 1, 2 or 6"."""
    *others, last = map(str, rules.enter_on)
    return f"a {', '.join(others)} or {last}" if others else f"a {last}"


def why_stuck(state: State, entering: str) -> str:
    """Why the waiting roll has no move, as the rest of a sentence about its player."""
    rules, tokens = state.rules, state.positions[state.turn]
    running = [progress for progress in tokens if HOME < progress < rules.last]
    assert state.die is not None
    if forfeits(state):
        return "rolled a third 6 and loses the turn"
    if min(tokens) == rules.last:
        return "has finished and passes"
    if any(rules._walk(progress, state.die) for progress in tokens):
        return "is held up by a blockade"
    if not running:
        return f"needs {entry_rolls(rules)} to {entering}"
    return f"needs exactly {rules.last - max(running)} to finish"


def victims(moment: Moment, move: Move) -> Markup:
    """Who a move sends home."""
    first, *others = sorted({player for player, _ in move.captures})
    if len(others) > 1:
        return join(f"{len(others) + 1} rivals")
    return join(moment.name(first), *(join(" and ", moment.name(player)) for player in others))
