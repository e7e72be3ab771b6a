"""An evaluator as a file: one line of JSON, and then bare numbers. Nothing in it is ever run."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances.exact import numbering
from dragonwidgets.chances.exact.stages import MAX_HANDS, Layout
from dragonwidgets.chances.exact.stored_table import StoredTable
from dragonwidgets.chances.learnt import packing
from dragonwidgets.chances.learnt.network import Network, Units
from dragonwidgets.engine.errors import DragonError, RecordError, quote, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.files import read_rest, reading, write_atomically
from dragonwidgets.players.seats import read_sides
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.making import as_options, make_rules
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.rulebook.stored import without_again_before_jumps, without_idle_marks

FORMAT = "dragonwidgets-evaluator"
VERSION = 3
MAX_BYTES = 130_000_000  # of what is read into memory
SOLVED, TRAINED, FITTED = "solved", "trained", "fitted"

# The first that holds each, so that older releases open what they can.
_VERSIONS = {SOLVED: 2, TRAINED: 3, FITTED: 3}
_STAGED = "solved in stages"  # the method in the file of a StoredTable


class Knowledge(NamedTuple):
    rules: Rules
    method: str
    numbers: NDArray[Any]  # a table's values, or a network's weights
    games: int = 0  # that it was trained on
    table: StoredTable | None = None  # a large game's values, in place of `numbers`
    units: Units = ()  # of a network's layers

    @classmethod
    def stored(cls, table: StoredTable) -> "Knowledge":
        return cls(table.layout.rules, SOLVED, np.empty(0), table=table)

    @classmethod
    def learnt(cls, network: Network, games: int, method: str = TRAINED) -> "Knowledge":
        return cls(network.rules, method, network.weights, games, units=network.units)

    @property
    def network(self) -> Network:
        return Network(self.rules, self.numbers, self.units)


def _digest(header: dict[str, Any], numbers: bytes) -> str:
    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    digest.update(numbers)
    return digest.hexdigest()


def _line(knowledge: Knowledge, data: bytes, **fields: object) -> bytes:
    rules, method = knowledge.rules, knowledge.method
    header = {"format": FORMAT, "version": _VERSIONS[method], "method": method}
    header |= {"games": knowledge.games, "definition": definition_of(rules.spec)}
    header |= {"sides": rules.sides, "rules": as_options(rules), **fields}
    return json.dumps(header | {"sha256": _digest(header, data)}).encode()


def dumps(knowledge: Knowledge) -> bytes:
    if knowledge.method == SOLVED:
        fields, data = dict[str, object](), knowledge.numbers.astype("<f8").tobytes()
    else:
        fields, data = packing.packed(knowledge.numbers, knowledge.units)
    return _line(knowledge, data, **fields) + b"\n" + data


def _in_parts(knowledge: Knowledge, table: StoredTable) -> Iterator[bytes]:
    """The line's checksum is only its own, since the table has one for each page."""
    line = _line(
        knowledge, b"", version=3, method=_STAGED, bands=table.layout.bands.tobytes().hex()
    )
    yield line.ljust(len(line) | 63) + b"\n"  # so that the numbers are aligned in memory
    yield from table.contents()


def save(path: object, knowledge: Knowledge) -> None:
    data = _in_parts(knowledge, knowledge.table) if knowledge.table else dumps(knowledge)
    write_atomically(path, data, RecordError)


def load(path: object) -> Knowledge:
    with reading(path, RecordError) as file:
        line = file.readline(MAX_BYTES)
        if (header := _header(line)).get("method") != _STAGED:
            return loads(read_rest(file, MAX_BYTES, RecordError, line))
    with _trusting(header, b""):
        layout = _layout(header)
    return Knowledge.stored(StoredTable(Path(file.name).resolve(), len(line), layout))


def loads(file: bytes) -> Knowledge:
    line, _, data = file.partition(b"\n")
    with _trusting(header := _header(line), data):
        return _read(header, data)


def _header(line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise RecordError("The file is not an evaluator: it does not begin as save() writes one.")
    if header.get("version") not in range(1, VERSION + 1):
        raise RecordError(
            f"The evaluator has version {quote(header.get('version'))}, and this release reads "
            f"up to version {VERSION}. Upgrade dragonwidgets."
        )
    return header


@contextmanager
def _trusting(header: dict[str, Any], data: bytes) -> Iterator[None]:
    """Checks the checksum, and words whatever is then found wrong as damage."""
    if header.pop("sha256", None) != _digest(header, data):
        raise RecordError("The evaluator is damaged or was cut short: its checksum is wrong.")
    try:
        yield
    except (DragonError, LookupError, TypeError, ValueError) as error:
        raise RecordError(f"The evaluator is damaged or was edited: {error}") from None


def _rules(header: dict[str, Any]) -> Rules:
    spec = find_game(spec_from_data(header["definition"]))
    # As an option, text would be the path of a file to open.
    if not isinstance(jumps := header["rules"]["jumps"], list):
        raise RecordError("jumps is not a list of pairs.")
    options = header["rules"] | {"jumps": jumps or False}
    rules = make_rules(spec, read_sides(spec, header["sides"]), options)
    if header["method"] != TRAINED and rules.players != 2:
        raise RecordError("only games for two are solved.")
    return without_again_before_jumps(rules) if header["version"] == 1 else rules


def _layout(header: dict[str, Any]) -> Layout:
    rules, bands = _rules(header), np.frombuffer(bytes.fromhex(header["bands"]), np.uint8)
    if not len(bands) == numbering.count_hands(rules) <= MAX_HANDS:
        raise RecordError("its bands are not those of its game.")
    return Layout(rules, bands)


def _read(header: dict[str, Any], data: bytes) -> Knowledge:
    rules, method = _rules(header), header["method"]
    numbers: NDArray[Any]
    if method == SOLVED:
        if len(data) != 8 * (count := prod(numbering.shape(rules))):
            raise RecordError(f"its game needs {count:,} numbers.")
        numbers, units = np.frombuffer(data, "<f8"), Units()
    elif method in (TRAINED, FITTED):
        numbers, units = packing.unpacked(rules, header, data)
    else:
        raise RecordError(f"{quote(method)} is no method.")
    if not np.isfinite(numbers).all():
        raise RecordError("not all its numbers are finite.")
    games, lean = whole_number("games", header["games"], 0, 10**12), without_idle_marks(rules)
    if method == SOLVED and lean != rules:
        numbers = numbering.narrowed(np.asarray(numbers, np.float64), rules, lean)
    return Knowledge(lean, method, numbers, games, units=units)
