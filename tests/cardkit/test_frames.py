"""The real pandas, polars and Arrow, through both games' batch functions."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from cooncan import CardSet, batch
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
