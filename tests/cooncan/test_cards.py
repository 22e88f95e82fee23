import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooncan
from cooncan import Card, CardError, CardSet, PositionError, reference

NAMES = [rank + suit for suit in "CDHS" for rank in "A234567JQK"]
masks = st.integers(0, 2**40 - 1)


def test_index_is_ten_suits_plus_rank():
    for index, name in enumerate(NAMES):
        card = Card(name)
        assert (int(card), card.suit, card.rank, str(card)) == (index, index // 10, index % 10, name)
        assert card == Card(index) == Card(np.int8(index)) == Card(card)


def test_a_card_equals_only_a_card():
    assert Card("7C") not in (6, "7C", CardSet("7C"), Card("7D"))
    assert sorted(map(Card, ["AD", "KC", "2C"])) == [Card("2C"), Card("KC"), Card("AD")]


@pytest.mark.parametrize(
    "text",
    [
        "AC JD 7H",
        "7h jd ac",
        "ACJD7H",
        "AC,JD;7H",
        "AC-JD-7H",
        "AC – JD — 7H",
        " AC\tJD\r\n7H\u00a0",
        "\ufeffAC JD 7H",
        "A♣ J♦ 7♥",
        "A♧J♢7♡",
        "A♣\ufe0f J♦\ufe0f 7❤\ufe0f",
        "1C JD 7H",
        "ＡＣ ＪＤ ７Ｈ",
        "ace of clubs, Jack of Diamonds and seven of hearts",
        "A clubs; jack_of_diamonds; 7 ♥",
        "as de bastos, sota de oros y siete de copas",
        "1-Bastos 10-Oros 7-Copas",
        "Bastos_1 Oros_10 Copas_7",
        "AC, 10 de oros, 7♥",
        "A of C, J of D, 7 H",
    ],
)
def test_spellings(text):
    assert str(CardSet(text)) == "AC JD 7H"
    assert reference.best_melds(text).unmatched == ("AC", "JD", "7H")


@pytest.mark.parametrize(
    ("code", "name"),
    [("10O", "JD"), ("7C", "7H"), ("11e", "QS"), ("12B", "KC"), ("1o", "AD"), ("7♣", "7C"), ("rey de copas", "KH")],
)
def test_spanish_codes(code, name):
    assert Card(code, notation="es") == Card(name)
    assert CardSet([code], notation="es") == CardSet(code, notation="es") == CardSet(name)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("8S", "no 8, 9 or 10"),
        ("TS", "no 8, 9 or 10"),
        ("10C", 'for copas, use notation "es"'),
        ("nine of hearts", "no 8, 9 or 10"),
        ("8 de oros", "1 to 7, 10, 11 and 12"),
        ("2C-5C", "may mean two cards or a run"),
        ("KH 2C - 5C", "may mean two cards or a run"),
        ("7O", 'need notation "es"'),
        ("AC 2X", "'2X' is not a card"),
        ("AC\nmore", "'more' is not a card"),
        ("AC 7", "'7' is not a card"),
        ("AC / 2C", "between melds"),
        ("AC\0", "is not a card"),
        ("AC" + " " * 5000, "the limit is 4,096"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(CardError, match=reason):
        CardSet(text)


def test_hyphens_that_cannot_mean_a_run():
    assert [str(CardSet(text)) for text in ("2C-3C", "2C-5H", "2C-5C-7C")] == ["2C 3C", "2C 5H", "2C 5C 7C"]


@pytest.mark.parametrize("cards", ["AC 2C AC", "AC ace of clubs", ["AC", 0], iter([0, 0])])
def test_a_repeat_is_refused(cards):
    with pytest.raises(PositionError, match="AC appears twice"):
        CardSet(cards)


@pytest.mark.parametrize("card", [True, np.True_, 1.0, None, b"AC", ["AC"], CardSet("AC")])
def test_wrong_types_of_card(card):
    with pytest.raises(TypeError):
        Card(card)
    with pytest.raises(TypeError):
        CardSet([card])


@pytest.mark.parametrize("cards", [7, None, b"AC", Card("AC")])
def test_wrong_types_of_cards(cards):
    with pytest.raises(TypeError, match="cards must be"):
        CardSet(cards)


@pytest.mark.parametrize("card", [-1, 40, 2**70, "", "AC 2C"])
def test_not_one_card(card):
    with pytest.raises(CardError):
        Card(card)
    with pytest.raises(CardError):
        cooncan.can_go_coon_can(range(10, 20), None, card)


def test_other_refusals():
    with pytest.raises(CardError, match="mask"):
        CardSet.from_mask(2**40)
    with pytest.raises(TypeError):
        CardSet.from_mask(1.5)
    with pytest.raises(CardError, match="Spanish suits"):
        Card("7D", notation="es")
    with pytest.raises(ValueError, match="notation"):
        CardSet("7D", notation="fr")


@given(masks, masks)
def test_set_operators(one, other):
    a, b = CardSet.from_mask(one), CardSet.from_mask(other | one if other % 3 == 0 else other)
    x, y = set(a), set(b)
    assert [int(card) for card in a] == [index for index in range(40) if one >> index & 1]
    assert [set(result) for result in (a | b, a & b, a ^ b, a - b)] == [x | y, x & y, x ^ y, x - y]
    assert (a <= b, a < b, a >= b, a > b, a == b, a != b) == (x <= y, x < y, x >= y, x > y, x == y, x != y)
    assert (len(a), bool(a), "AC" in a, (~a).mask) == (len(x), bool(x), Card(0) in x, 2**40 - 1 - one)
    assert CardSet(str(a)) == a


@given(st.text("AJQKT0123789CDHSacdhs ,/|-", max_size=14))
def test_the_quick_reader_agrees_with_the_general_one(text):
    def read(text):
        try:
            return CardSet(text), cooncan.fits(text + " /4S 5S 6S")
        except ValueError as error:
            return type(error)

    assert read(text) == read("\ufeff" + text)


@pytest.mark.parametrize("value", [Card("7C"), CardSet("AC KS"), cooncan.best_melds("AC 2C 3C KH")], ids=repr)
def test_values_copy_pickle_and_read_back(value):
    for twin in (
        pickle.loads(pickle.dumps(value)),
        copy.deepcopy(value),
        eval(repr(value), {type(value).__name__: type(value)}),
    ):
        assert twin == value
        assert hash(twin) == hash(value)
    with pytest.raises(AttributeError):
        value.mask = 0
