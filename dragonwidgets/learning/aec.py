"""A game as a PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from dragonwidgets.batch.positions import Small, small
from dragonwidgets.engine.errors import IllegalActionError, quote
from dragonwidgets.engine.limits import MAX_ROLLS
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.learning.observations import allowed, bounds, losers_reward, seen_from
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN


class RaceEnv(AECEnv):  # type: ignore[misc]
    """The environment rolls, and the agent answers with a token's index, or `tokens` to pass."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dragonwidgets_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode, self._rules = render_mode, rules
        self.match = self._new_match(None)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        lowest, highest = bounds(rules)
        self.state_space = spaces.Box(lowest, highest, dtype=small(rules))
        self._observations = {
            agent: spaces.Dict(
                observation=spaces.Box(lowest, highest, dtype=small(rules)),
                action_mask=spaces.Box(0, 1, (rules.tokens + 1,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._actions = {agent: spaces.Discrete(rules.tokens + 1) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self._observations[agent]

    def action_space(self, agent: str) -> Any:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self.match = self.match.rematch() if seed is None else self._new_match(seed)
        self._rolls = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._roll()

    def observe(self, agent: str) -> dict[str, Any]:
        """Each token's progress from the agent's seat on, the die, sixes in a row, its seat."""
        seat, state = self.possible_agents.index(agent), self.match.state
        to_act = seat == state.turn and state.die is not None
        mask = allowed(state) if to_act else np.zeros(self._rules.tokens + 1, np.int8)
        return {"observation": seen_from(state, seat, 2), "action_mask": mask}

    def state(self) -> Small:
        """As an observation, but from the first seat on, and ending in the seat to act."""
        whole = seen_from(self.match.state, 0, 2)
        whole[-1] = self.match.state.turn
        return whole

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        legal = np.flatnonzero(allowed(self.match.state)).tolist()
        if action not in legal:
            raise IllegalActionError(f"{agent} may take the actions {legal}, not {quote(action)}.")
        self.match.move(None if action == self._rules.tokens else int(action))
        if self.match.state.winner is not None:
            self.rewards = dict.fromkeys(self.agents, losers_reward(self._rules)) | {agent: 1.0}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._rolls == MAX_ROLLS:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._roll()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.match.state)
        return repr(self.match.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to free."""

    def _new_match(self, seed: int | None) -> Match:
        return Match.from_state(
            opening(self._rules), seats=[HUMAN] * self._rules.players, seed=seed
        )

    def _roll(self) -> None:
        self.match.roll()
        self._rolls += 1
        self.agent_selection: str = self.possible_agents[self.match.state.turn]
