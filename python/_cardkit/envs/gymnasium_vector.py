"""The compiled `VectorEnv` as Gymnasium's. It gives just what a `SyncVectorEnv` of `gym_env`s does."""

from __future__ import annotations  # or `help` spells out ArrayLike

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.envs.encoding import VERSION, Encoding
from _cardkit.envs.gymnasium_env import deal_seed, root_seed, spec_rules
from _cardkit.envs.vector import DEAL, WAIT, Step, VectorEnv
from _cardkit.game import AnyGame
from _cardkit.wording import quoted

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Infos = dict[str, Any]


def _infos(rows: Flags, **values: Any) -> Infos:
    """Beside each key, Gymnasium has flags for the rows that have it."""
    return values | {f"_{key}": rows.copy() for key in values}


def make_vector(
    single: Callable[..., Any], encoding: Encoding, game: AnyGame, count: int, rules: Any, **options: Any
) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    """Compiled games cannot be rendered, so for that it is Gymnasium's own loop over `single`, which plays alike."""
    if options.get("render_mode") is not None:
        options.pop("threads", None)
        loop = {"autoreset_mode": options.pop("autoreset_mode", AutoresetMode.NEXT_STEP)}
        return gymnasium.make_vec(EnvSpec(encoding.name, single), count, "sync", loop, rules=rules, **options)
    compiled = {name: value for name, value in options.items() if name not in ("render_mode", "disable_env_checker")}
    return CardVectorEnv(encoding, game, count, spec_rules(game, rules), **compiled)


class CardVectorEnv(gymnasium.vector.VectorEnv[Observations, Any, NDArray[Any]]):
    """What `gymnasium.make_vec` builds. By default a finished game is dealt afresh in the next step."""

    def __init__(
        self,
        encoding: Encoding,
        game: AnyGame,
        count: int,
        rules: Any,
        *,
        opponent: str = "greedy",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if opponent is None:
            raise TypeError("opponent must be a bot's name, not None; for self-play, use envs.VectorEnv")
        self._env = VectorEnv(encoding, count, rules, None, threads, VERSION, opponent)
        self._mode, self._forfeit = AutoresetMode(autoreset_mode), game.return_bounds(rules)[0]
        self.metadata = {"render_modes": [], "autoreset_mode": self._mode}
        self.num_envs, self.action_names, self.fields = int(count), self._env.action_names, self._env.fields
        self.single_observation_space = spaces.Box(0, encoding.highest(rules), dtype=np.uint8)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._rows, self._every = np.arange(self.num_envs), np.ones(self.num_envs, np.bool_)
        self._ended = self._over = ~self._every  # by the rules; and by those or by the limit on steps
        unlimited = max_episode_steps in (None, -1)
        self._most_steps = np.inf if unlimited else whole_number("max_episode_steps", max_episode_steps, 1)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._masks: Flags | None = None
        self._env._games.seed(seed_or_entropy(None), 0, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Deal every row, or those of `options["reset_mask"]`. Row `i` takes `seed + i`, or its own of a list."""
        chosen = np.asarray((options or {}).get("reset_mask", self._every))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {chosen.dtype} of shape {chosen.shape}")
        seeds = self._read_seeds(seed)
        with self._env._turn:
            if not chosen.all():
                self._env._check_ready()
            if seeds:
                super().reset(seed=seeds[0])
            elif self._masks is None or self.np_random_seed == -1:
                seeds = self._read_seeds(root_seed(self))
            for row, own in enumerate(seeds):
                if own is not None and chosen[row]:
                    self._env._games.seed_row(row, deal_seed(own))
            step = self._deal(chosen)
            return step.observations, self._report(step, ~self._every, chosen)

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Infos]:
        """Take one action in each game. One that is outside its mask forfeits that game."""
        given = self._env._read_actions(actions)
        with self._env._turn:
            self._env._check_ready()
            orders, illegal = self._orders(given)
            step = self._env._advance(orders, redeal=False)
            rewards = np.where(illegal, self._forfeit, step.rewards[self._rows, step.to_move])
            self._steps = np.where(self._over, 0, self._steps + 1)
            self._ended = ended = step.terminated | illegal
            truncated = self._steps >= self._most_steps
            self._over = over = ended | truncated
            if self._mode is AutoresetMode.SAME_STEP and over.any():
                last = np.full(self.num_envs, None, object)
                for row in np.flatnonzero(over):
                    last[row] = step.observations[row].copy()
                infos = _infos(over, final_obs=last, final_info=self._report(step, illegal, over))
                step = self._deal(over)
                infos |= self._report(step, ~self._every, self._every)
            else:
                infos = self._report(step, illegal, self._every)
            return step.observations, rewards, ended.copy(), truncated, infos

    def action_masks(self) -> Flags:
        """The legal actions of each game. A finished one ignores its action, and has them all set."""
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("no game has been dealt: call reset()")
        return self._masks.copy()

    def call(self, name: str, *arguments: Any, **options: Any) -> tuple[Any, ...]:
        """Returns each game's answer, as Gymnasium's own classes do, for what the compiled games can say."""
        if name == "action_masks":
            return tuple(self.action_masks(*arguments, **options))
        shared: dict[str, Any] = {"action_names": self.action_names, "fields": self.fields, "render_mode": None}
        shared |= {"observation_space": self.single_observation_space, "action_space": self.single_action_space}
        if name not in shared:
            raise AttributeError(f"compiled games have only action_masks, {', '.join(shared)}; not {quoted(name)}")
        return (shared[name],) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _read_seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return []
        if not hasattr(seed, "__len__"):
            first = whole_number("seed", seed, 0)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"give one seed, or one for each of the {self.num_envs} games, not {len(seed)}")
        return [None if own is None else whole_number("seed", own, 0) for own in seed]

    def _orders(self, given: NDArray[Any]) -> tuple[NDArray[np.int64], Flags]:
        """What to tell each row, and the rows that forfeit."""
        assert self._masks is not None
        if self._mode is AutoresetMode.DISABLED and self._over.any():
            raise gymnasium.error.ResetNeeded(f"row {self._over.argmax()} is over: reset it, with a reset_mask")
        orders = np.where(self._over, 0, given.astype(np.int64))
        if (unknown := (orders < 0) | (orders >= len(self.action_names))).any():
            raise self._env._refusal(int(unknown.argmax()), int(given[unknown][0]))
        illegal = ~(self._masks[self._rows, orders] | self._over)
        orders[illegal], orders[self._over] = WAIT, DEAL
        return orders, illegal

    def _deal(self, chosen: Flags) -> Step:
        self._ended, self._over, self._steps[chosen] = self._ended & ~chosen, self._over & ~chosen, 0
        return self._env._advance(np.where(chosen, DEAL, WAIT), redeal=False)

    def _report(self, step: Step, illegal: Flags, rows: Flags) -> Infos:
        step.action_masks[self._ended] = True
        self._masks = step.action_masks.copy()
        return _infos(rows, action_mask=step.action_masks.view(np.int8), seat=step.to_move, illegal_action=illegal)
