import subprocess
import sys
from pathlib import Path

import pytest

from milesolver import Record, Rules, State
from tests.milesolver.tables import BOXED, position, rolling

RECORD = Path(__file__).parent / "data" / "record-1.txt"


@pytest.fixture
def milesolver(run):
    return lambda *arguments, **options: run("milesolver", *arguments, **options)


def test_moves_lists_plays_and_reasons(milesolver):
    typed = ("moves", "Feu vert, 100 km, stop", "--miles", 300, "--status", "rolling", "--limited")
    assert milesolver(*typed, "--opponent", "50, rolling", "--json").json == [
        {
            "moves": ["play stop @1", "discard 100", "discard roll", "discard stop"],
            "refused": {
                "play 100": "100 is over the speed limit of 75",
                "play roll": "roll needs a stopped car, and this one is rolling",
            },
        }
    ]
    assert "100 is over the speed limit of 75" in milesolver(*typed).out


def test_rules_can_be_chosen_and_changed(milesolver):
    typed = ("moves", "75", "stop", "--status", "go", "--limited", "--rules", "Mille Bornes", "--json")
    assert "play 75" not in milesolver(*typed).json[0]["moves"]
    assert "play 75" in milesolver(*typed, "--set", "speed-limit=75").json[0]["moves"]
    three = milesolver(*typed, "--players", 3, "--opponent", "0", "--opponent", "rolling")
    assert three.json[0]["moves"][0] == "play stop @2"


@pytest.mark.parametrize(
    "text",
    [
        'hand,miles,status,limited,opponent\n"100, 50, stop",300,rolling,yes,"50, rolling"\n',
        "Hand;Miles;Status;Limited;Opponent Status\r\n100, 50, Feu rouge;300,0;Rolling;VRAI;rolling\r\n",
        "hand\tcar\topponent\n100, 50, stop\t300 km, limited, rolling\trolling\n",
        '{"hand": [100, 50, "stop"], "car": {"miles": 300.0, "status": "rolling", "limited": true}, "opponent": "go"}',
    ],
)
def test_moves_reads_files(milesolver, text):
    (answer,) = milesolver("moves", "--file", "-", "--json", stdin=text.encode()).json
    assert answer["moves"][:3] == ["play 50", "play stop @1", "discard 50"]


def test_a_bad_row_is_named_after_the_good_ones_are_answered(milesolver):
    outcome = milesolver("moves", "--file", "-", "--json", stdin=b"hand,miles\nroll,0\nroll,30\n")
    assert (outcome.status, len(outcome.json)) == (2, 1)
    assert "line 3: a car cannot have 30 miles" in outcome.err


def test_score_prints_a_sheet(milesolver):
    cars = ("1,000 km, 1x200, Citerne, As du volant, 2 coups fourrés", "350")
    assert milesolver("score", *cars).out.split()[-3:] == ["Total", "2,200", "350"]
    rows = b"car;opponent;winner;stock_empty\n700;0;0;yes\n700;0;none;\n"
    answers = milesolver("score", "--file", "-", "--json", stdin=rows).json
    assert [answer["scores"][0]["total"] for answer in answers] == [700 + 400 + 300 + 300 + 500, 700]


def test_a_winner_short_of_any_usual_goal_is_noted(milesolver):
    assert milesolver("score", "700", "350", "--winner", 0).err == ""
    outcome = milesolver("score", "650", "350", "--winner", 0, "--json")
    assert outcome.json[0]["scores"][0]["trip"] == 400
    assert "side 0 is scored for completing a trip of 650 miles" in outcome.err


@pytest.mark.parametrize(
    ("rules", "ending"),
    [(Rules(max_turns=3), "its limit of 3 turns."), (BOXED, "The cards ran out before the trip's end.")],
)
def test_replay_says_why_nobody_won(milesolver, rules, ending):
    start = state = State.deal(1, rules)
    while not state.is_over:
        state = state.play(state.legal_moves()[-1])
    record = Record(start, [move for _, move in state.history])
    assert milesolver("replay", "-", stdin=str(record).encode()).out.endswith(f"{ending}\n")


def test_solve_from_options_and_from_json(milesolver):
    cars = ("--miles", 600, "--status", "rolling", "--opponent", "650, rolling")
    typed = milesolver("solve", "stop, 100", "--other-hand", "50", *cars, "--json").json
    state = position("stop, 100", "50", cars=[rolling(600), rolling(650)])
    assert typed == milesolver("solve", "--state", "-", "--json", stdin=state.to_json().encode()).json
    assert typed[0]["value"] == 1050
    assert "makes +1,050" in milesolver("solve", "stop, 100", "--other-hand", "50", *cars).out


def test_solve_says_when_it_runs_out_of_time(milesolver):
    outcome = milesolver("solve", "--state", "-", "--seconds", 0.01, stdin=State.deal(1, BOXED).to_json().encode())
    assert (outcome.status, outcome.out) == (1, "")


def test_advise_from_options_and_from_json(milesolver):
    typed = ("advise", "100, 25, gas", "--miles", 900, "--status", "rolling", "--stock", 70, "--samples", 20, "--json")
    best = milesolver(*typed).json[0]["advice"][0]
    assert best == {
        "move": "play 100",
        "value": 1,
        "error": 0,
        "loss": 0,
        "loss_error": 0,
        "win": 1,
        "draw": 0,
        "lose": 0,
    }
    view = State.deal(1).view(0).to_json().encode()
    assert "play roll" in milesolver("advise", "--view", "-", "--samples", 20, stdin=view).out


def test_match(milesolver):
    (result,) = milesolver("match", "greedy", "random", "--deals", 5, "--rules", "mille-bornes", "--json").json
    assert result["wins"] + result["losses"] + result["draws"] == 10
    assert result["mean"] > 500


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["moves"], "give a hand"),
        (["moves", "100", "--miles", 750, "--rules", "mille-bornes"], "extended, give a goal of 1000"),
        (["moves", "extra tank"], "unlike Mille Bornes"),
        (["solve", "--state", RECORD], f"{RECORD}: this is not a milesolver state: it is a deal's record"),
        (["moves", "rol"], "did you mean roll"),
        (["moves", "roll", "--file", "-"], "not both"),
        (["moves", "roll", "--opponent", "flying"], "no part of a car"),
        (["moves", "roll", "--opponent", "25, 50"], "miles twice"),
        (["moves", "roll", "--opponent", "25", "--opponent", "50"], "2 sides"),
        (["moves", "roll", "--rules", "poker"], "no rules called"),
        (["moves", "roll", "--set", "colour=red"], "the options are"),
        (["score", "700", "300"], "give the winner, 0 or none"),
        (["score", "300", "400", "--winner", "0"], "not ahead"),
        (["solve", "roll"], "give both hands"),
        (["advise", "roll", "--view", "-"], "not both"),
        (["match", "greedy", "clever"], "no bot"),
    ],
)
def test_wrong_input_is_one_message(milesolver, arguments, reason):
    outcome = milesolver(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert reason in outcome.err


def test_a_game_loads_no_heavy_library_and_the_reference_no_core():
    program = """
import sys, milesolver.reference
assert milesolver.reference.State.deal(1).legal_moves()
assert not [name for name in sys.modules if "._core" in name]
milesolver.bot("expert")(milesolver.State.deal(1).view(0))
assert not {"numpy", "click", "rich", "cooncan"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_speed_limit_column_is_read(run):
    rows = b'hand,miles,status,Speed Limit\n"100,75",300,rolling,TRUE\n'
    assert run("milesolver", "moves", "--file", "-", stdin=rows).out.startswith("Play     75\n")


def test_advice_on_a_short_hand_says_so(run):
    outcome = run("milesolver", "advise", "25, 50, 100", "--stock", 90, "--samples", 2)
    assert (outcome.status, outcome.err) == (0, "note: after a draw a hand has 7 cards, and this one has 3\n")


def test_advise_says_what_stock_it_assumed(run):
    outcome = run("milesolver", "advise", "roll, 25, 50, 100, 100, gas, stop", "--samples", 2)
    assert (outcome.status, outcome.err) == (0, "note: a stock of 93 cards is assumed; to change it, give --stock\n")
