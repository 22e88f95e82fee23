import random

import numpy as np
import pytest

from milesolver import Car, CardError, PositionError, batch, legal_moves
from tests.milesolver.tables import BOXED, every_preset, played_hand, rolling


def turns(rules, hands=4):
    """(hand, cars with the mover's first, goal) for each turn."""
    for seed in range(hands):
        for state in played_hand(seed, rules):
            if state.phase == "play":
                side = state.to_move % len(state.cars)
                yield state.hands[state.to_move], state.cars[side:] + state.cars[:side], state.goal


@pytest.fixture
def arrays():
    hands, cars, goals = zip(*turns(BOXED, 1), strict=True)
    return *batch.encode(hands, cars), np.array(goals)


@every_preset
def test_masks_are_the_scalar_moves(rules):
    hands, cars, goals = zip(*turns(rules), strict=True)
    masks = batch.legal_moves(*batch.encode(hands, cars), rules, goal=goals)
    assert (masks.dtype, masks.shape) == (bool, (len(hands), 43))
    assert batch.decode(masks) == [
        legal_moves(hand, car, rest, rules, goal=goal) for hand, (car, *rest), goal in turns(rules)
    ]


def test_the_layout_is_as_documented():
    hands, cars = batch.encode(["25, 25, stop"], [[Car(450, "flat_tire", True, "driving_ace", 2, 1), Car()]])
    assert hands.tolist() == [[2, *[0] * 17, 1]]
    assert cars.tolist() == [[[450, 3, 1, 4, 2, 1], [0, 1, 0, 0, 0, 0]]]


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda array: array.astype(np.uint64),
        lambda array: array.astype(">i2"),
        lambda array: np.repeat(array, 2, axis=0)[::2],
        lambda array: np.broadcast_to(array, array.shape),
    ],
)
def test_any_integer_array_will_do(arrays, convert):
    hands, cars, goals = arrays
    expected = batch.legal_moves(hands, cars, BOXED, goal=goals)
    assert (batch.legal_moves(convert(hands), convert(cars), BOXED, goal=convert(goals)) == expected).all()


def test_threads_agree_and_name_the_first_bad_row():
    hands, cars = (np.repeat(array, 100_000, axis=0) for array in batch.encode(["100"], [[rolling(), Car()]]))
    assert (batch.legal_moves(hands, cars, threads=3) == batch.legal_moves(hands[:1], cars[:1])).all()
    cars[[70_000, 99_999], 1, 0] = 30
    with pytest.raises(PositionError, match="row 70000: a car cannot have 30 miles"):
        batch.legal_moves(hands, cars, threads=3)


def test_a_row_is_refused_exactly_when_the_scalar_call_refuses_it(arrays):
    chance, refused = random.Random(1), 0
    for _ in range(1500):
        row = chance.randrange(len(arrays[0]))
        hands, cars, goals = (array[row : row + 1].astype(np.int64) for array in arrays)
        changed = chance.choice([hands, hands, cars, cars, cars, goals]).reshape(-1)
        changed[chance.randrange(len(changed))] = chance.choice([-1, 0, 1, 1, 2, 3, 4, 5, 8, 16, 700, 1000, 2**16 + 1])
        with pytest.raises(PositionError) as scalar:
            batch._refuse(0, hands, cars, goals, BOXED)
        if "changed while" in str(scalar.value):  # the scalar checks found nothing wrong
            assert batch.legal_moves(hands, cars, BOXED, goal=goals).any()
        else:
            refused += 1
            with pytest.raises(PositionError, match="row 0: "):
                batch.legal_moves(hands, cars, BOXED, goal=goals)
    assert 300 < refused < 1400


@pytest.mark.parametrize("name", ["hands", "cars", "goal"])
def test_a_masked_entry_is_not_read_as_data(arrays, name):
    given = dict(zip(("hands", "cars", "goal"), arrays, strict=True))
    given[name] = np.ma.masked_equal(given[name], given[name].max())
    with pytest.raises(PositionError, match=f"{name} has masked entries"):
        batch.legal_moves(**given, rules=BOXED)


def test_no_rows_give_no_masks():
    assert batch.legal_moves([], []).shape == batch.legal_moves(*batch.encode([], [])).shape == (0, 43)


def test_wrong_arrays_are_refused(arrays):
    hands, cars, _ = arrays
    with pytest.raises(TypeError, match="integers, not float64"):
        batch.legal_moves(hands / 1, cars, BOXED)
    with pytest.raises(PositionError, match=r"shape \(n, 2, 6\)"):
        batch.legal_moves(hands, cars[:, 0], BOXED)
    with pytest.raises(PositionError, match="hands has 1 row, cars 2"):
        batch.legal_moves(hands[:1], cars[:2], BOXED)
    with pytest.raises(CardError, match="row 1: 'gaz'"):
        batch.encode(["gas", "gaz"], [[Car(), Car()]] * 2)


@pytest.mark.parametrize("hands", [["25, 25", "roll, stop"], [["25", "25"], ["roll", "stop"]]])
def test_encode_reads_arrays_of_text(hands):
    counts, _ = batch.encode(np.array(hands), [[Car(), Car()]] * 2)
    held = [[str(card) for card in np.repeat(np.array(batch.CARDS, object), row)] for row in counts]
    assert [sorted(cards) for cards in held] == [["25", "25"], ["roll", "stop"]]
