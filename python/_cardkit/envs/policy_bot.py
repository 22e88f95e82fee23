"""A learning agent's policy as a bot."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _cardkit.envs.encoding import Encoding, check_version
from _cardkit.errors import PositionError

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]


class PolicyBot:
    """Asks a policy for actions until they make a move."""

    def __init__(self, encoding: Encoding, policy: Policy, version: int) -> None:
        check_version(version)
        if not callable(policy):
            raise TypeError(f"a policy must be callable, not {type(policy).__name__}")
        self._encoding, self._policy = encoding, policy
        if hasattr(policy, "reset"):  # only then, since a match copies the bots that have one
            self.reset = policy.reset

    def __call__(self, view: Any) -> Any:
        actions: tuple[int, ...] = ()
        while True:
            draft = self._encoding.draft(view, actions)
            if view.seat != view.to_move:
                raise PositionError(f"seat {view.seat} has no move: it is not to move")
            choice = self._policy(np.frombuffer(draft.observation(), np.uint8), np.frombuffer(draft.mask(), np.bool_))
            action = self._encoding.checked_action(draft, choice, view.rules)
            if (move := draft.move(action)) is not None:
                return move
            actions += (action,)

    def __repr__(self) -> str:
        return f"policy_bot({self._policy!r})"
