"""Conquian for learning agents: in PettingZoo, in OpenSpiel, and thousands of games at once."""

from collections.abc import Callable
from typing import Any

from _cardkit.envs import vector
from _cardkit.envs.encoding import load_adapter
from _cardkit.envs.policy_bot import Policy, PolicyBot
from _cardkit.envs.vector import Step
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._encoding import ENCODING
from cooncan._recall import CHANCE
from cooncan._rules import STANDARD, Rules

__all__ = ["Step", "VectorEnv", "aec_env", "policy_bot", "register_openspiel"]


class VectorEnv(vector.VectorEnv):
    """`count` games that step together in compiled code. A finished game is dealt afresh in the same step."""

    def __init__(
        self,
        count: int,
        rules: Rules = STANDARD,
        *,
        seed: int | None = 0,
        threads: int | None = None,
        encoding: int = 1,
    ) -> None:
        super().__init__(ENCODING, count, rules, seed, threads, encoding)


def aec_env(rules: Rules = STANDARD, *, render_mode: str | None = None, encoding: int = 1) -> Any:
    """A PettingZoo `AECEnv`. It needs the extra `envs`."""
    return load_adapter("pettingzoo_env", "envs", encoding).CardEnv(ENCODING, rules, render_mode)


def register_openspiel() -> None:
    """Make `pyspiel.load_game("python_cooncan")` work. It needs the extra `openspiel`."""
    load_adapter("openspiel_game", "openspiel").register(ENCODING, CHANCE)


def policy_bot(policy: Policy, *, encoding: int = 1) -> Callable[[View], Move]:
    """A bot that plays by `policy(observation, action_mask) -> action`, given one row of each."""
    return PolicyBot(ENCODING, policy, encoding)
