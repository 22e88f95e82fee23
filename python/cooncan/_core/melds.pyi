from typing import Literal, Self, final

from cooncan._core.cards import Card, CardSet, _CardLike, _CardsLike, _MeldsLike
from cooncan._text.dicts import ArrangementDict

@final
class Arrangement:
    """Cards sorted into melds and those left unmatched, as `layouts` and `best_melds` give them."""

    def __new__(cls, melds: _MeldsLike = None, unmatched: _CardsLike | None = None) -> Self: ...
    @property
    def melds(self) -> tuple[CardSet, ...]:
        """The melds, each a `CardSet`, in the order of their lowest cards."""
    @property
    def unmatched(self) -> CardSet:
        """The cards that are in no meld."""
    @property
    def points(self) -> int:
        """What the unmatched cards count: ace 1, two to seven their number, jack to king 10."""
    def to_dict(self) -> ArrangementDict:
        """Return the melds, the unmatched cards and the points as plain values."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

def can_go_coon_can(hand: _CardsLike, melds: _MeldsLike, upcard: _CardLike, *, hand_size: int = 10) -> bool:
    """Return whether hand, melds and upcard can all be melded, rearranging the table if need be.

    `hand` and `melds` are the cards in hand and on the table, and must total `hand_size`, which is 7 to 10. Raises
    `PositionError` if they do not, if a card appears twice, or if a group in `melds` is no meld.

    >>> can_go_coon_can("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D")
    True
    """

def winning_partitions(
    hand: _CardsLike, melds: _MeldsLike, upcard: _CardLike, *, hand_size: int = 10
) -> list[tuple[CardSet, ...]]:
    """Return every table that melds hand, melds and upcard, in table order.

    It takes what `can_go_coon_can` takes. A table is a tuple of melds, and the list is empty if the hand cannot go out.

    >>> winning_partitions("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D")
    [(CardSet('AC 2C 3C 4C 5C'), CardSet('6C 6D 6H'), CardSet('7C JC QC'))]
    """

def layouts(
    hand: _CardsLike, melds: _MeldsLike = None, upcard: _CardLike | None = None, *, hand_size: int = 10
) -> list[Arrangement]:
    """Return an `Arrangement` for each table that this holding could lay, in table order.

    Such a table has all the cards of the old one, the upcard if one is given, and any cards from hand. `hand` and
    `melds` must total `hand_size`.

    >>> [way.melds for way in layouts("2C 3C 4D 4H 7D QD KH AS 5S JS", upcard="4C")]
    [(CardSet('2C 3C 4C'),), (CardSet('4C 4D 4H'),)]
    """

def outs(hand: _CardsLike, melds: _MeldsLike = None, gone: _CardsLike | None = None, *, hand_size: int = 10) -> CardSet:
    """Return the cards that would let this holding go out at once.

    `hand` and `melds` are the cards in hand and on the table, and must total `hand_size`. Cards in `gone` cannot come,
    and are left out. Raises `PositionError` if a card appears twice.

    >>> outs("KH KS", "7S JS QS / 6C 7C JC QC KC", gone="6S")
    CardSet('5C KD')
    """

def distance(
    hand: _CardsLike, melds: _MeldsLike = None, gone: _CardsLike | None = None, *, hand_size: int = 10
) -> int | None:
    """Return the fewest upcards that this holding must take to go out, or None if it is hopeless.

    It takes what `outs` takes. The last upcard counts, so a holding with outs is at distance 1. Each take must be legal
    when it is made, and what is laid stays laid.

    >>> distance("3H AC 2C 3C 4C 5C 6C 7C JC QC"), distance("3H", "AC 2C 3C 4C 5C 6C 7C JC QC")
    (2, None)
    """

def plain_position(cells: dict[str, object]) -> tuple[CardSet, tuple[CardSet, ...], Card | None, CardSet] | None: ...
def is_ten_card_hole(hand: _CardsLike, melds: _MeldsLike = None) -> bool:
    """Return whether these ten cards are one whole suit: all melded, yet with no eleventh card to go out on."""

def is_meld(cards: _CardsLike) -> bool:
    """Return whether the cards are one set or one run.

    >>> is_meld("6C 7C JC"), is_meld("QC KC AC")
    (True, False)
    """

def fits(melds: _MeldsLike) -> CardSet:
    """Return the cards that can be pushed onto this table: those that extend one of its melds as it lies.

    >>> fits("2C 3C 4C / KD KH KS")
    CardSet('AC 5C KC')
    """

def partitions(cards: _CardsLike) -> list[tuple[CardSet, ...]]:
    """Return each table that melds all the cards, in table order. Raises `PositionError` for over 20 cards."""

def best_melds(cards: _CardsLike) -> Arrangement:
    """Return the `Arrangement` with the fewest unmatched points, and of those the fewest melds.

    Raises `PositionError` for over 20 cards.

    >>> best_melds("2C 3C 4C 4D 4H KS")
    Arrangement(melds='4C 4D 4H', unmatched='2C 3C KS')
    """

def kernel() -> Literal["avx2", "sse4", "neon", "portable"]:
    """Return the code path of the batches and the bots: "avx2", "sse4", "neon" or "portable".

    It is the best that this machine can run, unless COONCAN_KERNEL names another. All give the same answers.
    """

def holding_masks(hand: object, melds: object, gone: object, hand_size: int) -> tuple[int, int, int]: ...
