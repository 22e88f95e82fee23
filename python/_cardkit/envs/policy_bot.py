"""A learning agent's policy as a bot."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from _cardkit.envs.encoding import Draft, Encoding, check_version
from _cardkit.errors import PositionError

Policy = Callable[[NDArray[np.uint8], NDArray[Any]], Any]


class PolicyBot:
    """Asks a policy for actions until they make a move."""

    _mask_dtype: DTypeLike = bool  # for a bot that was pickled without one

    def __init__(self, encoding: Encoding, policy: Policy, version: int, mask_dtype: DTypeLike) -> None:
        check_version(version)
        if np.dtype(mask_dtype).kind not in "biuf":
            raise TypeError(f"mask_dtype must be bool or a type of number, not {np.dtype(mask_dtype)}")
        if not callable(policy):
            raise TypeError(f"a policy must be callable, not {type(policy).__name__}")
        self._encoding, self._policy, self._mask_dtype = encoding, policy, mask_dtype
        if hasattr(policy, "reset"):  # only then, since a match copies the bots that have one
            self.reset = policy.reset

    def __call__(self, view: Any) -> Any:
        actions: tuple[int, ...] = ()
        while True:
            draft = self._encoding.draft(view, actions)
            if view.seat != view.to_move:
                raise PositionError(f"seat {view.seat} has no move: it is not to move")
            action = self._encoding.checked_action(draft, self._choose(draft), view.rules)
            if (move := draft.move(action)) is not None:
                return move
            actions += (action,)

    def _choose(self, draft: Draft) -> Any:
        observation, mask = np.frombuffer(draft.observation(), np.uint8), np.frombuffer(draft.mask(), np.bool_)
        return self._policy(observation, mask.astype(self._mask_dtype, copy=False))

    def __repr__(self) -> str:
        return f"policy_bot({self._policy!r})"
