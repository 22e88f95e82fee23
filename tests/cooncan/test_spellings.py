"""Cards as people and other programs give them. Each is read by the core and by the reference."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cooncan
from cooncan import Arrangement, Card, CardError, CardSet, Move, PositionError, State, reference
from cooncan._text.notation import NAMES, read_cards

EMPTY_CELLS = [float("nan"), np.float32("nan"), pd.NA, pd.NaT, pa.scalar(None, pa.string()), np.ma.masked]
HAND, MELDS = "KH KS", "7S JS QS / 6C 7C JC QC KC"


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("7S", "S7, s7, S-7, S_7, S 7, 7_S, 7-S, ♠7, ♤ 7, spades-7, Spades_Seven, 7 de picas, Pik 7, 7 of swords, 🂧"),
        ("KD", "♢K, DK, diamonds king, rey de diamantes, roi de carreau, re di denari, Karo-König, 12 of coins, 🃎"),
        ("4C", "clubs-4, C4, ♣️4, cuatro de tréboles, 4 de treboles, quatre de trèfle, 4 of batons, 4 de paus, 🃔"),
        ("7H", "7 de corazones, SIETE DE CORAZÓN, 7 of cups, sept de cœur, 7 de coeur, sette di coppe, H7, 🂷"),
        ("AS", "as, AS, SA, S1, as de picas, As de pique, as♠, the ace of spades, el as de espadas, Pik-Ass, 🂡"),
        ("JC", "sota de tréboles, jota de treboles, CJ, valet de trèfle, page of wands, fante di bastoni, 🃛"),
        ("QC", "club11, Clubs_11, 11 of clubs, caballero de bastos"),
        ("JD", "zota de oros, sota de monedas, coin10"),
        ("QS", "knight of swords, 11 of swords, reina de picas, dame de pique, cavallo di spade, SQ, 🂭"),
    ],
)
def test_one_card_in_many_spellings(name, spellings):
    for spelling in spellings.split(", "):
        assert str(Card(spelling)) == name, spelling
        assert str(CardSet(f"2H, {spelling}, 3D") - CardSet("2H 3D")) == name, spelling
        assert reference.best_melds(spelling).unmatched == (name,)
        assert Move.parse(f"Discard {spelling}") == Move.parse(f"discard {name}")


@pytest.mark.parametrize(
    "text",
    [
        *("SA H7 DK", "SAH7DK", "♠A♥7♦K", "♠ A ♥ 7 ♦ K", "AS ♥7 KD", "AS hearts-7 DK", "SA, 7 H, DK", "SA-H7-DK"),
        *("🂡🂷🃎", "AS，7H、KD", "as♠ 7♥ K♦", "AS 7H, rey de oros", "as 7h, rey de oros", "as, 7 of hearts, kd"),
        *("['AS', '7H', 'KD']", '["AS","7H","KD"]', "('AS', '7H', 'KD')", "['AS' '7H' 'KD']", "[AS, 7H, KD]"),
        *(
            "[AS 7H KD]",
            "'AS', '7H', 'KD'",
            "AS, 7H and KD.",
            "[30, 26, 19]",
            "[30 26 19]",
            "[Card('AS'), Card('7H'), np.str_('KD')]",
            "CardSet('AS 7H KD')",
        ),
        "[{'rank': 'A', 'suit': 'S'}, {'rank': 7, 'suit': 'copas'}, 'KD']",
    ],
)
def test_several_cards_keep_their_order(text):
    assert [NAMES[index] for index in read_cards(text)] == ["AS", "7H", "KD"]
    assert CardSet(text) == CardSet("AS 7H KD")


def test_a_spanish_deck_with_english_suits():
    names = [f"{suit}{rank}" for suit in ("club", "coin", "cup", "sword") for rank in (*range(1, 8), 10, 11, 12)]
    assert read_cards(" ".join(names)) == list(range(40))
    assert read_cards(names[8:]) == list(range(8, 40))
    with pytest.raises(ValueError, match="no 8, 9 or 10"):
        read_cards("clubs_10")  # alone, it may as well be from a deck of 52


def test_spanish_codes_with_the_suit_first():
    assert CardSet("O10 C7 E-12 B1", notation="es") == CardSet("JD 7H KS AC")


@pytest.mark.parametrize(
    ("card", "name"),
    [
        ({"rank": 7, "suit": "S"}, "7S"),
        ({"rank": 10, "suit": "Bastos"}, "JC"),
        ({"Suit": "♦", "Rank": "k"}, "KD"),
        ({"rank": "King", "suit": "H"}, "KH"),
        ({"rank": 1.0, "suit": "hearts"}, "AH"),
        ({"code": "QS", "value": "QUEEN", "suit": "SPADES"}, "QS"),
        ({"palo": "oros", "numero": np.int64(12)}, "KD"),
        (SimpleNamespace(suit="S", rank="7"), "7S"),
        (pa.scalar("7S"), "7S"),
        (pa.scalar(36), "7S"),
        (pa.scalar({"rank": 7, "suit": "S"}), "7S"),
    ],
)
def test_a_card_in_parts(card, name):
    assert (Card(card), CardSet([card])) == (Card(name), CardSet(name))


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("as, 2 de oros, 3 de oros", "may be the ace of spades or an ace with no suit"),
        ("2 de oros, 3 de oros y As", "'As' may be the ace of spades"),
        ("AS, 2 DE CORAZONES", "'AS' may be the ace of spades"),
        ("as, roi de coeur", "'as' may be the ace of spades"),
        (["as", "2 de oros"], "'as' may be the ace of spades"),
        ("['as', '2 de oros']", "'as' may be the ace of spades"),
        ("♠AK ♥", "may end in KH or in KS"),
        ("♠AK10 ♥J", "no 8, 9 or 10"),
        ({"AC": "yes", "2C": "no"}, "all its keys or only the true ones"),
        ({"AC": "1", "2C": "0"}, "all its keys or only the true ones"),
        ("cat", "'cat' is not a card"),
        ("S2-S5", "may mean two cards or a run"),
        ({"AC": True, "2C": False}, "all its keys or only the true ones"),
        ({"AC": 1, "2C": np.int8(0)}, "all its keys or only the true ones"),
        ({"AC": 1.0, "2C": float("nan")}, "all its keys or only the true ones"),
        ({0: "KH", 1: "KS"}, "its keys or its values"),
        ({0: 10, 1: 11}, "its keys or its values"),
        ([{"rank": 6, "suit": 3}], "suit must be its name"),
        ([{"rank": 10, "suit": "S"}], "no 8, 9 or 10"),
        ("10 de corazones", "no 8, 9 or 10"),
        ("10 di denari", "no 8, 9 or 10"),
        ("10 of clubs", "no 8, 9 or 10"),
        ("club11 heart2", "no 8, 9 or 10"),
        ([{"rank": 11, "suit": "clubs"}], "no 8, 9 or 10"),
        ("ST", "no 8, 9 or 10"),
        ("🂪", "the deck has only"),
        ("🂬", "the deck has only"),
        ("7 de corazonez", "'corazonez' is not a card, a rank or a suit; did you mean 'corazones'"),
        ("KH, as de Espdas", "'Espdas' is not"),
        ("7 orros", "'orros' is not"),
        ("Reyy de oros", "'Reyy' is not"),
        ("7 of Hearst, KH", "'Hearst' is not"),
        ("sota de Tréblos", "'Tréblos' is not"),
        ("2C ... 5C", "is not a card"),
        ("[['AC', '2C'], 1.5]", "not list"),
        ("7 KH", "'7' is not a card"),
        ("['AC', '2C'", "is not a card"),
    ],
)
def test_refusals_give_both_readings_or_the_word_at_fault(cards, reason):
    for read in (CardSet, reference.best_melds):
        with pytest.raises(CardError, match=reason):
            read(cards)


@pytest.mark.parametrize(
    "cards",
    [
        {"AC": True, "2C": True},
        dict.fromkeys(["AC", "2C"]),
        Counter([0, 1]),
        {Card("AC"): "ac.png", Card("2C"): "2c.png"},
        *(column(["AC", "2C"]) for column in (pd.Series, pd.Index, pd.Categorical, pl.Series, pa.array, pa.scalar)),
    ],
    ids=range(10),
)
def test_containers(cards):
    assert CardSet(cards) == CardSet("AC 2C")


@pytest.mark.parametrize("table", [pd.DataFrame([[10, 11, 12]]), pl.DataFrame({"AC": [1]}), pa.table({"AC": [1]})])
def test_a_table_is_neither_cards_nor_melds(table):
    for read in (CardSet, Arrangement):
        with pytest.raises(TypeError, match="by rows or by columns"):
            read(table)


@pytest.mark.parametrize(
    "melds",
    [
        "[['AC', '2C', '3C'], ['4D', '4H', '4S']]",
        "['AC 2C 3C', '4D 4H 4S']",
        "(CardSet('AC 2C 3C'), CardSet('4D 4H 4S'))",
        "[AC 2C 3C] [4D 4H 4S]",
        "CA C2 C3 ｜ D4 H4 S4",
        pa.array([["AC", "2C", "3C"], ["4D", "4H", "4S"]]),
    ],
)
def test_melds(melds):
    assert Arrangement(melds) == Arrangement("AC 2C 3C / 4D 4H 4S")


def test_one_printed_meld_or_none():
    for melds in ("['AC', '2C', '3C']", "[['AC', '2C', '3C']]", "['AC 2C 3C']"):
        assert Arrangement(melds) == Arrangement("AC 2C 3C")
    assert Arrangement("[]") == Arrangement("()") == Arrangement(None)


@pytest.mark.parametrize("empty", EMPTY_CELLS, ids=repr)
def test_an_empty_cell_is_no_cards_but_never_a_card(empty):
    whole = f"{HAND} {MELDS.replace('/', '')}"
    for engine in (cooncan, reference):
        assert engine.outs(whole, empty, empty) == engine.outs(whole)
        assert engine.layouts(whole, empty, empty) == engine.layouts(whole)
        assert engine.is_ten_card_hole(empty, "AC 2C 3C 4C 5C 6C 7C JC QC KC")
    for refused in (lambda: CardSet(empty), lambda: CardSet(["AC", empty]), lambda: Card(empty)):
        with pytest.raises(PositionError, match="missing"):
            refused()


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_is_a_stock_in_card_order(kind):
    hands, stock = [NAMES[:10], NAMES[10:20]], NAMES[20:]
    assert State.from_cards(hands, kind(stock)) == State.from_cards(hands, stock)
    assert State.from_cards(hands, dict.fromkeys(stock[::-1]).keys()) == State.from_cards(hands, stock[::-1])


@pytest.mark.parametrize(
    "text", ["♠AKQ ♥JQ", "♠ A K Q ♥ J Q", "♠akq♥jq", "♠AKQ ♦— ♥JQ ♣-", "S:AKQ H:JQ", "SAKQHJQ", "AKQ♠, JQ♥"]
)
def test_a_bridge_hand(text):
    assert CardSet(text) == CardSet("AS KS QS JH QH")


def test_a_repeat_is_named_in_the_notation_given():
    with pytest.raises(PositionError, match="12C appears twice"):
        CardSet("12C rey de copas", notation="es")


@given(st.lists(st.sampled_from(NAMES), unique=True, max_size=5), st.data())
def test_codes_in_either_order_are_read_rightly_or_refused(names, data):
    gap = data.draw(st.sampled_from(["", " ", ", "]))
    text = gap.join(data.draw(st.sampled_from([name, name[::-1]])) for name in names)
    try:
        assert [NAMES[index] for index in read_cards(text)] == names
    except CardError:
        assert gap == ""


@pytest.mark.parametrize("engine", [cooncan, reference])
def test_the_middle_of_an_exchange_is_reached_by_playing(engine):
    table = {"hands": [NAMES[:8], NAMES[8:16]], "melds": None, "upcard": None, "stock": NAMES[16:], "dead": None}
    table |= {"phase": "exchange", "rules": cooncan.mexican()}
    with pytest.raises(PositionError, match="cannot build the middle of an exchange"):
        engine.State.from_position(**table, to_move=1)
    assert engine.State.from_position(**table, to_move=0).play("give AC").to_move == 1


@given(
    st.lists(st.sampled_from([*"A27jK", *"CdS♣♦♥♠♤♡♢♧♨", "\ufe0f", " ", " ", ",", "AC", "6♥", "K♠️", "ǃ"]), max_size=9)
)
@settings(max_examples=600)
def test_the_compiled_reader_agrees_with_the_general_one(parts):
    def outcome(read):
        try:
            return sorted(map(int, read("".join(parts))))
        except ValueError:
            return None

    expected = outcome(read_cards)
    assert outcome(CardSet) == (expected if expected is None or len(set(expected)) == len(expected) else None)
