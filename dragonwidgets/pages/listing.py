"""How a gallery and a banner name a visitor's stored matches."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dragonwidgets.boards.catalogue import BOARDS, OWN, WHEEL_MODES, board_for
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.players.builtin import LEVELS
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.table.keeping.kept import Kept, Summary

_FINISHED_LISTED = 10


class Listed(NamedTuple):
    """A stored match in a gallery."""

    kept: Kept  # with no summary if it cannot be read
    address: str
    picture: str
    in_a_class: bool = False
    kept_until: float | None = None


def title_of(kept: Kept) -> str:
    return (kept.summary and kept.summary.title) or BOARDS[kept.board].title


def tab_title(game: GameSpec) -> str:
    """Names a game, and its board too if that has another name."""
    board = board_for(game.name)
    names = (game.title,) if board == OWN else (game.title, BOARDS[board].title)
    return " · ".join(dict.fromkeys(names))


def picture_of(kept: Kept) -> str:
    snakes = GAMES[WHEEL_MODES["snakes"]]
    is_snakes = kept.board != OWN and title_of(kept) == snakes.title
    return f"{snakes.name if is_snakes else kept.board}.webp"


def summary_words(summary: Summary) -> str:
    """Says how far a match has come and who plays, or how it ended."""
    if summary.winner is not None:
        if summary.level is None:
            return f"{summary.names[summary.winner]} won."
        rival = f"the {summary.level} computer" if summary.level in LEVELS else "the computer"
        return f"You beat {rival}." if summary.won else f"You lost to {rival}."
    if summary.round is None:
        return "Unfinished"
    return f"Round {summary.round} · {', '.join(summary.names)}" if summary.round else "Not started"


def score_by_level(
    finished: Iterable[Kept], earlier: Mapping[str, Sequence[int]]
) -> dict[str, tuple[int, int]]:
    """Counts the wins and the losses against each level that was played, on top of earlier ones."""
    results = Counter((each.summary.level, each.summary.won) for each in finished if each.summary)
    for level, (wins, losses) in earlier.items():
        results.update({(level, True): wins, (level, False): losses})
    scores = {level: (results[level, True], results[level, False]) for level in (*LEVELS, "other")}
    return {level: score for level, score in scores.items() if any(score)}


def yours(
    unfinished: Sequence[Listed],
    finished: Sequence[Listed],
    earlier_scores: Mapping[str, Sequence[int]] | None = None,
) -> dict[str, object]:
    """Gives what matches.html shows of a visitor's matches."""
    scores = score_by_level((each.kept for each in finished), earlier_scores or {})
    return {"unfinished": unfinished, "finished": finished[:_FINISHED_LISTED], "scores": scores}
