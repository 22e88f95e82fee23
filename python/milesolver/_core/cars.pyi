from collections.abc import Iterable
from typing import Any, Self, final

from milesolver._core.cards import Card, _Cards
from milesolver._kinds import Status
from milesolver._rules import Rules
from milesolver._score import Score
from milesolver._text.dicts import CarDict

__pyx_capi__: dict[str, object]

@final
class Car:
    """What lies in front of one side: its miles, its troubles and its safeties.

    Raises `PositionError` for a car that cannot be, except that `right_of_way` simply cancels a stop and a limit.

    >>> Car(300, "stopped", safeties="right of way")
    Car(miles=300, status='rolling', safeties=('right_of_way',))
    """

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
    def miles(self) -> int:
        """The miles made so far, with any that the rules give for safeties."""
    @property
    def status(self) -> Status:
        """The `Status` that says whether the car is rolling, and if not, why not."""
    @property
    def limited(self) -> bool:
        """Whether the car is under a speed limit."""
    @property
    def safeties(self) -> tuple[Card, ...]:
        """The safeties laid, in card order."""
    @property
    def two_hundreds(self) -> int:
        """How many of the car's mileage cards are 200s."""
    @property
    def coups(self) -> int:
        """How many of the safeties were laid as a coup fourré."""
    def to_dict(self) -> CarDict:
        """Return the attributes as plain values."""
    def _fields(self) -> dict[str, Any]: ...
    def _repr_svg_(self) -> str: ...

def score(
    cars: Iterable[Car], *, winner: int | None = None, stock_empty: bool = False, extended_by: int | None = None
) -> tuple[Score, ...]:
    """Return a `Score` for each side's car at the end of a hand.

    `winner` is the side that completed the trip, and `extended_by` the one that extended it. No goal is known here, so
    the trip's bonuses go only to a side that you name. `stock_empty` earns that side the bonus for a delayed trip.

    >>> won = Car(1000, safeties="extra tank, driving ace", two_hundreds=1, coups=2)
    >>> [sheet.total for sheet in score([won, Car(350)], winner=0)]
    [2200, 350]
    """

def full_deck(rules: Rules) -> tuple[Card, ...]: ...
def automatic_cards(rules: Rules) -> tuple[Card, ...]: ...
