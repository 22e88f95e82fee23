"""Thousand Miler and Mille Bornes for learning agents: in Gymnasium, PettingZoo and OpenSpiel, and in bulk."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from _cardkit.envs import vector
from _cardkit.envs.encoding import GYM_METADATA, check_version, load_adapter
from _cardkit.envs.policy_bot import Policy, PolicyBot
from _cardkit.envs.vector import Step
from milesolver._bots import bot
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._encoding import ENCODING
from milesolver._game import GAME
from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes

__all__ = [
    "Step",
    "VectorEnv",
    "actions",
    "aec_env",
    "gym_env",
    "observe",
    "policy_bot",
    "register_gymnasium",
    "register_openspiel",
]


class VectorEnv(vector.VectorEnv):
    """`count` games that step together in compiled code. A finished game is dealt afresh in the same step.

    `opponent` names a bot below `expert`, which then plays every seat but one inside the step. The learner's seat is
    `to_move`, and moves on by one with each deal. This is not Gymnasium's class: for that, see `register_gymnasium`.

    >>> env = VectorEnv(1000, seed=7, opponent="random")
    >>> step = env.reset()
    >>> step = env.step(step.action_masks.argmax(axis=1))
    >>> step.rewards.shape
    (1000, 2)
    """

    def __init__(
        self,
        count: int,
        rules: Rules = THOUSAND_MILER,
        *,
        seed: int | None = 0,
        threads: int | None = None,
        encoding: int = 1,
        opponent: str | None = None,
    ) -> None:
        super().__init__(ENCODING, count, rules, seed, threads, encoding, opponent)


def observe(view: View, *, after: Iterable[int] = (), encoding: int = 1) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Return a view's observation and action mask, as the environments would give them.

    `after` holds the actions so far of the move, and so is empty in these games, where a move is one action.
    The mask is all false unless the seat is to move.

    >>> from milesolver import State
    >>> observation, mask = observe(State.deal(1).view(0))
    >>> observation.shape, mask.shape
    ((115,), (47,))
    """
    check_version(encoding)
    return ENCODING.observe(view, after)


def actions(view: View, move: Move | str, *, encoding: int = 1) -> list[int]:
    """Return the actions that make a move, which is given as a `Move` or its text.

    In these games there is always just one.
    Raises `IllegalMoveError` unless the view's seat can make the move.

    >>> from milesolver import State
    >>> actions(State.deal(1).view(0), "discard gas")
    [29]
    """
    check_version(encoding)
    return ENCODING.draft(view, ()).actions(move)


def policy_bot(policy: Policy, *, mask_dtype: DTypeLike = bool, encoding: int = 1) -> Callable[[View], Move]:
    """A bot that plays by `policy(observation, action_mask) -> action`, given one row of each.

    For a policy that was written for the masks of `aec_env` or Gymnasium, give `mask_dtype="int8"`.
    """
    return PolicyBot(ENCODING, policy, encoding, mask_dtype)


def gym_env(
    rules: Rules = THOUSAND_MILER,
    *,
    opponent: Callable[[View], Move | str] | str = "greedy",
    render_mode: str | None = None,
    encoding: int = 1,
) -> Any:
    """A `gymnasium.Env`, in which a bot plays every seat but the learner's. It needs the extra `envs`.

    `opponent` is any bot, or a bot's name. The learner's seat is `info["seat"]`, and moves on by one with each deal.
    The legal actions are in `action_masks()` and `info["action_mask"]`. Any other action forfeits the game.
    """
    return load_adapter("gymnasium_env", "envs", encoding).CardEnv(ENCODING, GAME, bot, rules, opponent, render_mode)


gym_env.metadata = GYM_METADATA  # type: ignore[attr-defined]  # `gymnasium.make` reads it from the entry point


def _gym_vector(num_envs: int, rules: Rules = THOUSAND_MILER, *, encoding: int = 1, **options: Any) -> Any:
    adapter = load_adapter("gymnasium_vector", "envs", encoding)
    return adapter.make_vector(gym_env, ENCODING, GAME, num_envs, rules, **options)


def register_gymnasium() -> None:
    """Make `gymnasium.make` and `make_vec` know two ids. It needs the extra `envs`.

    They are `"milesolver/ThousandMiler-v0"` and `"milesolver/MilleBornes-v0"`, which is for two players.
    `make` takes the arguments of `gym_env` by name. `make_vec` steps its games in compiled code.
    """
    ids: dict[str, dict[str, Rules]] = {
        "milesolver/ThousandMiler-v0": {},
        "milesolver/MilleBornes-v0": {"rules": mille_bornes(2)},
    }
    load_adapter("gymnasium_env", "envs").register(ids, f"{__name__}:gym_env", f"{__name__}:_gym_vector")


def aec_env(rules: Rules = THOUSAND_MILER, *, render_mode: str | None = None, encoding: int = 1) -> Any:
    """A PettingZoo `AECEnv`. It needs the extra `envs`."""
    return load_adapter("pettingzoo_env", "envs", encoding).CardEnv(ENCODING, rules, render_mode)


def register_openspiel() -> None:
    """Make `pyspiel.load_game("python_milesolver")` work. It needs the extra `openspiel`."""
    load_adapter("openspiel_game", "openspiel").register(ENCODING, GAME)
