"""Wording that follows the rules, for every board's status line."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.way import turning_points
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, Rules, State, forfeits, has_finished
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join
from dragonwidgets.rulebook.wording import a_roll, place_words, turns_in_words
from dragonwidgets.table.finishers import PLACES

BACK_TO_GAME = "Back to game"


def place_of(moment: Moment, player: int) -> str | None:
    """Such as "2nd", once the player has finished a match that goes on after its winner."""
    return PLACES[moment.places.index(player)] if player in moment.places else None


def entry_rolls(rules: Rules) -> str:
    """Such as "a 6", or "a 1, 2 or 6"."""
    return a_roll(rules.enter_on)


def why_stuck(state: State, entering: str) -> str:
    """Why the waiting roll has no move, as the rest of a sentence about its player."""
    rules, tokens = state.rules, state.positions[state.turn]
    running = [progress for progress in tokens if YARD < progress < rules.goal]
    assert state.die is not None
    if forfeits(state):
        return f"rolled a third {rules.top} and loses the turn"
    if min(tokens) >= rules.goal:
        return "has finished and passes"
    if any(rules.tables.walk(at, state.die) for at in tokens if running or at == YARD):
        return "is held up by a blockade" if rules.blockades else "has no free cell to move to"
    if not state.die:
        return "rolled 0 and stays put"
    if not running:
        return f"needs {entry_rolls(rules)} to {entering}"
    if state.die < 0:
        return "has no token to move back"
    if rules.goal_cells:
        return "has no goal cell within reach"
    return f"needs exactly {rules.last - max(running)} to finish"


def victims(moment: Moment, move: Move) -> Markup:
    """Who a move sends home."""
    first, *others = sorted({player for player, _ in move.captures})
    if len(others) > 1:
        return join(f"{len(others) + 1} rivals")
    return join(moment.name(first), *(join(" and ", moment.name(player)) for player in others))


def turns_missed(step: Step) -> str | None:
    """Such as "two turns", if this move costs any."""
    before, after, move = step
    won = has_finished(after, before.turn)
    turns = move and not won and before.rules.miss[before.turn].get(move.end)
    return turns_in_words(turns) if turns else None


def log_line(moment: Moment, step: Step) -> Markup:
    """One turn in full. Cells count from 1, and so do tokens, as they do on the board."""
    before, after, move = step
    rules = before.rules
    opening = join(moment.name(before.turn), f" rolled {step.die}")
    if move is None:
        return join(opening, " and passed.")
    missed = turns_missed(step)
    return join(
        opening,
        f": token {move.token + 1}, " if rules.tokens > 1 else ": ",
        " → ".join(place_words(rules, progress) for progress in turning_points(step)),
        join(", sending ", victims(moment, move), " home") if move.captures else None,
        missed and f", and misses {missed}",
        ", and won." if after.winner != before.winner else ".",
    )


def spoken_choices(rules: Rules, moves: tuple[Move, ...]) -> str:
    """What the glowing tokens show, for somebody who cannot see them."""
    return " ".join(
        f"Press {move.token + 1} to move from {place_words(rules, move.start)} to "
        f"{place_words(rules, move.end)}{', capturing' if move.captures else ''}."
        for move in moves
    )
