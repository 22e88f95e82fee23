"""Ctrl-C stops every long call, and leaves no thread running."""

import signal
import subprocess

import pytest

from tests.trust.child import finish, posix_only, run_module, start_python
from tests.trust.long_calls import long_calls

pytestmark = posix_only


def test_every_long_call_stops():
    assert run_module("long_calls") == [f"{name}: stops" for name in long_calls()]


def test_arrays_of_text_lose_no_interrupt():
    assert run_module("text_arrays") == ["0 lost"] * 4


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        (["cooncan", "check"], b"hand,upcard\nAC 2C 3C 4C 5C 6C 7C JC QC 6H,6D\n"),
        (["milesolver", "moves"], b"hand\nroll\n"),
    ],
)
def test_a_command_that_waits_for_input_stops_quietly(arguments, rows):
    process = start_python(
        *("-u", "-m", *arguments, "--file", "-", "--json"),
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job's is ignored
    )
    process.stdin.write(rows)
    process.stdin.flush()
    assert process.stdout.readline().startswith(b"{")
    process.send_signal(signal.SIGINT)
    assert finish(process) == (130, b"", "")
