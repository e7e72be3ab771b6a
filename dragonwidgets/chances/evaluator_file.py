"""An evaluator as a file: one line of JSON, and then bare numbers. Nothing in it is ever run."""

import hashlib
import json
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances.exact import numbering
from dragonwidgets.chances.learnt.network import count_weights
from dragonwidgets.engine.errors import DragonError, RecordError, quote, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.seats import read_sides
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.making import as_options, make_rules
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.rulebook.stored import without_again_before_jumps, without_idle_marks

FORMAT = "dragonwidgets-evaluator"
VERSION = 2
MAX_BYTES = 130_000_000
SOLVED, TRAINED = "solved", "trained"

_TYPES = {SOLVED: "<f8", TRAINED: "<f4"}


class Knowledge(NamedTuple):
    rules: Rules
    method: str
    numbers: NDArray[Any]  # a table's values, or a network's weights
    games: int = 0  # that it was trained on


def _digest(header: dict[str, Any], numbers: bytes) -> str:
    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    digest.update(numbers)
    return digest.hexdigest()


def dumps(knowledge: Knowledge) -> bytes:
    rules, method, numbers, games = knowledge
    data = numbers.astype(_TYPES[method]).tobytes()
    header = {"format": FORMAT, "version": VERSION, "method": method, "games": games}
    header |= {"definition": definition_of(rules.spec), "sides": rules.sides}
    header["rules"] = as_options(rules)
    return json.dumps(header | {"sha256": _digest(header, data)}).encode() + b"\n" + data


def loads(file: bytes) -> Knowledge:
    line, _, data = file.partition(b"\n")
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise RecordError("The file is not an evaluator: it does not begin as save() writes one.")
    if header.get("version") not in (1, VERSION):
        raise RecordError(
            f"The evaluator has version {quote(header.get('version'))}, and this release reads "
            f"up to version {VERSION}. Upgrade dragonwidgets."
        )
    if header.pop("sha256", None) != _digest(header, data):
        raise RecordError("The evaluator is damaged or was cut short: its checksum is wrong.")
    try:
        return _read(header, data)
    except (DragonError, LookupError, TypeError) as error:
        raise RecordError(f"The evaluator is damaged or was edited: {error}") from None


def _read(header: dict[str, Any], data: bytes) -> Knowledge:
    spec, method = find_game(spec_from_data(header["definition"])), header["method"]
    # As an option, text would be the path of a file to open.
    if not isinstance(jumps := header["rules"]["jumps"], list):
        raise RecordError("jumps is not a list of pairs.")
    options = header["rules"] | {"jumps": jumps or False}
    rules = make_rules(spec, read_sides(spec, header["sides"]), options)
    if header["version"] == 1:
        rules = without_again_before_jumps(rules)
    if method == SOLVED and rules.players != 2:
        raise RecordError("only games for two are solved.")
    count = prod(numbering.shape(rules)) if method == SOLVED else count_weights(rules)
    if len(data) != count * np.dtype(_TYPES[method]).itemsize:
        raise RecordError(f"its game needs {count:,} numbers.")
    numbers = np.frombuffer(data, _TYPES[method])
    if not np.isfinite(numbers).all():
        raise RecordError("not all its numbers are finite.")
    games, lean = whole_number("games", header["games"], 0, 10**12), without_idle_marks(rules)
    if method == SOLVED and lean != rules:
        numbers = numbering.narrowed(numbers, rules, lean)
    return Knowledge(lean, method, numbers, games)
