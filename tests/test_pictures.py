"""Pictures: what they show, what they hide, and that they can share a page."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest

import cooncan
import milesolver

SVG = "{http://www.w3.org/2000/svg}"
TABLES = [
    (cooncan, cooncan.STANDARD),
    (cooncan, cooncan.mexican(4)),
    (milesolver, milesolver.THOUSAND_MILER),
    (milesolver, milesolver.mille_bornes(3)),
    (milesolver, milesolver.mille_bornes(6)),
    (milesolver, milesolver.asmodee(4, max_turns=200)),
]


def titles(picture):
    """The picture's own title, and then those of the cards and signs in it."""
    return [title.text for title in ElementTree.fromstring(picture).iter(f"{SVG}title")]


def deal(game, rules, seed=3):
    states, player = [game.State.deal(seed, rules)], game.bot("greedy")
    while not states[-1].is_over:
        states.append(states[-1].play(player(states[-1].view(states[-1].to_move))))
    return states


def drawn(game, cards):
    return Counter(titles(game.svg(card))[0] for card in cards)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_views_picture_does_not_depend_on_hidden_cards(game, rules):
    for step, state in enumerate(deal(game, rules)):
        seat = step % rules.players
        view = state.view(seat)
        assert game.svg(view.sample(step).view(seat)) == game.svg(view)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_table_shows_the_cards_that_are_face_up_and_no_others(game, rules):
    for state in random.Random(0).sample(deal(game, rules), 8):
        if game is cooncan:
            tabled = [card for melds in state.melds for meld in melds for card in meld]
            public = [*tabled, *state.dead, *filter(None, [state.upcard])]
        else:
            public = list(state.discards[-1:])
            for car in state.cars:
                public += [{"rolling": "roll", "stopped": "stop"}.get(car.status, car.status), *car.safeties]
                public += ["speed_limit"] * car.limited
        assert Counter(titles(game.svg(state.view(1)))[1:]) == drawn(game, [*public, *state.hands[1]])
        every_hand = [card for hand in state.hands for card in hand]
        assert Counter(titles(game.svg(state))[1:]) == drawn(game, public + every_hand)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_picture_names_nothing_outside_itself(game, rules):
    root = ElementTree.fromstring(game.svg(deal(game, rules)[-2]))
    assert {part.tag.removeprefix(SVG) for part in root.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "circle",
        "text",
    }
    assert not {name for part in root.iter() for name in part.attrib} & {"id", "class", "style", "href"}


def test_each_card_has_a_face_and_a_name_of_its_own():
    pictures = [cooncan.svg(card, suits=suits) for card in ~cooncan.CardSet() for suits in ("french", "spanish")]
    pictures += [milesolver.svg(card) for card in milesolver._text.notation.CARD_NAMES]
    assert len({titles(picture)[0] for picture in pictures}) == 99
    assert len({picture.rpartition("</title>")[2] for picture in pictures}) == 99
    for card in ~cooncan.CardSet():
        assert {cooncan.Card(titles(cooncan.svg(card, suits=suits))[0]) for suits in ("french", "spanish")} == {card}


def test_titles():
    assert titles(cooncan.svg(cooncan.best_melds("AC 2C 3C KH")))[0] == (
        "Melds: ace of clubs, 2 of clubs, 3 of clubs. Unmatched: king of hearts."
    )
    assert titles(milesolver.svg("100, feu vert, 100"))[0] == "100 miles, Roll, 100 miles"
    car = milesolver.Car(400, "accident", True, "extra_tank", 2, 1)
    assert titles(milesolver.svg(car, goal=700))[0] == (
        "400 of 700 miles, accident, speed limit, Extra Tank, 1 coup fourré, 2 cards of 200"
    )
    assert titles(cooncan.svg("")) == titles(milesolver.svg([])) == ["no cards"]


def test_a_notebook_shows_the_same_picture():
    conquian, mille = cooncan.State.deal(1), milesolver.State.deal(1)
    for value in (conquian, conquian.view(0), conquian.upcard, conquian.hands[0], cooncan.best_melds("AC 2C 3C KH")):
        assert value._repr_svg_() == cooncan.svg(value)
    for value in (mille, mille.view(0), mille.cars[0], mille.drawn):
        assert value._repr_svg_() == milesolver.svg(value)


def test_bad_input():
    with pytest.raises(ValueError, match="'french' or 'spanish', not 'german'"):
        cooncan.svg("AC", suits="german")
    with pytest.raises(cooncan.CardError, match="8"):
        cooncan.svg("8C")
    with pytest.raises(ValueError, match="goal"):
        milesolver.svg(milesolver.Car(800), goal=0)
    with pytest.raises(TypeError, match="only for a picture of a Car"):
        milesolver.svg("roll", goal=700)
    with pytest.raises(ValueError, match="side must be from 0 to 3"):
        milesolver.svg(milesolver.Car(), side=4)
    with pytest.raises(TypeError):
        cooncan.svg(milesolver.State.deal(1))
    with pytest.raises(TypeError):
        milesolver.svg(cooncan.State.deal(1))


@pytest.mark.parametrize(("package", "cards"), [(cooncan, "7C KS"), (milesolver, "roll, 100")])
def test_a_notebook_shows_the_text_as_its_picture(package, cards):
    picture = package.svg(cards)
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture
