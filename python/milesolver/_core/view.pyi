from collections.abc import Iterable
from typing import final

from milesolver._core.cards import Card, _Cards
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._core.situation import Situation
from milesolver._core.state import State
from milesolver._rules import Rules

@final
class View(Situation):
    @staticmethod
    def from_table(
        hand: _Cards,
        cars: Iterable[Car],
        *,
        discards: _Cards,
        played: _Cards | None = None,
        goal: int | None = None,
        extended_by: int | None = None,
        rules: Rules = ...,
    ) -> View: ...
    @staticmethod
    def from_json(text: str) -> View: ...
    def to_json(self) -> str: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> tuple[Card, ...]: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def stock_size(self) -> int: ...
    def legal_moves(self) -> list[Move]: ...
    def sample(self, seed: int | None) -> State: ...

def view_of(state: State, seat: int) -> View: ...
