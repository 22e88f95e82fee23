"""`explain`: the facts about a move, in a player's words. Cards in them are the signs of `_story`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from _cardkit.opponents.bots import checked_view
from _cardkit.opponents.reasons import Fact, setting_apart
from _cardkit.wording import counted, seat_names, whom
from cooncan._analysis.advice import is_settled
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import distance, fits, is_meld, is_ten_card_hole, outs
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._kinds import FactCode as Code
from cooncan._kinds import MoveKind
from cooncan._text.story import in_letters, sign, signs

DECK = ~CardSet()
NEAR = 2  # cards in hand: a rival with so few may well go out on the next that fits
HOLE = "a ten-card hole: one whole suit, with no eleventh card to go out on"


def explain(view: View, move: Move | str) -> list[Fact]:
    """Return a few `Fact`s that set a legal move apart from the others, in a player's words, the weightiest first.

    They tell of the outs and the distance that it leaves, what can then be pushed onto you, a ten-card hole, a slept
    card, and the danger of the card let go. Each is exact, and comes from the view alone. Raises `IllegalMoveError`
    as `State.play` does, and `PositionError` if another seat is to move.

    >>> view = View.from_table("4C 5D 6D 7H JH KS KD", ["AC 2C 3C", None], "KH", phase="drawn", dead="4D")
    >>> explain(view, "discard 4C: AC 2C 3C / KD KH KS")[0]
    'This sleeps 4C: it fits your own table, so it can be forced back on you.'
    """
    checked_view(view, View)
    facts = reasons(view, move, seat_names(view.rules.players, view.seat))
    return [Fact(in_letters(fact), fact.code, **fact.values) for fact in facts]


def reasons(view: View, move: Move | str, names: Sequence[str], rivals: Iterable[Move] | None = None) -> list[Fact]:
    """`explain`, with the players' names and cards as signs, and against these `rivals` alone if they are given."""
    return setting_apart(view, move, lambda one: list(_facts(view, one, names)), rivals)


def _facts(view: View, move: Move, names: Sequence[str]) -> Iterator[Fact]:
    let_go, after = view.upcard if move.card is None else move.card, view.sample(0).play(move)
    if move.kind == MoveKind.OUT or let_go is None:
        yield Fact("This goes out, and wins.", Code.GOES_OUT)
    elif move.kind == MoveKind.GIVE:
        yield from _gift(view, let_go)
    elif move.target is not None and is_settled(after):
        told = f"This loses: with no cards in hand, {whom(names[move.target])} goes out on {sign(let_go)}."
        yield Fact(told, Code.GIVES_OUT, seat=move.target, card=str(let_go))
    else:
        table = move.melds or view.melds[view.seat]
        laid, gone = _cards_in(table), view.gone | CardSet([let_go])
        hand = view.hand - laid - gone
        danger = [_danger(view, let_go, names)] if move.target is None and let_go not in after.dead else []
        pressing = any(fact.values.get("held", NEAR + 1) <= NEAR or fact.code == Code.GIVES_OUT for fact in danger)
        yield from danger if pressing else ()
        slept = CardSet([let_go] if move.target is None and let_go not in after.dead else []) & fits(table)
        if slept:
            told = f"This sleeps {sign(let_go)}: it fits your own table, so it can be forced back on you."
            yield Fact(told, Code.SLEEPS, card=str(let_go))
        if move.target is not None:
            told = f"It makes {whom(names[move.target])} meld {sign(let_go)}, and then go out or give up a card."
            yield Fact(told, Code.PUSHES, seat=move.target, card=str(let_go))
        yield from _prospects(hand, table, gone, slept, view.rules.hand_size)
        yield from () if pressing else danger
        pushes = fits(table) - hand - gone
        yield Fact(
            f"{signs(pushes) or 'No new card'} can then be pushed onto you.", Code.PUSHABLE, cards=_texts(pushes)
        )


def _prospects(hand: CardSet, table: tuple[CardSet, ...], gone: CardSet, slept: CardSet, size: int) -> Iterator[Fact]:
    """A `slept` card is gone, unless it is forced back."""
    holding = hand | _cards_in(table)
    if size == 10 and is_ten_card_hole(hand, table):
        yield Fact(f"This leaves you in {HOLE}.", Code.HOLE)
    elif size == 10:
        for card in DECK - holding - gone:
            strays = CardSet(other for other in holding if other.suit != card.suit)
            if len(strays) == 1 and strays <= hand and is_ten_card_hole(holding - strays | CardSet([card])):
                told = f"Taking {sign(card)} for {signs(strays)} would then make {HOLE}."
                yield Fact(told, Code.NEAR_HOLE, card=str(card), stray=str(strays))
    if every := outs(hand, table, hand_size=size):
        live = every - gone
        told = f"{len(live)} live: {signs(live)}" if live else "and none live"
        yield Fact(f"It leaves {counted(len(every), 'out')}, {told}.", Code.OUTS, count=len(every), live=_texts(live))
    if (needed := distance(hand, table, gone - slept, hand_size=size)) is None:
        yield Fact("After it you can never go out, and can only play for a tableau.", Code.CANNOT_GO_OUT)
    elif slept and distance(hand, table, gone, hand_size=size) is None:
        told = f"After it you can go out only if {signs(slept)} is forced back on you."
        yield Fact(told, Code.NEEDS_FORCE, card=str(slept))
    elif needed > 1:
        yield Fact(f"You then need at least {needed} more cards to go out.", Code.DISTANCE, count=needed)


def _danger(view: View, card: Card, names: Sequence[str]) -> Fact:
    """What the other seats could do with a card that is offered to them. The one nearest to going out counts."""
    takers = [seat for seat, table in enumerate(view.melds) if seat != view.seat and card in fits(table)]
    if not takers:
        pairs = sum(pair <= view.unseen for pair in _pairs_with(card))
        ways = f"{counted(pairs, 'pair')} of unseen cards" if pairs else "no pair of unseen cards"
        told = f"{sign(card)} fits no other table, and melds with {ways}."
        return Fact(told, Code.MELDS_WITH_UNSEEN, card=str(card), pairs=pairs)
    held, seat = min((view.hand_sizes[seat], seat) for seat in takers)
    if not held:
        told = f"With no cards in hand, {whom(names[seat])} can go out on {sign(card)}."
        return Fact(told, Code.GIVES_OUT, seat=seat, card=str(card))
    near = f", with only {counted(held, 'card')} in hand" if held <= NEAR else ""
    told = f"{sign(card)} fits a meld in front of {whom(names[seat])}{near}."
    return Fact(told, Code.FITS_TABLE, card=str(card), seat=seat, held=held)


def _gift(view: View, card: Card) -> Iterator[Fact]:
    pairs = _pairs_with(card)
    if melds := [pair | CardSet([card]) for pair in pairs if pair <= view.hand]:
        yield Fact(f"It breaks up the meld {signs(melds[0])}.", Code.BREAKS_MELD, cards=_texts(melds[0]))
    elif partners := _cards_in(pairs) & view.hand:
        told = f"It parts {sign(card)} from {signs(partners)}, with which it could meld."
        yield Fact(told, Code.PARTS_PARTNERS, card=str(card), cards=_texts(partners))
    else:
        told = f"{sign(card)} can make a meld of three with none of your other cards."
        yield Fact(told, Code.LONE_CARD, card=str(card))
    count = sum(pair <= view.unseen for pair in pairs)
    told = f"It melds with {counted(count, 'pair')} of unseen cards."
    yield Fact(told, Code.MELDS_WITH_UNSEEN, card=str(card), pairs=count)


def _texts(cards: CardSet) -> tuple[str, ...]:
    return tuple(map(str, cards))


@cache
def _pairs_with(card: Card) -> tuple[CardSet, ...]:
    """Each two cards that make a meld with this one."""
    return tuple(CardSet(pair) for pair in combinations(DECK - CardSet([card]), 2) if is_meld([card, *pair]))


def _cards_in(melds: Iterable[CardSet]) -> CardSet:
    return CardSet({card for meld in melds for card in meld})
