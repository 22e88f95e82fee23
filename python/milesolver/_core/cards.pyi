from collections.abc import Iterable
from typing import Self, SupportsIndex, TypeAlias, final

from milesolver._kinds import CardKind

__pyx_capi__: dict[str, object]

_CardLike: TypeAlias = Card | str | SupportsIndex
_Cards: TypeAlias = str | Iterable[_CardLike]

@final
class Card:
    """A kind of card, from its English or French name, or from its miles.

    Case, accents and separators do not matter. Cards sort as mileage, remedies, safeties and hazards. Raises
    `CardError` for anything that names no card.

    >>> Card("Feu Vert"), Card("Panne d'essence"), Card("100 km"), Card(100)
    (Card('roll'), Card('out_of_gas'), Card('100'), Card('100'))
    """

    def __new__(cls, card: _CardLike, /) -> Self: ...
    @property
    def _index(self) -> int: ...
    @property
    def kind(self) -> CardKind:
        """Its `CardKind`: `mileage`, `hazard`, `remedy` or `safety`."""
    @property
    def miles(self) -> int:
        """What it drives, which is 0 for all but mileage."""
    @property
    def remedy(self) -> Card | None:
        """The card that mends this hazard. None for any other kind of card."""
    @property
    def safety(self) -> Card | None:
        """The card that prevents this hazard. None for any other kind of card."""
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...
    def _repr_svg_(self) -> str: ...

def to_cards(cards: _Cards) -> tuple[Card, ...]: ...
