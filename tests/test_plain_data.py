"""`to_dict`, and the codes of refusals, in both games."""

import json
import pickle
import typing

import pytest
from rich.text import Text

import cooncan
import milesolver
from cooncan import IllegalMoveError
from cooncan._narrator import ConquianNarrator
from milesolver import Car, mille_bornes
from milesolver._narrator import MileageNarrator
from tests.typist import PRESETS, greedy_game


def fits(value, kind):
    """Exactly: an enum is no plain `str`, and a tuple no list."""
    parts, origin = typing.get_args(kind), typing.get_origin(kind)
    if typing.is_typeddict(kind):
        keys = typing.get_type_hints(kind)
        return type(value) is dict and value.keys() == keys.keys() and all(fits(value[key], keys[key]) for key in keys)
    if origin is list:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(fits(item, parts[1]) for item in value.values())
    return any(fits(value, part) for part in parts) if parts else type(value) in (kind, int if kind is float else kind)


@pytest.mark.parametrize(("package", "rules", "_"), PRESETS, ids=[repr(rules) for _, rules, _ in PRESETS])
def test_a_views_dict_has_every_attribute_with_its_type(package, rules, _):
    for state in package.Record.of(greedy_game(package, rules, 1)).states[::-9]:
        view = state.view(state.to_move or 0)
        plain = view.to_dict()
        assert fits(plain, package.ViewDict)
        assert json.loads(json.dumps(plain)) == plain
        assert plain.keys() == {n for n in dir(view) if n[0] != "_" and not callable(getattr(view, n))} | {
            "legal_moves"
        }
        assert [package.Move.parse(move["text"]) for move in plain["legal_moves"]] == view.legal_moves()
        rebuilt = package.View.from_events([e["text"] for e in plain["events"]], seat=view.seat, rules=rules)
        assert rebuilt.to_dict() == plain
        for name in ("seat", "phase", "to_move", "stock_size", "is_over", "winner"):
            assert plain[name] == getattr(view, name)
        assert (plain["hand"], plain["returns"]) == (list(map(str, view.hand)), list(state.returns))


def test_the_smaller_values():
    move = {"text": "hit KD @1: 2C 3C 4C", "kind": "hit", "melds": [["2C", "3C", "4C"]], "card": "KD", "target": 1}
    event = {"text": "0 hit KD @1: 2C 3C 4C", "kind": "move", "seat": 0, "cards": ["KD"], "move": move}
    assert cooncan.Event.parse(event["text"]).to_dict() == event
    assert milesolver.Move.parse("pass").to_dict() == {"text": "pass", "kind": "pass", "card": None, "target": None}
    way = {"melds": [["2C", "3C", "4C"]], "unmatched": ["KS"], "points": 10}
    assert cooncan.best_melds("2C 3C 4C KS").to_dict() == way
    car = Car(325, "flat_tire", True, "driving ace", 1, 1)
    assert fits(car.to_dict(), milesolver.CarDict)
    assert Car(**car.to_dict()) == car
    assert milesolver.score([car])[0].to_dict()["total"] == 725
    solution = cooncan.solve(greedy_game(cooncan, cooncan.STANDARD, 1).previous)
    assert fits(solution.to_dict(), cooncan.SolutionDict)
    assert solution.to_dict()["line"][0] == solution.to_dict()["move"] == str(solution.move)


def conquian(phase="offered"):
    melds = ["AC 2C 3C", "JH QH KH"]
    view = cooncan.View.from_table("5D 6D 7H 4H 4S KS QC", melds, "4D", phase=phase, dead="")
    return view.sample(1)


def miles(own=None, other=None, hand="25, 100, 200, roll, gas, stop, end_of_limit"):
    cars = [own or Car(status="rolling"), other or Car(status="rolling")]
    return milesolver.State.from_position(hands=[hand, "driving_ace"], cars=cars, stock="50", rules=mille_bornes())


def out_of_turn(package):
    state = package.State.deal(1)
    return lambda: package.View.from_events([*state.view(0).events, "1 pass"], seat=0)


def unlisted(package):
    return lambda: package.reference.State.deal(1).play("decline" if package is cooncan else "finish")


def playing(state, move):
    return lambda: state().play(move)


REFUSED = {
    cooncan: [
        ("malformed", playing(conquian, "discard"), None, None),
        ("game_over", playing(lambda: greedy_game(cooncan, cooncan.STANDARD, 1), "pass"), None, None),
        ("out_of_turn", out_of_turn(cooncan), None, 1),
        ("wrong_phase", playing(conquian, "pass"), None, None),
        ("not_listed", unlisted(cooncan), None, None),
        ("bad_melds", playing(conquian, "discard KS: AC 2C 4D"), None, None),
        ("not_in_hand", playing(conquian, "discard AS: AC 2C 3C / 4D 5D 6D"), "AS", None),
        ("not_in_hand", playing(conquian, "discard KS: AC 2C 3C / 4D 5D 6D 7D"), "7D", None),
        ("lays_passed_card", playing(lambda: conquian("drawn"), "pass: AC 2C 3C / 4D 5D 6D"), "4D", None),
        ("lifts_table", playing(conquian, "discard KS: 4D 5D 6D"), "AC", None),
        ("leaves_upcard", playing(conquian, "discard KS: AC 2C 3C"), "4D", None),
        ("gives_laid", playing(conquian, "discard 5D: AC 2C 3C / 4D 5D 6D"), "5D", None),
        ("keeps_cards", playing(conquian, "out: AC 2C 3C / 4D 5D 6D"), "QC", None),
        ("no_such_seat", playing(conquian, "force @2"), None, 2),
        ("does_not_fit", playing(conquian, "hit KS @1: AC 2C 3C / 4D 5D 6D"), "KS", 1),
    ],
    milesolver: [
        ("malformed", playing(miles, "play stop"), None, None),
        ("game_over", playing(lambda: greedy_game(milesolver, mille_bornes(), 1), "pass"), None, None),
        ("out_of_turn", out_of_turn(milesolver), None, 1),
        ("wrong_phase", playing(miles, "extend"), None, None),
        ("not_listed", unlisted(milesolver), None, None),
        ("not_in_hand", playing(miles, "discard 75"), "75", None),
        ("wrong_safety", playing(lambda: miles().play("play stop @1"), "coup_fourre driving_ace"), "driving_ace", None),
        ("own_side", playing(miles, "play stop @0"), "stop", 0),
        ("no_such_side", playing(miles, "play stop @2"), "stop", 2),
        ("not_rolling", playing(lambda: miles(Car()), "play 25"), "25", None),
        ("past_goal", playing(lambda: miles(Car(650, "rolling")), "play 100"), "100", None),
        ("over_limit", playing(lambda: miles(Car(0, "rolling", True)), "play 100"), "100", None),
        ("over_cap", playing(lambda: miles(Car(400, "rolling", two_hundreds=2)), "play 200"), "200", None),
        ("nothing_to_mend", playing(miles, "play gas"), "gas", None),
        ("not_stopped", playing(miles, "play roll"), "roll", None),
        ("not_limited", playing(miles, "play end_of_limit"), "end_of_limit", None),
        ("protected", playing(lambda: miles(other=Car(safeties="right_of_way")), "play stop @1"), "stop", 1),
        ("already_halted", playing(lambda: miles(other=Car()), "play stop @1"), "stop", 1),
        (
            "already_limited",
            playing(lambda: miles(other=Car(limited=True), hand="speed_limit"), "play speed_limit @1"),
            "speed_limit",
            1,
        ),
    ],
}
CASES = [(package, *case) for package, cases in REFUSED.items() for case in cases]


@pytest.mark.parametrize(("package", "code", "provoke", "card", "seat"), CASES, ids=[case[1] for case in CASES])
def test_a_refusal_has_its_code_card_and_seat(package, code, provoke, card, seat):
    with pytest.raises(IllegalMoveError) as caught:
        provoke()
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert error.code is package.Refusal(code)
        assert (error.card, error.seat, str(error)) == (card and package.Card(card), seat, str(caught.value))
    narrator = ConquianNarrator(Text) if package is cooncan else MileageNarrator()
    assert "None" not in str(error) + narrator.refusal(error, "ABC")


@pytest.mark.parametrize("package", REFUSED, ids=["cooncan", "milesolver"])
def test_every_refusal_is_provoked_and_in_the_manual(package, request):
    assert {code for code, *_ in REFUSED[package]} == set(package.Refusal)
    manual = (request.config.rootpath / "docs/games.md").read_text("utf-8")
    assert [code for code in package.Refusal if f"`{code}`" not in manual] == []
