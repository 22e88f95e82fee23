"""Property-test your own Conquian code: Hypothesis strategies, and a bridge to the reference's plain values."""

from dataclasses import dataclass
from random import Random
from typing import Any

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError('cooncan.testing needs Hypothesis: pip install "cooncan[testing]"') from None

from _cardkit.strategies import rule_sets_of
from cooncan import reference
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import Arrangement, layouts
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._game import Event
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan.reference._cards import DECK, MELDS, Cards, Table, cards_of, ordered

__all__ = ["Position", "plain", "positions", "rule_sets", "states"]

_RARE_KINDS = ("hit", "force", "out")


@dataclass(frozen=True, kw_only=True)
class Position:
    """A holding of `hand_size` cards in `hand` and `melds`, an `upcard`, and some cards that are `gone`.

    All are in the reference's form, and no card is there twice.
    """

    hand: Cards
    melds: Table
    upcard: str
    gone: Cards
    hand_size: int


def plain(value: Any) -> Any:
    """Return a core value as the reference would give it, so that the two compare with `==`.

    >>> plain(outs("KH KS", "7S JS QS / 6C 7C JC QC KC"))
    ('5C', 'KD', '6S')
    """
    if isinstance(value, Card | Event | Move):
        return str(value)
    if isinstance(value, CardSet):
        return tuple(map(str, value))
    if isinstance(value, Arrangement):
        return reference.Arrangement(plain(value.melds), plain(value.unmatched))
    if isinstance(value, State):
        names = ("rules", "hands", "melds", "stock", "dead", "phase", "to_move", "upcard", "giver", "history", "events")
        gifts = tuple(str(move.card) for _, move in value.history) if value.phase == "exchange" else ()
        return reference.State(**{name: plain(getattr(value, name)) for name in names}, _gifts=gifts)
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    return value


@st.composite
def positions(draw: st.DrawFn, *, hand_size: int = 10) -> Position:
    """Return a strategy for a `Position`, which is often winning or nearly so: random hands almost never win."""
    Rules(hand_size=hand_size)
    chance = draw(st.randoms(use_true_random=True))
    spoiled = draw(st.sampled_from([0, 0, 1, 1, 2, 3, hand_size + 1]))
    upcard, *holding = _nearly_melded(chance, set(DECK), hand_size + 1, spoiled)
    way = chance.choice(layouts(holding, hand_size=hand_size))
    gone = chance.sample([card for card in DECK if card not in (upcard, *holding)], draw(st.integers(0, 28)))
    return Position(
        hand=plain(way.unmatched), melds=plain(way.melds), upcard=upcard, gone=ordered(gone), hand_size=hand_size
    )


def rule_sets() -> st.SearchStrategy[Rules]:
    """Return a strategy for every valid `Rules`."""
    return rule_sets_of(Rules)


@st.composite
def states(draw: st.DrawFn, rules: Rules = STANDARD) -> State:
    """Return a strategy for a `State` at any point of a deal, rich in melds, hits, forces and wins."""
    chance = draw(st.randoms(use_true_random=True))
    left, hands = set(DECK), []
    for _ in range(checked_rules(rules).players):
        hands.append(_nearly_melded(chance, left, rules.hand_size, draw(st.sampled_from([2, 1, 3, 4, 7, 0]))))
        left -= set(hands[-1])
    line = [State.from_cards(hands, chance.sample(ordered(left), len(left)), rules)]
    while moves := line[-1].legal_moves():
        rare = [move for move in moves if move.kind in _RARE_KINDS]
        line.append(line[-1].play(chance.choice(rare if rare and chance.random() < 0.7 else moves)))
    forced = [state for state in line if state.phase == "forced"]
    return chance.choice(draw(st.sampled_from([line, line[:1], line[-2:], forced or line, line])))


def _nearly_melded(chance: Random, pool: set[str], size: int, spoiled: int) -> list[str]:
    """Melds from the pool as far as they go, with `spoiled` cards swapped at random. In random order."""
    table: list[Cards] = []
    while choices := [
        meld
        for meld in MELDS
        if (pool - cards_of(table)).issuperset(meld) and size - len(cards_of(table)) - len(meld) in (0, *range(3, size))
    ]:
        length = len(chance.choice(choices))
        # Melds that touch can be rearranged, which is where engines go wrong.
        alike = [meld for meld in choices if len(meld) == length]
        touching = [meld for meld in alike if {card[0] for card in meld} & {card[0] for card in cards_of(table)}]
        table.append(chance.choice(touching if touching and chance.random() < 0.5 else alike))
    kept = chance.sample(ordered(cards_of(table)), max(len(cards_of(table)) - spoiled, 0))
    return chance.sample(kept + chance.sample(ordered(pool - set(kept)), size - len(kept)), size)
