"""Results as a notebook's tables, as data frames and in Parquet."""

import pickle
from xml.etree import ElementTree

import pandas as pd
import pyarrow.parquet
import pytest

import cooncan
import milesolver

in_both = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def cells(value):
    table = ElementTree.fromstring(value._repr_html_())
    assert {part.tag for part in table.iter()} <= {"table", "caption", "thead", "tbody", "tr", "th", "td"}
    return [[cell.text or "" for cell in row] for row in table.iter("tr")]


def assert_survives_parquet(rows, folder):
    assert rows
    pd.DataFrame(rows).to_parquet(folder / "rows.parquet")
    assert pyarrow.parquet.read_table(folder / "rows.parquet").to_pylist() == rows


@in_both
def test_advice_is_a_list_that_shows_as_a_table(package, tmp_path):
    advice = package.advise(package.State.deal(1).view(0), samples=20, seed=0)
    headings, *rows = cells(advice)
    assert headings == ["move", "expected return", "loss", "win"]
    assert [(row[0], row[1].split()[0]) for row in rows] == [(str(one.move), f"{one.value:+z.3f}") for one in advice]
    assert cells(advice[:1]) == [headings, rows[0]]
    assert isinstance(advice, list)
    assert (pickle.loads(pickle.dumps(advice)), repr(advice)) == (advice, repr(list(advice)))
    assert_survives_parquet([one.to_dict() for one in advice], tmp_path)


@in_both
def test_standings_show_a_name_as_text(package, tmp_path):
    name = '<img src="x"> & co'
    standings = package.tournament({name: "random", "ours": "greedy"}, 10)
    headings, best, worst = cells(standings)
    assert headings == ["player", "rating", "95% interval", "v ours", f"v {name}"]
    assert (best[0], best[3:]) == ("ours", ["", f"{standings.matches['ours', name].mean:+.3f}"])
    assert worst[:2] == [name, f"{standings.ratings[name].value:+.3f}"]
    for rows in standings.to_dict().values():
        assert_survives_parquet(rows, tmp_path)


def test_arrangements_go_into_parquet(tmp_path):
    hands = "AC 2C 3C 7D 7H 7S KS", "AC 5D", "AC 2C 3C"
    assert_survives_parquet([cooncan.best_melds(hand).to_dict() for hand in hands], tmp_path)
