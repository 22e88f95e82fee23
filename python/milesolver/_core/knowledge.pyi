from typing import Self, final

from milesolver._core.cards import Card

@final
class Knowledge:
    def __new__(cls, piles: list[list[Card]], trail: list[tuple[int, int | Card]], stock: int) -> Self: ...
    @property
    def fits(self) -> bool: ...
    def draws(self, seed: int) -> list[Card]: ...
