"""Files of positions, through both games' commands."""

import io
import json

import pandas as pd
import pytest

from _cardkit.input.json_stream import objects_in

NINE_CLUBS = "AC 2C 3C 4C 5C 6C 7C JC QC"
ROW = {"hand": "6H", "melds": NINE_CLUBS, "upcard": "6D"}


@pytest.fixture
def answer(run):
    def answer(command, text, *options):
        program = "cooncan" if command in ("check", "analyze") else "milesolver"
        return run(program, command, "--file", "-", "--json", *options, stdin=text.encode())

    return answer


def totals(outcome):
    return [sheet["total"] for sheet in outcome.json[0]["scores"]]


@pytest.mark.parametrize(
    "header",
    ["car,opponent,opponent2", "car,opponent1,opponent2", "Car,Opp 1,Opp 2", "car1,car2,car3", "car,rival A,rival B"],
)
def test_three_cars(answer, header):
    outcome = answer("score", f"{header}\n1000,500,350\n")
    assert (totals(outcome), outcome.err) == ([1700, 500, 350], "")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("car,opponent,opponent4\n1000,500,350", "the column 'opponent4' has no place"),
        ("car,opponent,opponent3\n1000,500,350", "there is an 'opponent3' and no 'opponent2'"),
        ("car,opponent0,opponent1\n1000,500,350", "the column 'opponent0' has no place"),
        ("car,opponent,Opp 4 miles\n1000,500,350", "the column 'Opp 4 miles' has no place"),
        ("car,opponent,opponent1\n1000,500,350", "two 'opponent' columns, 'opponent' and 'opponent1'"),
        ("car,opponent2\n1000,500", "there is an 'opponent2' and no 'opponent'"),
        ("car,opponent,opponent2\n1000,,500", "there is an 'opponent2' and no 'opponent'"),
        ('{"car": 1000, "opponent2_miles": 500}', "there is an 'opponent2' and no 'opponent'"),
        ('{"car": 1000, "opponents": [500, 350, 25, 50]}', "nor the cars of up to three opponents"),
        ('{"car": 1000, "opponents": [500, 350], "opponent2": 25}', "opponent2 is given twice"),
        ("car,opponent\n,1000", "the car is missing"),
        ("car,opponent\nrolling,1000", "the car is missing, or its miles are"),
        ('{"car": null, "opponent": 1000}', "the car is missing"),
        ('{"car": {}, "opponent": 1000}', "the car is missing"),
        ('{"car": 1000, "opponent": {"miles": null, "status": "go"}}', "the opponent is missing, or its miles are"),
        ("car,opp_miles,opp_status\n1000,,go", "the opponent is missing, or its miles are"),
        ("car0,car1\n1000,500", "the column 'car0' has no place"),
        ("car,opponent\n1025,300", "none can pass the goal of 1000"),
        ("car,opponent,winner\n1025,300,0", "none can pass the goal of 1000"),
        ("car,opponent,goal\n300,725,700", "none can pass the goal of 700"),
        ("car,opponent\nNaN,500", "'NaN' is no part of a car"),
        ("car,opponent\n1000,n/a", "'n/a' is no part of a car"),
        ("car,opponent\n1.000,500", "may mean 1000 or 1"),
        ("car,opponent_miles\n1000,3.25E+01", "must be a whole number"),
    ],
)
def test_no_car_is_dropped_or_invented(answer, text, reason):
    outcome = answer("score", text)
    assert (outcome.status, outcome.out) == (2, "")
    assert reason in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "hand;miles;state;limited;opp_miles;opp_status\n100, 50, stop;3.00E+02;rolling;1.0;50;rolling",
        "hand;My Miles;car state;limited;status (opponent)\n100，50，Stop!;3,00E+02;rolling;1,0;go",
        "hand;miles;status;limited;safeties;opponent1_status\n['100', 50, 'stop'];300.00;rolling;T;nan;rolling",
        "hand;car;opponent\n100, 50, stop;{'miles': 300, 'status': 'rolling', 'limited': True};Car(status='rolling')",
        '{"hand": [100.0, 50, "stop"], "status": "go", "limited": 1.0, "safeties": NaN, "oppStatus": "go"}',
    ],
)
def test_headings_and_cells_whose_meaning_is_plain(answer, text):
    outcome = answer("moves", text)
    assert (outcome.json[0]["moves"][:3], outcome.err) == (["play 50", "play stop @1", "discard 50"], "")


@pytest.mark.parametrize("cell", ["1000", "1,000", "1 000", "1.000,00", "1,000.00", "1E3", "1.00E+03", "+1000 km"])
def test_numbers(answer, run, cell):
    typed = run("milesolver", "moves", "25, 50", "--status", "go", "--miles", cell, "--set", "goal=1025", "--json")
    assert typed.json[0]["moves"] == ["play 25", "discard 25", "discard 50"]
    assert totals(answer("score", f"car;opponent\n{cell};25"))[0] == 1700


def test_a_longer_trip_is_scored_by_its_goal(run):
    assert totals(run("milesolver", "score", "1200, 1x200", "300", "--goal", 1200, "--json")) == [1600, 300]
    assert "the car is missing" in run("milesolver", "score", "", "1000").err


@pytest.mark.parametrize("heading", ["gone", "discards", "Discard pile", "dead_cards"])
def test_gone_cards(answer, heading):
    outcome = answer("analyze", f"hand,melds,{heading}\n6H,{NINE_CLUBS},6S")
    assert (outcome.json[0]["outs"], outcome.err) == ("6D", "")


@pytest.mark.parametrize(
    ("command", "text", "note"),
    [
        ("moves", "hand,name\nroll,Ann\nroll,Bo", "line 1: read 'hand'; ignored 'name'"),
        ("moves", '{"hand": "roll", "id": 1, "by": 2}\n' * 2, "line 1: read 'hand'; ignored 'id', 'by'"),
        ("moves", "hand,mlies\nroll,0", "line 1: read 'hand'; ignored 'mlies'; did you mean 'miles'?"),
        ("moves", "hand,status,state\nroll,go,Ohio", "line 1: read 'hand', 'status'; ignored 'state'"),
        ("moves", "hand,,\nroll,,\nroll,,x", "line 3: read 'hand'; ignored a column with no heading"),
        ("moves", "hand,,\nroll,,", None),
        ("check", f"hand,melds,upcard,id\n6H,{NINE_CLUBS},6D,1", None),
    ],
)
def test_one_line_says_which_columns_were_read(answer, command, text, note):
    outcome = answer(command, text)
    assert (outcome.status, outcome.err) == (0, f"note: {note}\n" if note else "")


@pytest.mark.parametrize(
    ("cars", "others"),
    [
        ([500, 350], [500, 350]),
        ("[500, 350]", [500, 350]),
        ([{"miles": 500}, "350, rolling"], [500, 350]),
        ([{"miles": 500}], [500]),
        ([500, "rolling"], [500]),
    ],
)
def test_a_list_of_opponents(answer, cars, others):
    assert totals(answer("score", json.dumps({"car": 1000, "opponents": cars}))) == [1700, *others]


def test_the_melds_of_others_are_gone(answer):
    text = f"hand,melds,upcard,gone,{{}}\n6H,{NINE_CLUBS},2D,KD,5S 6S 7S / 2H 3H 4H"
    for heading in ("opponent_melds", "Their melds"):
        outcome = answer("analyze", text.format(heading))
        assert (outcome.json[0]["outs"], outcome.err) == ("6D", "")
    assert "ignored 'seen'" in answer("analyze", text.format("seen")).err


def test_what_pandas_writes(answer):
    rows = [
        {"hand": ["6H"], "melds": [NINE_CLUBS.split()], "upcard": "6D"},
        {"hand": ["6H"], "melds": NINE_CLUBS.split(), "upcard": {"rank": 6, "suit": "Oros"}},
        {"hand": ["6H", *NINE_CLUBS.split()], "melds": None, "upcard": "D5"},
    ]
    frame, spread = pd.DataFrame(rows), io.StringIO()
    for row in rows:
        json.dump(row, spread, indent=2)
    texts = [frame.to_csv(), frame.to_csv(na_rep="NaN", sep="\t"), spread.getvalue(), json.dumps(rows, indent=1)]
    texts += [f"// my hands\n{json.dumps(rows, indent=1)}", "My hands\n" + "\n".join(map(json.dumps, rows))]
    for text in (*texts, frame.to_json(orient="records"), frame.to_json(orient="records", lines=True)):
        assert [row["can_go_coon_can"] for row in answer("check", text).json] == [True, True, False]


def test_an_array_may_be_longer_than_any_line(answer):
    rows = [ROW | {"remark": '}{"\\' * 500}] * 100
    outcome = answer("check", json.dumps([*rows, ROW | {"hand": "8H"}]))
    assert len(outcome.json) == 100
    assert "line 1, object 101: '8H' is not a card" in outcome.err
    assert (answer("check", "[]").status, answer("check", "[\n]\n").status) == (0, 0)


def test_objects_are_found_wherever_the_text_is_cut():
    objects = [{"a": '\\"}', "b": {"c": "\\"}}, {}]
    text = json.dumps(objects)
    for place in range(len(text)):
        assert [json.loads(found) for _, found in objects_in([text[: place + 1], text[place + 1 :]], 1)] == objects


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        ("", "never closed"),
        (', {"hand"', "cut short"),
        (", 7]", "not 7"),
        ("{}]", "no comma"),
        ("]x", "'x' comes after"),
    ],
)
def test_a_damaged_array(answer, ending, reason):
    outcome = answer("check", f"[{json.dumps(ROW)}{ending}")
    assert (outcome.status, len(outcome.json)) == (2, 1)
    assert reason in outcome.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["check", "7C 7C", "--upcard", "1O"], "7C appears twice"),
        (["check", "12C", "--melds", "12C 12O 12E", "--upcard", "1O"], "12C appears twice"),
        (["check", "2C-5C", "--upcard", "1O"], "2C-5C may mean"),
        (["analyze", "--melds", "1O 2O 10O"], "1O 2O 10O is not a meld: a run has no gaps (1 2 3 4 5 6 7 10 11 12"),
        (["analyze", "7D"], "'7D' is not a card"),
        (["advise", "7C", "--melds", "7C 7O 7E", "--upcard", "1O"], "7C appears twice"),
        (["solve", "--hand", "7C", "--hand", "1O", "--stock", "12B 12B"], "12B appears twice"),
        (["solve", "--hand", "1B 2B 3B 4B 5B 6B 7B 10B 11B 12B", "--hand", "12B", "--stock", "1O"], "12B appears"),
    ],
)
def test_refusals_are_in_the_users_notation(run, arguments, reason):
    assert reason in run("cooncan", *arguments, "--notation", "es").err
