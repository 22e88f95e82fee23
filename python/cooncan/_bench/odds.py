"""Exact odds: beside the reference where that can keep up, and then at the depths that players ask about."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from _cardkit.harness import Figure, Ratio, Result, require_agreement, seconds_each, show_seconds
from cooncan import Record, batch, games, odds, reference


def measure() -> Iterator[Result]:
    hands = list(map(str, batch.decode(batch.deal(60, seed=1)[0])))
    ours, theirs = partial(_at_two_draws, odds, hands[:8]), partial(_at_two_draws, reference.odds, hands[:8])
    require_agreement("odds", ours(), theirs())
    yield Ratio("odds, an opening hand, 2 draws", seconds_each(ours, 8), "the reference", seconds_each(theirs, 8, 1))
    for draws, count in (5, 60), (8, 30):
        times = [seconds_each(partial(odds, hand, draws=draws), 1, 1) for hand in hands[:count]]
        yield Figure(f"odds, {count} opening hands, {draws} draws", _spread(times))
    times = []
    for end in games(["greedy"] * 2, 200):
        for view in [state.view() for state in Record.of(end).states[:-1] if len(state.stock) == 10][:1]:
            times.append(seconds_each(partial(odds, view.hand, view.melds[view.seat], view.gone, draws=10), 1, 1))
    yield Figure(f"odds, {len(times)} hands in play, to the end of a stock of ten", _spread(times))


def _at_two_draws(call: Callable[..., object], hands: list[str]) -> list[object]:
    return [call(hand, draws=2) for hand in hands]


def _spread(times: list[float]) -> str:
    return f"median {show_seconds(statistics.median(times))}, longest {show_seconds(max(times))}"
