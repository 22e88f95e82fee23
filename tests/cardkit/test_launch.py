import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from _cardkit.cli import launch
from tests.keyboard import PATIENCE, home  # noqa: F401

TESTS = Path(__file__).parents[1]
CONQUIAN, MILES = (str(TESTS / package / "data" / "record-1.txt") for package in ("cooncan", "milesolver"))


def at_terminal(arguments, *steps, status=0):
    """Run a command in a pseudo-terminal. Each step is text to wait for, and then keys or a signal to send."""
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "80", "LINES": "24"}
    streams, shown = {"stdin": theirs, "stdout": theirs, "stderr": theirs}, b""
    with subprocess.Popen([sys.executable, "-m", *arguments], env=environment, **streams) as process:
        try:
            for text, keys in steps:
                while text.encode() not in shown:
                    assert select.select([ours], [], [], PATIENCE)[0], shown
                    shown += os.read(ours, 65536)
                os.write(ours, keys.encode()) if isinstance(keys, str) else process.send_signal(keys)
            while process.poll() is None or select.select([ours], [], [], 0)[0]:
                if select.select([ours], [], [], 0.05)[0]:
                    shown += os.read(ours, 65536)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert process.returncode == status, shown
    return shown


def test_conquian_starts_in_a_terminal_with_its_letters():
    shown = at_terminal(
        ["cooncan", "play", "mS", "--seed", "1"], ("Sound on", "0\r"), ("not 0", "42\r"), ("Stake $42", "q")
    )
    commands = re.compile(rb"\x1b\][^\a]*\a")  # these end with the bell's byte, and do not ring it
    assert not re.search(rb"\a|[\[;][34]8;[25];[0-9;]+m", commands.sub(b"", shown)), "neither bell nor colour"


def test_mille_bornes_starts_in_a_terminal_where_c_outranks_no_color(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    arguments = ["milesolver", "play", "C", "--rules", "Mille Bornes", "--people", "2", "--seed", "1"]
    assert b"38;" in at_terminal(arguments, ("look away", "\r"), ("Discard a card", "\x03"))


@pytest.mark.parametrize(
    ("command", "text", "modes"),
    [("cooncan play", "Sound", [b"1049", b"1000"]), ("milesolver table", "Your hand", [b"2004"])],
)
def test_sigterm_leaves_the_terminal_as_it_was(command, text, modes):
    shown = at_terminal(command.split(), (text, signal.SIGTERM), status=-signal.SIGTERM)
    for mode in modes:  # the alternate screen, mouse reports and bracketed paste
        assert shown.rindex(b"[?%sl" % mode) > shown.rindex(b"[?%sh" % mode)


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        (["cooncan", "replay", CONQUIAN], [("Next, move 1:", "\x1b[F"), ("won the deal", "\x1b[18~")]),
        (["milesolver", "replay", MILES], [("Next, move 1:", "\x1b[C"), ("Next, move 2:", "q")]),
        (["cooncan", "hindsight", CONQUIAN], [("changed the result", "")]),
    ],
)
def test_a_record_is_shown_in_a_terminal(arguments, steps):
    assert b"Traceback" not in at_terminal(arguments, *steps)


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        (None, {}),
        (["MS"], {"colour": "off", "sound": "off"}),
        (["m", "c"], {"colour": "on"}),
        (["/s"], {"sound": "off"}),
    ],
)
def test_start_up_letters(words, settings):
    assert launch.read_letters(words) == settings


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cooncan play MX", "'x' is not a start-up letter"),
        ("cooncan play --players 4", "--rules mexican"),
        ("milesolver play --players 5", "2, 3, 4 or 6"),
        ("milesolver play", "needs a terminal"),
        ("milesolver replay missing.txt", "missing.txt: No such file"),
    ],
)
def test_wrong_input_is_one_line(run, arguments, cause):
    outcome = run(*arguments.split())
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err


def test_without_the_extra_only_the_screens_are_missing():
    program = f"""
import sys
sys.modules.update(textual=None, platformdirs=None, filelock=None)
import cooncan._commands, milesolver._commands
for package, *arguments in (
    (cooncan, "play"), (milesolver, "play"), (cooncan, "hindsight", {CONQUIAN!r}), (milesolver, "replay", {MILES!r})
):
    try:
        package._commands.main(arguments)
    except SystemExit as stop:
        print("status", stop.code, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    advice = 'the screens need an extra: pip install "cooncan[play]"\nstatus 2\n'
    assert done.stderr == f"cooncan: {advice}milesolver: {advice}status 0\nstatus 0\n"
    assert done.stdout.endswith("You completed the trip of 1,000 miles.\n")
