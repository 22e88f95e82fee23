import itertools
import random
import tracemalloc

import numpy as np
import pytest

from milesolver import (
    THOUSAND_MILER,
    Car,
    CardError,
    PositionError,
    Rules,
    Status,
    batch,
    legal_moves,
    mille_bornes,
    reference,
)
from tests.milesolver.tables import BOXED, every_preset, played_hand, rolling

SAFETIES = [str(card) for card in batch.CARDS[10:14]]
BLOCK = 64  # rows, in the core
ODD_RULES = [
    mille_bornes(3, goal=25, speed_limit=200, max_two_hundreds=0),
    Rules(players=6, goal=3500, speed_limit=25, auto_safeties=False),
]


pytestmark = pytest.mark.usefixtures("each_kernel")


def by_reference(counts, fields, goal, rules):
    """A row's moves as text, or None if the reference refuses it."""
    if (
        min(counts) < 0
        or max(counts) > 8
        or any(not (0 <= c[1] < 5 and 0 <= c[2] < 2 and 0 <= c[3] < 16) for c in fields)
    ):
        return None
    hand = [str(card) for card, count in zip(batch.CARDS, counts, strict=True) for _ in range(count)]
    cars = [
        {
            "miles": miles,
            "status": list(Status)[status].value,
            "limited": limited == 1,
            "safeties": [card for place, card in enumerate(SAFETIES) if bits >> place & 1],
            "two_hundreds": two_hundreds,
            "coups": coups,
        }
        for miles, status, limited, bits, two_hundreds, coups in fields
    ]
    try:
        return reference.legal_moves(hand, cars[0], cars[1:], rules, goal=goal)
    except PositionError:
        return None


def by_kernel(counts, fields, goal, rules):
    """The same from the batch, with enough copies of the row to reach its tables."""
    hands, cars = np.broadcast_to(np.int16(counts), (9, 19)), np.broadcast_to(np.int16(fields), (9, len(fields), 6))
    try:
        return [str(move) for move in batch.decode(batch.legal_moves(hands, cars, rules, goal=goal)[-1:])[0]]
    except PositionError as error:
        return None if str(error).startswith("row 0: ") else error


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
    assert (masks.dtype, masks.shape) == (bool, (len(hands), 48 if rules.singly else 43))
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
        lambda array: array.astype(np.int32),
        lambda array: array.astype(np.uint16),
        lambda array: array.astype(">i2"),
        lambda array: array.astype(">i8"),
        lambda array: array.astype(np.int64, order="F"),
        lambda array: array[::-1].copy()[::-1],
        lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
        lambda array: np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
        lambda array: np.repeat(array, 2, axis=0)[::2],
        lambda array: np.broadcast_to(array, array.shape),
    ],
)
def test_any_integer_array_will_do(arrays, convert):
    hands, cars, goals = arrays
    expected = batch.legal_moves(hands, cars, BOXED, goal=goals)
    assert (batch.legal_moves(convert(hands), convert(cars), BOXED, goal=convert(goals)) == expected).all()


def test_threads_agree_and_name_the_first_bad_row():
    hands, cars = (np.repeat(array, 300_000, axis=0) for array in batch.encode(["100"], [[rolling(), Car()]]))
    assert (batch.legal_moves(hands, cars, threads=3) == batch.legal_moves(hands[:1], cars[:1])).all()
    cars[[170_000, 299_999], 1, 0] = 30
    with pytest.raises(PositionError, match="row 170000: a car cannot have 30 miles"):
        batch.legal_moves(hands, cars, threads=3)


@pytest.mark.parametrize("rules", [THOUSAND_MILER, BOXED, mille_bornes(6), *ODD_RULES], ids=repr)
def test_chance_rows_are_answered_or_refused_as_by_the_reference(rules):
    chance, refused = random.Random(1), 0
    for _ in range(500):
        goal = chance.choice([rules.goal, 1000]) if rules.extension else rules.goal
        kinds = chance.sample(range(19), chance.choice([3, 19]))
        counts = np.bincount(chance.choices(kinds, k=chance.randint(1, 7)), minlength=19).tolist()
        fields = []
        for _ in range(rules._sides):
            miles = chance.choice([25 * chance.randrange(goal // 25), max(goal - 25 * chance.randint(1, 9), 0)])
            rare = [chance.randrange(count) * (chance.random() < 0.2) for count in (16, 5, 3)]
            fields.append([miles, chance.choice([0, 0, 0, 1, 2, 3, 4]), chance.randrange(2), *rare])
        expected = by_reference(counts, fields, goal, rules)
        assert by_kernel(counts, fields, goal, rules) == expected
        refused += expected is None
    assert 50 < refused < 450


@pytest.mark.parametrize("side", range(3))
def test_every_look_of_a_car_on_every_side(side):
    rules = mille_bornes(3)
    hands = [[int(kind in kinds) for kind in range(19)] for kinds in ([2, 4, *range(5, 10)], [0, 1, *range(14, 19)])]
    for status, limited, bits, counts in itertools.product(range(5), range(2), range(16), hands):
        fields = [[0, 1, 0, 0, 0, 0]] * 3
        fields[side] = [400, status, limited, bits, bits % 3, status % 3]
        assert by_kernel(counts, fields, 700, rules) == by_reference(counts, fields, 700, rules)


def test_each_number_of_a_row_is_checked():
    row = [1, *[0] * 17, 1, 450, 0, 1, 4, 2, 1, 0, 2, 0, 0, 0, 0, 700]
    for place, value in itertools.product(range(32), [-32768, -1, 0, 1, 2, 3, 4, 5, 7, 8, 16, 256, 700, 1000, 4096]):
        *numbers, goal = (*row[:place], value, *row[place + 1 :])
        changed = numbers[:19], [numbers[19:25], numbers[25:]], goal, BOXED
        assert by_kernel(*changed) == by_reference(*changed)


@pytest.mark.parametrize("dtype", [np.int16, np.int64])
def test_the_first_bad_row_is_named_at_each_place_in_a_block(dtype):
    count = 2 * BLOCK + 5
    good = [np.repeat(array, count, axis=0) for array in (*batch.encode(["100"], [[rolling(), Car()]]), [700])]
    for row, which in itertools.product(range(count), range(3)):
        arrays = [array.astype(dtype) for array in good]
        numbers = arrays[which].reshape(count, -1)
        numbers[[row, -1], row % numbers.shape[1]] = 17
        with pytest.raises(PositionError, match=f"row {row}: "):
            batch.legal_moves(*arrays[:2], BOXED, goal=arrays[2])


@pytest.mark.parametrize(
    ("dtype", "miles"), [("i1", -106), ("u2", 2**15), ("i4", 2**16), ("u4", 2**31), ("i8", 2**32), ("u8", 2**63)]
)
@pytest.mark.parametrize("order", "CF")
def test_a_number_is_never_cut_down_to_a_good_one(dtype, miles, order):
    hands, cars = (np.repeat(array, 20, axis=0) for array in batch.encode(["100"], [[rolling(), Car()]]))
    cars = cars.astype(dtype, order=order)
    cars[13, 0, 0] = miles
    with pytest.raises(PositionError, match="row 13: miles must be from 0 to 3500"):
        batch.legal_moves(hands, cars)


def test_a_byte_holds_150_miles():
    hands, cars = batch.encode(["25, 100"], [[rolling(150), Car()]])
    masks = batch.legal_moves(hands.astype(np.uint8), cars.astype(np.uint8), Rules(goal=200))
    assert [str(move) for move in batch.decode(masks)[0]] == ["play 25", "discard 25", "discard 100"]


def test_a_batch_needs_no_memory_beyond_its_result():
    hands, cars = (np.repeat(a, 50_000, axis=0).astype(np.int64) for a in batch.encode(["100"], [[Car(), Car()]]))
    tracemalloc.start()
    try:
        masks = batch.legal_moves(hands, cars)
        assert tracemalloc.get_traced_memory()[1] < masks.nbytes + 100_000
    finally:
        tracemalloc.stop()


def test_rules_that_come_and_go_are_never_mistaken_for_each_other():
    hands, cars = (np.repeat(array, 9, axis=0) for array in batch.encode(["100"], [[rolling(), Car()]]))
    for goal in [75, 100] * 40 + list(range(25, 2000, 25)):
        assert batch.legal_moves(hands, cars, Rules(goal=goal))[0, 3] == (goal >= 100)
        assert len(legal_moves("100", rolling(), Car(), Rules(goal=goal))) == 1 + (goal >= 100)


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
    with pytest.raises(PositionError, match="hands has 1 row and cars 2"):
        batch.legal_moves(hands[:1], cars[:2], BOXED)
    with pytest.raises(CardError, match="row 1: 'gaz'"):
        batch.encode(["gas", "gaz"], [[Car(), Car()]] * 2)


@pytest.mark.parametrize("hands", [["25, 25", "roll, stop"], [["25", "25"], ["roll", "stop"]]])
def test_encode_reads_arrays_of_text(hands):
    counts, _ = batch.encode(np.array(hands), [[Car(), Car()]] * 2)
    held = [[str(card) for card in np.repeat(np.array(batch.CARDS, object), row)] for row in counts]
    assert [sorted(cards) for cards in held] == [["25", "25"], ["roll", "stop"]]
