"""A network's weights, as an evaluator's file holds them."""

from typing import Any

import numpy as np

from dragonwidgets.chances.learnt.features import STEPS, Rows, width
from dragonwidgets.chances.learnt.network import Units, count_weights
from dragonwidgets.engine.errors import RecordError, whole_number
from dragonwidgets.engine.state import Rules

_TYPES = {16: "<f2", 32: "<f4"}
_MOST_LAYERS, _MOST_UNITS = 8, 1_024
_UNITS_OF_VERSION_2 = (64, 32)


def packed(weights: Rows, units: Units) -> tuple[dict[str, object], bytes]:
    """Gives the fields for the file's line, and the weights in the fewest bits that lose none."""
    bits = 16 if np.array_equal(weights.astype(np.float16), weights) else 32
    return {"units": units, "bits": bits}, weights.astype(_TYPES[bits]).tobytes()


def unpacked(rules: Rules, header: dict[str, Any], data: bytes) -> tuple[Rows, Units]:
    if header["version"] < 3:
        return _widened(rules, data), _UNITS_OF_VERSION_2
    units = tuple(whole_number("units", each, 1, _MOST_UNITS) for each in header["units"])
    whole_number("the number of layers", len(units), 1, _MOST_LAYERS)
    return _weights(data, header["bits"], count_weights(rules, units)), units


def _weights(data: bytes, bits: int, count: int) -> Rows:
    if len(data) != count * np.dtype(_TYPES[bits]).itemsize:
        raise RecordError(f"its game needs {count:,} numbers.")
    return np.frombuffer(data, _TYPES[bits]).astype(np.float32)


def _widened(rules: Rules, data: bytes) -> Rows:
    """Reads a network whose first layer saw no steps and no mean. Zeros there change no chance."""
    units = _UNITS_OF_VERSION_2
    kept, added = (width(rules) - STEPS) * units[0], (width(rules) + STEPS) * units[0]
    return np.insert(_weights(data, 32, count_weights(rules, units) - added), [kept] * added, 0)
