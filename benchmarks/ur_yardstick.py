"""Builds ur_yardstick.c, and holds an evaluator of Ur to the table that it writes."""

import subprocess
from pathlib import Path

import numpy as np

import dragonwidgets as dw
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.evaluator import quick_model
from dragonwidgets.chances.exact.numbering import numbering_of

CELLS, SHARED = 14, 0x0FF0


def build(folder: Path) -> Path:
    source, program = Path(__file__).with_suffix(".c"), folder / "ur_yardstick"
    subprocess.run(["cc", "-O2", "-o", program, source, "-lm"], check=True)
    return program


def largest_difference(best: dw.Evaluator, table: Path, count: int = 100_000) -> float:
    """Compares the two in so many positions, which are drawn evenly, with either side to roll."""
    hand_of = np.fromfile(table, np.int32, 8 << CELLS).reshape(8, -1)
    values = np.memmap(table, np.float32, "r", hand_of.nbytes)
    hands, random = numbering_of(best.rules).hands, np.random.default_rng(1)
    places = hands.astype(np.int64)
    masks = np.where((places >= 0) & (places < CELLS), 1 << places.clip(0), 0).sum(axis=0)
    pairs = random.integers(hands.shape[1], size=(2, 8 * count))
    pairs = pairs[:, masks[pairs[0]] & masks[pairs[1]] & SHARED == 0][:, :count]
    turn, each = random.integers(2, size=count, dtype=np.int8), np.arange(count)

    numbers = hand_of[(places == CELLS).sum(axis=0), masks][pairs].astype(np.int64)
    mover, other = numbers[turn, each], numbers[1 - turn, each]
    high, low = np.maximum(mover, other), np.minimum(mover, other)
    theirs = values[high * (high + 1) + 2 * low + (mover < other)]

    positions = hands[:, pairs].transpose(1, 0, 2)
    states = lookahead.States(positions, turn, 0 * turn, np.zeros((0, count), np.int8))
    return float(np.abs(lookahead.values(quick_model(best), states)[each, turn] - theirs).max())
