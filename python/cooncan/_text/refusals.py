"""The words for each reason that the rules refuse a move. A screen puts in its own card faces and names."""

from collections.abc import Callable
from typing import Any

from _cardkit.errors import IllegalMoveError
from cooncan._kinds import Refusal

_REASONS: dict[str, str] = {
    Refusal.GAME_OVER: "the deal is over",
    Refusal.WRONG_PHASE: "phase {phase} allows only {kinds}",
    Refusal.NOT_IN_HAND: "you do not hold {cards}",
    Refusal.LAYS_PASSED_CARD: "a pass leaves the upcard, {cards}, so it cannot be melded",
    Refusal.LIFTS_TABLE: "{cards} must stay on the table, in melds",
    Refusal.LEAVES_UPCARD: "the upcard, {cards}, must be in one of the melds",
    Refusal.GIVES_LAID: "{cards} cannot be both melded and given up",
    Refusal.KEEPS_CARDS: "going out needs every card melded, but {cards} would stay in hand",
    Refusal.NO_SUCH_SEAT: "the target must be another of the {players} seats, counted from 0",
    Refusal.DOES_NOT_FIT: "{cards} does not fit the melds of {seat} as they lie",
}


def malformed(message: str) -> IllegalMoveError:
    return IllegalMoveError(message, code=Refusal.MALFORMED)


def refusal(code: Refusal, move: object, cards: tuple[object, ...], seat: int | None, **facts: Any) -> IllegalMoveError:
    error = IllegalMoveError(code=code, card=cards[0] if cards else None, seat=seat, cards=cards, **facts)
    error.args = (f"cannot play '{move}': {reason(error)}",)
    return error


def reason(
    error: IllegalMoveError, card_name: Callable[[Any], str] = str, seat_name: Callable[[int], str] = "seat {}".format
) -> str:
    facts: dict[str, Any] = error._facts
    if not facts:
        return str(error)
    seat = seat_name(error.seat or 0) if error.code == Refusal.DOES_NOT_FIT else None
    return _REASONS[error.code].format_map(facts | {"cards": " ".join(map(card_name, facts["cards"])), "seat": seat})
