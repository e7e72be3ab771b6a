from itertools import pairwise

import pytest

import dragonwidgets as dw
from dragonwidgets.rulebook.wording import TWO_DICE
from tests.tables import CHUTES_AND_LADDERS


@pytest.mark.parametrize(
    ("name", "length", "closed"),
    [
        ("ludo-wheel", 48, True),
        ("snakes-and-ladders", 100, False),
        ("ludo-dash", 24, True),
        ("royal-race", 52, True),
    ],
)
def test_a_route_is_distinct_and_continuous(name, length, closed):
    cells = dw.games[name].paths[0][:length]
    assert len(cells) == len(set(cells)) == length
    for (x, y), (next_x, next_y) in pairwise(cells + cells[:closed]):
        assert abs(x - next_x) + abs(y - next_y) == 1


@pytest.mark.parametrize(
    ("name", "points", "starts", "stars"),
    [
        ("ludo-dash", [(1, 0), (6, 1), (5, 6), (0, 5)], (0, 6, 12, 18), (3, 9, 15, 21)),
        ("royal-race", [(1, 6), (7, 1), (12, 7), (6, 12)], (0, 13, 26, 39), (8, 21, 34, 47)),
        (
            "ludo",
            [(1, 6), (8, 1), (13, 8), (6, 13)],
            (0, 13, 26, 39),
            (0, 8, 13, 21, 26, 34, 39, 47),
        ),
    ],
)
def test_each_seat_starts_by_its_own_yard(name, points, starts, stars):
    game = dw.games[name]
    assert [path[0] for path in game.paths] == points
    assert game.rules.starts == starts[: game.rules.players]
    assert tuple(game.rules.spec.numbers[point] for point in game.rules.spec.safe) == stars


def test_the_reference_values():
    seven = {4: 14, 9: 31, 28: 84, 17: 7, 54: 34, 87: 24, 98: 79}
    more = seven | {14: 40, 34: 12}
    goose = {"jumps": {6: 12, 42: 30, 58: 1}, "faces": TWO_DICE, "finish": "bounce"}
    for squares, rules, mean in [
        (100, {"jumps": CHUTES_AND_LADDERS, "faces": 4}, 54.4937),
        (100, {"jumps": CHUTES_AND_LADDERS, "faces": 8}, 31.8533),
        (100, {"jumps": CHUTES_AND_LADDERS, "faces": 12}, 27.0177),
        (120, {"jumps": seven}, 46.094366),
        (100, {"jumps": seven, "start_on_board": True}, 42.148300),
        (100, {"jumps": more}, 42.016295),
        (100, {"jumps": more, "chain_jumps": False}, 42.151828),
        (63, goose, 34.341629),
    ]:
        assert dw.analyze(dw.Game.track(squares, **rules)).mean_rolls == pytest.approx(
            mean, abs=5e-5
        )
    assert dw.odds(dw.Match("ur", tokens=1).state)[0] == pytest.approx(0.5300498395, abs=1e-9)
    for name, seats, rolls in [("ur", 2, 169.5), ("ludo", 4, 394)]:
        played = dw.simulate(name, 3_000, seats=["random"] * seats, seed=1)
        assert played.rolls.mean() == pytest.approx(rolls, rel=0.015)
