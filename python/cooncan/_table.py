"""A real deal of Conquian, as `table` keeps it, and what the brief lines typed there mean."""

import re
from collections.abc import Sequence

from _cardkit.errors import PositionError
from _cardkit.table.notes import Game, Notes
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import partitions
from cooncan._core.moves import Move
from cooncan._core.state import Event, View, follower
from cooncan._kinds import MoveKind, Phase
from cooncan._notation import read_card, read_cards, split_melds
from cooncan._rules import Rules

_VERBS = {kind.value: kind for kind in MoveKind} | {"take": MoveKind.DISCARD}
_VERBS |= dict.fromkeys(("decline", "no", "n", "p", "-"), MoveKind.PASS)
_LINE = re.compile(
    rf"(?:(?P<verb>{'|'.join(_VERBS)})(?![a-z]))?(?P<cards>[^@:]*+)(?:@\s*+(?P<target>[0-9])\s*+)?(?::(?P<melds>.*))?",
    re.IGNORECASE,
)


def _usual_move(view: View) -> Move | None:
    return Move("give") if view.phase == Phase.EXCHANGE else None


GAME = Game("cooncan", Rules, follower, Event.parse, _usual_move)


def meanings(text: str, notes: Notes, notation: str) -> list[Event]:
    """The events that a brief line may stand for."""
    due = notes.follower.expected
    if due is None:
        raise PositionError("the deal is over")
    if due.kind != "move":
        cards = text.lower().removeprefix(due.kind)
        return [Event(due.kind, seat=due.seat, cards=read_cards(cards, notation))]
    if not (line := _LINE.fullmatch(text)):
        raise PositionError("write the cards laid and then the discard, with any target last, as in @1")
    view: View = notes.follower.view()
    kind = _VERBS.get((line["verb"] or "").lower(), MoveKind.GIVE if view.upcard is None else MoveKind.DISCARD)
    if kind == MoveKind.PASS and view.phase == Phase.OFFERED:
        kind = MoveKind.DECLINE
    targets: Sequence[int | None] = [int(line["target"]) if line["target"] else None]
    if not line["target"] and kind in (MoveKind.HIT, MoveKind.FORCE):
        targets = [seat for seat in range(view.rules.players) if seat != due.seat]

    if line["melds"] is not None:
        card = Card(read_card(line["cards"], notation)) if line["cards"].strip() else None
        tables = [tuple(CardSet(read_cards(meld, notation)) for meld in split_melds(line["melds"]))]
    else:
        laid = [Card(index) for index in read_cards(line["cards"].replace("/", " "), notation)]
        card = laid.pop() if laid and kind in (MoveKind.GIVE, MoveKind.DISCARD, MoveKind.HIT) else None
        tables = _tables(view, kind, CardSet(laid), card)
    moves = [Move(kind, melds=table, card=card, target=target) for table in tables for target in targets]
    return [Event("move", seat=due.seat, move=move) for move in moves]


def _tables(view: View, kind: MoveKind, laid: CardSet, card: Card | None) -> list[tuple[CardSet, ...]]:
    """The ways to lay these cards. Melds are taken to stay as they lie, wherever they can."""
    assert view.to_move is not None
    before = view.melds[view.to_move]
    if kind in (MoveKind.GIVE, MoveKind.FORCE, MoveKind.DECLINE) or view.upcard is None:
        if laid - CardSet([view.upcard] if view.upcard else []):
            raise PositionError(f"no cards are laid in a {kind}")
        return [()]
    if card is not None and card == view.upcard:
        raise PositionError(f"the last card is the discard, and {card} is the upcard; to leave it, type -")
    if kind == MoveKind.OUT and view.to_move == view.seat:
        laid |= view.hand
    cards = CardSet({*laid, *(card for meld in before for card in meld)})
    if kind != MoveKind.PASS:
        cards |= CardSet([view.upcard])
    tables: list[tuple[CardSet, ...]] = partitions(cards) if cards else [()]
    if not tables:
        hint = "; to leave the upcard, type -" if kind == MoveKind.DISCARD and not laid else ""
        discard = f"with {card} as the discard, " if card else ""
        raise PositionError(f"{discard}{cards} would not lie in melds{hint}")
    kept = [table for table in tables if all(any(not old - new for new in table) for old in before)]
    kept = [table for table in kept if all(sum(not old - new for old in before) <= 1 for new in table)] or tables
    return kept[:1] if kind == MoveKind.OUT else kept
