"""A command loads only what it needs, and reads plain values as Typer would."""

import io
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

import pytest

from _cardkit.cli import app
from tests.trust.child import finish, start_python

HOLDING = ["KH KS", "--melds", "7S JS QS / 6C 7C JC QC KC", "--upcard", "KD"]
LOADED = """
import sys
from {0}._commands import main
try:
    main(sys.argv[1:])
finally:
    sys.stderr.write(" ".join([name for name in ("numpy", "pydantic", "rich", "{0}._bots") if name in sys.modules]))
"""


@pytest.mark.parametrize(
    "command",
    [
        ["cooncan", "check", *HOLDING, "--hand-size", "10", "--notation", "en"],
        ["milesolver", "moves", "roll", "100", "--miles", "300", "--limited", "--opponent", "50"],
        ["milesolver", "score", "1000", "350"],
    ],
    ids=" ".join,
)
def test_a_quick_command_loads_no_slow_library(command):
    status, output, loaded = finish(start_python("-c", LOADED.format(command[0]), *command[1:]))
    assert (status, loaded) == (0, "")
    assert output


@pytest.mark.parametrize(
    ("notation", "hand", "shown"),
    [("en", "KH KS", "\x1b[31mK♥\x1b[0m \x1b[34mK♠"), ("es", "12C 12E", "\x1b[31m12C\x1b[0m \x1b[34m12E")],
)
def test_a_terminal_gets_colours(run, monkeypatch, notation, hand, shown):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    melds, upcard = ("AC 2C 3C 4C 5C 6C 7C JC", "KD") if notation == "en" else ("1B 2B 3B 4B 5B 6B 7B 10B", "12O")
    out = run("cooncan", "check", hand, "--melds", melds, "--upcard", upcard, "--notation", notation).out
    assert out.startswith("\x1b[1myes\x1b[0m: ")
    assert shown in out


def outcome(command):
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed), pytest.raises(SystemExit) as stop:
        import_module(f"{command[0]}._commands").main(command[1:])
    return stop.value.code, printed.getvalue()


@pytest.mark.parametrize(
    "command",
    [
        *(["cooncan", "check", *HOLDING, "--hand-size", size] for size in ("10", "010", "+10", "9", "ten", "", "١٠")),
        *(["cooncan", "check", *HOLDING, "--notation", name] for name in ("en", "EN", "es", "fr", "")),
        *(["cooncan", "match", "random", "random", "--json", "--deals", count] for count in ("1", "2", "-2")),
        *(["cooncan", "solve", "--seed", str(seed), "--seconds", "1e-9x"] for seed in (2**64 - 1, 2**64)),
        ["cooncan", "match", "random"],
        ["cooncan", "replay"],
        ["cooncan", "check", "--help"],
        ["milesolver", "moves", "roll", "--players", "3", "--opponent", "25", "--opponent", "50, rolling"],
        ["milesolver", "moves", "stop", "--opponent", ""],
        ["milesolver", "score"],
    ],
    ids=lambda command: ascii(" ".join(command[1:2] + command[-2:])),
)
def test_plain_values_are_read_as_typer_reads_them(command, monkeypatch):
    quickly = outcome(command)
    monkeypatch.setattr(app, "take_plain_values", lambda *_: None)
    assert quickly == outcome(command)
