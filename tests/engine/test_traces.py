"""Whole games, played under the default rules by a separate implementation."""

import json
from pathlib import Path

import pytest

import dragonwidgets as dw

FILES = sorted((Path(__file__).parents[1] / "data").glob("traces*.jsonl"))
TRACES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


@pytest.mark.parametrize("trace", TRACES, ids=[trace["game"] for trace in TRACES])
def test_a_reference_game_replays_exactly(trace):
    seats = ["human"] * len(trace["rolls"][0][3])
    match = dw.Match(trace["game"], seats=seats, dice=[roll[0] for roll in trace["rolls"]])
    for die, movable, token, positions, next_player in trace["rolls"]:
        assert match.state.winner is None
        mover = match.state.turn
        assert match.roll() == die
        assert [move.token for move in match.legal_moves()] == movable
        match.move(token)
        assert [list(tokens) for tokens in match.state.positions] == positions
        assert next_player in (None, match.state.turn)
    assert match.state.winner == mover
