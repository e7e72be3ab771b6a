"""Many `gym_env`s at once. Each plays exactly as it would alone with the same seed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from dragonwidgets.batch.loop import Batch
from dragonwidgets.batch.positions import NOWHERE, Flags, Small, Turn
from dragonwidgets.batch.runner import NOBODY, by_seating
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.errors import IllegalActionError, OptionError
from dragonwidgets.engine.limits import MAX_ROLLS, seed_or_fresh
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.learning.observations import losers_reward
from dragonwidgets.learning.single import (
    SingleEnv,
    keys_of,
    not_an_action,
    refuse_options,
    spaces_of,
)
from dragonwidgets.players.seats import Seat

Info = dict[str, Any]
Seeds = int | Sequence[int | None] | None


def _read_seeds(seed: Seeds, count: int) -> list[int | None]:
    """Gives each environment its seed, or None to roll on with the dice that it has."""
    if seed is None:
        return [None] * count
    if not isinstance(seed, Sequence | np.ndarray):
        seed = range(first := seed_or_fresh(seed), first + count)
    if len(seed) != count:
        raise OptionError(f"There are {count} environments but {len(seed)} seeds.")
    return [None if each is None else seed_or_fresh(each) for each in seed]


def _read_mask(options: Info | None, count: int, has_begun: bool) -> Flags:
    """Flags the environments that a reset is for: all, or those of Gymnasium's `reset_mask`."""
    others = dict(options or {})
    mask = np.array(others.pop("reset_mask", np.ones(count, bool)))
    refuse_options(others)
    if mask.shape != (count,) or mask.dtype != bool or not mask.any():
        raise OptionError(f"reset_mask must be {count:,} of True or False, with at least one True.")
    if not (has_begun or mask.all()):
        raise IllegalActionError("The first reset() must be of every environment.")
    return mask


def _read_actions(given: Any, rules: Rules, count: int) -> NDArray[Any]:
    """Checks all the actions of a step, before any is played."""
    actions = np.asarray(given)
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise IllegalActionError(
            f"step() takes {count:,} whole numbers in a row, not an array of "
            f"{actions.dtype} with the shape {actions.shape}."
        )
    if len(wrong := actions[(actions < 0) | (actions > rules.tokens)]):
        raise not_an_action(rules, int(wrong[0]))
    return actions


class OneByOne(SyncVectorEnv):
    """For rivals that are a user's own code, which only the plain engine can ask."""

    def __init__(self, rules: Rules, rivals: Sequence[Seat], count: int) -> None:
        super().__init__([partial(SingleEnv, rules, rivals)] * count)
        self._rules, self._has_begun = rules, False

    def action_masks(self) -> Flags:
        """[environment, action]: True where it is legal now."""
        return np.stack(self.call("action_masks"))

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start episodes anew, as `BatchEnv.reset` does."""
        seeds = _read_seeds(seed, self.num_envs)
        mask = _read_mask(options, self.num_envs, self._has_begun)
        self._has_begun = True
        return super().reset(seed=seeds, options={"reset_mask": mask})

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Play the agent's roll in each game, and then the rivals' up to its next one."""
        return super().step(_read_actions(actions, self._rules, self.num_envs))


class BatchEnv(VectorEnv[Any, Any, Any]):
    """An episode that has ended starts again at the next step, whose action is ignored."""

    def __init__(self, rules: Rules, rivals: Sequence[Seat], count: int) -> None:
        self.num_envs, self.metadata = count, {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space, self.single_action_space = spaces_of(rules)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._rules, self._rivals = rules, [player_of(seat) for seat in rivals]
        self._batch = Batch(opening(rules), np.zeros((2, count), np.uint32))
        self._seats = np.zeros(count, np.int8)  # the agent's, in each game
        self._winners = np.full(count, NOBODY, np.int8)
        self._first_rolls = np.zeros(count, np.uint32)  # of each episode, in its stream of dice
        self._turns: list[Turn] = []  # the agent's waiting rolls, by its seat
        self._mask = np.zeros((count, rules.tokens + 1), bool)

    def action_masks(self) -> Flags:
        """[environment, action]: True where it is legal now."""
        return self._mask.copy()

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Small, Info]:
        """Start every episode anew, or those that `options["reset_mask"]` flags.

        Environment n takes `seed + n`, or the nth of a list.
        """
        batch, count, has_begun = self._batch, self.num_envs, bool(self._turns)
        seeds, mask = _read_seeds(seed, count), _read_mask(options, count, has_begun)
        super().reset(seed=seeds[0])
        batch.rolls += mask & (batch.turn >= 0)  # the rolls that waited are spent
        for game in np.flatnonzero(mask).tolist():
            if seeds[game] is not None or not has_begun:
                its_seed = seed_or_fresh(seeds[game])
                batch.keys[:, game], batch.rolls[game] = keys_of(its_seed), 0
                self._seats[game] = (its_seed - 1) % self._rules.players
        self._play_rivals(mask)
        return self._look(np.zeros(count, bool), mask)

    def step(self, actions: Any) -> tuple[Small, NDArray[np.float64], Flags, Flags, Info]:
        """Play the agent's roll in each game, and then the rivals' up to its next one."""
        if not self._turns:
            raise IllegalActionError("No episode is running. Call reset().")
        rules, batch = self._rules, self._batch
        actions = _read_actions(actions, rules, self.num_envs)
        fresh = batch.turn < 0
        illegal = ~fresh & ~self._mask[batch.games, actions]
        batch.turn[illegal] = NOWHERE
        batch.rolls += illegal
        chosen = actions == np.arange(rules.tokens)[:, None]
        for turn in self._turns:
            turn.playing &= ~illegal
            self._winners[batch.play(turn, chosen & turn.legal)] = turn.seat
        self._play_rivals(fresh)
        decided = illegal | (self._winners != NOBODY)
        rewards = np.where(self._winners == self._seats, 1.0, losers_reward(rules) * decided + 0.0)
        observations, info = self._look(illegal, np.ones(self.num_envs, bool))
        return observations, rewards, decided, (batch.turn < 0) & ~decided, info

    def _play_rivals(self, fresh: Flags) -> None:
        """The `fresh` games start first, with the agent in its next seat."""
        batch, players = self._batch, self._rules.players
        starting = fresh
        self._cut_short()
        while True:
            batch.restart(np.flatnonzero(starting))
            self._seats[starting] = (self._seats[starting] + 1) % players
            self._winners[starting], self._first_rolls[starting] = NOBODY, batch.rolls[starting]
            seating = (np.arange(players)[:, None] - self._seats - 1) % players % (players - 1)
            policy = by_seating(self._rivals, seating.astype(np.uint8))
            while (theirs := (batch.turn >= 0) & (batch.turn != self._seats)).any():
                # The seat with the most games, since a step costs the same for few as for many.
                seat = int(np.bincount(batch.turn[theirs]).argmax())
                self._winners[batch.step(seat, policy, theirs)] = seat
                self._cut_short()
            # On a tiny board a rival may win before the agent's first roll.
            if not (starting := fresh & (batch.turn < 0)).any():
                return

    def _cut_short(self) -> None:
        batch = self._batch
        batch.turn[batch.rolls - self._first_rolls >= MAX_ROLLS] = NOWHERE

    def _look(self, illegal: Flags, told: Flags) -> tuple[Small, Info]:
        """Gives every observation, and the info of the games that are `told` of."""
        rules, batch, seats = self._rules, self._batch, self._seats
        face, running = batch.draw()[0], batch.turn >= 0
        self._turns = [Turn(batch, seat, face) for seat in range(rules.players)]
        legal = np.logical_or.reduce([turn.legal for turn in self._turns])
        self._mask = np.vstack([legal, ~legal.any(axis=0)]).T
        order = (seats[:, None] + np.arange(rules.players)) % rules.players
        tokens = batch.positions[order, :, batch.games[:, None]].reshape(self.num_envs, -1)
        rest = np.take(rules.rolls, face) * running, batch.sixes * running, seats
        misses = [batch.misses[order, batch.games[:, None]]] if rules.most_missed else []
        observations = np.column_stack([tokens, *rest, *misses]).astype(tokens.dtype)
        masks = (self._mask & told[:, None]).astype(np.int8)
        info = {"action_mask": masks, "illegal_action": illegal}
        return observations, info | {f"_{key}": told for key in info}
