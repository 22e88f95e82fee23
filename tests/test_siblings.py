"""What the two packages do alike."""

import pickle
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pytest

import cooncan
import milesolver
from milesolver._text import notation as _notation
from tests.trust.child import finish, start_python


def test_both_have_one_version():
    assert re.fullmatch(r"\d+\.\d+\.\d+", cooncan.__version__)
    assert milesolver.__version__ == cooncan.__version__


def test_the_version_is_the_one_installed():
    try:
        installed = version("cooncan")
    except PackageNotFoundError:
        pytest.skip("run from the sources")
    assert cooncan.__version__ == installed


def test_a_preset_takes_players_and_options():
    assert cooncan.mexican() == cooncan.Rules(hand_size=8, players=2, exchange=True, force_drawn=True)
    assert cooncan.mexican(3, hand_size=9, exchange=False) == cooncan.Rules(hand_size=9, players=3, force_drawn=True)
    assert milesolver.mille_bornes(speed_limit=75).speed_limit == 75
    for preset in (cooncan.mexican, milesolver.mille_bornes):
        with pytest.raises(TypeError, match="jokers"):
            preset(jokers=True)


def test_a_series_takes_its_rules_first():
    assert cooncan.Series(cooncan.mexican(3)).balances == (0, 0, 0)
    assert milesolver.Series(milesolver.mille_bornes(3)).totals == (0, 0, 0)


def test_a_card_is_formatted_as_its_text():
    assert f"{cooncan.Card('7C'):>4}|{milesolver.Card(75):<4}|{cooncan.Card('KH')}" == "  7C|75  |KH"


def test_the_limits_on_input_are_the_cores_counts():
    state = milesolver.State.deal(1, milesolver.mille_bornes(4))
    deck = [str(card) for cards in (*state.hands, state.stock) for card in cards]
    counts = len(deck), sum(int(card) for card in deck if card.isdigit()), len(state.hands[1])
    assert counts == (_notation.DECK_SIZE, _notation.DECK_MILES, _notation.HAND_SIZE)
    kernel = (Path(__file__).parents[1] / "src/milesolver/kernel/rules/deck.pxd").read_text("utf-8")
    assert counts == tuple(
        int(re.search(rf"{name} = (\d+)", kernel)[1]) for name in ("DECK_SIZE", "DECK_MILES", "HAND_SIZE")
    )


@pytest.mark.parametrize(
    ("engine", "text"),
    [
        (cooncan, "discard zz"),
        (cooncan, "out: AC 2C zz"),
        (cooncan.reference, "discard zz"),
        (cooncan.reference, "out: AC 2C zz"),
        (milesolver, "discard zz"),
        (milesolver.reference, "discard zz"),
    ],
)
def test_a_bad_card_makes_a_move_malformed(engine, text):
    with pytest.raises(cooncan.IllegalMoveError, match=r"(?i)'zz' is not a card") as caught:
        engine.State.deal(1).play(text)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (type(error), error.code, error.args) == (cooncan.IllegalMoveError, "malformed", caught.value.args)


def test_an_error_has_one_name_whatever_was_imported_first():
    programs = [f"import {first}, milesolver; milesolver.Car(miles=1)" for first in ("cooncan", "milesolver")]
    told = {finish(start_python("-c", program))[2].splitlines()[-1].partition(":")[0] for program in programs}
    assert told == {"_cardkit.errors.PositionError"}


@pytest.mark.parametrize(
    "fault",
    [
        lambda: cooncan.Series(deals=-1),
        lambda: cooncan.Series(dealer=2),
        lambda: cooncan.Series(balances=(10**20, -(10**20))),
        lambda: milesolver.Series(hands_played=-1),
        lambda: milesolver.Series(totals=(10**20, 0)),
    ],
)
def test_an_impossible_series_is_a_position_error(fault):
    with pytest.raises(cooncan.PositionError, match="must be"):
        fault()


@pytest.mark.parametrize(
    "fault",
    [
        lambda: cooncan.batch.decode([[[1]]]),
        lambda: cooncan.batch.outs([1, 2], [1, 2, 3]),
        lambda: milesolver.batch.decode([[[1]]]),
    ],
)
def test_an_array_of_the_wrong_shape_is_a_position_error(fault):
    with pytest.raises(cooncan.PositionError, match=r"shape|dimension"):
        fault()
