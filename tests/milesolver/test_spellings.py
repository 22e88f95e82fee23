"""Cards as people and other programs give them."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from milesolver import Car, Card, CardError, Move, Rules, State, legal_moves, reference, score
from tests.milesolver.tables import BOXED

ROLLING = Car(0, "rolling")


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("stop", "Stop!, STOP !, ¡Stop!, « Stop », stop sign"),
        ("flat_tire", "Crevé!, Crevé\u202f!, PNEU_CREVE"),
        ("spare_tire", "ROUE_SECOURS, RoueDeSecours"),
        ("gas", "GAS_CAN, GasCan, bidon d’essence"),
        ("out_of_gas", "PANNE_ESSENCE, Panne d'essence !"),
        ("end_of_limit", "FIN_LIMITE, END_SPEED_LIMIT, end limit"),
        ("speed_limit", "LIMITE_VITESSE"),
        ("driving_ace", "AS_VOLANT"),
        ("roll", "Roulez!, Go!, parade feu vert, Roll (remedy)"),
        ("right_of_way", "botte prioritaire, Safety: right of way"),
        ("200", "étape 200, Étape 200 km"),
        ("100", "BORNE_100, KM100, miles-100, 100.0, １００"),
    ],
)
def test_one_card_in_many_spellings(name, spellings):
    for spelling in spellings.split(", "):
        assert str(Card(spelling)) == name, spelling
        assert Move.parse(f"discard {spelling}") == Move.parse(f"discard {name}")


@pytest.mark.parametrize(
    "hand",
    [
        *("stop，100", "stop、100", "stop；100", "['stop', 100]", "['stop' '100']", "[stop, 100]"),
        *("(Card('stop'), Card('100'))", '["Feu rouge", "100 km"]'),
        *(column(["stop", "100"]) for column in (np.array, pd.Series, pl.Series, pa.array, pa.scalar, set)),
        pa.scalar("stop, 100"),
        [Card("stop"), Card(100)],
    ],
    ids=range(16),
)
def test_hands(hand):
    moves = ["play 100", "play stop @1", "discard 100", "discard stop"]
    assert list(map(str, legal_moves(hand, ROLLING, [ROLLING]))) == moves
    assert list(map(str, reference.legal_moves(hand, {"status": "rolling"}, [{"status": "rolling"}]))) == moves
    assert reference.legal_moves(hand, ROLLING, ROLLING) == moves


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("rol", ": did you mean roll?"),
        ("acident", ": did you mean accident?"),
        ("spaer tire", ": did you mean spare_tire?"),
        ("feu ver", ": did you mean feu vert, which is roll?"),
        *(
            (other, "")
            for other in ("no limit", "no speed limit", "end of gas", "crevable", "driver", "cash", "botte stop", "no")
        ),
    ],
)
def test_only_a_near_spelling_is_suggested(text, hint):
    with pytest.raises(CardError) as caught:
        Card(text)
    assert str(caught.value) == f"{text!r} is not a card{hint}"


def test_the_reference_takes_the_cores_moves():
    move = State.deal(1).legal_moves()[-1]
    assert reference.State.deal(1).play(move).history == ((0, str(move)),)


def test_a_set_is_a_pile_in_card_order():
    pile = ["25", "200", "gas", "roll", "driving_ace", "accident", "stop"]
    table = {"hands": ["50", "75"], "cars": [Car(), Car()], "rules": BOXED}
    for cards in (set(pile), frozenset(map(Card, pile))):
        assert State.from_position(stock=cards, **table) == State.from_position(stock=pile, **table)
    loose = {"25", "gas", "roll", "stop"}
    assert list(map(str, State.from_position(stock="", discards=loose, **table).discards)) == sorted(loose)


def test_what_has_no_order_is_refused_where_order_counts():
    with pytest.raises(TypeError, match="a set has none"):
        legal_moves("stop", Car(), {Car(), ROLLING}, Rules(players=3))
    assert legal_moves("stop", Car(), {ROLLING}) == legal_moves("stop", Car(), [ROLLING])
    with pytest.raises(TypeError, match="by rows or by columns"):
        legal_moves(pd.DataFrame({25: ["roll"]}), Car(), [Car()])


@pytest.mark.parametrize("empty", [None, float("nan"), pd.NA, pa.scalar(None, pa.string())], ids=repr)
def test_an_empty_cell_is_no_safeties(empty):
    assert Car(safeties=empty) == Car()
    assert reference.legal_moves("25", {"safeties": empty}, [{}]) == reference.legal_moves("25", {}, [{}])


@pytest.mark.parametrize("true", [np.True_, pa.scalar(True)], ids=repr)
def test_other_libraries_truth(true):
    assert Car(limited=true) == Car(limited=True)
    cars = [Car(1000), Car(25)]
    assert score(cars, winner=0, stock_empty=true) == score(cars, winner=0, stock_empty=True) != score(cars, winner=0)
    assert Rules(scoring=true).scoring is True
