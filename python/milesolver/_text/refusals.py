"""The words for each reason that the rules refuse a move. A screen puts in its own names for cards and cars."""

from collections.abc import Callable
from typing import Any

from _cardkit.errors import IllegalMoveError
from milesolver._kinds import Phase, Refusal, Status

_REASONS: dict[str, str] = {
    Refusal.GAME_OVER: "the hand is over",
    Refusal.NOT_IN_HAND: "there is no {card} in the hand",
    Refusal.WRONG_SAFETY: "{card} does not answer {hazard}",
    Refusal.OWN_SIDE: "{card} is played on another side, and {side} is the mover's own",
    Refusal.NO_SUCH_SIDE: "there is no side {target}",
    Refusal.NOT_ROLLING: "{card} needs a rolling car, and this one {status}",
    Refusal.PAST_GOAL: "{card} would make {miles} miles, past the goal of {goal}",
    Refusal.OVER_LIMIT: "{card} is over the speed limit of {limit}",
    Refusal.OVER_CAP: "200 is over the cap: a car may play {cap} of them",
    Refusal.NOTHING_TO_MEND: "{card} mends {hazard}, and the car {status}",
    Refusal.NOT_STOPPED: "{card} needs a stopped car, and this one {status}",
    Refusal.NOT_LIMITED: "{card} needs a speed limit, and the car has none",
    Refusal.PROTECTED: "{side} is safe from {card}: it has {safety}",
    Refusal.ALREADY_HALTED: "{card} needs a rolling car, and {side} {status}",
    Refusal.ALREADY_LIMITED: "{side} is already under a speed limit",
}
_WRONG_PHASE = {
    Phase.PLAY: "a turn is one play or one discard, not {kind}",
    Phase.RESPOND: "{hazard} was just played, so the choice is coup_fourre or pass, not {kind}",
    Phase.EXTEND: "the car has made {goal} miles, so the choice is finish or extend, not {kind}",
    Phase.DRAW: "the turn begins with draw, from the stock, or take, for the top discard; not {kind}",
}
_STATUSES = {
    Status.ROLLING: "is rolling",
    Status.STOPPED: "is stopped",
    Status.OUT_OF_GAS: "is out of gas",
    Status.FLAT_TIRE: "has a flat tire",
    Status.ACCIDENT: "has had an accident",
}


def malformed(message: str) -> IllegalMoveError:
    return IllegalMoveError(message, code=Refusal.MALFORMED)


def refusal(code: Refusal, card: object, side: int | None, **facts: Any) -> IllegalMoveError:
    error = IllegalMoveError(code=code, card=card, seat=side, target=side, **facts)
    error.args = (reason(error),)
    return error


def reason(
    error: IllegalMoveError, card_name: Callable[[Any], str] = str, side_name: Callable[[int], str] = "side {}".format
) -> str:
    facts: dict[str, Any] = error._facts
    if not facts:
        return str(error)
    words = _WRONG_PHASE[facts["phase"]] if error.code == Refusal.WRONG_PHASE else _REASONS[error.code]
    cards = {"card": error.card, "hazard": facts.get("hazard"), "safety": facts.get("safety")}
    named = {name: card_name(card) for name, card in cards.items() if card is not None}
    side = side_name(error.seat or 0) if "{side}" in words else None
    return words.format_map(facts | named | {"side": side, "status": _STATUSES.get(facts.get("status", ""))})
