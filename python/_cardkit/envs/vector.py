"""Many games at once, stepped in compiled code."""

import threading
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import checked_seed, seed_or_entropy, whole_number
from _cardkit.arrays import has_masked_entries
from _cardkit.envs.encoding import Encoding, check_version
from _cardkit.errors import IllegalMoveError
from _cardkit.parallel.threads import run_chunks, thread_count

MAX_GAMES = 1 << 22

_CHUNK = 4096  # rows: fewer take less time than starting a thread


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    """A row for each game. The arrays are new at every step, so they can be kept.

    Where `terminated` is set, `rewards` holds each seat's return, and the other arrays describe the next game.
    """

    observations: NDArray[np.uint8]
    action_masks: NDArray[np.bool_]
    to_move: NDArray[np.int64]
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class VectorEnv:
    """Each game's `VectorEnv` adds its encoding and its default rules."""

    def __init__(
        self, game: Encoding, count: int, rules: Any, seed: int | None, threads: int | None, encoding: int
    ) -> None:
        check_version(encoding)
        self._count = whole_number("count", count, 1, MAX_GAMES)
        self._games = game.games(self._count, rules)
        self._encoding, self._rules, self._threads = game, rules, thread_count(threads)
        self._widths = sum(field.size for field in game.fields(rules)), len(self.action_names)
        self._seed: int | None = seed_or_entropy(seed)  # None once the rows have it
        self._ready = False
        self._turn = threading.Lock()

    @property
    def action_names(self) -> tuple[str, ...]:
        """What each action does."""
        return self._encoding.action_names(self._rules)

    @property
    def fields(self) -> dict[str, slice]:
        """The columns of each part of an observation."""
        return self._encoding.slices(self._rules)

    def reset(self, *, seed: int | None = None) -> Step:
        """Deal every row its next game. With a seed, start again as a new environment with that seed would."""
        with self._turn:
            if seed is not None:
                self._seed = checked_seed(seed)
            self._ready = False
            if self._seed is not None:
                run_chunks(partial(self._games.seed, self._seed), self._count, _CHUNK, 1)
                self._seed = None
            return self._advance(None)

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in each game, for the seat to move. If any is illegal, no game changes."""
        given = np.asarray(actions)
        if given.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), one for each game, not {given.shape}")
        if given.dtype.kind not in "iu" or has_masked_entries(actions):
            raise TypeError(f"actions must be integers, not {'masked' if given.dtype.kind in 'iu' else given.dtype}")
        numbers = given.astype(np.int64)  # a copy, so that they cannot change after the check
        with self._turn:
            if not self._ready:
                raise RuntimeError("call reset() before the first step, and after one that was interrupted")
            if (row := self._games.first_illegal(numbers)) is not None:
                reason = self._encoding.refusal(int(given[row]), self._games.legal_actions(row), self._rules)
                raise IllegalMoveError(f"row {row}: {reason}")
            return self._advance(numbers)

    def _advance(self, actions: NDArray[np.int64] | None) -> Step:
        step = Step(
            observations=np.empty((self._count, self._widths[0]), np.uint8),
            action_masks=np.empty((self._count, self._widths[1]), np.bool_),
            to_move=np.empty(self._count, np.int64),
            rewards=np.empty((self._count, self._rules.players), np.float64),
            terminated=np.empty(self._count, np.bool_),
            truncated=np.zeros(self._count, np.bool_),
        )
        masks, terminated = step.action_masks.view(np.uint8), step.terminated.view(np.uint8)
        work = partial(self._games.advance, actions, step.observations, masks, step.to_move, step.rewards, terminated)
        self._ready = False
        run_chunks(work, self._count, _CHUNK, self._threads)
        self._ready = True
        return step

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._count:,} games under {self._rules!r}>"
