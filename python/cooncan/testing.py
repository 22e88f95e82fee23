"""Property-test your own Conquian code: Hypothesis strategies, and a bridge to the reference's plain values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from random import Random
from typing import Any

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError('cooncan.testing needs Hypothesis: pip install "cooncan[testing]"') from None

from _cardkit.strategies import Chooser, chosen, rule_sets_of
from cooncan import reference
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import Arrangement, layouts, outs
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._game import Event
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan.reference._cards import DECK, MELDS, RANKS, RUNS, SETS, SUITS, Cards, Table, cards_of, ordered

__all__ = ["Position", "edge_cases", "plain", "positions", "rule_sets", "states"]

_RARE_KINDS = ("hit", "force", "out")
_SETS = "5D 5H 5S / 6C 6D 6H 6S"
_EDGES = (  # a hand, its melds, the upcards that it is tried with, and the cards gone
    ("QC KC 4D", "AD 2D 3D / 6C 6D 6H 6S", "JC AC", ""),  # the king ends a run
    ("AC 2C 5C", _SETS, "3C KC", ""),  # and the ace begins one
    ("AD 2D 5C", _SETS, "3D KC 3H 4D", ""),  # a run keeps to its suit, with no gap
    ("7H JH 5C", _SETS, "QH KH", ""),  # the jack follows the seven
    ("KC KD 5C", _SETS, "KH QC", "KS"),  # a set is three, and a pair is none
    ("KC KD KH", _SETS, "KS 5C 7C", "QC"),  # or four
    ("4C 5C 7D", "6C 6D 6H 6S / JD QD KD", "3C 7C 2C", ""),  # a set of four can lend a card
    ("4C 5C 7S", "6C 6D 6H / JD QD KD 7D", "7C 3C 7H", ""),  # and a set of three cannot
    ("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D KC", "6S"),  # a run splits into two of three or more
    ("3H", "AC 2C 3C 4C 5C 6C 7C JC QC", "3D KC", ""),  # and no shorter
    ("AH", "AC 2C 3C 4C 5C 6C 7C JC QC", "AD 2H", ""),  # it can lend an end
    ("3H AC 2C 3C 4C 5C 6C 7C JC QC", "", "3D", ""),  # what is not yet laid can still be given up
    ("", "AC 2C 3C 4C 5C 6C 7C JC QC KC", "AD KD", ""),  # the ten-card hole
    ("AS 2S 3S 4S 5S 6S 7S JS QS KS", "", "5H", ""),
    ("", "AC 2C 3C / 4D 5D 6D / KC KD KH KS", "4C 7D 7C", "3D"),  # ten cards laid still need an eleventh
    ("AC 3C 5C 2D 4D 7D JH KH 6S QS", "", "2C", "4C 3D"),  # no pair at all
    ("", "AC 2C 3C 4C 5C 6C 7C", "JC QC", ""),  # the smaller hands
    ("KC KD", "2H 3H 4H / 5C 5D 5S", "KH 5H", ""),
    ("", "AD 2D 3D 4D 5D 6D 7D JD QD", "KD KH", ""),
)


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


def positions(*, hand_size: int = 10) -> st.SearchStrategy[Position]:
    """Return a strategy for a `Position`, which is mostly a win or a near miss, and one time in seven a random hand.

    It leans towards runs that wrap or cross suits, cards that two melds want, long runs laid whole, and ten-card holes.
    A failing example shrinks towards low cards, no table and nothing gone.
    """
    return chosen(partial(_position, Rules(hand_size=hand_size).hand_size))


def _position(hand_size: int, choose: Chooser) -> Position:
    size, laying = hand_size + 1, choose(["nothing", "some", "all", "all", "all", "all"])
    losses = choose([0, 1, 1, 3, 8, 20, 35])  # chosen early, so that it shrinks by itself
    cards = list(choose(choose(_starts(size))))
    last = len(cards) - 1 if len(cards) != hand_size else hand_size  # the place of the card that makes the point
    while fitting := [
        meld for meld in MELDS if set(meld).isdisjoint(cards) and _leaves_room(len(cards) + len(meld), size)
    ]:
        # Melds that touch can be rearranged, which is where engines go wrong.
        touching = [meld for meld in fitting if {card[0] for card in meld} & {card[0] for card in cards}]
        cards += choose(touching if choose.sometimes(0.5) and touching else fitting)
    for _ in range(choose([*[0] * 20, 1, 1, 2, *[size - 1] * 4])):
        cards.remove(choose(cards))
    while len(cards) < size:
        cards.append(choose([card for card in DECK if card not in cards]))
    upcard = cards.pop(choose(range(size)) if choose.sometimes(0.25) else last)

    ways = sorted(layouts(cards, hand_size=hand_size), key=lambda way: (-len(way.unmatched), -len(way.melds)))
    way = ways[0] if laying == "nothing" else choose(ways) if laying == "some" else ways[-1]
    gone = {str(card) for card in outs(cards, hand_size=hand_size) if losses and choose.sometimes(0.3)}
    gone |= {choose(DECK) for _ in range(losses)}
    return Position(
        hand=plain(way.unmatched),
        melds=plain(way.melds),
        upcard=upcard,
        gone=ordered(gone - {upcard, *cards}),
        hand_size=hand_size,
    )


def edge_cases(*, hand_size: int | None = None) -> list[Position]:
    """Return a fixed list of `Position`s that has each rule at its boundary, and just past it.

    They are of every size of hand, unless `hand_size` picks one.

    >>> [reference.can_go_coon_can(case.hand, case.melds, case.upcard) for case in edge_cases(hand_size=10)][:2]
    [True, False]
    """
    cases = []
    for hand, melds, upcards, gone in _EDGES:
        way = Arrangement(melds, hand)
        size = len(way.unmatched) + sum(map(len, way.melds))
        fields = {"hand": plain(way.unmatched), "melds": plain(way.melds), "gone": plain(CardSet(gone))}
        cases += [Position(**fields, upcard=upcard, hand_size=size) for upcard in upcards.split()]
    return (
        cases if hand_size is None else [one for one in cases if one.hand_size == Rules(hand_size=hand_size).hand_size]
    )


def _leaves_room(count: int, size: int) -> bool:
    return count == size or count <= size - 3


@cache
def _starts(size: int) -> list[list[Cards]]:
    """Kinds of group to build a position around, each as often as its weight. Four are sound, and the rest look so."""
    threes = [run for run in RUNS if len(run) == 3]
    rings = [[rank + suit for rank in RANKS * 2] for suit in SUITS]

    def peers(card: str) -> list[Cards]:
        return list(combinations([card[0] + suit for suit in SUITS if suit != card[1]], 2))

    kinds: list[tuple[int, Iterable[Sequence[str]]]] = [
        (2, (run for run in RUNS if run[0][0] == "A" or run[-1][0] == "K" or {"7", "J"} <= {card[0] for card in run})),
        (3, (meld for meld in SETS if len(meld) == 4)),
        (
            1,
            ((*run, *pair) for run in RUNS if len(run) > 3 for pair in peers(run[0]) + peers(run[-1])),
        ),  # it lends an end
        (3, ((*run, *pair) for run in RUNS for card in run[3:-3] for pair in peers(card))),  # or is split for a card
        (2, ((*run, *pair) for run in threes for card in run for pair in peers(card))),  # two melds want one card
        (2, (ring[start:11] for ring in rings for start in (7, 8))),  # the ace is high
        (1, (ring[start:stop] for ring in rings for start, stop in ((9, 12), (8, 12), (9, 13)))),  # round the corner
        (2, (DECK[edge - count : edge - count + 3] for edge in (10, 20, 30) for count in (1, 2))),  # into the next suit
        (1, ((*run[:2], run[2][0] + suit) for run in threes for suit in SUITS if suit != run[2][1])),
        (2, ((*run[:gap], *run[gap + 1 :]) for run in RUNS if len(run) == 4 for gap in (1, 2))),
        (1, (meld[:2] for meld in MELDS if len(meld) == 3)),
        (1, (run for run in RUNS if len(run) == size - 1)),  # with ten cards, a hole
    ]
    found = []
    for weight, groups in kinds:
        if fitting := [
            tuple(group)
            for group in groups
            if _leaves_room(len(group), size) or (len(group) == size - 1 and group in RUNS)
        ]:
            found += [fitting] * weight
    return found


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
