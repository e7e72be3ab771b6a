"""One agent against bots, as a Gymnasium environment on the plain engine."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dragonwidgets.batch.generators import borrowed_generators
from dragonwidgets.batch.plain import Faults, PlainGame, Player
from dragonwidgets.batch.positions import Flags, Small
from dragonwidgets.batch.streams import Words, game_keys, game_rolls
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.errors import IllegalActionError, OptionError, quote
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.state import Rules, State, advance, legal_moves, opening
from dragonwidgets.learning.observations import allowed, bounds, losers_reward, seen_from
from dragonwidgets.players.asking import seed_generators
from dragonwidgets.players.seats import Seat


def spaces_of(rules: Rules) -> tuple[Any, Any]:
    """Of the observations, and of the actions."""
    lowest, highest = bounds(rules)
    return spaces.Box(lowest, highest, dtype=lowest.dtype.type), spaces.Discrete(rules.tokens + 1)


def keys_of(seed: int) -> Words:
    """An environment has one stream of dice, which rolls on from episode to episode."""
    return game_keys(seed, range(1), "learning")[:, 0]


def refuse_options(options: object) -> None:
    if options:
        raise OptionError(f"reset() takes no options here, but was given {quote(options)}.")


def not_an_action(rules: Rules, given: object) -> IllegalActionError:
    return IllegalActionError(
        f"An action is a token's index, or {rules.tokens} to pass, not {quote(given)}."
    )


class _Dice(Iterator[tuple[int, float]]):
    """A stream that, unlike a generator, can be copied and pickled with its environment."""

    def __init__(self, rules: Rules, keys: Words, rolled: int = 0) -> None:
        self._rules, self.keys, self.rolled = rules, keys, rolled
        self._rolls = game_rolls(rules, keys, rolled)

    def __next__(self) -> tuple[int, float]:
        self.rolled += 1
        return next(self._rolls)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Dice, (self._rules, self.keys, self.rolled)


class SingleEnv(gymnasium.Env[Small, Any]):
    """The result of `gym_env`. `state` is the position now, and `seat` the agent's."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self, rules: Rules, rivals: Sequence[Seat], render_mode: str | None = None
    ) -> None:
        self.render_mode = render_mode
        self._rules, self._rivals = rules, [player_of(seat) for seat in rivals]
        self.observation_space, self.action_space = spaces_of(rules)
        self._dice: _Dice | None = None
        self._game = PlainGame(opening(rules), [], iter(()), Faults())
        self._ended, self.seat = True, 0

    @property
    def state(self) -> State:
        return self._game.state

    def action_masks(self) -> Flags:
        """True for each action that is legal now."""
        return self._mask().astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Small, dict[str, Any]]:
        """Start an episode, in the next seat; with a seed, in the seat that it picks."""
        refuse_options(options)
        if seed is not None or self._dice is None:
            seed = seed_or_fresh(seed)
            self._dice = _Dice(self._rules, keys_of(seed))
            self.seat = (seed - 1) % self._rules.players
        super().reset(seed=seed)
        self._ended = True
        while self._ended:  # on a tiny board a rival may win before the agent's first roll
            self.seat = (self.seat + 1) % self._rules.players
            circle: list[Player | None] = [None, *self._rivals]
            table = circle[-self.seat :] + circle[: -self.seat]
            self._game = PlainGame(opening(self._rules), table, self._dice, Faults())
            self._play_rivals()
        return self._observation(), {"action_mask": self._mask(), "illegal_action": False}

    def step(self, action: Any) -> tuple[Small, float, bool, bool, dict[str, Any]]:
        """Play the agent's roll, and then the rivals' up to its next one."""
        if self._ended:
            raise IllegalActionError("No episode is running. Call reset().")
        if not self.action_space.contains(action):
            raise not_an_action(self._rules, action)
        game = self._game
        if illegal := not self._mask()[int(action)]:
            self._ended = True
        else:
            moves = {move.token: move for move in legal_moves(game.state)}
            game.state = advance(game.state, moves.get(int(action)))
            self._play_rivals()
        decided = illegal or game.over
        reward = 1.0 if game.state.winner == self.seat else losers_reward(self._rules) * decided
        info = {"action_mask": self._mask(), "illegal_action": illegal}
        return self._observation(), reward + 0.0, decided, self._ended and not decided, info

    def render(self) -> Any:
        """With the `render_mode` "ansi", the position as text."""
        return repr(self.state) if self.render_mode else None

    def _play_rivals(self) -> None:
        game, self._ended = self._game, True  # and it stays so if a rival raises
        assert self._dice is not None
        if not game.over and all(rival.policy for rival in self._rivals):
            game.run()
        elif not game.over:
            with borrowed_generators():  # which must be the learner's again between steps
                seed_generators((self._dice.keys + np.uint32(self._dice.rolled)).tolist())
                game.run()
        self._ended = game.state.die is None

    def _observation(self) -> Small:
        state = self.state._replace(die=None, sixes=0) if self._ended else self.state
        return seen_from(state, self.seat, 2 * self._rules.three_sixes)

    def _mask(self) -> NDArray[np.int8]:
        return allowed(self.state._replace(die=None) if self._ended else self.state)
