"""Whole deals: solved, and played at random from Python."""

from collections.abc import Iterator

from _cardkit.harness import (
    NO_OPENSPIEL,
    Figure,
    Ratio,
    Result,
    find_peer,
    gin_rummy_step_seconds,
    random_step_seconds,
    seconds_each,
    show_seconds,
)
from cooncan import State, reference, solve

DEALS = 1000


def measure() -> Iterator[Result]:
    deals = list(map(State.deal, range(DEALS)))
    yield Figure(
        f"solve, the mean of {DEALS:,} deals", show_seconds(seconds_each(lambda: list(map(solve, deals)), DEALS, 1))
    )
    ours, name = random_step_seconds(State.deal, 1000), "a step of a random game"
    yield Ratio(name, ours, "the reference", random_step_seconds(reference.State.deal, 10))
    if pyspiel := find_peer("pyspiel"):
        yield Ratio(name, ours, "OpenSpiel gin_rummy", gin_rummy_step_seconds(pyspiel, 50), 10)
    else:
        yield NO_OPENSPIEL
