import random
from functools import cache

import pytest

from _cardkit.parallel import deadline
from milesolver import THOUSAND_MILER, Car, PositionError, SearchLimitError, State, mille_bornes, move_values, solve
from tests.milesolver.tables import BOXED, after, names, played_hand, position, rolling

SOLVABLE = [
    BOXED,
    mille_bornes(2, safety_restarts=True, goal=1000),
    mille_bornes(2, auto_safeties=True, roll_after_remedy=False),
    mille_bornes(2, scoring=False),
]


@cache
def minimax(state):
    """Seat 0's return, with no pruning of any kind."""
    if state.is_over:
        return state.returns[0]
    return (max, min)[state.to_move](minimax(state.play(move)) for move in state.legal_moves())


def small_endgames(rules, count):
    """Real cars, with a few of the remaining cards dealt afresh."""
    chance = random.Random(1)
    for seed in range(count):
        state = chance.choice([state for state in played_hand(seed, rules) if state.phase == "play"][-25:])
        loose = [*state.hands[0], *state.hands[1], *state.stock[:8]]
        loose = [card for card in loose if not (rules.auto_safeties and card._index in range(10, 14))]
        if len(loose) >= 9:
            cards = chance.sample(loose, 9)
            hands = [cards[:4], cards[4:7]][:: 1 - 2 * state.to_move]
            fields = {"to_move": state.to_move, "extended_by": state.extended_by, "rules": rules}
            yield position(*hands, cars=state.cars, stock=cards[7 : 7 + seed % 3], **fields)


@pytest.mark.parametrize("rules", SOLVABLE, ids=range(len(SOLVABLE)))
def test_the_solver_agrees_with_plain_minimax(rules):
    values = set()
    for state in small_endgames(rules, 30):
        sign = 1 - 2 * state.to_move
        expected = {move: sign * minimax(state.play(move)) for move in state.legal_moves()}
        assert move_values(state) == expected
        solution = solve(state)
        assert solution.value == expected[solution.move] == max(expected.values())
        assert after(state, *solution.line).returns[state.to_move] == solution.value
        values.add(solution.value)
        minimax.cache_clear()
    assert len(values) >= 3


def test_a_safety_is_kept_for_a_coup_only_if_the_hazard_must_come():
    cars = [rolling(600), rolling(650)]
    solution = solve(position("stop, 100", "right_of_way, 50", cars=cars))
    assert names(solution.line) == ["play 100", "finish"]
    assert solution.value == 700 + 400 + 300 + 300 - 650


def test_the_choice_to_extend_is_solved():
    state = position("100, 200, 100", "", cars=[rolling(600, two_hundreds=1), Car(25)]).play("play 100")
    assert names(move_values(state)) == ["finish", "extend"]
    assert list(move_values(state).values()) == [700 + 700 - 25, 1000 + 700 + 200 - 25]


def test_a_small_table_gives_the_same_answer():
    state = next(
        state
        for seed in range(99)
        for state in played_hand(seed, BOXED)
        if len(state.stock) == 10 and not state.is_over
    )
    assert move_values(state, memory_mb=1) == move_values(state)


def test_a_search_stops_at_its_first_look_past_the_time(clock):
    looks = clock(deadline)
    with pytest.raises(SearchLimitError, match=r"2\.5 seconds"):
        solve(State.deal(1, BOXED), seconds=2.5)
    assert looks == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (State.deal(1, THOUSAND_MILER), "reshuffle"),
        (State.deal(1, mille_bornes(4)), "two players"),
        (position("25", "").play("play 25"), "over"),
    ],
)
def test_what_cannot_be_solved_is_refused(state, reason):
    with pytest.raises(PositionError, match=reason):
        solve(state)
