"""Any game as a PettingZoo AEC environment."""

import secrets
from random import Random
from typing import Any, SupportsIndex

from rulekit.arguments import explains_arguments
from rulekit.extras import require

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    require("pettingzoo", "to_pettingzoo")
    raise

from rulekit.adapters.tensors import Encoder, Tensor
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import printable
from rulekit.engine.game import Game
from rulekit.engine.state import State
from rulekit.errors import IllegalMove, RulekitError
from rulekit.loading import resume

__all__ = ["Environment", "to_pettingzoo"]


@explains_arguments()
def to_pettingzoo(game: Game, *, render_mode: str | None = None) -> "Environment":
    """Agent `player_N` has seat N, and an action is a move's id."""
    return Environment(game, render_mode=render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """A sealed choice is made in seat order, and in a race chance picks who moves next."""

    def __init__(self, game: Game, *, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise RulekitError(printable(f"`render_mode` is 'ansi' or None, not {render_mode!r}"))
        self.game, self.render_mode = game, render_mode
        self.metadata = {
            "name": "+".join((game.name, *game.variants)),
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._encoder, self._move_count = Encoder(game, "PettingZoo"), game.move_count
        self.observation_spaces = {agent: self._observations() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(game.move_count) for agent in self._seats}
        self._state: State | None = None
        self._luck = Random(secrets.randbits(64))

    def __reduce__(self) -> tuple[Any, ...]:
        """As with PettingZoo's own, a copy or a pickle is a new environment, not yet reset."""
        return _environment_of, (self.game.start(0).to_dict(), self.render_mode)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals as `game.start(seed)` does. Without a seed, it goes on from the last one."""
        self._state = self.game.start_state(self._luck.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._luck.seed(game_seed(int(seed), -1))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_over(self._state)

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises IllegalMove, and changes nothing."""
        state = self._started()
        if not self.agents:
            raise IllegalMove("the game is over; call `reset` for another")
        if state.over:
            self._was_dead_step(action)
            return
        if action is None or not hasattr(action, "__index__"):
            raise IllegalMove(printable(f"an action is a move's id, not {action!r:.40}"))
        state.play(self._seats[self.agent_selection], int(action))
        self._hand_over(state)

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self._started(), self._seats[agent]
        mask = np.zeros(self._move_count, np.int8)
        if agent == self.agent_selection:
            allowed = mask.data
            for move in state.legal_ids(seat):
                allowed[move] = 1
        return {"observation": self._encoder.encode(state, seat), "action_mask": mask}

    @explains_arguments()
    def parts(self, observation: Tensor) -> dict[str, Tensor]:
        """An observation's parts by name, each in its own shape."""
        return self._encoder.parts(observation)

    def render(self) -> str | None:
        """With `render_mode="ansi"`, the table as a spectator sees it."""
        return self._started().observer(None).text() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _observations(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(*self._encoder.bounds(), dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self._move_count,), np.int8),
        )

    def _started(self) -> State:
        if self._state is None:
            raise RulekitError("no game has been dealt yet; call `reset` first")
        return self._state

    def _hand_over(self, state: State) -> None:
        if seats := state.to_move:
            is_race = len(seats) > 1 and state.manner == "race"
            seat = self._luck.choice(seats) if is_race else seats[0]
            self.agent_selection = self.agents[seat]
            return
        self.rewards = dict(zip(self.agents, state.payoffs, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        ended = self.truncations if state.outcome == "truncated" else self.terminations
        ended.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.agents[0]


def _environment_of(save: dict[str, Any], render_mode: str | None) -> Environment:
    """Compiled rules can't be pickled, but a save carries their text."""
    return Environment(resume(save).game, render_mode=render_mode)
