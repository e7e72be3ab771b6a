"""Each bot against three of a kind, with seats rotated: `python -m benchmarks.bots`."""

import dragonwidgets as dw

GAMES = 100_000
SEED = 20_261_225  # which no training has seen


def win_rate(bot: str, rival: str) -> float:
    total = 0.0
    for seat in range(4):
        seats = [bot if player == seat else rival for player in range(4)]
        total += dw.simulate("royal-race", GAMES // 4, seats=seats, seed=SEED + seat).win_rate[seat]
    return total / 4


if __name__ == "__main__":
    for bot in ("furthest", "hunter", "expert"):
        rates = (f"{win_rate(bot, r):.1%} against {r}" for r in ("furthest", "random", "hunter"))
        print(f"{bot:>8}:", ", ".join(rates))
