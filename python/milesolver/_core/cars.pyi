from collections.abc import Iterable
from typing import Any, Self, final

from milesolver._core.cards import Card, _Cards
from milesolver._kinds import Status
from milesolver._rules import Rules
from milesolver._score import Score

__pyx_capi__: dict[str, object]

@final
class Car:
    def __new__(
        cls,
        miles: int = 0,
        status: str = "stopped",
        limited: bool = False,
        safeties: _Cards = (),
        two_hundreds: int = 0,
        coups: int = 0,
    ) -> Self: ...
    @property
    def miles(self) -> int: ...
    @property
    def status(self) -> Status: ...
    @property
    def limited(self) -> bool: ...
    @property
    def safeties(self) -> tuple[Card, ...]: ...
    @property
    def two_hundreds(self) -> int: ...
    @property
    def coups(self) -> int: ...
    def _fields(self) -> dict[str, Any]: ...

def score(
    cars: Iterable[Car], *, winner: int | None = None, stock_empty: bool = False, extended_by: int | None = None
) -> tuple[Score, ...]: ...
def full_deck(rules: Rules) -> tuple[Card, ...]: ...
def automatic_cards(rules: Rules) -> tuple[Card, ...]: ...
