"""A game as a PettingZoo environment, in which agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from _cardkit.chance import child_seed
from _cardkit.envs.encoding import RENDER_MODES, VERSION, Draft, Encoding, checked_render_mode, rendered
from _cardkit.wording import quoted

Observation = dict[str, NDArray[Any]]


class CardEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Seat `n` is the agent `player_n`. An agent keeps the turn until its actions make a whole move."""

    def __init__(self, encoding: Encoding, rules: Any, render_mode: str | None) -> None:
        super().__init__()
        encoding.deal(0, rules)  # checks the rules
        self.metadata = {
            "name": f"{encoding.name}_v{VERSION}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.agents: list[str] = []
        self.action_names, self.fields = encoding.action_names(rules), encoding.slices(rules)
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highest(rules), dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._encoding, self._rules = encoding, rules
        self._seed: int | None = None  # until there is one each deal is from entropy, so that copies differ
        self._deals = 0
        self._state: Any = None
        self._actions: tuple[int, ...] = ()  # of the move so far

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals what `State.deal(seed)` does, and settles the deals of later resets too."""
        if seed is None:
            following = None if self._seed is None else child_seed(self._seed, self._deals)
            self._state = self._encoding.deal(following, self._rules)
            self._deals += 1
        else:
            self._state = self._encoding.deal(seed, self._rules)
            self._seed, self._deals = int(seed), 0
        self._actions = ()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._state.to_move]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {quoted(agent)}; they are {', '.join(self.possible_agents)}")
        draft = self._draft(self.possible_agents.index(agent))
        return {
            "observation": np.frombuffer(draft.observation(), np.uint8),
            "action_mask": np.frombuffer(draft.mask(), np.int8),
        }

    def step(self, action: Any) -> None:
        """An illegal action raises `IllegalMoveError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no game is in play: call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is None:  # no game can go on without one of its seats
                self.truncations = {
                    agent: self.truncations[agent] or not self.terminations[agent] for agent in self.agents
                }
            self._was_dead_step(action)
            return
        draft = self._draft(self._state.to_move)
        action = self._encoding.checked_action(draft, action, self._rules)
        if (move := draft.move(action)) is None:
            self._actions += (action,)
        else:
            self._state, self._actions = self._state.play(move), ()
        if self._state.is_over:
            self.rewards = dict(zip(self.agents, map(float, self._state.returns), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self._state.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as a spectator sees it, with every hand shown. Mode "human" prints it."""
        return rendered(self._encoding.text(self._dealt(), self._actions), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _dealt(self) -> Any:
        if self._state is None:
            raise RuntimeError("no game has been dealt: call reset()")
        return self._state

    def _draft(self, seat: int) -> Draft:
        state = self._dealt()
        return self._encoding.draft(state.view(seat), self._actions if seat == state.to_move else ())
