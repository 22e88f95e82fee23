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

from cooncan import Card, CardSet, batch, envs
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
assert not {"narwhals", "pandas", "polars", "pyarrow"} & set(sys.modules)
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
    with pytest.raises(ValueError, match="has the column 'id'"):
        miles.legal_moves(frame(held | {"id": [1, 2]}), ROWS)
    with pytest.raises(ValueError, match="two columns for roll"):
        miles.legal_moves(frame(held | {"go": [0, 0]}), ROWS)
    with pytest.raises(ValueError, match="no column 'status'"):
        miles.legal_moves(HANDS, frame({name: cells for name, cells in cars.items() if name != "status"}))


@each_library
def test_only_a_numbered_column_is_read_by_its_place(frame):
    masks, columns = miles.legal_moves(HANDS, ROWS), HANDS.T.tolist()
    for heading in ("{}", "column_{}", "hand_{}"):
        hands = frame({heading.format(place): column for place, column in enumerate(columns)})
        assert np.array_equal(miles.legal_moves(hands, ROWS), masks)
    assert np.array_equal(miles.legal_moves(frame(named(HANDS, (f"hand_{card}" for card in miles.CARDS))), ROWS), masks)
    for headings in ([*miles.CARDS[:5], *"abcdefghijklmn"], [f"n_{card}" for card in miles.CARDS], range(19)):
        with pytest.raises(ValueError, match="hands has the column"):
            miles.legal_moves(frame(named(HANDS, headings)), ROWS)
    with pytest.raises(ValueError, match="cars has the column 'a'"):
        miles.legal_moves(HANDS, [frame(named(position, "abcdef")) for position in ROWS])
    with pytest.raises(ValueError, match="masks has the column 'm0'"):
        miles.decode(frame(named(masks, (f"m{place}" for place in range(43)))))
    with pytest.raises(ValueError, match="cars has the column 'them'"):
        miles.encode(["", ""], pd.DataFrame(CARS, columns=["them", "us"]))


@each_library
def test_frames_have_the_headings_of_files(frame):
    fields = ["km", "State", "speed limit", "safety", "200s", "coups"]
    cars = named(ROWS.reshape(2, 12), [f"{car} {field}" for car in ("my", "opp1") for field in fields])
    assert np.array_equal(miles.legal_moves(HANDS, frame(cars)), miles.legal_moves(HANDS, ROWS))
    assert batch.encode(frame({"My hand": ["AC"], "Laid": ["KD KH KS"]})).tolist() == [1 | MASKS[1]]


@pytest.mark.parametrize(
    "form",
    [
        *(pd.DataFrame, pl.DataFrame, pa.table),
        lambda columns: pd.DataFrame(columns).to_records(index=False),
        lambda columns: list(pd.DataFrame(columns).itertuples(index=False)),
        lambda columns: [row for _, row in pd.DataFrame(columns).iterrows()],
    ],
)
@pytest.mark.parametrize(
    ("encode", "cards"),
    [(batch.encode, ["7C", "KH"]), (lambda hands: miles.encode(hands, CARS[:1])[0], ["roll", "stop"])],
)
def test_a_column_that_is_no_card_is_named(form, encode, cards):
    first, second = ([card] for card in cards)
    for headings in (("c1", "c2"), ("first", "second")):
        columns = dict(zip(headings, (first, second), strict=True))
        assert np.array_equal(encode(form(columns)), encode([cards]))
        for stray in ([25], ["25"]):
            with pytest.raises(ValueError, match="column 'id'"):
                encode(form({"id": stray} | columns))
    with pytest.raises(ValueError, match="column 'drawn'"):
        encode(form({"card1": first, "card2": second, "drawn": first}))
    with pytest.raises(ValueError, match="column 'suit1'"):
        encode(form({"suit1": [1], "rank1": [25], "suit2": [2], "rank2": [3]}))


def test_headings_are_never_the_cards():
    from dask import dataframe

    columns = {"c1": ["KH", "KS"], "c2": ["QH", "QS"]}
    table = pd.DataFrame(columns)
    for hands in (columns, table.to_dict(), dataframe.from_pandas(table), pl.LazyFrame(columns)):
        for read in (batch.encode, CardSet, lambda hands: miles.encode(hands, CARS)):
            with pytest.raises((TypeError, ValueError), match=r"mapping|no rows yet"):
                read(hands)
    for rows in (table.to_dict("records"), [{"c1": 29, "c2": 39}]):
        with pytest.raises(ValueError, match="row 0: the mapping may mean its keys or its values"):
            batch.encode(rows)
    with pytest.raises(ValueError, match="under the heading KH, give 0 or 1"):
        batch.encode(pd.read_csv(io.StringIO("KH,KS\nAC,2C\n")))


@pytest.mark.parametrize(
    "column",
    [
        lambda cells: pa.table(pd.DataFrame({"u": pd.Categorical(cells)}))["u"],
        lambda cells: pa.array(cells).dictionary_encode(),
        lambda cells: pa.table({"u": pa.array(cells).dictionary_encode()}),
        lambda cells: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(cells).dictionary_encode())),
        pd.Categorical,
    ],
)
def test_a_null_among_categories_is_no_other_rows_value(column):
    holdings = [CardSet("AC 2C 3C 4C 5C 6C 7C JC 6H 6S").mask] * 2
    assert batch.can_go_coon_can(holdings, column([15, 12])).tolist() == [True, False]
    with pytest.raises(ValueError, match="row 1: upcards has a missing value"):
        batch.can_go_coon_can(holdings, column([15, None]))
    with pytest.raises(ValueError, match=r"row 1: (the value|a card) is missing"):
        batch.encode(column(["AC", None]))
    (env := envs.VectorEnv(2)).reset()
    with pytest.raises(ValueError, match="row 1: actions has a missing value"):
        env.step(column([275, None]))


@pytest.mark.parametrize(
    "form", [np.asarray, lambda rows: rows == 1, list, np.ndarray.tolist, pd.DataFrame, pl.DataFrame]
)
def test_an_observations_hand_is_a_flag_for_each_card(form):
    env = envs.VectorEnv(3, seed=1)
    flags = env.reset().observations[:, env.fields["hand"]]
    assert batch.decode(batch.encode(form(flags))) == [CardSet(np.flatnonzero(row)) for row in flags]


class Tensor:
    """As PyTorch's, whose elements are tensors too, and whose truth values pass for indexes."""

    def __init__(self, values):
        self.array = np.asarray(values)
        self.ndim, self.shape, self.item = self.array.ndim, self.array.shape, self.array.item

    def __iter__(self):
        return map(Tensor, self.array)

    def __index__(self):
        return int(self.item())


def test_a_tensors_truth_values_are_no_cards():
    assert CardSet(Tensor([1, 0])) == CardSet("AC 2C")
    for flags in ([True, False], [[True], [False]]):
        with pytest.raises(TypeError, match=r"not (bool|Tensor)"):
            CardSet(Tensor(flags))


@pytest.mark.parametrize("masks", [2**70, [2**70], [[2**70] * 43], [[2] * 43], 5])
def test_what_is_no_mask_of_moves_is_refused(masks):
    with pytest.raises(ValueError, match=r"must have the shape|row 0: a mask has only 0 and 1"):
        miles.decode(masks)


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
    hands = miles.encode(frame({"c1": [100.0, 25.0], "c2": ["roll", "stop"]}), CARS)[0]
    assert np.array_equal(hands, HANDS)
    assert batch.encode(frame({"0": [0.0, 19.0], "1": [1, 29], "2": [2.0, 39.0]})).tolist() == MASKS
    assert batch.decode(frame({"mask": np.array(MASKS, float)})) == batch.decode(MASKS)
    with pytest.raises(ValueError, match="row 1: a card is missing"):
        miles.encode(frame({"c1": [100.0, None], "c2": [25, 25]}), CARS)
    with pytest.raises(TypeError, match="not float"):
        miles.encode(frame({"c1": [100.5, 25.0]}), CARS)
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


@pytest.mark.parametrize("heading", ["card{}".format, str, int])
def test_forty_flags_are_read_by_their_numbers_in_any_order(heading):
    hand = CardSet("2C 3C JD KS")
    frame = pd.DataFrame([{heading(index): int(Card(index) in hand) for index in sorted(range(40), key=str)}])
    assert batch.decode(batch.encode(frame)) == [hand]


@pytest.mark.parametrize(
    ("text", "header", "column"),
    [("c1,c2,opp1,opp2\n7C,KH,6D,2S", 0, "'opp1'"), ("score1,score2\n12,30", 0, "'score1'"), ("1,7C,KH", None, "0")],
)
def test_numbered_columns_that_may_not_be_the_hand_are_refused(text, header, column):
    with pytest.raises(ValueError, match=f"the column {column} may be"):
        batch.encode(pd.read_csv(io.StringIO(text), header=header))


def test_a_records_id_is_no_card():
    row = np.array([(1, "7C", "KH")], dtype=[("id", int), ("a", "U2"), ("b", "U2")])[0]
    with pytest.raises(ValueError, match="'id'"):
        CardSet(row)


def test_a_column_beside_the_mileage_hand_is_named():
    with pytest.raises(ValueError, match="the column 'discards'"):
        miles.encode(pd.DataFrame({"hand": ["roll, 25"], "discards": ["stop"]}), [[Car(), Car()]])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("kind", [np.int8, np.int64, bool, float])
def test_flags_go_by_their_headings_and_never_as_indexes(frame, kind):
    flags = frame({"KS": np.array([0, 1], kind), "7H": np.array([1, 0], kind)})
    assert batch.decode(batch.encode(flags)) == [CardSet("7H"), CardSet("KS")]


@pytest.mark.parametrize(
    "column",
    [
        pa.array,
        lambda cells: pa.array(["AS", *cells])[1:],
        lambda cells: pa.chunked_array([cells[:1], cells[1:]], pa.large_string()),
        lambda cells: pd.Series(["AS", *cells], dtype="string[pyarrow]")[1:],
        lambda cells: pd.Series(cells, dtype=object),
        pl.Series,
    ],
)
def test_a_column_of_text_reads_as_its_cells_do(column):
    for cells in (["AC 2C", "kh,KS"], ["AC 2C", "K♥ KS"], ["AC", ""], ["AC", "KH" + " " * 300]):
        assert batch.decode(batch.encode(column(cells))) == list(map(CardSet, cells))
    for cells in (["AC", "K", "S"], ["AC", "KS KS"], ["AC", None]):
        with pytest.raises((TypeError, ValueError), match="row 1: "):
            batch.encode(column(cells))
