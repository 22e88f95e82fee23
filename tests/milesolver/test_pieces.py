"""Cards, cars, moves and rules as values."""

import copy
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import milesolver
from milesolver import (
    THOUSAND_MILER,
    Car,
    Card,
    CardError,
    IllegalMoveError,
    Move,
    PositionError,
    Rules,
    Series,
    State,
    View,
    legal_moves,
    mille_bornes,
    reference,
)
from tests.milesolver.tables import names, rolling
from tests.milesolver.test_twins import EVERY_MOVE


@pytest.mark.parametrize(
    ("given", "name"),
    [
        *[(text, "roll") for text in ("Go", "Feu Vert", " FEU-VERT ", "\ufeffroll", "feu\u00a0vert")],
        *[(text, "out_of_gas") for text in ("Panne d'essence", "panne d’essence", "OutOfGas")],
        *[(text, "repairs") for text in ("Réparations", "Re\u0301parations")],
        *[(text, "100") for text in ("100 km", "100KM", "100 miles", 100, np.int8(100), Card(100))],
        ("Gasoline", "gas"),
        ("Spare Tank", "extra_tank"),
        ("Crevaison", "flat_tire"),
        ("As du volant", "driving_ace"),
        ("Prioritaire", "right_of_way"),
    ],
)
def test_card_names(given, name):
    assert str(Card(given)) == name


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (30, "mileage is 25"),
        (3, "mileage is 25"),
        ("-100", "not a card"),
        ("1.00", "not a card"),
        ("2 5", "not a card"),
        ("", "not a card"),
        ("acident", "did you mean accident"),
        ("roll 100", "put commas"),
        pytest.param(10**5000, "bits", id="huge"),
        pytest.param("a" * 5000, "the limit is", id="long"),
    ],
)
def test_what_is_not_a_card(given, reason):
    with pytest.raises(CardError, match=reason):
        Card(given)


@pytest.mark.parametrize("given", [True, 100.0, None, b"roll"])
def test_a_card_of_the_wrong_type(given):
    with pytest.raises(TypeError):
        Card(given)


def test_cards_sort_in_card_order_and_equal_only_cards():
    assert names(sorted(map(Card, ["stop", "200", "roll", "25"]))) == ["25", "200", "roll", "stop"]
    assert Card("stop") > Card("roll") >= Card("go")
    assert Card("roll") != "roll"


def test_a_hand_is_text_or_any_iterable():
    expected = ["play 100", "discard 100", "discard roll"]
    for hand in ("go,100 km, 100,", iter([100, "roll"]), {Card("roll"), Card(100)}, "roll;\n100"):
        assert names(legal_moves(hand, rolling(), Car())) == expected
    with pytest.raises(PositionError, match="more than 106"):
        legal_moves(itertools.repeat("roll"), Car(), Car())
    with pytest.raises(TypeError):
        legal_moves({"roll": 2}, Car(), Car())


def test_right_of_way_cancels_a_stop_and_a_limit():
    assert Car(limited=True, safeties=["right_of_way"]) == rolling(safeties="Prioritaire")
    assert Car(status="accident", safeties="right_of_way").status == "accident"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"miles": 30}, "30 miles"),
        ({"miles": -25}, "from 0"),
        ({"miles": 2**16}, "from 0"),
        ({"status": "flying"}, "not a status"),
        ({"status": "flat_tire", "safeties": "puncture_proof"}, "puncture_proof cannot have flat_tire"),
        ({"safeties": "roll"}, "not a safety"),
        ({"safeties": "extra_tank, citerne"}, "twice"),
        ({"miles": 300, "two_hundreds": 2}, "only 300"),
        ({"miles": 1000, "two_hundreds": 5}, "0 to 4"),
        ({"coups": 1}, "as many safeties"),
    ],
)
def test_a_car_that_cannot_be(fields, reason):
    with pytest.raises(PositionError, match=reason):
        Car(**fields)
    with pytest.raises(PositionError):
        reference.score([fields])


def test_move_text_round_trips():
    moves = [Move.parse(text) for text in EVERY_MOVE]
    assert names(moves) == EVERY_MOVE
    assert len(set(moves)) == len(moves)
    assert moves == [Move(move.kind, card=move.card, target=move.target) for move in moves]


def test_moves_are_read_as_typed():
    assert Move.parse("  Play Feu Rouge@1") == Move("play", card="stop", target=1)
    assert Move.parse("Coup fourré Véhicule prioritaire") == Move("coup_fourre", card="right_of_way")


@pytest.mark.parametrize(
    "text",
    ["", "play", "fly 100", "play stop", "play 100 @1", "pass roll", "coup_fourre gas", "play stop @4", "play 7"],
)
def test_what_is_not_a_move(text):
    with pytest.raises(IllegalMoveError):
        Move.parse(text)


@given(st.lists(st.sampled_from(["play", "discard", " ", "@", "1", "stop", "100", *"é\0\n\ud800٣²-"])).map("".join))
def test_any_text_is_a_move_or_is_refused(text):
    try:
        move = Move.parse(text)
    except IllegalMoveError:
        return
    assert str(move) in EVERY_MOVE


def test_the_presets():
    assert Rules() == THOUSAND_MILER
    found = [(rules.goal, rules.extension, rules.short_deck) for rules in map(mille_bornes, (2, 3, 4, 6))]
    assert found == [(700, True, True), (700, True, True), (1000, False, False), (700, True, False)]
    assert not mille_bornes(2, goal=1000).extension
    assert mille_bornes(4, extension=True).goal == 700


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 5}, "equal sides"),
        ({"players": 1}, "from 2"),
        ({"goal": 1010}, "multiple of 25"),
        ({"goal": 3200, "max_two_hundreds": 2}, "at most 3100"),
        ({"extension": True}, "lower goal"),
        ({"speed_limit": 60}, "no card is 60"),
        ({"max_turns": 0}, "from 1"),
    ],
)
def test_rules_that_make_no_sense(options, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**options)


def test_options_of_the_wrong_type():
    for options in ({"scoring": 1}, {"goal": 700.0}, {"players": True}, {"colour": "red"}):
        with pytest.raises(TypeError):
            mille_bornes(**options)


@pytest.mark.parametrize(
    "value",
    [
        Card("roll"),
        Car(450, "accident", True, "extra_tank", 2, 1),
        Move.parse("play stop @1"),
        mille_bornes(3),
        mille_bornes(4, speed_limit=75),
        Series(totals=(100, 200)),
    ],
    ids=repr,
)
def test_values_hash_pickle_and_print_as_code(value):
    assert {pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value), public_names())} == {value}


def public_names():
    return {name: getattr(milesolver, name) for name in milesolver.__all__}


@pytest.mark.parametrize("kind", [Card, Move, State, View])
def test_nothing_can_be_half_built(kind):
    with pytest.raises(TypeError):
        kind.__new__(kind)


def test_rules_spoilt_by_force_do_not_reach_the_core():
    rules = Rules()
    vars(rules)["players"] = 60
    with pytest.raises(ValueError, match="changed"):
        State.deal(1, rules)
