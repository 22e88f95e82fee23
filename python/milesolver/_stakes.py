"""How much one hand can be worth."""

from milesolver._core.cars import Car, score
from milesolver._notation import SAFETIES
from milesolver._rules import Rules


def most_points(rules: Rules) -> int:
    """No side can win or lose more than this, under rules with scoring."""
    cars = [Car(1000, "rolling", safeties=SAFETIES, coups=4), *[Car()] * (rules._sides - 1)]
    return score(cars, winner=0, stock_empty=True, extended_by=0)[0].total + max(rules.goal - 1000, 0)
