"""`table`: whole games typed in, as a player would, end with the true view."""

import errno
import os
import random
import re
import select
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import cooncan
import milesolver
from _cardkit.cli.table import session
from _cardkit.cli.table.notes import Notes, is_table
from tests.cardkit.test_launch import at_terminal
from tests.trust.child import finish, start_python
from tests.typist import PRESETS, greedy_game, typed

QUICK = ("--samples", 2, "--seed", 1, "--threads", 1)
HAND = "ac2c3c5d5h7hjsqskdkh"
both = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def notes_of(package, text):
    return Notes.parse(import_module(f"{package.__name__}._game").GAME, text)


@pytest.fixture
def table(run, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)

    def table(package, lines, *options):
        text = "".join(f"{line}\n" for line in lines)
        return run(package.__name__, "table", table.path, *QUICK, *options, stdin=text.encode())

    table.path = tmp_path / "deal.txt"
    table.view = lambda package: notes_of(package, table.path.read_text()).last_view()
    return table


def assert_alike(one, other):
    assert (one, one.history) == (other, other.history)


@pytest.mark.parametrize(("package", "rules", "options"), PRESETS, ids=[repr(rules) for _, rules, _ in PRESETS])
def test_a_game_typed_with_slips_and_undos_from_each_seat(table, package, rules, options):
    chance = random.Random(1)
    for seat in range(rules.players):
        view = greedy_game(package, rules, seat).view(seat)
        lines, slips = [], 0
        for line in typed(package, view):
            if chance.random() < 0.1:
                lines, slips = [*lines, chance.choice(["8z", "5 turn 7C", "0 end", "@@"])], slips + 1
            lines += [line, "undo", line] if chance.random() < 0.1 else [line]
        table.path.unlink(missing_ok=True)
        half = chance.randrange(1, len(lines))
        first, second = table(package, lines[:half], "--seat", seat, *options), table(package, lines[half:])
        assert (first.status, second.status, (first.err + second.err).count("not taken")) == (0, 0, slips)
        assert_alike(table.view(package), view)
        assert f"review {table.path}" in second.out


@pytest.mark.parametrize(("package", "rules", "options"), PRESETS[::2], ids=repr)
def test_a_views_events_can_be_piped_in_as_they_are(table, package, rules, options):
    view = greedy_game(package, rules, 9).view(1)
    outcome = table(package, view.events, *options)
    assert (outcome.status, outcome.err) == (0, "")
    assert table.view(package).events == view.events


@pytest.mark.parametrize(
    ("package", "rules", "most"), [(cooncan, cooncan.STANDARD, 300), (milesolver, milesolver.mille_bornes(), 1000)]
)
def test_a_usual_game_takes_little_typing(package, rules, most):
    games = [typed(package, greedy_game(package, rules, seed).view(seed % 2)) for seed in range(9)]
    assert sorted(sum(len(line) + 1 for line in lines) for lines in games)[4] < most


def test_advice_comes_with_a_choice_and_a_number_plays_it(table):
    outcome = table(cooncan, [HAND, "4d", "-", "4s"])
    assert "You turned 4" in outcome.out
    assert "\n  1  " in outcome.out.partition("4d")[2]
    table.path.unlink()
    shown = table(cooncan, [HAND, "5s"]).out
    view = table.view(cooncan)
    facts = cooncan.explain(view, cooncan.advise(view, samples=2, seed=1)[0].move)
    assert shown.count("\n       ") == len(facts) > 0
    assert table(cooncan, ["2"]).err == ""
    assert table.view(cooncan).history[0][1] == cooncan.advise(view, samples=2, seed=1)[1].move


def test_melds_that_could_lie_two_ways_are_asked_about(table):
    outcome = table(cooncan, ["seat 1", HAND, "4s", "as 2s 3s 5s 6s kc", "2"])
    assert "type the number" in outcome.err
    assert len(outcome.err.splitlines()) == 1
    listed = next(line for line in outcome.out.splitlines() if line.startswith("  2  0 "))
    assert str(table.view(cooncan).history[0][1]) == listed[7:]


def test_the_coup_fourre_and_the_extension_are_advised(table):
    lines = ["roll, 200, 25, 25, right of way, gas", "100", "roll", "stop", "coup", "50", "75", "200"]
    outcome = table(milesolver, lines, "--rules", "mille-bornes", "--set", "goal=200")
    assert outcome.err == ""
    for words in ("coup fourré with Right of Way", "  extend\n", "  finish\n"):
        assert words in outcome.out
    assert table.view(milesolver).phase == "extend"


def test_spanish_cards_and_the_position(table):
    outcome = table(cooncan, ["1b 2b 3b 5o 5c 7c 10e 11e 12o 12c", "1b", "rey de espadas", "show"], "--notation", "es")
    assert outcome.err == "line 2: not taken: 1B is in the hand of seat 0\n"
    assert "Upcard 12E; 19 in the stock" in outcome.out
    assert str(table.view(cooncan).upcard) == "KS"


@pytest.mark.parametrize(
    ("package", "lines", "reason"),
    [
        (cooncan, ["ac 2c 3c"], "not 3"),
        (cooncan, ["undo"], "nothing to take back"),
        (cooncan, [HAND, "seat 1"], "seat is settled"),
        (cooncan, [HAND, "4d", "-", "7c"], "to leave the upcard, type -"),
        (cooncan, [HAND, "4d", "-", "5d 6d kc"], "5D is in the hand of seat 0"),
        (cooncan, [HAND, "5s", "99999"], "not a card"),
        (milesolver, ["25 50 roll gas stop"], "a hand is 6 cards"),
        (milesolver, ["25 50 roll gas stop out of gas", "sp"], "may be spare_tire or speed_limit"),
        (milesolver, ["25 50 roll gas stop acc", "100", "100"], "100 needs a rolling car"),
        (milesolver, ["25 50 roll gas stop acc", "coup"], "needs a hazard just played"),
        (milesolver, ["25 50 roll gas stop acc", "x 25"], "next comes '0 draw CARD'"),
    ],
)
def test_a_slip_is_refused_with_the_reason_and_changes_nothing(table, package, lines, reason):
    table(package, lines[:-1])
    before = table.path.read_text()
    outcome = table(package, lines[-1:])
    assert (outcome.status, table.path.read_text()) == (0, before)
    assert reason in outcome.err


@both
def test_a_file_that_is_not_this_deals_is_left_alone(table, package):
    data = Path(__file__).parent / package.__name__ / "data"
    stored = (data / "table-1.txt").read_text()
    for text, options, reason in [
        ((data / "record-1.txt").read_text(), (), "a table starts with"),
        (stored.replace("table 1", "table 3"), (), "reads up to"),
        (stored + "0 end\n", (), "deal.txt: line "),
        (stored, ("--players", 3), "name a new file"),
        (stored, ("--seat", 0), "name a new file"),
    ]:
        table.path.write_text(text)
        outcome = table(package, ["undo"], *options)
        assert (outcome.status, table.path.read_text()) == (2, text)
        assert reason in outcome.err


@both
def test_a_stored_table_opens_whole(table, package):
    text = (Path(__file__).parent / package.__name__ / "data/table-1.txt").read_text()
    assert is_table(text)
    assert str(notes_of(package, text)) == text
    assert [str(event) for event in notes_of(package, text).last_view().events if event.move] == [
        line for line in text.splitlines()[4:] if package.Event.parse(line).move
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_completes_a_cards_name(tmp_path):
    pytest.importorskip("prompt_toolkit")
    ours, theirs = os.openpty()
    import_module("termios").tcsetwinsize(theirs, (24, 200))
    command = [sys.executable, "-m", "milesolver", "table", tmp_path / "deal.txt", "--rules", "mille-bornes"]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        for shown, keys in [(b"Your hand", b"25,25,25,25,25, punc\t"), (b"proof", b"\r"), (b"drew", b"\x04")]:
            screen = b""
            while shown not in screen:
                assert select.select([ours], [], [], 20)[0], screen
                screen += os.read(ours, 4096)
            os.write(ours, keys)
        assert child.wait(20) == 0
    finally:
        child.kill()
        child.wait()
        os.close(ours)
        os.close(theirs)
    assert "25, puncture_proof" in (tmp_path / "deal.txt").read_text()


def test_show_says_when_its_position_is_from_before_the_last_move(run):
    typed = "jc qc kc 2d 5d 6h qh 6s 7s qs\n3h\n-\n-\n2c\n-\nshow\nundo\n"
    out = run("cooncan", "table", "--samples", 2, stdin=typed.encode()).out
    assert re.search(r"Before the last move:\n(.*\n){3}Then: You declined 2., which is dead\.\n", out)
    assert "Taken back: pass (Opponent)" in out


@both
def test_a_file_has_one_table_at_a_time(table, package):
    first = start_python("-u", "-m", package.__name__, "table", table.path, stdin=subprocess.PIPE)
    assert first.stdout.readline().startswith(b"The deal is kept")
    second = table(package, ["seat 1"])
    assert (second.status, "in use by another table" in second.err) == (2, True)
    first.kill()
    finish(first)
    assert table(package, ["seat 1"]).status == 0
    assert os.listdir(table.path.parent) == [table.path.name]


@pytest.mark.parametrize(("failures", "status"), [(2, 0), (3, 1)])
def test_a_save_that_failed_is_tried_at_the_end(table, monkeypatch, failures, status):
    disk = iter([None, *[OSError(errno.ENOSPC, "No space left on device")] * failures, None])

    def write(path, text):
        if fault := next(disk):
            raise fault
        Path(path).write_text(text)

    monkeypatch.setattr(session, "write_atomically", write)
    assert table(cooncan, [HAND, "4d", "quit"]).status == status
    assert ("0 turn 4D" in table.path.read_text()) == (status == 0)


def test_comments_stay_in_the_file(table):
    table(cooncan, [HAND, "4d"])
    title, *middle, last = table.path.read_text().splitlines()
    lines = ["# Friday", title, *middle[:2], "# at Ana's", *middle[2:], "#1", last, "# año"]
    table.path.write_text("\n".join(lines).replace("\n#1", "  #1"), "utf-8")
    assert table(cooncan, ["5 end"]).status == table(cooncan, ["undo", "4d"]).status == 0
    assert table.path.read_text("utf-8").splitlines()[: len(lines)] == lines


@pytest.mark.parametrize(
    "hand",
    [
        "['roll', 100, 100, 25, 'gas', 'stop']",
        "[Card('roll') '100' '100' '25' 'gas' 'stop']",
        "roul 100 100 25 ess sto",
    ],
)
def test_a_printed_hand_and_the_starts_of_french_names(table, hand):
    assert table(milesolver, [hand, "roue", "x roue", "x fin"], "--rules", "mille-bornes").err == ""
    assert table.path.read_text().splitlines()[4:] == [
        *("0 deal 25, 100, 100, gas, roll, stop", "0 draw spare_tire", "0 discard spare_tire", "1 discard end_of_limit")
    ]


def test_a_paste_is_read_line_by_line(tmp_path):
    paste = f"\x1b[200~{HAND}\r4d\r-\rquit\x1b[201~\r"
    at_terminal(["cooncan", "table", str(tmp_path / "deal.txt"), "--samples", "2"], ("Your hand", paste))
    assert "0 turn 4D\n0 pass\n" in (tmp_path / "deal.txt").read_text()
