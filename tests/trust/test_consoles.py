"""Closed pipes, full disks and consoles that cannot print suits give no traceback."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

from tests.trust.child import finish, start_python

DATA = Path(__file__).parents[1]
HOLDING = ["KH KS", "--melds", "7S JS QS / 6C 7C JC QC KC", "--upcard", "KD"]
COMMANDS = [
    ["cooncan", "--help"],
    ["cooncan", "--version"],
    ["cooncan", "check", *HOLDING],
    ["cooncan", "analyze", *HOLDING],
    ["cooncan", "advise", *HOLDING, "--samples", "2"],
    ["cooncan", "solve", "--seed", "1"],
    ["cooncan", "census", "--deals", "2"],
    ["cooncan", "match", "random", "random", "--deals", "2"],
    ["cooncan", "replay", f"{DATA}/cooncan/data/record-1.txt"],
    ["cooncan", "hindsight", f"{DATA}/cooncan/data/record-1.txt"],
    ["milesolver", "moves", "--help"],
    ["milesolver", "moves", "roll, 100, stop"],
    ["milesolver", "score", "1000, driving ace, 1 coup", "350"],
    ["milesolver", "solve", "roll, 100", "--other-hand", "stop"],
    ["milesolver", "advise", "roll, 25, 50, 100, 100, gas, stop", "--stock", "93", "--samples", "2"],
    ["milesolver", "match", "random", "random", "--deals", "2"],
    ["milesolver", "replay", f"{DATA}/milesolver/data/record-1.txt"],
]
each_command = pytest.mark.parametrize("command", COMMANDS, ids=[" ".join(command[:2]) for command in COMMANDS])


@pytest.fixture
def run_with(monkeypatch):
    """A command's status and errors, with these standard streams."""

    def run_with(command, **streams):
        errors = io.TextIOWrapper(io.BytesIO(), "ascii", "backslashreplace", write_through=True)
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:  # noqa: PT012
            for name, stream in ({"stderr": errors} | streams).items():
                patch.setattr(sys, name, stream)
            import_module(f"{command[0]}._commands").main(command[1:])
        return stop.value.code, errors.buffer.getvalue().decode()

    return run_with


@each_command
def test_a_plain_console_is_given_only_what_it_can_print(run_with, command):
    out = io.TextIOWrapper(io.BytesIO(), "ascii")
    assert run_with(command, stdout=out) == (0, "")
    assert out.buffer.getvalue()
    assert b"?" not in out.buffer.getvalue()


def test_a_plain_console_is_told_of_a_bad_card(run_with):
    status, errors = run_with(["cooncan", "check", "8♠", "--upcard", "AC"])
    assert status == 2
    assert errors.startswith(r"cooncan: '8\u2660' is not a card")


@each_command
def test_a_closed_pipe_ends_a_command_quietly(run_with, command):
    reading, writing = os.pipe()
    os.close(reading)
    out = open(writing, "w")  # noqa: SIM115
    assert run_with(command, stdout=out) == (1, "")
    with suppress(OSError):
        out.close()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@each_command
def test_a_full_disk_is_reported(run_with, command):
    with open("/dev/full", "w") as out:
        status, errors = run_with(command, stdout=out)
    assert status == 2
    assert errors.endswith(f"No space left on device{os.linesep}")


@each_command
def test_a_command_started_with_its_streams_closed_still_runs(run_with, command):
    assert run_with(command, stdin=None, stdout=None, stderr=None) == (0, "")


def test_closed_input_is_an_empty_file(run_with):
    status, errors = run_with(["milesolver", "moves", "--file", "-"], stdin=None)
    assert status == 2
    assert "stdin: the file is empty" in errors


@pytest.mark.parametrize(
    ("arguments", "header", "row"),
    [
        (["cooncan", "analyze"], "hand", "AC 2C 3C 4C 5C 6C 7C JC QC 6H"),
        (["milesolver", "moves", "--json"], "hand", "roll"),
    ],
)
def test_head_stops_a_long_file(tmp_path, arguments, header, row):
    (path := tmp_path / "rows.csv").write_text("\n".join([header, *[row] * 20_000]))
    process = start_python("-m", *arguments, "--file", path, environment={"PYTHONIOENCODING": "ascii"})
    assert process.stdout.readline()
    process.stdout.close()
    process.stdout = None
    assert finish(process) == (1, None, "")
