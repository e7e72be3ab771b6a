import pytest
from pettingzoo.test import api_test, render_test, seed_test

import dragonwidgets as dw
from dragonwidgets.rulebook.presets import GAMES


# PettingZoo warns about a masked observation unless the environment is one of its own.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_it(game):
    api_test(dw.aec_env(game), num_cycles=300)
    seed_test(lambda: dw.aec_env(game), num_cycles=100)
    render_test(lambda render_mode: dw.aec_env(game, render_mode=render_mode))


def test_only_masked_actions_are_played_and_the_winner_is_rewarded():
    env = dw.aec_env("ludo-dash", players=2)
    env.reset(seed=1)
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, *_ = env.last()
        if not over:
            with pytest.raises(dw.IllegalActionError):
                env.step(observation["action_mask"].argmin())
        env.step(None if over else observation["action_mask"].argmax())
    assert rewards.pop(f"player_{env.unwrapped.match.state.winner}") == 1
    assert list(rewards.values()) == [-1]


def test_the_state_is_the_same_for_everybody():
    env = dw.aec_env("ludo-dash", players=2)
    env.reset(seed=1)
    for _ in range(20):
        state = env.unwrapped.match.state
        (first,), (second,) = state.positions
        assert env.state().tolist() == [first, second, state.die, min(state.sixes, 2), state.turn]
        assert env.state_space.contains(env.state())
        env.step(env.last()[0]["action_mask"].argmax())
