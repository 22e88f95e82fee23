from collections.abc import Iterable
from typing import Self, final

from cooncan._core.cards import CardSet, _CardLike, _CardsLike, _MeldsLike
from cooncan._core.moves import Move
from cooncan._core.state import Situation, State
from cooncan._rules import Rules

@final
class View(Situation):
    def __new__(cls, state: State, seat: int) -> Self: ...
    @staticmethod
    def from_table(
        hand: _CardsLike,
        melds: Iterable[_MeldsLike] | None,
        upcard: _CardLike | None,
        *,
        phase: str,
        dead: _CardsLike | None,
        giver: int | None = None,
        rules: Rules = ...,
    ) -> View: ...
    @staticmethod
    def from_json(text: str) -> View: ...
    def to_json(self) -> str: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> CardSet: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def stock_size(self) -> int: ...
    @property
    def gone(self) -> CardSet: ...
    def legal_moves(self) -> list[Move]: ...
    def sample(self, seed: int | None) -> State: ...
