"""`explain`: the facts about a move, in a player's words. Cards in them are the signs of `_story`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from _cardkit.opponents.bots import checked_view
from _cardkit.opponents.reasons import setting_apart
from _cardkit.wording import counted, seat_names, whom
from cooncan._analysis.advice import is_settled
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import distance, fits, is_meld, is_ten_card_hole, outs
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._kinds import MoveKind
from cooncan._text.story import in_letters, sign, signs

DECK = ~CardSet()
HOLE = "a ten-card hole: one whole suit, with no eleventh card to go out on"


def explain(view: View, move: Move | str) -> list[str]:
    """Return a few facts that set a legal move apart from the others, in a player's words.

    They tell of the outs and the distance that it leaves, what can then be pushed onto you, a ten-card hole, a slept
    card, and the danger of the card let go. Each is exact, and comes from the view alone. Raises `IllegalMoveError`
    as `State.play` does, and `PositionError` if another seat is to move.

    >>> view = View.from_table("4C 5D 6D 7H JH KS KD", ["AC 2C 3C", None], "KH", phase="drawn", dead="4D")
    >>> explain(view, "discard 4C: AC 2C 3C / KD KH KS")[0]
    'This sleeps 4C: it fits your own table, so it can be forced back on you.'
    """
    checked_view(view, View)
    return list(map(in_letters, reasons(view, move, seat_names(view.rules.players, view.seat))))


def reasons(view: View, move: Move | str, names: Sequence[str], rivals: Iterable[Move] | None = None) -> list[str]:
    """`explain`, with the players' names and cards as signs, and against these `rivals` alone if they are given."""
    return setting_apart(view, move, lambda one: list(_facts(view, one, names)), rivals)


def _facts(view: View, move: Move, names: Sequence[str]) -> Iterator[str]:
    let_go, after = view.upcard if move.card is None else move.card, view.sample(0).play(move)
    if move.kind == MoveKind.OUT or let_go is None:
        yield "This goes out, and wins."
    elif move.kind == MoveKind.GIVE:
        yield from _gift(view, let_go)
    elif move.target is not None and is_settled(after):
        yield f"This loses: with no cards in hand, {whom(names[move.target])} goes out on {sign(let_go)}."
    else:
        table = move.melds or view.melds[view.seat]
        laid, gone = _cards_in(table), view.gone | CardSet([let_go])
        hand = view.hand - laid - gone
        slept = CardSet([let_go] if move.kind in (MoveKind.DISCARD, MoveKind.PASS) else []) & fits(table)
        if slept:
            yield f"This sleeps {sign(let_go)}: it fits your own table, so it can be forced back on you."
        if move.target is not None:
            yield f"It makes {whom(names[move.target])} meld {sign(let_go)}, and then go out or give up a card."
        yield from _prospects(hand, table, gone, slept, view.rules.hand_size)
        if move.target is None and let_go not in after.dead:
            yield _danger(view, let_go, names)
        pushes = fits(table) - hand - gone
        yield f"{signs(pushes)} can then be pushed onto you." if pushes else "No new card can then be pushed onto you."


def _prospects(hand: CardSet, table: tuple[CardSet, ...], gone: CardSet, slept: CardSet, size: int) -> Iterator[str]:
    """A `slept` card is gone, unless it is forced back."""
    holding = hand | _cards_in(table)
    if size == 10 and is_ten_card_hole(hand, table):
        yield f"This leaves you in {HOLE}."
    elif size == 10:
        for card in DECK - holding - gone:
            strays = CardSet(other for other in holding if other.suit != card.suit)
            if len(strays) == 1 and strays <= hand and is_ten_card_hole(holding - strays | CardSet([card])):
                yield f"Taking {sign(card)} for {signs(strays)} would then make {HOLE}."
    if every := outs(hand, table, hand_size=size):
        live = every - gone
        count = counted(len(every), "out")
        yield f"It leaves {count}, {len(live)} live: {signs(live)}." if live else f"It leaves {count}, and none live."
    if (needed := distance(hand, table, gone - slept, hand_size=size)) is None:
        yield "After it you can never go out, and can only play for a tableau."
    elif slept and distance(hand, table, gone, hand_size=size) is None:
        yield f"After it you can go out only if {signs(slept)} is forced back on you."
    elif needed > 1:
        yield f"You then need at least {needed} more cards to go out."


def _danger(view: View, card: Card, names: Sequence[str]) -> str:
    """What the other seats could do with a card that is offered to them."""
    for seat, table in enumerate(view.melds):
        if seat != view.seat and card in fits(table):
            return f"{sign(card)} fits a meld in front of {whom(names[seat])}."
    seen = view.hand | view.gone | _cards_in(view.melds[view.seat]) | CardSet([view.upcard or card])
    pairs = sum(not pair & seen for pair in _pairs_with(card))
    ways = f"{counted(pairs, 'pair')} of unseen cards" if pairs else "no pair of unseen cards"
    return f"{sign(card)} fits no other table, and melds with {ways}."


def _gift(view: View, card: Card) -> Iterator[str]:
    pairs = _pairs_with(card)
    if melded := [pair for pair in pairs if pair <= view.hand]:
        yield f"It breaks up the meld {signs(melded[0] | CardSet([card]))}."
    elif partners := _cards_in(pairs) & view.hand:
        yield f"It parts {sign(card)} from {signs(partners)}, with which it could meld."
    else:
        yield f"{sign(card)} can make a meld of three with none of your other cards."
    yield f"It melds with {counted(sum(not pair & view.hand for pair in pairs), 'pair')} of unseen cards."


@cache
def _pairs_with(card: Card) -> tuple[CardSet, ...]:
    """Each two cards that make a meld with this one."""
    return tuple(CardSet(pair) for pair in combinations(DECK - CardSet([card]), 2) if is_meld([card, *pair]))


def _cards_in(melds: Iterable[CardSet]) -> CardSet:
    return CardSet({card for meld in melds for card in meld})
