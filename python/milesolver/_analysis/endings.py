"""How a mover can end the hand before anyone else moves. No hidden card can change that."""

from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import State, View
from milesolver._kinds import CardKind, MoveKind, Phase


def sure_ends(view: View, world: State) -> dict[Move, State]:
    """The moves that end the hand, or lead to that by a discard, safeties and a finish, each with the finished hand.

    `world` is any sample of the view.
    """
    ends = {}
    for move in view.legal_moves():
        after = world.play(move)
        if view.phase == Phase.DRAW or (move.kind == MoveKind.PLAY and move.card and move.card.kind == CardKind.SAFETY):
            after = _keeping_the_turn(view, [*view.hand, *view.discards[-1:] * (move.kind == MoveKind.TAKE)], after)
        if after.phase == Phase.EXTEND:
            after = after.play(Move(MoveKind.FINISH))
        if after.is_over and not (view.rules.auto_safeties and _safeties(after) > _safeties(world)):  # by luck
            ends[move] = after
    return ends


def _safeties(state: State) -> int:
    return sum(len(car.safeties) for car in state.cars)


def _keeping_the_turn(view: View, hand: list[Card], state: State) -> State:
    """Lays the hand's other safeties, and then its card that reaches the goal. What it draws is only a guess."""
    side, safeties = view.rules._side_of(view.seat), [card for card in hand if card.kind == CardKind.SAFETY]
    for card in [*safeties, *(card for card in hand if card.miles)]:
        if state.phase == Phase.DRAW and state.to_move == view.seat:
            state = state.play(Move(MoveKind.DRAW))
        if card.miles and card.miles < view.goal - state.cars[side].miles:
            continue
        if state.to_move == view.seat and (move := Move(MoveKind.PLAY, card=card)) in state.legal_moves():
            state = state.play(move)
    return state
