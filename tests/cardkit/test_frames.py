"""The real pandas, polars and Arrow, through both games' batch functions."""

import inspect
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from cooncan import Card, CardSet, batch
from milesolver import Car
from milesolver import batch as miles

TABLES = {
    "pandas": lambda rows: pd.DataFrame(rows),
    "nullable": lambda rows: pd.DataFrame(rows).convert_dtypes(),
    "arrow-backed": lambda rows: pd.DataFrame(rows).convert_dtypes(dtype_backend="pyarrow"),
    "polars": lambda rows: pl.DataFrame(rows, orient="row"),
    "arrow": lambda rows: pa.table({str(place): cells for place, cells in enumerate(zip(*rows, strict=True))}),
    "record-batch": lambda rows: TABLES["arrow"](rows).to_batches()[0],
    "objects": lambda rows: np.array(rows, dtype=object),
}
COLUMNS = {
    "pandas": lambda cells: pd.Series(cells, index=range(len(cells), 0, -1)),
    "nullable": lambda cells: pd.Series(cells, dtype=object).convert_dtypes(),
    "arrow-backed": lambda cells: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(cells))),
    "polars": pl.Series,
    "arrow": pa.array,
    "chunked": lambda cells: pa.chunked_array([pa.array(cells)[:1], pa.array(cells)[1:]]),
    "scalars": lambda cells: list(pa.array(cells)),
}
each_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
each_column = pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)

FIELDS = ("miles", "status", "limited", "safeties", "two_hundreds", "coups")
MASKS = [CardSet("AC 2C 3C").mask, CardSet("KD KH KS").mask]
CARS = [[Car(75, "rolling", limited=True), Car()], [Car(), Car(25, "rolling")]]
HANDS, ROWS = miles.encode(["100, roll", "stop, 25"], CARS)


@each_table
def test_a_table_has_a_hand_in_each_row(table):
    assert batch.encode(table([["AC", "2C", "3C"], ["KD", "KH", "KS"]])).tolist() == MASKS
    assert batch.encode(table([[0, 1, 2], [19, 29, 39]])).tolist() == MASKS
    assert np.array_equal(miles.encode(table([["100", "roll"], ["stop", "25"]]), pd.DataFrame(CARS))[0], HANDS)
    with pytest.raises(ValueError, match="row 1: a card is missing"):
        batch.encode(table([["AC", "2C"], ["KD", None]]))


@pytest.mark.parametrize("name", ["pandas", "polars", "arrow"])
def test_a_table_of_one_column_is_that_column(name):
    assert batch.encode(TABLES[name]([["AC 2C 3C"], ["KD KH KS"]])).tolist() == MASKS
    assert batch.encode(TABLES[name]([[0], [1]])).tolist() == [1, 2]


@each_column
def test_a_column_has_a_hand_in_each_cell(column):
    for cells in (["AC 2C 3C", "KD KH KS"], [["AC", "2C", "3C"], ["KD", "KH", "KS"]], [[0, 1, 2], [19, 29, 39]]):
        assert batch.encode(column(cells)).tolist() == MASKS
    assert np.array_equal(miles.encode(column(["100, roll", "stop, 25"]), CARS)[0], HANDS)
    for encode in (batch.encode, lambda hands: miles.encode(hands, CARS)):
        with pytest.raises(ValueError, match="row 1: the value is missing"):
            encode(column(["", None]))


@each_column
def test_a_column_of_integers(column):
    holdings, upcards = batch.deal(3, seed=1)
    assert np.array_equal(batch.points(column(holdings.tolist())), batch.points(holdings))
    with pytest.raises(ValueError, match="row 2: upcards has a missing value"):
        batch.can_go_coon_can(holdings, column([*upcards[:2].tolist(), None]))
    with pytest.raises(TypeError, match="must be integers, not float"):
        batch.points(column([1.5]))
    with pytest.raises(ValueError, match="row 1: goal has a missing value"):
        miles.legal_moves(HANDS, ROWS, goal=column([1000, None]))


@each_table
def test_a_table_of_counts(table):
    masks = miles.legal_moves(HANDS, ROWS)
    assert np.array_equal(miles.legal_moves(table(HANDS.tolist()), ROWS.astype(object)), masks)
    assert miles.decode(table(masks.tolist())) == miles.decode(masks)
    with pytest.raises(ValueError, match="row 1: hands has a missing value"):
        miles.legal_moves(table([HANDS[0].tolist(), [None, *HANDS[1, 1:].tolist()]]), ROWS)


@pytest.mark.parametrize("name", ["pandas", "polars", "arrow"])
def test_columns_of_lists(name):
    hands, cars = (COLUMNS[name](array.tolist()) for array in (HANDS, ROWS))
    assert np.array_equal(miles.legal_moves(hands, cars), miles.legal_moves(HANDS, ROWS))
    hands = TABLES[name]([[row] for row in HANDS.tolist()])
    assert np.array_equal(miles.legal_moves(hands, cars), miles.legal_moves(HANDS, ROWS))


def test_numbers_too_large_are_refused_whole():
    hands = HANDS.astype(object)
    hands[1, 0] = 2**64 + 1
    with pytest.raises(ValueError, match="row 1: the count of 25"):
        miles.legal_moves(hands, ROWS)


def test_none_of_the_libraries_is_imported():
    program = """
import sys, cooncan.batch, milesolver.batch
cooncan.batch.points(cooncan.batch.encode([["ace of clubs"]]).tolist())
assert not {"pandas", "polars", "pyarrow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


each_library = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])


def named(array, headings):
    """The columns, in another order."""
    return dict(sorted(zip(map(str, headings), array.T.tolist(), strict=True)))


@each_library
def test_columns_are_read_by_name(frame):
    masks, counts = miles.legal_moves(HANDS, ROWS), named(HANDS, miles.CARDS)
    cars = named(ROWS.reshape(2, 12), [car + field for car in ("", "opponent_") for field in FIELDS])
    held = {card: column for card, column in counts.items() if any(column)}
    for hands in (frame(counts), frame(held), [row for _, row in pd.DataFrame(counts).iterrows()]):
        assert np.array_equal(miles.legal_moves(hands, ROWS), masks)
    for table in (frame(cars), [frame(named(position, FIELDS)) for position in ROWS]):
        assert np.array_equal(miles.legal_moves(HANDS, table), masks)
    assert miles.decode(frame(named(masks, miles.MOVES))) == miles.decode(masks)
    with pytest.raises(ValueError, match="by its headings or by the order of its columns, since 'id'"):
        miles.legal_moves(frame(held | {"id": [1, 2]}), ROWS)
    with pytest.raises(ValueError, match="two columns for roll"):
        miles.legal_moves(frame(held | {"go": [0, 0]}), ROWS)
    with pytest.raises(ValueError, match="no column 'status'"):
        miles.legal_moves(HANDS, frame({name: cells for name, cells in cars.items() if name != "status"}))


def test_columns_in_order_may_have_any_names():
    hands = pd.DataFrame(HANDS, columns=[*map(str, miles.CARDS[:5]), *"abcdefghijklmn"])
    assert np.array_equal(miles.legal_moves(hands, ROWS), miles.legal_moves(HANDS, ROWS))


def test_cars_are_encoded_by_name():
    cars = pd.DataFrame(CARS, columns=["car", "opponent"])[["opponent", "car"]]
    assert np.array_equal(miles.encode(["", ""], cars)[1], ROWS)


@each_library
def test_one_column_of_numbers_pairs_off_with_another(frame):
    holdings = frame({"h": [CardSet("AC 2C 3C 4C 5C 6C 7C JC 6H 6S").mask] * 3})
    assert batch.can_go_coon_can(holdings, pd.Series([10, 15, 12])).tolist() == [False, True, False]
    assert batch.can_go_coon_can(holdings, [10, 15]).tolist() == [[False, True]] * 3
    assert batch.decode(frame({"h": MASKS})) == batch.decode(MASKS)
    goals = frame({"goal": [1000, 1000]})
    assert np.array_equal(miles.legal_moves(HANDS, ROWS, goal=goals), miles.legal_moves(HANDS, ROWS))


@pytest.mark.parametrize(
    "saved",
    [
        pa.Table.from_pandas,
        lambda table: pa.Table.from_pandas(table.rename_axis("deal")),
        lambda table: pl.from_arrow(pa.Table.from_pandas(table)),
        lambda table: pd.read_csv(io.StringIO(table.to_csv())),
        lambda table: pl.read_csv(io.StringIO(table.to_csv())),
        pd.DataFrame.reset_index,
    ],
)
def test_a_saved_index_is_no_card(saved):
    def table(rows):
        return saved(pd.DataFrame([rows[0], rows[1], rows[1]], index=[7, 3, 4]).rename(columns=str))

    assert batch.encode(table([[0, 1, 2], [19, 29, 39]])).tolist() == [*MASKS, MASKS[1]]
    assert np.array_equal(miles.encode(table([["100", "roll"], ["stop", "25"]]), [CARS[0]] * 3)[0], HANDS[[0, 1, 1]])
    masks = miles.legal_moves(HANDS, ROWS)[[0, 1, 1]]
    assert np.array_equal(miles.legal_moves(table(HANDS.tolist()), ROWS[[0, 1, 1]]), masks)


@each_library
def test_whole_floats_in_a_table(frame):
    hands = miles.encode(frame({"a": [100.0, 25.0], "b": ["roll", "stop"]}), CARS)[0]
    assert np.array_equal(hands, HANDS)
    assert batch.encode(frame({"a": [0.0, 19.0], "b": [1, 29], "c": [2.0, 39.0]})).tolist() == MASKS
    assert batch.decode(frame({"mask": np.array(MASKS, float)})) == batch.decode(MASKS)
    with pytest.raises(ValueError, match="row 1: a card is missing"):
        miles.encode(frame({"a": [100.0, None], "b": [25, 25]}), CARS)
    with pytest.raises(TypeError, match="not float"):
        miles.encode(frame({"a": [100.5, 25.0]}), CARS)
    with pytest.raises(TypeError, match="not float32"):  # which has rounded the mask
        batch.decode(frame({"mask": np.array([2**39 + 1], np.float32)}))


@each_library
def test_a_holding_under_headings(frame):
    for melds in (["2C 3C 4C / 5D 5H 5S", None], [[["2C", "3C", "4C"], ["5D", "5H", "5S"]], []]):
        found = batch.encode(frame({"hand": ["KH KS", "AC"], "melds": melds}))
        assert batch.decode(found) == [CardSet("KH KS 2C 3C 4C 5D 5H 5S"), CardSet("AC")]
    assert batch.decode(batch.encode(frame({"KH": [1, 1], "KS": [0, 1]}))) == [CardSet("KH"), CardSet("KH KS")]
    assert batch.encode(frame({"c1": [0], "c2": [1], "c3": [2]})).tolist() == MASKS[:1]
    with pytest.raises(ValueError, match="'gone' may be part of each holding or not"):
        batch.encode(frame({"hand": ["KH"], "gone": ["AC"]}))
    with pytest.raises(ValueError, match="row 0: KH appears twice"):
        batch.encode(frame({"hand": ["KH"], "melds": ["KH KS KD"]}))


def test_a_series_with_labels():
    for cards in (["KH"], [29], [Card("KH")]):
        assert CardSet(pd.Series(cards).value_counts()) == CardSet("KH")
    for row in ({"c1": 29, "c2": 39}, {"h2": "KH", "h3": "KS"}, {"KH": True, "KS": True}, {"HK": 1, "SK": 1}):
        assert CardSet(pd.Series(row)) == CardSet("KH KS")
    for read in (CardSet, lambda hand: batch.encode([hand])):
        with pytest.raises(ValueError, match="all its keys or only the true ones"):
            read(pd.Series({"KH": 1, "KS": 0}))
    row = pd.Series({"rank": 7, "suit": "S"})
    assert (Card(row), CardSet(row), CardSet([row])) == (Card("7S"), CardSet("7S"), CardSet("7S"))
    with pytest.raises(TypeError, match="a Series keyed by cards"):
        miles.encode([pd.Series(["roll"]).value_counts()], CARS[:1])


def test_help_shows_a_short_signature():
    assert all(len(str(inspect.signature(function))) < 250 for function in (batch.distance, miles.legal_moves))
