import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import given, settings

from _cardkit.parallel.deadline import Deadline
from cooncan import STANDARD, CardSet, Move, PositionError, Rules, SearchLimitError, State, mexican, move_values, solve
from cooncan._core.search import Solver
from cooncan._weights import evaluator
from cooncan.testing import rule_sets, states
from tests.cooncan.known import table_of, vectors

SHORTCUTS = {"memory": 1, "lenient": 2, "dominance": 4, "idle": 8, "futility": 16}
two_seats = rule_sets().filter(lambda rules: rules.players == 2)
unfinished = two_seats.flatmap(states).filter(lambda state: state.phase not in ("exchange", "over"))


def with_stock_cut(state, size):
    fields = {name: getattr(state, name) for name in ("hands", "melds", "upcard", "phase", "to_move", "rules")}
    return State.from_position(**fields, stock=state.stock[:size], dead=state.dead | CardSet(state.stock[size:]))


def replayed_value(state, line):
    end = state
    for move in line:
        end = end.play(move)
    assert end.is_over
    return end.returns[state.to_move]


def test_known_values_and_their_lines():
    for vector in vectors("solved.jsonl"):
        state = State.from_cards(vector["hands"], vector["stock"], dead=vector.get("dead"))
        solution = solve(state)
        assert solution.value == vector["value"] == replayed_value(state, solution.line)
        assert (solution.move, solution.nodes > 0) == (solution.line[0], True)


class TooLargeError(Exception):
    pass


def minimax_values(state, most_positions):
    @cache
    def value(state):
        """For seat 0. Every move of every position is tried."""
        if value.cache_info().currsize > most_positions:
            raise TooLargeError
        if state.is_over:
            return state.returns[0]
        return (min if state.to_move else max)([value(state.play(move)) for move in state.legal_moves()])

    return {move: value(state.play(move)) * (-1 if state.to_move else 1) for move in state.legal_moves()}


def test_short_stocks_against_minimax():
    outcomes = []

    @given(unfinished)
    @settings(max_examples=150)
    def compare(state):
        for size in (3, 0):
            short = with_stock_cut(state, size)
            try:
                expected = minimax_values(short, 3000)
            except TooLargeError:
                continue
            solution = solve(short)
            assert move_values(short) == expected
            assert solution.value == expected[solution.move] == max(expected.values())
            outcomes.extend(expected.values())
            return

    compare()
    assert min(map(outcomes.count, (-1, 0, 1))) > 10


@pytest.mark.parametrize("fields", vectors("subtle.jsonl"), ids=["next card forced", "same cards", "hit after a draw"])
def test_positions_that_turn_on_how_a_table_lies(fields):
    state = State.from_json(json.dumps(fields))
    assert move_values(state) == minimax_values(state, 10**6)


def test_an_exchange_against_minimax():
    hands = ["6C 6D 7H JH QH AS 6S", "5C 2D 3D 4D 5D 7D 5H"]
    dead = ~CardSet(" ".join(hands)) - CardSet("KH 5S 6H")
    state = State.from_cards(hands, "KH 5S 6H", Rules(hand_size=7, exchange=True), dead=dead)
    expected = minimax_values(state, 10**6)
    assert move_values(state) == expected
    assert set(expected.values()) == {-1, 0, 1}
    assert replayed_value(state, solve(state).line) == max(expected.values())


@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_each_shortcut_against_the_search_without_it(shortcut):
    def values(state, shortcuts):
        return Solver(Deadline(None), shortcuts).move_values(state)

    @given(unfinished)
    @settings(max_examples=40)
    def compare(state):
        state = with_stock_cut(state, 9)
        assert values(state, 31) == values(state, 31 - SHORTCUTS[shortcut])

    compare()
    for rules in (mexican(), STANDARD):
        quick, slow = Solver(Deadline(None)), Solver(Deadline(None), 31 - SHORTCUTS[shortcut])
        for seed in range(12):
            assert quick.value(State.deal(seed, rules)) == slow.value(State.deal(seed, rules))
        assert quick.nodes != slow.nodes


@given(two_seats.flatmap(states).filter(lambda state: not state.is_over))
@settings(max_examples=40)
def test_every_move_of_a_line_keeps_the_value(state):
    value, line = Solver(Deadline(None)).solve(state, evaluator())
    assert replayed_value(state, line) == value
    seat = state.to_move
    for move in line[:6]:
        assert solve(state).value == (value if state.to_move == seat else -value)
        state = state.play(move)


def test_a_hit_on_an_empty_hand_has_the_value_of_a_loss():
    tables = [None, "AC 2C 3C / 4D 4H 4S / 7H JH QH KH"]
    state = table_of(["5D 6D 4C 2H 6H AS 3S 5S 7S KS", ""], tables, "7D", stock="")
    values = move_values(state)
    assert (values[Move.parse("hit 4C @1: 5D 6D 7D")], solve(state).value) == (-1, 0)


def test_threads_agree():
    deals = [State.deal(seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, deals)) == list(map(solve, deals))


def test_limits_and_refusals():
    state = State.deal(1)
    for search in (solve, move_values):
        with pytest.raises(SearchLimitError, match="no exact answer"):
            search(state, seconds=1e-9)
        with pytest.raises(PositionError, match="two seats"):
            search(State.deal(1, mexican(3)))
        with pytest.raises(ValueError, match="memory_mb"):
            search(state, memory_mb=0)
        with pytest.raises(TypeError, match="all cards known"):
            search(state.view(0))
    assert solve(state, memory_mb=1, seconds=600) == solve(state)
    for move in solve(state).line:
        state = state.play(move)
    assert move_values(state) == {}
    with pytest.raises(PositionError, match="over"):
        solve(state)


def test_a_search_stops_in_the_middle():
    class Impatient(Deadline):
        looks = 0

        def check(self):
            self.looks += 1
            if self.looks > 1:
                raise KeyboardInterrupt

    solver = Solver(Impatient(None), 0)  # with no shortcuts it would not finish
    with pytest.raises(KeyboardInterrupt):
        solver.value(State.deal(1))
