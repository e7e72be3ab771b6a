"""How a gallery and a banner name a visitor's stored matches."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dragonwidgets.boards.catalogue import BOARDS, OWN, WHEEL_MODES, board_for
from dragonwidgets.engine import given_names
from dragonwidgets.engine.given_names import preset_title, seat_name
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.players.builtin import LEVELS
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.table.keeping.kept import Kept, Summary
from dragonwidgets.words import _, _c, in_a_row, listed

LEVEL_NAMES = {
    "easy": _c("level", "Easy"),
    "medium": _c("level", "Medium"),
    "hard": _c("level", "Hard"),
    "other": _c("level", "Other"),
}

_RESULTS = {
    "easy": (_("You beat the easy computer."), _("You lost to the easy computer.")),
    "medium": (_("You beat the medium computer."), _("You lost to the medium computer.")),
    "hard": (_("You beat the hard computer."), _("You lost to the hard computer.")),
    "other": (_("You beat the computer."), _("You lost to the computer.")),
}
_FINISHED_LISTED = 10


class Listed(NamedTuple):
    """A stored match in a gallery."""

    kept: Kept  # with no summary if it cannot be read
    address: str
    picture: str
    in_a_class: bool = False
    kept_until: float | None = None


def title_of(kept: Kept) -> str:
    title = (kept.summary and kept.summary.title) or BOARDS[kept.board].title
    return title if kept.board == OWN else preset_title(title)


def tab_title(game: GameSpec) -> str:
    """Names a game, and its board too if that has another name."""
    board, title = board_for(game.name), given_names.title_of(game)
    names = (title,) if board == OWN else (title, BOARDS[board].title)
    return in_a_row(*dict.fromkeys(names), between=" · ")


def picture_of(kept: Kept) -> str:
    snakes = GAMES[WHEEL_MODES["snakes"]]
    is_snakes = kept.board != OWN and title_of(kept) == snakes.title
    return f"{snakes.name if is_snakes else kept.board}.webp"


def summary_words(summary: Summary) -> str:
    """Says how far a match has come and who plays, or how it ended."""
    names = [seat_name(name) for name in summary.names]
    if summary.winner is not None:
        if summary.level is None:
            return _("{name} won.", name=names[summary.winner])
        return _RESULTS.get(summary.level, _RESULTS["other"])[not summary.won]
    if summary.round is None:
        return _c("a match", "Unfinished")
    if not summary.round:
        return _c("a match", "Not started")
    return in_a_row(_("Round {number}", number=summary.round), listed(names), between=" · ")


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
