from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from _cardkit.envs import template
from _cardkit.opponents.levels import Level
from milesolver._core.state import View
from milesolver._rules import Rules

@final
class Draft(template.Draft):
    def __new__(cls, view: View, actions: tuple[int, ...] = ()) -> Self: ...

@final
class Games(template.Games):
    def __new__(cls, count: int, rules: Rules, opponent: str | None = None) -> Self: ...

def action_names() -> tuple[str, ...]: ...

RANKS: dict[Level, int]

ROW_WORDS: int
HELD_TYPE: str
HELD_SHAPE: tuple[int, ...]

def pack_state(rows: NDArray[np.uint64], state: object) -> None: ...
def unpack_state(rows: NDArray[np.uint64], rules: object) -> object: ...
def deal_rows(rows: NDArray[np.uint64], rules: object, seed: int) -> None: ...
def read_turns(rows: NDArray[np.uint64], to_move: NDArray[np.int64]) -> None: ...
def read_hands(rows: NDArray[np.uint64], hands: object) -> None: ...
def play_rows(rows: NDArray[np.uint64], moves: list[object], start: int) -> None: ...
def finish_rows(
    rows: NDArray[np.uint64], returns: NDArray[np.float64], rules: object, level: str | None, seed: int, start: int
) -> None: ...
