import copy
import pickle
import random
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import example, given, settings

import dragonwidgets as dw
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from tests.tables import tables


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("game", dw.games)
def test_gymnasium_accepts_it(game):
    check_env(dw.gym_env(game))
    check_env(dw.gym_env(game, against=lambda state, moves: random.choice(moves)))


def actions_for(masks, chance):
    """Legal ones, but now and then any."""
    legal = (chance.random(masks.shape) * masks).argmax(axis=1)
    return np.where(chance.random(len(masks)) < 0.02, chance.integers(masks.shape[1]), legal)


def assert_same(ours, theirs):
    *arrays, info = ours
    for mine, other in zip(arrays, theirs, strict=False):
        assert (mine.tolist(), mine.dtype) == (other.tolist(), other.dtype)
    assert {key: info[key].tolist() for key in info} == {
        key: flags.tolist() for key, flags in theirs[-1].items()
    }


@settings(max_examples=20)
@given(tables())
@example((dw.Game.track(3), {"seats": ["random"] * 4, "seed": 1}))
@example(("ur", {"seats": ["expert"] * 2, "seed": 1, "tokens": 2}))
@pytest.mark.slow
def test_each_game_of_a_batch_goes_as_it_would_alone(table):
    game, given = table
    options = {name: given[name] for name in given.keys() & {*HOUSE_RULES, "sides"}}
    options["against"], chance = given["seats"][1:], np.random.default_rng(1)
    batch = dw.vector_env(game, 5, **options)
    alone = SyncVectorEnv([lambda: dw.gym_env(game, **options)] * 5)
    for seed in (given["seed"], None):
        assert_same(batch.reset(seed=seed), alone.reset(seed=seed))
        for _ in range(60):
            actions = actions_for(batch.action_masks(), chance)
            assert_same(stepped := batch.step(actions), alone.step(actions))
            assert batch.observation_space.contains(stepped[0])


def test_a_step_is_each_own_roll_and_shows_what_observe_gives_a_bot():
    env, seats, rewards = dw.gym_env("ludo-dash", tokens=2, players=3), [], set()
    for seed in (4, *[None] * 11):
        (seen, info), over = env.reset(seed=seed), False
        seats.append(env.seat)
        while not over:
            legal = [move.token for move in env.state.legal_moves()] or [2]
            assert (seen.tolist(), env.state.turn) == (dw.observe(env.state).tolist(), env.seat)
            assert np.flatnonzero(env.action_masks()).tolist() == legal
            assert np.flatnonzero(info["action_mask"]).tolist() == legal
            seen, reward, over, _, info = env.step(legal[0])
            assert over or not reward
        rewards.add((env.state.winner == env.seat, reward))
    assert (seats, rewards) == ([1, 2, 0] * 4, {(True, 1), (False, -0.5)})


def test_an_observation_starts_at_the_seat_to_act():
    state = dw.Match("ur", tokens=2).rules.position([[4, 12], [6, -1]], turn=1, die=2)
    assert dw.observe(state).tolist() == [6, -1, 4, 12, 2, 0, 1]


def test_a_masked_action_loses_and_says_so_and_what_is_no_action_raises():
    env = dw.gym_env("ur", tokens=2)
    env.reset(seed=1)
    for wrong in (3, -1, 0.5, None):
        with pytest.raises(dw.IllegalActionError, match="2 to pass"):
            env.step(wrong)
    _, reward, over, cut_short, info = env.step(env.action_masks().argmin())
    assert (reward, over, cut_short, info["illegal_action"]) == (-1, True, False, True)
    with pytest.raises(dw.IllegalActionError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("make", [dw.gym_env, lambda game: dw.vector_env(game, 3)])
def test_a_copy_and_a_pickle_play_on_as_the_environment_does(make):
    def play(env):
        return [env.step(env.action_masks().argmax(axis=-1))[0].tolist() for _ in range(20)]

    (env := make("ludo")).reset(seed=1)
    play(env)
    assert play(copy.deepcopy(env)) == play(pickle.loads(pickle.dumps(env))) == play(env)


def test_a_rivals_fault_ends_the_episode_and_is_no_loss():
    env = dw.gym_env("ur", against=lambda state, moves: 1 / 0)
    env.reset(seed=2)
    for error in (dw.BotError, dw.IllegalActionError):
        with pytest.raises(error):
            env.step(env.action_masks().argmax())


@pytest.fixture(params=["furthest", lambda state, moves: max(moves, key=lambda move: move.start)])
def envs(request):
    """Each of the two classes: a batch, and one that asks a function which plays the same."""
    return dw.vector_env("ur", 3, against=request.param, tokens=2)


def test_either_class_resets_as_gymnasiums_own_would(envs):
    alone = SyncVectorEnv([lambda: dw.gym_env("ur", against="furthest", tokens=2)] * 3)
    chance = np.random.default_rng(1)
    seeds = [np.int64(5), None, np.array([1, 2, 3]), [4, None, 6], 7, None]
    for turn, seed in enumerate(seeds * 4):
        options = {"reset_mask": chance.permutation([True, False, turn % 2 > 0])} if turn else {}
        plain = np.array(seed).tolist()
        assert_same(
            envs.reset(seed=seed, options=options), alone.reset(seed=plain, options=options)
        )
        for _ in range(15):
            actions = actions_for(envs.action_masks(), chance)
            assert_same(envs.step(actions), alone.step(actions))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"seed": [1, 2]}, "3 environments but 2 seeds"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"options": {"seat": 1}}, "takes no options"),
        ({"options": {"reset_mask": [0, 1, 2]}}, "3 of True or False"),
        ({"options": {"reset_mask": [True, False, True]}}, "must be of every environment"),
    ],
)
def test_either_class_refuses_the_same_resets(envs, given, message):
    with pytest.raises(dw.DragonError, match=message):
        envs.reset(**given)


@pytest.mark.parametrize("make", [dw.gym_env, dw.vector_env, dw.aec_env])
def test_a_missing_library_is_named_and_a_broken_one_shows_why(make, monkeypatch, tmp_path):
    ours = [f"dragonwidgets.learning.{name}" for name in ("single", "vector", "aec")]
    for name in [name for name in sys.modules if name.startswith((*ours, "gymnasium", "petting"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "gymnasium.py").write_text("import a_part_of_it")
    with pytest.raises(ImportError, match="a_part_of_it"):
        make("ur")
    monkeypatch.setattr(sys, "path", [])
    with pytest.raises(dw.DragonError, match=r"This needs (Gymnasium|PettingZoo)\. .* pip install"):
        make("ur")


def test_actions_of_the_wrong_shape_are_told_so(envs):
    envs.reset(seed=1)
    for actions, message in ([0, 0], "takes 3 whole"), ([0.0] * 3, "float64"), ([0, 9, 0], "not 9"):
        with pytest.raises(dw.IllegalActionError, match=message):
            envs.step(actions)


def test_an_endless_episode_is_cut_short(monkeypatch):
    for module in ("batch.plain", "learning.vector"):
        monkeypatch.setattr(f"dragonwidgets.{module}.MAX_ROLLS", 9)
    for envs in (dw.vector_env("ur", 4), dw.vector_env("ur", 4, against=lambda _, moves: moves[0])):
        envs.reset(seed=1)
        steps = [envs.step(envs.action_masks().argmax(axis=1)) for _ in range(8)]
        _, rewards, over, cut_short, _ = zip(*steps, strict=True)
        assert (np.any(rewards), np.any(over), np.any(cut_short, axis=0).all()) == (0, 0, 1)


def test_gymnasiums_own_wrappers_count_its_wins():
    envs = dw.vector_env("ur", num_envs=256, against="random", tokens=2)
    assert isinstance(envs, VectorEnv)
    counted, returns = RecordEpisodeStatistics(envs), []
    counted.reset(seed=1)
    for _ in range(200):
        info = counted.step(envs.action_masks().argmax(axis=1))[-1]
        returns += info["episode"]["r"][info["_episode"]].tolist() if "episode" in info else []
    assert (set(returns), len(returns) > 1_000) == ({1, -1}, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"against": "human"}, "must be a bot"),
        ({"against": ["hunter"] * 2, "players": 2}, "against has 2"),
        ({"agains": "hunter"}, "Did you mean 'against'"),
        ({"num_envs": 0}, "num_envs"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.vector_env("ludo", **options)
