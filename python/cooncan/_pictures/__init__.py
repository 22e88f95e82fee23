"""Pictures of cards, melds and whole tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

from _cardkit.display.drawing import BACK, CARD_HEIGHT, GAP, HALO, at, fan, picture, seat_label, spread, stock, words
from _cardkit.wording import counted, quoted
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import Arrangement
from cooncan._core.state import State, View
from cooncan._kinds import Phase
from cooncan._pictures.faces import card_name, face

_WIDTH, _MARGIN = 880, 24
_ROW = CARD_HEIGHT + 52  # a label, and the cards beneath it
_MELD_STEP = 30  # shows a card's corner


def svg(
    value: Card | CardSet | Arrangement | View | State | str | Iterable[Card | str | SupportsIndex | Mapping[str, Any]],
    *,
    suits: Literal["french", "spanish"] = "french",
) -> str:
    """Return a picture of a card, a set of cards, an `Arrangement`, a `View` or a `State`, as SVG text.

    Cards may be given as text. A view's picture shows only what its seat may know, and a state's shows every hand.
    The picture needs no other file, and its `<title>` says in words what it shows.
    A notebook shows the text as the picture.

    >>> svg("QS", suits="spanish")
    '<svg ...<title>caballo de espadas</title>...</svg>'
    """
    if suits not in ("french", "spanish"):
        raise ValueError(f"suits must be 'french' or 'spanish', not {quoted(suits)}")
    if isinstance(value, State | View):
        return _table(value, suits)
    if isinstance(value, Arrangement):
        drawn, width = _holding(value.melds, [face(card, suits) for card in value.unmatched], 56, suits)
        title = f"Melds: {_meld_names(value.melds, suits)}. Unmatched: {_names(value.unmatched, suits)}."
        return picture(title, *((drawn, width, CARD_HEIGHT) if width else spread([], 1)))
    cards = CardSet([value] if isinstance(value, Card) else value)
    return picture(_names(cards, suits), *spread([face(card, suits) for card in cards], 10))


def _names(cards: CardSet, suits: str) -> str:
    return ", ".join(card_name(card, suits) for card in cards) or "no cards"


def _meld_names(melds: Sequence[CardSet], suits: str) -> str:
    return " / ".join(_names(meld, suits) for meld in melds) or "none"


def _melds(melds: Sequence[CardSet], suits: str) -> tuple[str, float]:
    drawn, left = "", 0.0
    for meld in melds:
        cards, width = fan([face(card, suits) for card in meld], _MELD_STEP)
        drawn, left = drawn + at(left, 0, cards), left + width + 16
    return drawn, max(left - 16, 0)


def _holding(melds: Sequence[CardSet], loose: Sequence[str], step: float, suits: str) -> tuple[str, float]:
    """The melds and, set apart, the other cards."""
    (laid, left), (held, width) = _melds(melds, suits), fan(loose, step)
    left += 44 * bool(melds and loose)
    return laid + at(left, 0, held), left + width


def _table(position: State | View, suits: str) -> str:
    """A row for each seat, with the viewer's at the bottom and the stock above it."""
    players = position.rules.players
    own = position.seat if isinstance(position, View) else 0
    rows = [_seat(position, (own + step) % players, suits) for step in range(1, players + 1)]
    rows.insert(-1, _middle(position, suits))
    drawn = "".join(at(_MARGIN, 46 + place * _ROW, row) for place, (row, _) in enumerate(rows))
    title = " ".join(["Conquian.", *(told for _, told in rows)])
    return picture(title, drawn, _WIDTH, len(rows) * _ROW + 18, cloth=True)


def _seat(position: State | View, seat: int, suits: str) -> tuple[str, str]:
    """A seat's row, and the same in words."""
    name, melds = f"Seat {seat}", position.melds[seat]
    if isinstance(position, View) and seat != position.seat:
        cards, step, held = [BACK] * position.hand_sizes[seat], 22, counted(position.hand_sizes[seat], "card")
        label = f"{name}: {held}"
    else:
        hand = position.hand if isinstance(position, View) else position.hands[seat]
        cards, step, held = [face(card, suits) for card in hand], 56, _names(hand, suits)
        label = f"{name} (you)" if isinstance(position, View) else name
    laid, width = _melds(melds, suits)
    right = _WIDTH - 2 * _MARGIN
    drawn = seat_label(0, -12, label, seat == position.to_move) + fan(cards, step)[0] + at(right - width, 0, laid)
    drawn += words(right, -12, "Melds", 20, anchor="end") * bool(melds)
    return drawn, f"{name} holds {held}; melds: {_meld_names(melds, suits)}."


def _middle(position: State | View, suits: str) -> tuple[str, str]:
    """The stock, the upcard and the dead cards, and the same in words."""
    size = position.stock_size if isinstance(position, View) else len(position.stock)
    upcard, dead, turn = position.upcard, position.dead, _turn(position)
    drawn = words(0, -12, f"Stock: {size}", 20) + stock(size) + words(136, -12, turn, 20, bold=True)
    drawn += at(136, 0, GAP if upcard is None else HALO + face(upcard, suits))
    if dead:
        cards, width = fan([face(card, suits) for card in dead], min(_MELD_STEP + 6, 820 / len(dead)))
        right = _WIDTH - 2 * _MARGIN
        drawn += words(right, 44, "Dead", 20, anchor="end") + at(right - width * 0.6, 56, cards, scale=0.6)
    shown = "" if upcard is None else f" Upcard: {card_name(upcard, suits)}."
    return drawn, f"Stock: {size}.{shown} {turn}. Dead: {_names(dead, suits)}."


def _turn(position: State | View) -> str:
    seat = position.to_move
    return {
        Phase.EXCHANGE: f"Seat {seat} is to give a card",
        Phase.DRAWN: f"Turned by seat {seat}",
        Phase.OFFERED: f"Offered to seat {seat}",
        Phase.FORCED: f"Forced on seat {seat}",
        Phase.OVER: "A tableau" if position.winner is None else f"Seat {position.winner} went out",
    }[position.phase]
