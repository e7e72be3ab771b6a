from itertools import pairwise

import pytest

from dragonwidgets.engine.games import GAMES, LUDO_DASH, ROYAL_RACE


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
    cells = GAMES[name].cells
    assert len(cells) == len(set(cells)) == length
    for (x, y), (next_x, next_y) in pairwise(cells + cells[:closed]):
        assert abs(x - next_x) + abs(y - next_y) == 1


def test_each_seat_starts_by_its_own_home():
    def starts(game):
        return [game.cells[start] for start in game.rules.route.starts]

    assert starts(LUDO_DASH) == [(1, 0), (6, 1), (5, 6), (0, 5)]
    assert starts(ROYAL_RACE) == [(1, 6), (7, 1), (12, 7), (6, 12)]
