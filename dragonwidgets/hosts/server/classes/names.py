"""Takes the pupils' names out of a class's logs, and leaves all else."""

import json
from collections.abc import Mapping, Sequence

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.match.match import Match
from dragonwidgets.table.keeping.ledger import GAP, KINDS, LogEntry, opening_entry


def without_names(logs: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Renames the pupils "Pupil 1", "Pupil 2" and so on, so that their rolls stay apart."""
    numbers: dict[str, int] = {}

    def nameless(entry: LogEntry, seated: dict[int, str]) -> LogEntry:
        if entry["do"] not in KINDS:
            raise KeyError(entry["do"])
        if entry["do"] == "seat":
            seated.pop(entry["seat"], None)
            if pupil := entry["holder"]:
                seated[entry["seat"]] = f"Pupil {numbers.setdefault(pupil, len(numbers) + 1)}"
                return entry | {"name": seated[entry["seat"]]}
        elif entry["do"] == "open":
            match = Match.from_json(json.dumps(entry["record"]))
            for seat, side in enumerate(sides_of(match.rules)):  # its seating may be damaged
                match.reseat(seat, match.seats[seat].player, seated.get(seat, side.name))
            return entry | opening_entry(match)
        return entry

    def rewritten(text: str, seated: dict[int, str]) -> str:
        try:
            return json.dumps(nameless(json.loads(text), seated))
        except (
            ValueError,
            LookupError,
            TypeError,
            DragonError,
        ):  # damaged, so it may hold anything
            return GAP

    result = {}
    for match, log in logs.items():
        seated: dict[int, str] = {}
        result[match] = [rewritten(text, seated) for text in log]
    return result
