"""`odds` and `choices`: the exact chance that a holding goes out, with no opponent."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import SupportsIndex, TypedDict

from _cardkit.arguments import whole_number
from _cardkit.parallel.deadline import Deadline
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import Arrangement, holding_masks, layouts
from cooncan._core.moves import Move
from cooncan._core.odds import winning_sequences
from cooncan._kinds import MoveKind

SECONDS, MEMORY_MB, MAX_MEMORY_MB = 20, 512, 1 << 20

_Cards = str | Iterable[Card | str | SupportsIndex]
_Melds = str | Iterable[_Cards] | None


class ChoiceDict(TypedDict):
    """What `Choice.to_dict` gives."""

    move: str
    odds: float
    fraction: str


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One thing to do with an upcard, as `choices` judges it."""

    move: Move
    """A `pass`, a `discard` or an `out`."""
    odds: Fraction
    """The chance to go out after it, within the draws that follow."""

    def to_dict(self) -> ChoiceDict:
        """Return the move's text, and the odds as a float and exactly, as text."""
        return ChoiceDict(move=str(self.move), odds=float(self.odds), fraction=str(self.odds))


def odds(
    hand: _Cards,
    melds: _Melds = None,
    gone: _Cards | None = None,
    *,
    draws: int,
    hand_size: int = 10,
    seconds: float | None = SECONDS,
    memory_mb: int = MEMORY_MB,
) -> Fraction:
    """Return the exact chance to go out within `draws` upcards, playing alone and at best.

    It is not the chance to win, since there is no opponent. The upcards come at random from the cards that are neither
    held nor `gone`. Each is left, or is melded and a card from hand discarded; what is let go never returns. The other
    arguments are as for `outs`. Raises `SearchLimitError` past `seconds` or `memory_mb`.

    >>> odds("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", draws=3)
    Fraction(28, 145)
    """
    masks = holding_masks(hand, melds, gone, hand_size)
    return Fraction(*winning_sequences(*masks, *_limits(draws, seconds, memory_mb)))


def choices(
    hand: _Cards,
    melds: _Melds,
    upcard: Card | str | SupportsIndex,
    gone: _Cards | None = None,
    *,
    draws: int,
    hand_size: int = 10,
    seconds: float | None = SECONDS,
    memory_mb: int = MEMORY_MB,
) -> list[Choice]:
    """Return a `Choice` for leaving the upcard and for each way to take it, by falling `odds`.

    The odds are over the `draws` after this upcard. Among equals, going out comes first, and then the move that lays
    the fewest cards. The other arguments are as for `odds`, and `seconds` is for the whole call.

    >>> best = choices("2C 3C 4D 4H 7D QD KH AS 5S JS", None, "4C", draws=6)[0]
    >>> str(best.move.kind), best.odds > 0
    ('discard', True)
    """
    way, up, limits = Arrangement(melds, hand), Card(upcard), _limits(draws, seconds, memory_mb)
    holding, table, lost = holding_masks(way.unmatched, way.melds, gone, hand_size)
    takes, taken = layouts(way.unmatched, way.melds, up, hand_size=hand_size), 1 << int(up)
    holding_masks(way.unmatched, way.melds, [*CardSet.from_mask(lost), up], hand_size)  # the upcard is not gone

    @cache
    def chance(laid: int, let_go: int) -> Fraction:
        return Fraction(*winning_sequences((holding | taken) ^ let_go, laid, lost | let_go, *limits))

    found = [
        Choice(move=Move(MoveKind.OUT, melds=take.melds), odds=Fraction(1)) for take in takes if not take.unmatched
    ]
    found.append(Choice(move=Move(MoveKind.PASS, melds=way.melds), odds=chance(table, taken)))
    for take in sorted(takes, key=lambda take: -len(take.unmatched)):
        for card in take.unmatched:
            after = chance((holding | taken) ^ take.unmatched.mask, 1 << int(card))
            found.append(Choice(move=Move(MoveKind.DISCARD, melds=take.melds, card=card), odds=after))
    return sorted(found, key=lambda choice: -choice.odds)


def _limits(draws: int, seconds: float | None, memory_mb: int) -> tuple[int, Deadline, int]:
    return whole_number("draws", draws, 0), Deadline(seconds), whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB)
