"""A fixed opponent. It uses the public interface alone and must never change, so margins compare across releases."""

from milesolver import Move, View

SAFETY_THAT_REPLACES = {
    "gas": "extra_tank",
    "spare_tire": "puncture_proof",
    "repairs": "driving_ace",
    "end_of_limit": "right_of_way",
    "roll": "right_of_way",
}
SAFETIES = set(SAFETY_THAT_REPLACES.values())
WORTH_KEEPING = {"25": 2, "50": 3, "75": 4, "100": 6, "200": 7, "roll": 9, "end_of_limit": 5, "speed_limit": 5}
USUAL_WORTH = 8


def racer(view: View) -> Move:
    """Protect, repair, attack, then drive; with nothing to play, discard the least useful card."""
    cars = view.cars
    car = cars[view.seat % len(cars)]
    hand = [str(card) for card in view.hand]
    laid = {str(card) for card in car.safeties}
    left = view.goal - car.miles

    def cost_of_discarding(card: str) -> float:
        if SAFETY_THAT_REPLACES.get(card) in laid or (card.isdigit() and int(card) > left):
            return 0
        return 100 * (card in SAFETIES) + WORTH_KEEPING.get(card, USUAL_WORTH) / hand.count(card)

    def worth_of_driving(miles: int) -> float:
        if miles == left:
            return 1000
        stranded = left - miles == 25 and "25" not in hand
        return miles / 10 - 9 * stranded + 10

    def worth(move: Move) -> float:
        card = str(move.card)
        if move.kind == "discard":
            return -cost_of_discarding(card)
        if move.kind != "play":
            return move.kind in ("coup_fourre", "finish")
        if card.isdigit():
            return worth_of_driving(int(card))
        return 2000 if card in SAFETIES else 300 if card in SAFETY_THAT_REPLACES else 200

    return max(sorted(view.legal_moves(), key=str), key=worth)  # ties go to the first in alphabetical order
