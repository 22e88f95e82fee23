"""Many games at once, stepped in compiled code."""

from __future__ import annotations  # or `help` spells out ArrayLike

import threading
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import checked_seed, seed_or_entropy, whole_number
from _cardkit.envs.encoding import Encoding, check_version
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.input.arrays import integers
from _cardkit.opponents.levels import Level, compiled_level
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.states import BaseStates
from _cardkit.wording import type_name

MAX_GAMES = 1 << 22
DEAL, WAIT = -1, -2  # what a row can be told in place of an action, as in `src/common/environment.pxi`

_CHUNK = 4096  # rows: fewer take less time than starting a thread
_THINKING_CHUNK = 512  # the same, where each row waits for a bot that weighs its moves


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    """A row for each game. The arrays are new at every step, so they can be kept.

    Where `terminated` is set, `observations`, `action_masks` and `to_move` describe the next game.
    """

    observations: NDArray[np.uint8]
    """What the seat to move sees."""
    action_masks: NDArray[np.bool_]
    """Its legal actions. There is always one."""
    to_move: NDArray[np.int64]
    """That seat."""
    rewards: NDArray[np.float64]
    """A column for each seat: its return if the game just ended, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """Whether the game just ended."""
    truncated: NDArray[np.bool_]
    """Never set: every game ends by its rules."""


_OTHER_WAYS = "; gym_env takes any bot, and so does make_vec with vectorization_mode='sync'"


class VectorEnv:
    """Each game's `VectorEnv` adds its encoding and its default rules."""

    def __init__(
        self,
        game: Encoding,
        count: int,
        rules: Any,
        seed: int | None,
        threads: int | None,
        encoding: int,
        opponent: str | None,
    ) -> None:
        check_version(encoding)
        self._count = whole_number("count", count, 1, MAX_GAMES)
        self._opponent = None if opponent is None else compiled_level("opponent", opponent, _OTHER_WAYS)
        self._games = game.games(self._count, rules, self._opponent)
        self._encoding, self._rules, self._threads = game, rules, thread_count(threads)
        self._widths = sum(field.size for field in game.fields(rules)), len(self.action_names)
        self._seats = len(game.deal(0, rules).returns)  # as the core counts them, since it fills the rewards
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

    def reset(self, *, seed: int | None = None, states: BaseStates[Any, Any, Any] | None = None) -> Step:
        """Deal every row its next game. With a seed, start again as a new environment with that seed would.

        With `states`, a `batch.States` of games that are not over, each row starts from its own. Against an opponent,
        the learner takes the seat that is to move there. Later games are dealt as usual.
        """
        if states is not None:
            self._check_states(states)
        with self._turn:
            if seed is not None:
                self._seed = checked_seed(seed)
            self._ready = False
            if self._seed is not None:
                run_chunks(partial(self._games.seed, self._seed), self._count, _CHUNK, 1)
                self._seed = None
            if states is None:
                return self._advance(None)
            self._games.load(states._rows)
            return self._advance(np.full(self._count, WAIT))

    def _check_states(self, states: object) -> None:
        if not isinstance(states, BaseStates):
            raise TypeError(f"states must be a batch.States, not {type_name(states)}")
        if (len(states), states.rules) != (self._count, self._rules):
            raise PositionError(f"{states!r} does not fit {self!r}")
        if states.is_over.any():
            raise PositionError(f"row {states.is_over.argmax()}: play is over")

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in each game, for the seat to move. If any is illegal, no game changes."""
        given = self._read_actions(actions)
        numbers = given.astype(np.int64)  # a copy, so that they cannot change after the check
        with self._turn:
            self._check_ready()
            if (row := self._games.first_illegal(numbers)) is not None:
                raise self._refusal(row, int(given[row]))
            return self._advance(numbers)

    def _read_actions(self, actions: ArrayLike) -> NDArray[Any]:
        given = integers("actions", actions)
        if given.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), one for each game, not {given.shape}")
        return given.clip(-1, 2**62) if given.dtype == object else given

    def _refusal(self, row: int, action: int) -> IllegalMoveError:
        return self._encoding.refusal(action, self._games.legal_actions(row), self._rules, f"row {row}: ")

    def _check_ready(self) -> None:
        if not self._ready:
            raise RuntimeError("call reset() before the first step, and after one that was interrupted")

    def _advance(self, actions: NDArray[np.int64] | None, *, redeal: bool = True) -> Step:
        step = Step(
            observations=np.empty((self._count, self._widths[0]), np.uint8),
            action_masks=np.empty((self._count, self._widths[1]), np.bool_),
            to_move=np.empty(self._count, np.int64),
            rewards=np.empty((self._count, self._seats), np.float64),
            terminated=np.empty(self._count, np.bool_),
            truncated=np.zeros(self._count, np.bool_),
        )
        masks, terminated = step.action_masks.view(np.uint8), step.terminated.view(np.uint8)
        arrays = step.observations, masks, step.to_move, step.rewards, terminated
        work = partial(self._games.advance, actions, *arrays, redeal=redeal)
        self._ready = False
        chunk = _CHUNK if self._opponent in (None, Level.RANDOM) else min(_CHUNK, _THINKING_CHUNK)
        run_chunks(work, self._count, chunk, self._threads)
        self._ready = True
        return step

    def __repr__(self) -> str:
        against = "" if self._opponent is None else f" against {self._opponent}"
        return f"<VectorEnv of {self._count:,} games{against} under {self._rules!r}>"
