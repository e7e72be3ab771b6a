"""What the page for a table of one's own offers, filled in with what was sent before."""

from dragonwidgets.app.links import Query
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.bots.builtin import BOTS
from dragonwidgets.engine.games import GAMES
from dragonwidgets.play.seats import HUMAN, can_play

_SWITCHES = {
    "stop_at_win": "The first to finish ends the match",
    "six_again": "A 6 rolls again",
    "three_sixes": "A third 6 loses the turn",
    "captures": "Landing on a rival sends it home",
    "capture_bonus": "A capture rolls again",
    "safe_cells": "Starts and stars are safe",
    "blockades": "Two tokens on a cell block rivals",
}
_EXTRAS = {"toolbar": "Toolbar: undo, log, replay and more", "odds": "Live chances to win"}
_CHOICES = {
    "tokens": ("Tokens each", {str(count): str(count) for count in range(1, 5)}),
    "enter_on": ("Leave home on", {"6": "A 6", "1,6": "A 1 or 6", "1,2,3,4,5,6": "Any roll"}),
    "finish": (
        "Finish",
        {"clamp": "Any roll that is enough", "exact": "Exact", "bounce": "Bounce"},
    ),
}


def form_fields(board: str, query: Query) -> dict[str, object]:
    game = GAMES[BOARDS[board].games[0]]
    sent = {name: texts[-1] for name, texts in query.items()}

    def switches(labels: dict[str, str]) -> list[tuple[str, str, bool]]:
        return [
            (
                name,
                label,
                sent[name] == "true" if name in sent else getattr(game.rules, name, False),
            )
            for name, label in labels.items()
        ]

    players = {HUMAN: "Person"} | {bot: f"Bot: {bot}" for bot in BOTS if can_play(bot, game)}
    blank = [""] * len(game.sides)
    seats, names = [*query.get("seats", game.seats), *blank], [*query.get("names", []), *blank]
    return {
        "board": board,
        "sent": sent,
        "seats": list(zip(game.sides, seats, names, strict=False)),
        "players": players | {"": "Nobody"},
        "choices": _CHOICES,
        "switches": switches(_SWITCHES),
        "extras": switches(_EXTRAS),
    }
