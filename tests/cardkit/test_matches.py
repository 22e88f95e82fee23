import math
import re
import statistics
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import cooncan
from _cardkit.opponents.estimates import share_interval
from _cardkit.parallel import executors
from cooncan import IllegalMoveError, State, bot, match


class Recorder:
    """Plays as `inner` does, and keeps the first view of each game."""

    def __init__(self, inner):
        self.inner, self.games = inner, []

    def reset(self, seed):
        self.inner.reset(seed)
        self.games.append([])

    def __call__(self, view):
        self.games[-1].append(view)
        return self.inner(view)


def test_each_deal_is_played_from_each_seat():
    a, b = Recorder(bot("greedy")), Recorder(bot("random"))
    match(a, b, 3, rules=cooncan.mexican(3))
    assert [{view.seat for view in game} for game in a.games] == [{0}, {1}, {2}] * 3
    assert [{view.seat for view in game} for game in b.games] == [{1, 2}, {0, 2}, {0, 1}] * 3
    assert a.games[0][0] == b.games[1][0] != a.games[3][0]


def test_the_interval_is_over_deals():
    def first(view):
        return view.legal_moves()[0]

    def last_pass(view):
        return next((move for move in reversed(view.legal_moves()) if move.kind == "pass"), first(view))

    rounds = zip(
        *(cooncan.games(seats, 200, seed=3) for seats in ([first, last_pass], [last_pass, first])), strict=True
    )
    by_deal = [(leading.returns[0] + dealing.returns[1]) / 2 for leading, dealing in rounds]
    result, mean = match(first, last_pass, 200, seed=3), statistics.mean(by_deal)
    reach = 1.972 * statistics.stdev(by_deal) / math.sqrt(200)  # Student's, for 199 degrees of freedom
    assert result.interval == pytest.approx((mean - reach, mean + reach), abs=1e-4)
    assert (result.wins + result.losses + result.draws, result.mean) == (400, (result.wins - result.losses) / 400)


def test_the_result_does_not_depend_on_the_executor():
    players = bot("random"), "greedy"
    alone = match(*players, 250, seed=1)
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as processes:
        for executor in (threads, processes):
            assert match(*players, 250, seed=1, executor=executor) == alone
    assert match(*players, 250, seed=2) != alone


@pytest.mark.parametrize(("fault", "error"), [(lambda: 1 / 0, RuntimeError), (lambda: "out", IllegalMoveError)])
def test_a_faulty_bot_is_reported_with_the_seed_that_repeats_it(fault, error):
    hands = []

    def faulty(view):
        if "AC" in view.hand and "KS" in view.hand and len(view.history) < 2:
            hands.append((view.seat, view.hand))
            return fault()
        return view.legal_moves()[-1]

    with pytest.raises(error, match="player b") as caught:
        match("greedy", faulty, 500)
    ((seat, hand),) = hands
    assert State.deal(int(re.search(r"deal seed (\d+)", str(caught.value))[1])).hands[seat] == hand


def test_work_in_flight_is_bounded():
    class Counting:
        submitted = 0

        def submit(self, work, *arguments):
            self.submitted += 1
            future = Future()
            future.set_result(work(*arguments))
            return future

    executor, waiting = Counting(), []
    executors.spread(range, 1000, 2, lambda _: waiting.append(executor.submitted - len(waiting)), executor=executor)
    assert (len(waiting), max(waiting)) == (500, executors.MAX_IN_FLIGHT)


def test_wilson_interval():
    assert share_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
