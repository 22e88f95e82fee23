"""The experts' race, on moves whose returns are known."""

from itertools import cycle, islice

from _cardkit.opponents.advice import race

LAP = 40


def run_race(returns, budget=4000):
    """`returns` has each move's, sample by sample and then over again. Gives the choice, and each lap's field."""
    fields = []

    def simulate(moves, seed, start, stop):
        fields.append(moves)
        rows = [list(islice(cycle(returns[move]), start, stop)) for move in moves]
        gaps = [[value - first for value, first in zip(row, rows[0], strict=True)] for row in rows]
        return [
            (sum(row), sum(v * v for v in row), sum(v * v for v in gap)) for row, gap in zip(rows, gaps, strict=True)
        ]

    return race(list(returns), simulate, 0, budget=budget, lap=LAP, doubt=0.5, hope=1.5), fields


def test_a_certain_gain_wins_in_one_lap():
    assert run_race({"first": [0], "worse": [-1], "better": [1]}) == ("better", [["first", "worse", "better"]])


def test_an_equal_rival_does_not_displace_the_first_move():
    assert run_race({"first": [1, -1], "same": [1, -1]}) == ("first", [["first", "same"]])


def test_the_budget_goes_to_the_close_choice():
    choice, fields = run_race({"first": [1, -1], "close": [-1, 1], "poor": [-1]})
    assert choice == "first"
    assert fields[1:] == [["first", "close"]] * (len(fields) - 1)
    assert 4000 <= LAP * sum(map(len, fields)) < 4000 + 2 * LAP


def test_a_small_gain_counts_only_once_it_is_a_standard_error():
    returns = {"first": [0], "better": [1] * 21 + [-1] * 19}
    assert [run_race(returns, budget)[0] for budget in (400, 4000)] == ["first", "better"]
