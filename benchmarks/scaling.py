"""What ten times the size costs, and a learner's steps a second: `python -m benchmarks.scaling`."""

from functools import partial
from random import Random
from statistics import median
from time import perf_counter, process_time

import numpy as np

import dragonwidgets as dw
from dragonwidgets.chances.exact import joint

TRACKS = {
    "plain": {},
    "a 6 rolls again": {"six_again": True},
    "captures": {"captures": True},
    "snakes a fifth of the board long": {"snakes": True},
    "a jump on every tenth square": {"six_again": True, "finish": "bounce", "jumps": 0.1},
}
STEPS_FOR = 2  # seconds


def odds(squares: int, title: str, jumps: float = 0, snakes: bool = False, **rules) -> float:
    """A new title makes new rules, and solved tables are not kept."""
    chance = Random(1)
    starts = chance.sample(range(10, squares - 10, 2), int(jumps * squares))
    leaps = {start: start + chance.choice([-9, -5, 5, 9]) for start in starts}
    if snakes:
        leaps = {head: head - squares // 5 for head in range(squares // 4, squares, squares // 10)}
    state = dw.Match(dw.Game.track(squares, title=title, jumps=leaps, **rules)).state
    start = perf_counter()
    assert dw.odds(state).exact
    return perf_counter() - start


def undos(count: int) -> float:
    match = dw.Match("ludo-wheel", seed=1)
    for _ in range(count):
        match.roll()
        match.move()
    start = perf_counter()
    for _ in range(count):
        match.undo()
    return perf_counter() - start


def steps_a_second(step) -> float:
    start, steps = process_time(), 0
    while process_time() < start + STEPS_FOR:
        steps += step()
    return steps / (process_time() - start)


def aec_step(env) -> int:
    seen, _, over, *_ = env.last()
    env.reset() if over else env.step(seen["action_mask"].argmax())
    return not over


def gym_step(env) -> int:
    if env.step(env.action_masks().argmax())[2]:
        env.reset()
    return 1


def vector_step(envs) -> int:
    """The step after an episode's end only resets it, so one is taken off for each."""
    over = envs.step(envs.action_masks().argmax(axis=1))[2]
    return np.count_nonzero(~over)


def main() -> None:
    joint.cached = lambda key, solve: solve
    for name, rules in TRACKS.items():
        small, large = (median(odds(n, t, **rules) for t in "ABC") for n in (100, 1_000))
        print(f"Odds, {name}: {small:.3f} s, then {large:.3f} s, {large / small:.0f}x (target: 30)")
    small, large = (median(undos(count) for _ in range(3)) for count in (2_000, 20_000))
    print(f"Undos: {small:.3f} s, then {large:.3f} s, {large / small:.0f}x (target: 30)")
    for game in ("ur", "royal-race", "ludo"):
        rates = []
        for make, step in (
            (dw.aec_env, aec_step),
            (dw.gym_env, gym_step),
            (partial(dw.vector_env, num_envs=1_024), vector_step),
            (partial(dw.vector_env, num_envs=16_384), vector_step),
        ):
            (env := make(game)).reset(seed=1)
            rates.append(steps_a_second(partial(step, env)))
        aec, gym, few, many = rates
        print(
            f"{game}, steps a second: aec_env {aec:,.0f}, gym_env {gym:,.0f}, "
            f"vector_env {few:,.0f} ({few / aec:.0f}x) with 1,024 games, "
            f"and {many:,.0f} ({many / aec:.0f}x) with 16,384"
        )


if __name__ == "__main__":
    main()
