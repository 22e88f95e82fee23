"""A command loads only what it needs, and says what it takes."""

import re
from importlib import import_module

import pytest

from tests.trust.child import finish, start_python

HOLDING = ["KH KS", "--melds", "7S JS QS / 6C 7C JC QC KC", "--upcard", "KD"]
LOADED = """
import sys
from {0}._commands import main
try:
    main(sys.argv[1:])
finally:
    sys.stderr.write(" ".join(sys.modules.keys() & ("chardet", "narwhals", "numpy", "{0}._bots")))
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


@pytest.mark.parametrize("package", ["cooncan", "milesolver"])
def test_help_has_words_for_values(run, package):
    commands = import_module(f"{package}._commands").COMMANDS
    assert re.findall(r"^  (\w+) ", run(package, "--help").out.partition("Commands:")[2], re.M) == list(commands)
    for command in commands:
        outcome = run(package, command, "-h")
        assert outcome.status == 0
        assert not re.search(r"<\w|\b(TEXT|INTEGER|FLOAT)\b", outcome.out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Commands:"),
        (["chek"], "No such command 'chek'"),
        (["match", "random"], "OTHER_BOT"),
        (["match", "random", "random", "--deals", "1"], "1 is not in the range"),
        (["check", *HOLDING, "--hand-size", "ten"], "'ten' is not a valid integer"),
        (["play", "--level", "best"], "'best' is not one of"),
    ],
)
def test_a_wrong_command_line_is_status_2(run, arguments, cause):
    outcome = run("cooncan", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
