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


class OneByOne(SyncVectorEnv):
    """For rivals that are a user's own code, which only the plain engine can ask."""

    def __init__(self, rules: Rules, rivals: Sequence[Seat], count: int) -> None:
        super().__init__([partial(SingleEnv, rules, rivals)] * count)

    def action_masks(self) -> Flags:
        """[environment, action]: True where it is legal now."""
        return np.stack(self.call("action_masks"))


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

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Small, Info]:
        """Start every episode anew. Environment n takes `seed + n`, or the nth of a list."""
        players, count = self._rules.players, self.num_envs
        refuse_options(options)
        if seed is not None or not self._turns:
            if isinstance(seed, Sequence | np.ndarray):
                seeds = [*map(seed_or_fresh, seed)]
            else:
                seeds = list(range(first := seed_or_fresh(seed), first + count))
            if len(seeds) != count:
                raise OptionError(f"There are {count} environments but {len(seeds)} seeds.")
            super().reset(seed=seeds[0])
            self._batch = Batch(opening(self._rules), np.stack([*map(keys_of, seeds)], axis=1))
            self._seats[:] = [(each - 1) % players for each in seeds]
        else:
            self._batch.rolls += self._batch.turn >= 0  # the rolls that waited are spent
        self._play_rivals(np.ones(count, bool))
        return self._look(np.zeros(count, bool))

    def step(self, actions: Any) -> tuple[Small, NDArray[np.float64], Flags, Flags, Info]:
        """Play the agent's roll in each game, and then the rivals' up to its next one."""
        if not self._turns:
            raise IllegalActionError("No episode is running. Call reset().")
        rules, batch, actions = self._rules, self._batch, np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise IllegalActionError(
                f"step() takes {self.num_envs:,} whole numbers in a row, not an array of "
                f"{actions.dtype} with the shape {actions.shape}."
            )
        if len(wrong := actions[(actions < 0) | (actions > rules.tokens)]):
            raise not_an_action(rules, int(wrong[0]))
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
        observations, info = self._look(illegal)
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

    def _look(self, illegal: Flags) -> tuple[Small, Info]:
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
        everywhere = np.ones(self.num_envs, bool)
        info = {"action_mask": self._mask.astype(np.int8), "illegal_action": illegal}
        return observations, info | {f"_{key}": everywhere for key in info}
