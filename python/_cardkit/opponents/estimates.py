"""Errors and intervals of sampled figures."""

import math
from fractions import Fraction

Z_95 = 1.959964


def standard_error(total: int | Fraction, squares: int | Fraction, count: int) -> float:
    """Of a mean, from exact sums, so that the order of adding cannot change it. Infinite for a single value."""
    if count < 2:
        return math.inf
    return math.sqrt((count * squares - total * total) / (count * count * (count - 1)))


def share_interval(hits: int, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    middle = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (count - hits) / count + Z_95**2 / 4)
    return max(0.0, (middle - reach) / (count + Z_95**2)), min(1.0, (middle + reach) / (count + Z_95**2))
