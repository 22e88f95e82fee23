"""Errors and intervals of sampled figures."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

Z_95 = 1.959964


def standard_error(total: int | Fraction, squares: int | Fraction, count: int) -> float:
    """Returns a mean's error from exact sums, which no order of adding can change. It is infinite for one value."""
    if count < 2:
        return math.inf
    return math.sqrt((count * squares - total * total) / (count * count * (count - 1)))


def share_interval(hits: int, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    middle = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (count - hits) / count + Z_95**2 / 4)
    return max(0.0, (middle - reach) / (count + Z_95**2)), min(1.0, (middle + reach) / (count + Z_95**2))


def t_95(freedom: int) -> float:
    """Student's counterpart of `Z_95`, by Fisher's series. It is within 0.3% from 4 degrees of freedom."""
    z = Z_95
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    series: float = sum(term / freedom**power for power, term in enumerate(terms))
    return {1: 12.706, 2: 4.303, 3: 3.182}.get(freedom, series)


@dataclass
class Returns:
    """One value for each deal. The sums are exact, so that the order of adding cannot change them."""

    count: int = 0
    total: Fraction = field(default_factory=Fraction)
    squares: Fraction = field(default_factory=Fraction)
    stake: float = 0.0  # the most that one deal might win or lose, going by the games seen

    def add(self, value: Fraction, stake: float) -> None:
        self.merge(Returns(1, value, value * value, stake))

    def merge(self, other: "Returns") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.stake = max(self.stake, other.stake)

    @property
    def mean(self) -> float:
        return float(self.total / self.count)

    def interval(self, lowest: float, highest: float) -> tuple[float, float]:
        """Student's 95% interval, which has no width if the values are equal, and so is widened where it must be.

        An outcome that never came may still have the share that Wilson's interval allows it, and be worth a whole
        stake. With many deals, Student's is the wider. It stops at the values that are possible.
        """
        count, mean = self.count, self.mean
        if count < 2:
            return lowest, highest
        error = standard_error(self.total, self.squares, count)
        reach, unseen = t_95(count - 1) * error, share_interval(0, count)[1]
        below, above = unseen * (mean - max(lowest, -self.stake)), unseen * (self.stake - mean)
        return max(mean - max(reach, below), lowest), min(mean + max(reach, above), highest)
