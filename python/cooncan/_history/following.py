"""What one seat can tell of an event in Conquian, and which events it must refuse."""

from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.history.events import AnyEvent
from _cardkit.history.steps import Due
from _cardkit.wording import counted
from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._core.steps import Step
from cooncan._kinds import EventKind, MoveKind, Phase, Refusal


def next_due(step: Step, told: AnyEvent | None) -> Due | None:
    if told is not None and told.kind is EventKind.DEAD and _is_just_dealt(step):
        return EventKind.DEAD, None, (), 0
    return step.due


def _is_just_dealt(step: Step) -> bool:
    """Whether the last hand has just been dealt. Only then can cards be said to have been left out."""
    return step.event is not None and step.event[:2] == (EventKind.DEAL, step.rules.players - 1)


def follow(step: Step, event: AnyEvent) -> Step:
    if event.move is not None:
        return step.play(event.move) if event.seat == step.seat else _move_of_another(step, event.move)
    if event.kind is EventKind.DEAD and not _is_just_dealt(step):
        return step.take()
    if fault := _misplaced(step, CardSet(event.cards), None):
        raise PositionError(fault[1])
    if event.kind is EventKind.DEAL and len(event.cards) not in (0, step.rules.hand_size):
        raise PositionError(
            f"a hand is {step.rules.hand_size} cards, not {len(event.cards)}; "
            "if the deal has other rules, such as the Mexican, give them"
        )
    return step.set_aside(event.cards) if event.kind is EventKind.DEAD else step.take(event.cards)


def _misplaced(step: Step, cards: CardSet, holder: int | None) -> tuple[CardSet, str] | None:
    """A card that cannot come from the hand of `holder`, or with no holder from the deck, and where it is."""
    assert step.seat is not None
    receiver = (step.seat + 1) % step.rules.players
    if not (wrong := cards - (step.unseen if holder == receiver else step.unseen - step.gift)):
        return None
    card, view = min(wrong), step.situation()
    assert isinstance(view, View)
    places = {
        f"on the table of seat {seat}": any(card in meld for meld in table) for seat, table in enumerate(view.melds)
    }
    places |= {"dead": card in view.dead, "the upcard": card == view.upcard}
    place = next((place for place, is_there in places.items() if is_there), None)
    return wrong, f"{card} is {place or f'in the hand of seat {view.seat if card in view.hand else receiver}'}"


def _move_of_another(step: Step, move: Move) -> Step:
    """It is judged as if the hand were just the cards that it shows."""
    view = step.situation()
    assert isinstance(view, View)
    mover = view.to_move or 0
    if move.kind == MoveKind.GIVE and view.phase == Phase.EXCHANGE:
        if move.card is not None:
            raise PositionError(f"seat {view.seat} cannot see that card, so this is '{mover} give'")
        return step.play(move)
    shown = CardSet([card for meld in move.melds for card in meld if card != view.upcard])
    for meld in view.melds[mover]:
        shown -= meld
    shown |= CardSet([move.card] if move.card else [])
    if fault := _misplaced(step, shown, mover):
        raise IllegalMoveError(fault[1], code=Refusal.NOT_IN_HAND, card=min(fault[0]), seat=mover)
    after, held = step.play(move, shown), view.hand_sizes[mover]
    gift = step.gift - shown if mover == (view.seat + 1) % view.rules.players else CardSet()
    if len(shown | gift) > held:
        reason = f"that takes {counted(len(shown), 'card')} from the hand of seat {mover}, which has {held}"
        raise IllegalMoveError(reason + (f", and one is {gift}" if gift else ""), code=Refusal.NOT_IN_HAND, seat=mover)
    if move.kind == MoveKind.OUT and len(shown) < held:
        reason = f"going out needs every card melded, but {counted(held - len(shown), 'card')} would stay in hand"
        raise IllegalMoveError(reason, code=Refusal.KEEPS_CARDS, seat=mover)
    return after
