"""How far from the end of the stock `solve` reaches, in hands that `greedy` plays against itself."""

import statistics
import time
from collections.abc import Iterator
from itertools import count, islice

from _cardkit.harness import Figure, Result, show_seconds
from milesolver import State, bot, mille_bornes, solve

STOCK_SIZES = (0, 4, 8, 12)
HANDS = 40


def measure() -> Iterator[Result]:
    for size in STOCK_SIZES:
        seconds = []
        for state in islice(_endgames(size), HANDS):
            started = time.process_time()
            solve(state)
            seconds.append(time.process_time() - started)
        times = f"median {show_seconds(statistics.median(seconds))}, longest {show_seconds(max(seconds))}"
        yield Figure(f"solve with {size} in stock, {HANDS} hands", times)


def _endgames(stock_size: int) -> Iterator[State]:
    greedy = bot("greedy", 0)
    for seed in count():
        state = State.deal(seed, mille_bornes(2))
        while state.to_move is not None and len(state.stock) > stock_size:
            state = state.play(greedy(state.view(state.to_move)))
        if not state.is_over:
            yield state
